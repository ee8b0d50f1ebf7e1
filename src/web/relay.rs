//! Carries presses from the browsers to the box, and views back. A role's frames go through the
//! real drivers to emulated chips, as for `gridbox attach`.

use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use gridbox_bench::kit::Preview;
use gridbox_link::{PanelView, ROLES, Request};
use gridbox_panel::{Moment, PanelId};
use gridbox_web::View;

use super::browser::{Address, Browser};
use crate::runtime::links::{Client, Connector};

/// How often the browsers are read.
const TURN: Duration = Duration::from_millis(8);
/// With no browser, a serial link still has to be kept up.
const IDLE_TURN: Duration = Duration::from_millis(500);
/// How often an unchanged frame is drawn again, for its blinking and its cue.
const REDRAW: Duration = Duration::from_millis(20);
const RETRY: Duration = Duration::from_secs(1);

pub struct Relay {
    /// `None` while the box is out of reach.
    client: Option<Client>,
    browsers: Vec<Browser>,
    screens: [Screen; PanelId::ALL.len()],
    started: Instant,
}

#[derive(Default)]
struct Screen {
    /// How many the box has been told of.
    devices: u8,
    /// That of the latest browser to open this role.
    address: Option<Address>,
    preview: Preview,
    drawn: Option<PanelView>,
    drawn_at: Duration,
    view: Option<View>,
}

impl Relay {
    pub fn new(client: Client) -> Relay {
        Relay {
            client: Some(client),
            browsers: Vec::new(),
            screens: Default::default(),
            started: Instant::now(),
        }
    }

    pub fn run(mut self, arrivals: Receiver<Browser>, connect: Connector) -> ! {
        let mut tried = Instant::now();
        loop {
            let mut newcomers = Vec::new();
            if self.browsers.is_empty() {
                newcomers.extend(arrivals.recv_timeout(IDLE_TURN));
            }
            newcomers.extend(arrivals.try_iter());
            if self.client.is_none() && tried.elapsed() >= RETRY {
                self.client = connect().ok().inspect(|_| log::info!("the box is back"));
                tried = Instant::now();
            }
            let mut presses = Vec::new();
            self.for_each_browser(|browser, _, now| {
                presses.extend(browser.receive(now)?);
                Ok(())
            });
            let mut outcome = self.exchange(&presses);
            for browser in newcomers {
                outcome = outcome.and(self.admit(browser));
            }
            if let Err(error) = outcome {
                log::warn!("{error:#} (gridbox keeps trying)");
                self.client = None;
            }
            for (_, panel) in ROLES {
                let latest = self.client.as_ref().and_then(|client| client.view(panel));
                self.screens[panel as usize].draw(latest, self.started.elapsed());
            }
            let pages = ROLES.map(|(_, panel)| self.pages_of(panel));
            self.for_each_browser(|browser, screen, now| browser.show(&screen.view, &pages, now));
        }
    }

    fn pages_of(&self, panel: PanelId) -> usize {
        self.browsers.iter().filter(|it| it.panel == panel).count()
    }

    /// Hangs up on a browser for which `action` fails.
    fn for_each_browser(
        &mut self,
        mut action: impl FnMut(&mut Browser, &Screen, u64) -> anyhow::Result<()>,
    ) {
        let now = self.started.elapsed().as_millis() as u64;
        self.browsers.retain_mut(|browser| {
            let outcome = action(browser, &self.screens[browser.panel as usize], now);
            let report = |error: &_| log::debug!("a browser is gone: {error}");
            outcome.inspect_err(report).is_ok()
        });
    }

    /// The box hears of a browser before that is shown anything, and so covers the secrets.
    fn admit(&mut self, browser: Browser) -> anyhow::Result<()> {
        let (panel, address) = (browser.panel, browser.address.clone());
        self.browsers.push(browser);
        // The device that had the link before counts for a moment, though it may be asleep.
        let last = self.screens[panel as usize]
            .address
            .replace(address.clone());
        self.count_devices(panel, last.is_some_and(|last| last != address).into())?;
        self.count_devices(panel, 0)
    }

    /// Tells the box how many browsers have this role open, and `extra` more.
    fn count_devices(&mut self, panel: PanelId, extra: u8) -> anyhow::Result<()> {
        let open = self.pages_of(panel);
        let Some(client) = &mut self.client else {
            return Ok(());
        };
        let devices = u8::try_from(open)?.saturating_add(extra);
        let told = std::mem::replace(&mut self.screens[panel as usize].devices, devices);
        match (devices, client.view(panel)) {
            (0, None) => Ok(()),
            (0, Some(_)) => client.leave(panel),
            (_, Some(_)) if devices == told => Ok(()),
            _ => client.follow(panel, devices),
        }
    }

    /// Presses that find no box are dropped.
    fn exchange(&mut self, presses: &[Request]) -> anyhow::Result<()> {
        for (_, panel) in ROLES {
            self.count_devices(panel, 0)?;
        }
        let Some(client) = &mut self.client else {
            thread::sleep(TURN);
            return Ok(());
        };
        for press in presses {
            client.tell(press)?;
        }
        match presses {
            [] => client.idle(TURN),
            _ => Ok(()),
        }
    }
}

impl Screen {
    fn draw(&mut self, latest: Option<&PanelView>, now: Duration) {
        if latest != self.drawn.as_ref() || now >= self.drawn_at + REDRAW {
            (self.drawn, self.drawn_at) = (latest.cloned(), now);
            self.view = latest.map(|PanelView { frame, sheet }| {
                // Each page has a sound switch of its own.
                let mut frame = frame.clone();
                frame.cue.iter_mut().for_each(|cue| cue.is_audible = true);
                let snapshot = self.preview.snapshot(&frame, Moment::START + now);
                View::new(&snapshot, &frame, sheet)
            });
        }
    }
}
