//! Every command that takes a bot takes an outside one.

use super::{PYTHON, scratch, unruly};

#[test]
fn experiments_give_the_same_digits_on_any_threads() {
    let scratch = scratch();
    let bot = unruly("");
    for line in [
        format!("compare greedy {bot} --players 2 --games 40"),
        format!("tune 'exec:{PYTHON} unruly.py {{habit}}' --vary habit=windows,nameless --players 2 --games 8"),
        format!("balance --bot {bot} --players 2 --games 8 --set stones=2"),
        format!("sweep --bot {bot} --players 2 --games 8 --vary stones=1,2"),
    ] {
        let results = |threads| scratch.results(&format!("{line} --seed 1 --threads {threads}"));
        assert_eq!(results(1), results(2), "{line}");
    }
}

#[test]
fn a_fault_stops_any_experiment_and_a_broken_bot_is_bad_input() {
    let scratch = scratch();
    scratch.write("broken.py", "1 / 0");
    for command in ["compare greedy", "compare greedy random --field", "balance --bot", "sweep --vary hand=1,2 --bot"] {
        scratch.fails(&format!("{command} {} --threads 1", unruly("exit")), 1, &["bot `u` faulted", "status 3"]);
        let broken = format!("{command} 'exec:{PYTHON} broken.py' --on-fault forfeit");
        scratch.fails(&broken, 2, &["could not be started", "ZeroDivisionError"]);
    }
}

#[test]
fn an_edited_bot_is_not_resumed() {
    let scratch = scratch();
    let line = format!("run {} greedy --out out --threads 1", unruly(""));
    scratch.ok(&format!("{line} --games 4"));
    scratch.ok(&format!("{line} --games 8 --resume"));
    scratch.write("unruly.py", scratch.read("unruly.py") + "# edited\n");
    scratch.fails(&format!("{line} --games 12 --resume"), 2, &["`u`"]);
}

#[test]
fn a_bot_that_was_mended_can_be_run_again_at_once() {
    let scratch = scratch();
    let line = format!("run 'exec:{PYTHON} bot.py' greedy --games 2 --out out --log log");
    scratch.write("bot.py", "1 / 0");
    scratch.fails(&line, 2, &["could not be started"]);
    scratch.write("bot.py", include_str!("unruly.py"));
    scratch.ok(&line);
}
