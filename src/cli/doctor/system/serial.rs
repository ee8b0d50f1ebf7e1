//! The serial port: whether it can be opened, and whether a console shares it. It is never opened
//! here, since that would disturb a link in use.

use std::fs;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use nix::unistd::{AccessFlags, access};

use super::{Report, System};
use crate::boards::linux::access::way_in;
use crate::config::Config;
use crate::config::header;

const FREE_THE_PORT: &str = "remove its `console=` from cmdline.txt and reboot";

impl System {
    pub(super) fn check_serial(&self, report: &mut Report, config: &Config) {
        let ports: Vec<_> = config.link.serial.iter().chain(&config.link.join).collect();
        if ports.is_empty() {
            report.note("serial", "no port is configured");
        }
        for port in ports {
            self.check_port(report, port);
            let keypad = &config.keypad;
            let shared = header::uart(port)
                .filter(|_| header::is_used(keypad))
                .into_iter()
                .flatten();
            for gpio in
                shared.filter(|gpio| keypad.rows.contains(gpio) || keypad.columns.contains(gpio))
            {
                let wire = header::describe(keypad, gpio);
                let problem = format!("{} and the keypad both need {wire}", port.display());
                report.fault(
                    "serial",
                    problem,
                    "move the keypad's wire, and change the config",
                );
            }
        }
    }

    fn check_port(&self, report: &mut Report, port: &Path) {
        let (shown, node) = (port.display(), self.path(port));
        let Ok(real) = fs::canonicalize(&node) else {
            return report.fault(
                "serial",
                format!("{shown} does not exist"),
                "plug the adapter in; for the header's port put enable_uart=1 in config.txt (on a Pi 5, dtparam=uart0=on and use /dev/ttyAMA0)",
            );
        };
        if real
            .metadata()
            .is_ok_and(|node| node.file_type().is_socket())
        {
            return report.ok("serial", format!("{shown} is a socket"));
        }
        self.describe_node(report, "serial", port, "");
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        let getty = format!("serial-getty@{name}.service");
        let before = report.faults();
        if access(&node, AccessFlags::R_OK | AccessFlags::W_OK).is_err() {
            report.fault(
                "serial",
                format!("no permission to open {shown}"),
                way_in(&node, "dialout"),
            );
        }
        if self.consoles().contains(&real) {
            report.fault(
                "serial",
                format!("the kernel's console is on {shown}"),
                FREE_THE_PORT,
            );
        } else if self
            .names("/run/systemd/units")
            .contains(&format!("invocation:{getty}"))
        {
            let remedy = format!("run `sudo systemctl disable --now {getty}`");
            report.fault("serial", format!("a login prompt runs on {shown}"), remedy);
        }
        if report.faults() == before {
            report.ok("serial", format!("no console is in the way on {shown}"));
        }
    }

    /// The devices that `console=` names on the kernel's command line, with links followed.
    fn consoles(&self) -> Vec<PathBuf> {
        let line = self.read("/proc/cmdline").unwrap_or_default();
        let device = |word: &str| {
            let name = word.strip_prefix("console=")?.split(',').next()?;
            fs::canonicalize(self.path("/dev").join(name)).ok()
        };
        line.split_whitespace().filter_map(device).collect()
    }
}
