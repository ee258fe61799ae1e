//! Jobs as plain data.

use std::time::Duration;

use shell_sprint::jobs::*;
use shell_sprint::{Axis, Error, Monitor, Rules, input};

use crate::{digits, tournament};

fn stones() -> Vec<Axis> {
    input::rule_axes(&["stones=3,4"]).unwrap()
}

fn search() -> Search {
    Search::new(Rules::sprint(), vec!["turns=20".parse().unwrap()], stones())
}

fn tune() -> Tune {
    Tune::new("learned", vec![Axis { key: "hide".into(), values: vec!["0".into(), "2".into()] }])
}

#[track_caller]
fn assert_refused<J: Job>(mut job: J, spoil: impl FnOnce(&mut J, &mut RunOptions), phrase: &str) {
    let mut options = RunOptions::seeded(1);
    assert_eq!(job.dry_run(&options, Monitor::new()), Ok(()));
    spoil(&mut job, &mut options);
    let Err(JobError { error: Error::BadInput(message), output: None, .. }) = job.run(&options) else {
        panic!("not refused")
    };
    assert!(message.contains(phrase), "{message}");
}

#[test]
fn every_field_that_flags_check_is_checked_here_too() {
    let run = || Run::new(["random"]);
    assert_refused(run(), |job, _| job.bots.clear(), "0 bots");
    assert_refused(run(), |job, _| job.players = 6, "'6' for '--players'");
    assert_refused(run(), |job, _| job.games = 0, "--games");
    assert_refused(run(), |job, _| job.series = Some(0), "--series");
    assert_refused(run(), |_, options| options.threads = Some(0), "--threads");
    assert_refused(run(), |_, options| options.move_time = Duration::ZERO, "--move-time");
    assert_refused(run(), |_, options| options.resume = true, "needs --out");
    let compare = || Compare::new("greedy", "random");
    assert_refused(compare(), |job, _| job.players.clear(), "one table size or more");
    assert_refused(compare(), |job, _| job.players = vec![3, 3], "each once");
    assert_refused(compare(), |job, _| job.against.field.clear(), "--field");
    assert_refused(compare(), |job, _| job.against.alpha = f64::NAN, "--alpha");
    assert_refused(compare(), |job, _| job.against.margin = -1.0, "--margin");
    assert_refused(tune(), |job, _| job.vary[0].values.clear(), "no values");
    assert_refused(tune(), |job, _| job.vary.push(job.vary[0].clone()), "`hide` twice");
    assert_refused(
        tune(),
        |job, _| job.vary[0].values = (0..201).map(|value| value.to_string()).collect(),
        "grid of 201",
    );
    assert_refused(tune(), |_, options| options.log = Some("log".into()), "takes no --log");
    let balance = || Balance::new(Rules::sprint());
    assert_refused(balance(), |job, _| job.players = vec![1], "--players");
    assert_refused(balance(), |job, _| job.study.trainings = Some(1), "--trainings");
    assert_refused(balance(), |job, _| job.study.min_edge = 0.0, "--min-edge");
    assert_refused(balance(), |job, _| job.games = Some(u64::MAX), "--games");
    assert_refused(balance(), |job, _| job.confirm_games = 0, "--confirm-games");
    let sweep = || Sweep::new(Rules::sprint(), stones());
    assert_refused(sweep(), |job, _| job.vary.clear(), "nothing to sweep");
    assert_refused(sweep(), |job, _| job.vary[0].values.clear(), "no values");
    assert_refused(search(), |job, _| job.goals.clear(), "needs a --goal");
    assert_refused(search(), |job, _| job.vary[0].values.push("99".into()), "1 to 24");
    assert_refused(search(), |job, _| job.best = 0, "--best");
    assert_refused(search(), |job, _| job.candidates = 0, "--candidates");
    assert_refused(CheckBot::new("random"), |job, _| job.players = Some(9), "2 to 5 players");
    assert_refused(CheckBot::new("random"), |_, options| options.out = Some("out".into()), "takes no --out");
    assert!(
        Merge::new([""; 0]).run(&RunOptions::default()).is_err_and(|failure| failure.to_string().contains("no shard"))
    );
}

#[test]
fn files_shards_and_resuming_are_reached_from_rust() {
    let folder = tempfile::tempdir().unwrap();
    let deck = folder.path().join("deck.csv");
    let house = Rules::sprint().with(&[("deck.red++", "4")]).unwrap();
    std::fs::write(&deck, shell_sprint_jobs::input::deck_text(&house)).unwrap();
    let mut run = tournament(&["greedy", "random"], 200);
    run.rules = input::RulesSource { deck: Some(deck), ..Default::default() }.load(&Monitor::new()).unwrap();
    assert_eq!(run.rules, house);
    let shards = ["a", "b"].map(|name| folder.path().join(name));
    for games in [200, 600] {
        run.games = games;
        for (index, shard) in shards.iter().enumerate() {
            let mut options = RunOptions::seeded(3);
            options.shard = Some(format!("{index}/2").parse().unwrap());
            options.out = Some(shard.clone());
            options.log = Some(shard.join("games.jsonl"));
            options.resume = true;
            assert_eq!(run.run(&options).unwrap().json["run"]["resumed_games"] == 0, games == 200);
        }
    }
    let options = RunOptions { log: Some(folder.path().join("games.jsonl")), ..RunOptions::default() };
    let merged = Merge::new(&shards).run(&options).unwrap();
    assert!(merged.html().contains("600 games") && !merged.html().contains("Repeat this run"));
    assert_eq!(digits(merged), digits(run.run(&RunOptions::seeded(3)).unwrap()));
    assert_eq!(verify(&options.log).unwrap().games, 600);
}

/// A checkpoint holds the job with every default filled in, and refuses to be resumed by any other.
#[cfg(feature = "cli")]
#[test]
fn a_new_job_has_the_defaults_of_its_command() {
    fn resumes(job: &impl Job, line: &str) {
        let folder = tempfile::tempdir().unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_shell-sprint"));
        command.args(line.split(' ')).args(["--seed=1", "--out"]).arg(folder.path()).env("SHELL_SPRINT_CACHE", "off");
        let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
        let checkpoint = folder.path().join("checkpoint.json");
        while !checkpoint.exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(checkpoint.exists() || folder.path().join("checkpoint.previous.json").exists(), "{line}");
        let mut options = RunOptions::seeded(1);
        options.out = Some(folder.path().into());
        options.resume = true;
        assert_eq!(job.dry_run(&options, Monitor::new()), Ok(()), "{line}");
    }
    resumes(&Run::new(["greedy"]), "run greedy");
    resumes(&Compare::new("greedy", "random"), "compare greedy random");
    resumes(&tune(), "tune learned --vary hide=0,2");
    resumes(&Balance::new(Rules::sprint()), "balance");
    resumes(&Sweep::new(Rules::sprint(), stones()), "sweep --vary stones=3,4");
    resumes(&search(), "search --goal turns=20 --vary stones=3,4");
}
