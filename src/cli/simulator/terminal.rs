//! Borrowing the terminal, and giving it back whatever happens.

use std::io::{self, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once, mpsc};
use std::time::Duration;
use std::{env, panic, thread};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Rect;

/// Whether the terminal is in our hands. The panic hook has no other way to know.
static BORROWED: AtomicBool = AtomicBool::new(false);

/// Whether there is a terminal to draw on and to read keys from.
pub fn has_terminal() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub struct Session {
    /// Never dropped: that prints, and so panics, when the terminal has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
    events: mpsc::Receiver<Event>,
    over: Arc<AtomicBool>,
}

impl Session {
    pub fn open() -> io::Result<Session> {
        let over = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&over))?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&over))?;
        restore_on_panic();

        let (sender, events) = mpsc::sync_channel(64);
        // From here on, an error drops the session, which undoes whatever was done.
        let mut session = Session {
            terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?),
            events,
            over: Arc::clone(&over),
        };
        BORROWED.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        session.wipe()?;
        // crossterm's reader never returns once the terminal has hung up, so it gets a thread.
        thread::Builder::new()
            .name("terminal".into())
            .spawn(move || {
                let _ = forward_events(&sender, &over);
                over.store(true, Ordering::SeqCst);
            })?;
        Ok(session)
    }

    /// Whether a signal has come, or the terminal has gone.
    pub fn is_over(&self) -> bool {
        self.over.load(Ordering::SeqCst) || !io::stdout().is_terminal()
    }

    /// The window, as of the last [`Session::wipe`].
    pub fn area(&mut self) -> Rect {
        self.terminal.get_frame().area()
    }

    pub fn next_event(&self, timeout: Duration) -> Option<Event> {
        self.events.recv_timeout(timeout).ok()
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let outcome = self
            .terminal
            .draw(|frame| paint(frame.buffer_mut()))
            .map(drop);
        self.unless_over(outcome)
    }

    /// Empties the window and takes its size again.
    pub fn wipe(&mut self) -> io::Result<()> {
        let size = self.terminal.size();
        let outcome = size.and_then(|size| self.terminal.resize(size.into()));
        self.unless_over(outcome)
    }

    /// Closing the window is a way to quit, not a failure.
    fn unless_over(&self, outcome: io::Result<()>) -> io::Result<()> {
        outcome.or_else(|error| if self.is_over() { Ok(()) } else { Err(error) })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.over.store(true, Ordering::SeqCst);
        restore();
    }
}

fn forward_events(sender: &mpsc::SyncSender<Event>, over: &AtomicBool) -> io::Result<()> {
    while !over.load(Ordering::SeqCst) {
        if event::poll(Duration::from_millis(100))? && sender.send(event::read()?).is_err() {
            break;
        }
    }
    Ok(())
}

/// A release build aborts without unwinding, and the message belongs on the normal screen.
fn restore_on_panic() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
    });
}

fn restore() {
    if BORROWED.swap(false, Ordering::SeqCst) {
        // These fail only when there is no terminal left to restore.
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
