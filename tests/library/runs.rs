//! Runs in one process owe each other nothing.

use std::sync::{Arc, Barrier, Mutex};

use shell_sprint::jobs::{Compare, Job, RunOptions};
use shell_sprint::{Bot, BotKind, CancelToken, Dice, Error, Monitor, Move, Registry, View};
use shell_sprint_engine::Simd;

use crate::{digits, tournament};

struct AtRandom;

impl Bot for AtRandom {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        dice.pick(view.legal_moves())
    }
}

/// A monitor, and the notices that it has had.
fn listening() -> (Monitor, Arc<Mutex<Vec<String>>>) {
    let notices = Arc::new(Mutex::new(Vec::new()));
    let heard = notices.clone();
    (Monitor::new().with_notices(move |notice| heard.lock().unwrap().push(notice.to_owned())), notices)
}

#[test]
fn cancelling_one_run_stops_neither_its_neighbour_nor_the_next() {
    let short = tournament(&["learned", "random"], 20_000);
    let alone = digits(short.run(&RunOptions::seeded(1)).unwrap());
    let cancel = CancelToken::new();
    let both_under_way = Arc::new(Barrier::new(2));
    std::thread::scope(|scope| {
        let mut meeting = Some(both_under_way.clone());
        let monitor = Monitor::new().with_cancel(cancel.clone()).with_progress(move |progress| {
            meeting.take_if(|_| progress.games > 0).inspect(|meeting| _ = meeting.wait());
        });
        let endless = scope.spawn(|| tournament(&["greedy"], 1 << 40).run_with(&RunOptions::default(), monitor));
        let mut first_word = Some((both_under_way.clone(), cancel.clone()));
        let neighbour = Monitor::new().with_progress(move |_| {
            if let Some((meeting, cancel)) = first_word.take() {
                meeting.wait();
                cancel.cancel();
            }
        });
        assert_eq!(digits(short.run_with(&RunOptions::seeded(1), neighbour).unwrap()), alone);
        let stopped = endless.join().unwrap().unwrap_err();
        assert_eq!(stopped.error, Error::Interrupted);
        assert!(stopped.output.is_some_and(|output| output.games > 0 && output.json["partial"] == true));
    });
    assert_eq!(digits(short.run(&RunOptions::seeded(1)).unwrap()), alone);
}

#[test]
fn a_cancelled_run_is_saved_and_resumes_to_the_same_digits() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = RunOptions::seeded(1);
    options.out = Some(folder.path().into());
    options.resume = true;
    let run = tournament(&["greedy", "random"], 2_000_000);
    let cancel = CancelToken::new();
    let monitor = Monitor::new().with_cancel(cancel.clone()).with_progress(move |progress| {
        if progress.games > 0 {
            cancel.cancel();
        }
    });
    let saved = run.run_with(&options, monitor).unwrap_err().output.unwrap().games;
    let resumed = run.run(&options).unwrap();
    assert!(resumed.json["run"]["resumed_games"] == saved && (1..run.games).contains(&saved));
    assert_eq!(digits(resumed), digits(run.run(&RunOptions::seeded(1)).unwrap()));
}

#[test]
fn each_run_hears_its_own_notices() {
    let talker = BotKind::prepared("talker", "", |_, context| {
        context.monitor().notify(&format!("ready for {}", context.players()));
        Ok(|| AtRandom)
    });
    let mut options = RunOptions::seeded(1);
    options.registry = Registry::builtin().with(talker.needing_view());
    std::thread::scope(|scope| {
        for players in [2, 3] {
            let options = &options;
            scope.spawn(move || {
                let (monitor, notices) = listening();
                tournament(&vec!["talker"; players], 30).run_with(options, monitor).unwrap();
                assert_eq!(*notices.lock().unwrap(), [format!("ready for {players}")]);
            });
        }
    });
}

#[cfg(unix)]
#[test]
fn a_script_that_is_edited_between_two_runs_has_two_versions() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("bot.py");
    let starter = include_str!("../../examples/starter.py");
    let run = tournament(&[&format!("exec:python3 '{}'", script.display())], 2);
    let options = RunOptions::seeded(1);
    let versions = ["", "# edited\n"].map(|edit| {
        std::fs::write(&script, [starter, edit].concat()).unwrap();
        run.run(&options).unwrap().results.strategies[0].identity.version.clone()
    });
    assert_ne!(versions[0], versions[1]);
}

#[test]
fn runs_on_the_threads_of_the_callers_own_pool_do_not_nest() {
    use rayon::prelude::*;
    thread_local!(static IS_RUNNING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    (0..200_u32).into_par_iter().with_max_len(1).for_each(|seed| {
        assert!(!IS_RUNNING.replace(true), "one run began inside another");
        assert_eq!(tournament(&["random"], 20).run(&RunOptions::seeded(seed.into())).unwrap().games, 20);
        IS_RUNNING.set(false);
    });
}

#[cfg(all(unix, feature = "play"))]
#[test]
fn a_server_that_stops_leaves_the_bots_of_another_run_alive() {
    use shell_sprint::{BotContext, Game, Key, Rules, SteppedGame};
    use shell_sprint_play::{Server, ServerOptions};

    let rules = Rules::sprint();
    let spec = Registry::builtin()
        .spec(concat!("exec:python3 '", env!("CARGO_MANIFEST_DIR"), "/examples/starter.py'"))
        .unwrap();
    let mut neighbour = spec.prepare(&BotContext::new(&rules, 2)).unwrap().player();
    let options = ServerOptions {
        rules,
        seed: 1,
        bots: vec![spec],
        players: None,
        series: None,
        run: RunOptions::default(),
        log: None,
        data: None,
        listen: None,
        port: Some(0),
        notify: |_| {},
    };
    let cancel = CancelToken::new();
    let server = Server::bind(options, cancel.clone()).unwrap();
    cancel.cancel();
    server.serve().unwrap();
    let mut game = SteppedGame::new(Game::deal(&rules, 2, Key::from_seed(1)), Key::from_seed(2));
    assert!(game.choose(&mut neighbour, |at| Err(at.fault)).unwrap().is_some());
}

#[test]
fn a_run_that_could_be_faster_says_so_once() {
    let mine = |name| BotKind::new(name, "", |_, _| AtRandom);
    let notices_of = |bots: &[&str], simd| {
        let mut options = RunOptions::seeded(1);
        options.registry = Registry::builtin().with(mine("plain")).with(mine("declared").needing_view());
        options.simd = simd;
        let mut compare = Compare::new(bots[0], bots[1]);
        compare.players = vec![2, 3];
        compare.games = 200;
        let (monitor, notices) = listening();
        compare.run_with(&options, monitor).unwrap();
        notices.lock().unwrap().clone()
    };
    let has_vectors = Simd::best() != Simd::OFF;
    for (bots, simd, remedy) in [
        (["greedy", "random"], Simd::best(), None),
        (["greedy", "random"], Simd::OFF, Some("Leave it out")),
        (["greedy", "plain"], Simd::best(), Some("BotKind::from_table")),
        (["greedy", "declared"], Simd::best(), None),
        (["neural", "plain"], Simd::best(), None),
    ] {
        let notices = notices_of(&bots, simd);
        let remedy = remedy.filter(|_| has_vectors);
        assert_eq!(notices.len(), usize::from(remedy.is_some()), "{bots:?}: {notices:?}");
        assert!(remedy.is_none_or(|remedy| notices[0].contains(remedy)), "{notices:?}");
    }
}

#[test]
fn rules_that_were_not_played_are_not_said_to_be_the_same() {
    let mut balance = shell_sprint::jobs::Balance::new(shell_sprint::Rules::sprint());
    balance.study.bot = Some("greedy".into());
    (balance.against, balance.games) = (Some(("classic".into(), shell_sprint::Rules::classic())), Some(1 << 40));
    let cancel = CancelToken::new();
    let monitor = Monitor::new().with_cancel(cancel.clone()).with_progress(move |progress| {
        if progress.games > 0 {
            cancel.cancel();
        }
    });
    let output = balance.run_with(&RunOptions::seeded(1), monitor).unwrap_err().output.unwrap();
    let text = shell_sprint_reports::terminal::render(&output.report).replace('\n', " ");
    assert!(text.contains("classic were not played") && !text.contains("no change was found"), "{text}");
    assert!(!text.contains("Raise --games"), "{text}");
}
