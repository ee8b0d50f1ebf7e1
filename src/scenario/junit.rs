//! The JUnit XML report that CI services read.

use std::path::Path;
use std::time::Duration;

use super::Failure;
use super::xml::escaped;

pub struct Case<'a> {
    pub path: &'a Path,
    pub took: Duration,
    pub failure: Option<Failure>,
}

pub fn report(cases: &[Case]) -> String {
    let failures = cases.iter().filter(|case| case.failure.is_some()).count();
    let took: Duration = cases.iter().map(|case| case.took).sum();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="gridbox" tests="{}" failures="{failures}" errors="0" time="{:.3}">
{}  </testsuite>
</testsuites>
"#,
        cases.len(),
        took.as_secs_f64(),
        cases.iter().map(element).collect::<String>()
    )
}

fn element(case: &Case) -> String {
    let name = escaped(&case.path.to_string_lossy());
    let start = format!(
        r#"    <testcase classname="gridbox" name="{name}" file="{name}" time="{:.3}""#,
        case.took.as_secs_f64()
    );
    let Some(failure) = &case.failure else {
        return format!("{start}/>\n");
    };
    let details: Vec<String> = failure.to_string().lines().map(escaped).collect();
    format!(
        "{start}>\n      <failure message=\"{}\">{}</failure>\n    </testcase>\n",
        escaped(&failure.reason),
        details.join("\n")
    )
}
