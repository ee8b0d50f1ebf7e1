//! Runs every file under `tests/scenarios/`.

mod common;

#[test]
fn every_scenario_passes() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenarios");
    let run = common::Home::new().run(&["script", folder]);
    assert!(run.code == Some(0), "{}{}", run.stdout, run.stderr);
}
