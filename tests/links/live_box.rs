//! A box on emulated chips, and a client written from `docs/protocol.md` alone.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::common::{Home, Running, eventually};

pub const SOCKET: &str = "data/gridbox/gridbox.sock";

pub struct LiveBox {
    pub process: Running,
    pub client: Client,
    pub socket: PathBuf,
}

pub struct Client(BufReader<UnixStream>);

pub fn start(home: &Home, args: &[&str]) -> Running {
    home.start(&[&["--mock", "--headless", "--socket", SOCKET], args].concat())
}

impl LiveBox {
    pub fn start(home: &Home, args: &[&str]) -> LiveBox {
        let process = start(home, args);
        let socket = home.path(SOCKET);
        let mut client = Client::connect(&socket);
        assert!(client.line().starts_with("gridbox protocol=1 "));
        LiveBox {
            process,
            client,
            socket,
        }
    }

    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            self.client.ask(&format!("press {key}"));
        }
    }

    /// The whole `frame` line.
    pub fn screen(&mut self) -> String {
        self.client.ask("screen")
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_for_answer("screen", text);
    }

    pub fn wait_until_joined(&mut self, joined: bool) {
        self.wait_for_answer("status", if joined { "joined=yes" } else { "joined=no" });
    }

    fn wait_for_answer(&mut self, request: &str, text: &str) {
        let found = eventually(|| self.client.ask(request).contains(text).then_some(()));
        let (last, log) = (self.client.ask(request), self.process.log());
        assert!(found.is_some(), "no {text:?} in\n{last}{log}");
    }
}

impl Client {
    pub fn connect(socket: &Path) -> Client {
        let stream = eventually(|| UnixStream::connect(socket).ok()).unwrap();
        let patience = Some(Duration::from_secs(60));
        stream.set_read_timeout(patience).unwrap();
        Client(BufReader::new(stream))
    }

    /// Empty once the box has hung up.
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line
    }

    /// The reports before the `ok`.
    pub fn ask(&mut self, request: &str) -> String {
        let request = format!("{request}\n");
        self.0.get_mut().write_all(request.as_bytes()).unwrap();
        let mut reports = String::new();
        loop {
            let line = self.line();
            assert!(!line.is_empty() && !line.starts_with("error"), "{line:?}");
            if line == "ok\n" {
                return reports;
            }
            reports += &line;
        }
    }
}
