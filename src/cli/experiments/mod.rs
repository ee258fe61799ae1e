//! The commands that are jobs. Only their help is here: the jobs read their own arguments.

mod bots;
mod design;

use clap::Command;

/// In the order in which the help lists them.
pub fn definitions() -> [Command; 13] {
    use self::bots::{check_bot, compare, export, league, merge, review, run, train, tune};
    use self::design::{balance, search, series, sweep};
    [run, compare, tune, league, review, export, balance, sweep, search, series, train, check_bot, merge]
        .map(|define| define())
}

#[cfg(test)]
mod tests {
    use shell_sprint_bots::Registry;
    use shell_sprint_jobs::{Arguments, Request, RunOptions};

    #[test]
    fn each_default_in_the_help_is_that_of_the_job() {
        let mut compared = 0;
        for command in super::definitions() {
            let mut needed = Arguments::default();
            for flag in command.get_arguments().filter(|flag| flag.is_required_set() || flag.get_id() == "confirm") {
                let value = match flag.get_long() {
                    Some("goal") => "turns=30",
                    Some("vary") => "stones=6..8",
                    _ => "greedy",
                };
                needed.add(flag.get_long().unwrap_or(Arguments::UNNAMED), Some(value));
            }
            let described = |arguments: Arguments| {
                let mut request = Request::new(command.get_name(), arguments, &Registry::builtin()).unwrap();
                request.options = RunOptions { repeated: None, ..request.options };
                format!("{request:?}")
            };
            for flag in command.get_arguments().filter(|flag| flag.get_id() != "format") {
                for default in flag.get_default_values() {
                    let mut stated = needed.clone();
                    stated.add(flag.get_id().as_str(), Some(default));
                    assert_eq!(described(stated), described(needed.clone()), "{} {flag}", command.get_name());
                    compared += 1;
                }
            }
        }
        assert!(compared > 50);
    }
}
