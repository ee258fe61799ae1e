//! A report as one HTML file that works offline.

use shell_sprint_engine::Rules;

use crate::{Report, terminal};

/// `command` is the words of the command line that repeats the run, the program's name first.
pub fn render(report: &Report, _rules: &Rules, _command: &[String]) -> String {
    maud::html! { (maud::DOCTYPE) meta charset="utf-8"; pre { (terminal::render(report)) } }.into_string()
}
