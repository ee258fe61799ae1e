//! Folders of bots: `league`, the sandbox, and the coaching that follows.

mod folders;
#[cfg(target_os = "linux")]
mod guide;
mod league;
#[cfg(unix)]
mod ledger;
mod limits;
mod review;
#[cfg(target_os = "linux")]
mod sandbox;
mod series;
#[cfg(unix)]
mod table;

use serde_json::Value;

use crate::common::Scratch;

fn entrant<'a>(results: &'a Value, name: &str) -> &'a Value {
    results["entrants"].as_array().unwrap().iter().find(|entrant| entrant["name"] == name).unwrap()
}

impl Scratch {
    /// Standard output as JSON, and standard error, of a command that must succeed.
    #[track_caller]
    fn results_and_warnings(&self, line: &str) -> (Value, String) {
        let output = self.output(&format!("{line} --format json"));
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{line}: {warnings}");
        (serde_json::from_slice(&output.stdout).unwrap(), warnings)
    }
}
