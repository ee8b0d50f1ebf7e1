//! A serial cable made of two pseudo-terminals. Dropping it makes both ports vanish.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use nix::fcntl::OFlag;
use nix::poll::{PollFd, PollFlags, poll};
use nix::pty::{PtyMaster, grantpt, posix_openpt, ptsname_r, unlockpt};
use nix::sys::termios::{SetArg, cfmakeraw, tcgetattr, tcsetattr};

pub struct Cable {
    switches: Arc<Switches>,
    carrier: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Switches {
    cut: AtomicBool,
    unplugged: AtomicBool,
}

struct Plug {
    master: PtyMaster,
    /// Without it the master would hang up whenever no program has the port open.
    _port: File,
    name: PathBuf,
}

impl Cable {
    /// The ports appear under these two names. One byte in 500 is damaged on the way.
    pub fn noisy(names: [&Path; 2]) -> Cable {
        let plugs = names.map(Plug::new);
        let switches = Arc::new(Switches::default());
        let seen = switches.clone();
        let carrier = Some(thread::spawn(move || carry(plugs, &seen)));
        Cable { switches, carrier }
    }

    pub fn set_cut(&self, cut: bool) {
        self.switches.cut.store(cut, Ordering::Relaxed);
    }
}

impl Drop for Cable {
    fn drop(&mut self) {
        self.switches.unplugged.store(true, Ordering::Relaxed);
        self.carrier.take().unwrap().join().unwrap();
    }
}

impl Plug {
    fn new(name: &Path) -> Plug {
        let flags = OFlag::O_RDWR | OFlag::O_NOCTTY | OFlag::O_CLOEXEC | OFlag::O_NONBLOCK;
        let master = posix_openpt(flags).unwrap();
        grantpt(&master).unwrap();
        unlockpt(&master).unwrap();
        let path = ptsname_r(&master).unwrap();
        let mut options = File::options();
        options.read(true).custom_flags(OFlag::O_NOCTTY.bits());
        let port = options.open(&path).unwrap();
        let mut settings = tcgetattr(&port).unwrap();
        cfmakeraw(&mut settings);
        tcsetattr(&port, SetArg::TCSANOW, &settings).unwrap();
        symlink(path, name).unwrap();
        Plug {
            master,
            _port: port,
            name: name.into(),
        }
    }
}

fn carry(mut plugs: [Plug; 2], switches: &Switches) {
    let mut carried = 0_u64;
    let mut buffer = [0; 4096];
    while !switches.unplugged.load(Ordering::Relaxed) {
        let readable = |plug| PollFd::new(AsFd::as_fd(plug), PollFlags::POLLIN);
        let _ = poll(
            &mut [&plugs[0].master, &plugs[1].master].map(readable),
            50_u8,
        );
        for from in 0..2 {
            let count = plugs[from].master.read(&mut buffer).unwrap_or(0);
            for byte in &mut buffer[..count] {
                carried += 1;
                *byte ^= u8::from(carried.is_multiple_of(500));
            }
            if !switches.cut.load(Ordering::Relaxed) {
                // What a full port does not take is lost, as on a wire.
                let _ = plugs[1 - from].master.write(&buffer[..count]);
            }
        }
    }
    for plug in plugs {
        fs::remove_file(plug.name).unwrap();
    }
}
