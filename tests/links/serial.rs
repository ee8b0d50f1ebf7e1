//! Serial ports that are late, noisy, busy or gone.

use crate::cable::Cable;
use crate::common::{Home, eventually};
use crate::ctl::{ctl, fails};
use crate::live_box::LiveBox;

fn plug_in(home: &Home) -> Cable {
    Cable::noisy([&home.path("near"), &home.path("far")])
}

#[test]
fn a_port_is_served_when_it_appears_and_again_after_it_vanishes() {
    let home = Home::new();
    let mut live = LiveBox::start(&home, &["--serial", "far"]);
    live.process.wait_for_log("far does not exist");
    for (keys, shown) in [("8282828", "Morpion"), ("2828288", "Dominoes")] {
        let _cable = plug_in(&home);
        let answers = || home.run(&["ctl", "--connect", "near", "status"]).code == Some(0);
        assert!(eventually(|| answers().then_some(())).is_some());
        ctl(&home, &["--connect", "near", "press", keys]);
        assert!(ctl(&home, &["--connect", "near", "screen"]).contains(shown));
        assert!(live.screen().contains(shown));
        fails(&home, &["ctl", "--connect", "far", "status"], 1, "in use");
    }
}

#[test]
fn a_silent_port_gets_advice() {
    let home = Home::new();
    let _cable = plug_in(&home);
    let args = ["ctl", "--connect", "near", "screen"];
    fails(&home, &args, 1, "no answer on near; check the cable");
}

#[test]
fn a_guest_waits_for_its_host_on_a_socket_and_outlives_it() {
    let (here, there) = (Home::new(), Home::new());
    let socket = there.path(crate::live_box::SOCKET);
    let mut guest = LiveBox::start(&here, &["join", socket.to_str().unwrap()]);
    for _ in 0..2 {
        guest.wait_for("Looking for host");
        let mut host = LiveBox::start(&there, &[]);
        host.wait_until_joined(true);
        guest.wait_until_joined(true);
    }
}
