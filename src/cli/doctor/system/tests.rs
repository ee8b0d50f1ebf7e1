//! The system checks, on made-up file systems.

use super::*;

/// The number of faults and the report, on a system that holds only `files`.
fn examine(files: &[(&str, &str)], check: impl Fn(&System, &mut Report)) -> (usize, String) {
    let folder = tempfile::tempdir().unwrap();
    let system = System {
        root: folder.path().into(),
    };
    for (path, content) in files {
        let path = system.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        match content.strip_prefix("-> ") {
            Some(target) => std::os::unix::fs::symlink(target, path).unwrap(),
            None => fs::write(path, content).unwrap(),
        }
    }
    let mut report = Report::default();
    check(&system, &mut report);
    (report.faults(), report.to_string())
}

#[test]
fn a_missing_bus_is_explained() {
    let adapter = ("/sys/bus/i2c/devices/i2c-1", "");
    let boot = |text| ("/boot/firmware/config.txt", text);
    for (files, count, words) in [
        (&[adapter][..], 1, "`sudo modprobe i2c-dev`"),
        (
            &[adapter, ("/dev/i2c-20", "")],
            0,
            "this board has /dev/i2c-20",
        ),
        (
            &[boot("#dtparam=i2c_arm=on\n")],
            0,
            "config.txt lacks dtparam=i2c_arm=on",
        ),
        (
            &[boot("dtparam=spi=on,i2c_arm=on\r\n")],
            0,
            "from the next boot",
        ),
        (&[("/dev/i2c-1", "")], 0, "/dev/i2c-1: owner "),
        (
            &[("/dev/i2c-1", ""), ("/etc/passwd", "gridbox:x:999:999")],
            1,
            "the service cannot open /dev/i2c-1",
        ),
    ] {
        let (faults, text) = examine(files, |system, report| {
            system.check_bus(report, &I2C, Path::new("/dev/i2c-1"));
        });
        assert!(faults == count && text.contains(words), "{words}\n{text}");
    }
}

#[test]
fn a_fast_bus_is_noted() {
    let clock = (
        "/sys/class/i2c-adapter/i2c-1/of_node/clock-frequency",
        "\0\x06\x1a\x7f",
    );
    let (_, text) = examine(&[clock], |system, report| {
        system.check_i2c_speed(report, Path::new("/dev/i2c-1"));
    });
    assert!(text.contains("399 kHz"), "{text}");
}

#[test]
fn whatever_shares_the_serial_port_is_a_fault() {
    let port = [
        ("/dev/ttyS0", ""),
        ("/dev/serial0", "-> ttyS0"),
        ("/dev/tty1", ""),
    ];
    let getty = "/run/systemd/units/invocation:serial-getty@ttyS0.service";
    for (file, row, count, words) in [
        (
            ("/proc/cmdline", "console=tty1 quiet"),
            5,
            0,
            "no console is in the way",
        ),
        (
            ("/proc/cmdline", "console=ttyS0,115200"),
            5,
            1,
            "console is on /dev/serial0",
        ),
        (
            (getty, ""),
            5,
            1,
            "disable --now serial-getty@ttyS0.service",
        ),
        (
            ("/proc/cmdline", ""),
            14,
            1,
            "both need GPIO 14 (header pin 8)",
        ),
    ] {
        let mut config = Config::default();
        config.link.serial = Some("/dev/serial0".into());
        config.keypad.rows[0] = row;
        let check = |system: &System, report: &mut Report| system.check_serial(report, &config);
        let (faults, text) = examine(&[&port[..], &[file]].concat(), check);
        assert!(faults == count && text.contains(words), "{words}\n{text}");
        assert!(
            examine(&[], check)
                .1
                .contains("/dev/serial0 does not exist")
        );
    }
}
