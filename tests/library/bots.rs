//! Another crate's bots can do what the built-in ones can.

use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use shell_sprint::jobs::{Balance, Compare, Job, League, RunOptions};
use shell_sprint::*;
use shell_sprint_engine::{Simd, TURTLES};

use crate::{digits, tournament};

fn options_with(kind: BotKind) -> RunOptions {
    let mut options = RunOptions::seeded(1);
    options.registry = Registry::builtin().with(kind);
    options
}

/// Remembers the turns of its game, so that a value which is shared between games would show.
#[derive(Default)]
struct Counter {
    turns: usize,
    fails_at: Option<usize>,
    largest_batch: Arc<AtomicUsize>,
}

impl Bot for Counter {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        self.turns += 1;
        dice.pick(&view.legal_moves()[self.turns % view.legal_moves().len()..])
    }

    fn try_choose(&mut self, view: &View, dice: Dice) -> Result<Move, Fault> {
        if self.fails_at == Some(self.turns) {
            return Err(Fault::new("it has lost count."));
        }
        Ok(self.choose(view, dice))
    }

    fn choose_many(decisions: &mut [Decision<Self>]) {
        decisions[0].bot.largest_batch.fetch_max(decisions.len(), Relaxed);
        for decision in decisions {
            decision.answer = Some(decision.bot.try_choose(&decision.view, decision.dice));
        }
    }

    fn new_game(&mut self) {
        self.turns = 0;
    }

    fn beliefs(&mut self, _view: &View) -> Option<Beliefs> {
        Some([std::array::from_fn(|colour| if colour == self.turns % TURTLES { 0.6 } else { 0.1 }); TURTLES])
    }
}

fn counter(fails_at: Option<usize>, largest_batch: &Arc<AtomicUsize>) -> BotKind {
    let largest_batch = largest_batch.clone();
    BotKind::new("counter", "", move |_, _| Counter { turns: 0, fails_at, largest_batch: largest_batch.clone() })
}

#[test]
fn a_batched_bot_gets_many_games_at_once_and_the_same_digits_log_and_forfeits() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = tournament(&["counter", "counter", "greedy", "mc:rollouts=4"], 1200);
    run.players = 3;
    run.series = Some(2);
    run.rules = run.rules.with(&[("stones", "4"), ("hand", "2")]).unwrap();
    let [alone, batched] = [false, true].map(|is_batched| {
        let largest = Arc::default();
        let kind = counter(Some(8), &largest);
        let mut options = options_with(if is_batched { kind.batched() } else { kind });
        options.on_fault = OnFault::Forfeit;
        options.log = Some(folder.path().join(format!("{is_batched}.jsonl")));
        let output = run.run(&options).unwrap();
        let counter = &output.results.strategies[0];
        assert!((1..1000).contains(&counter.faults) && !counter.inference.is_empty());
        assert_eq!(largest.load(Relaxed) > 24, is_batched);
        (digits(output), std::fs::read(options.log.unwrap()).unwrap())
    });
    assert!(alone == batched);
}

#[test]
fn the_size_of_a_batch_changes_no_league_and_no_comparison() {
    let play = |batch: usize, fails_at| {
        let (largest, folder) = (Arc::default(), tempfile::tempdir().unwrap());
        let mut options = options_with(counter(fails_at, &largest).batched_by(batch));
        (options.on_fault, options.log) = (OnFault::Forfeit, Some(folder.path().join("compare.jsonl")));
        let compared = digits(Compare::new("counter", "random").run(&options).unwrap());
        let log = std::fs::read(options.log.take().unwrap()).unwrap();
        assert!(batch == 1 || largest.swap(0, Relaxed) > batch / 2);

        let mut league = League::new(folder.path());
        (league.with, league.games, league.series) =
            (["counter", "greedy", "random"].map(String::from).into(), 400, Some(2));
        (options.on_fault, options.no_sandbox) = (OnFault::Stop, true);
        let rated = digits(league.run(&options).unwrap());
        assert!(batch < 300 || fails_at.is_some() || largest.load(Relaxed) > 8);
        (compared, log, rated)
    };
    for fails_at in [None, Some(13)] {
        let alone = play(1, fails_at);
        assert!(alone == play(5, fails_at) && alone == play(300, fails_at));
    }
}

#[test]
fn a_batched_bot_is_compared_and_studies_a_deck_as_any_other() {
    let mut balance = Balance::new(Rules::sprint().with(&[("stones", "3")]).unwrap());
    balance.study.bot = Some("counter".into());
    balance.games = Some(400);
    let [alone, batched] = [false, true].map(|is_batched| {
        let largest = Arc::default();
        let kind = counter(None, &largest);
        let options = options_with(if is_batched { kind.batched() } else { kind });
        let studied = digits(balance.run(&options).unwrap());
        assert_eq!(largest.load(Relaxed), if is_batched { 64 } else { 0 });
        (studied, digits(Compare::new("counter", "greedy").run(&options).unwrap()))
    });
    assert_eq!(alone, batched);
}

#[test]
fn a_bot_fails_with_its_own_message() {
    let options = options_with(counter(Some(2), &Arc::default()));
    let Error::Failed(message) = tournament(&["counter"], 10).run(&options).unwrap_err().error else { panic!() };
    assert!(
        message.starts_with("bot `counter` faulted in game 0") && message.contains("it has lost count."),
        "{message}"
    );
}

#[test]
fn a_bot_is_prepared_once_from_text_and_may_refuse() {
    let texts = Arc::new(Mutex::new(Vec::new()));
    let seen = texts.clone();
    let kind = BotKind::prepared("reader", "", move |options, _| {
        seen.lock().unwrap().push(options.text("file").to_owned());
        if options.text("file").is_empty() {
            return Err("name a file.".into());
        }
        Ok(Counter::default)
    });
    let options =
        options_with(kind.option(BotOption::text("file", "", "")).option(BotOption::switch("loud", false, "")));
    tournament(&[r#"reader:file="C:\a,b=c.txt",loud=on"#; 3], 600).run(&options).unwrap();
    assert_eq!(*texts.lock().unwrap(), [r"C:\a,b=c.txt"]);
    let error = |bot| tournament(&[bot], 2).run(&options).unwrap_err().error;
    assert_eq!(error("reader"), Error::BadInput("bot `reader` could not be prepared: name a file.".into()));
    assert!(error(r#"reader:file="open"#).to_string().contains("`file` cannot be"));
}

fn runner(seeds: &Arc<Mutex<HashSet<u64>>>) -> BotKind {
    let seeds = seeds.clone();
    BotKind::from_table("runner", "", move |_, context| {
        seeds.lock().unwrap().insert(context.training_seed());
        let positions = (0..context.atlas().positions()).map(|position| context.atlas().example(position));
        let values: Vec<f32> = positions.map(|(board, me)| board.spot(me).field.into()).collect();
        Ok(Arc::new(MoveTable::from_values(context.atlas(), &values)))
    })
}

#[test]
fn a_table_plays_in_the_vector_engine_with_the_digits_of_the_reference() {
    let run = tournament(&["runner", "greedy", "random"], 3000);
    let mut options = options_with(runner(&Arc::default()));
    let quick = run.run(&options).unwrap();
    assert!(Simd::best() == Simd::OFF || quick.json["run"]["path"] == Simd::best().to_string());
    options.simd = Simd::OFF;
    assert_eq!(digits(quick), digits(run.run(&options).unwrap()));
}

#[test]
fn a_bot_that_learns_is_trained_several_times_for_a_deck() {
    let mut balance = Balance::new(Rules::sprint());
    balance.study.bot = Some("runner".into());
    balance.games = Some(1000);
    for (learns, trainings) in [(false, None), (true, Some(6))] {
        let seeds = Arc::default();
        let options = options_with(if learns { runner(&seeds).learning() } else { runner(&seeds) });
        assert_eq!(balance.run(&options).unwrap().results[0].subject.trainings, trainings);
        assert_eq!(seeds.lock().unwrap().len(), trainings.unwrap_or(1));
    }
}

/// In the first seat it holds its own turtle back, and elsewhere it pushes it on.
struct Modest;

impl Bot for Modest {
    fn choose(&mut self, view: &View, _: Dice) -> Move {
        let way = if view.seat() == 0 { -1 } else { 1 };
        let gain = |play: &&Move| way * i32::from(view.board_after(**play).spot(view.role()).field);
        *view.legal_moves().iter().max_by_key(gain).unwrap()
    }
}

#[test]
fn a_strong_bots_finding_that_flips_with_another_player_says_so() {
    let options = options_with(BotKind::new("modest", "", |_, _| Modest).adapting());
    let mut balance = Balance::new(Rules::sprint());
    balance.players = vec![2];
    balance.study.bot = Some("modest".into());
    balance.games = Some(2000);
    let first_seat = |balance: &Balance| {
        let findings = balance.run(&options).unwrap().results.remove(0).findings;
        findings.into_iter().find(|finding| (finding.kind, &*finding.subject) == ("seat", "0")).unwrap()
    };
    // Among `greedy` players the first seat is ahead under `sprint`, and behind under `classic`.
    let flipped = first_seat(&balance);
    assert!(flipped.text.starts_with("This depends on who plays.") && flipped.flip.unwrap().bot.name == "greedy");
    balance.rules = Rules::classic();
    assert!(first_seat(&balance).flip.is_none());
}

#[cfg(feature = "cli")]
#[allow(dead_code)]
#[path = "../../examples/searcher.rs"]
mod searcher;

#[cfg(feature = "cli")]
#[test]
fn the_example_that_searches_beats_random() {
    let mut run = tournament(&["searcher:worlds=8", "random"], 200);
    run.rules = run.rules.with(&[("stones", "3")]).unwrap();
    let results = run.run(&options_with(searcher::kind())).unwrap().results;
    assert!(results.strategies[0].performance.points.low > results.par.points);
}

#[test]
fn a_panic_is_a_fault_like_any_other() {
    struct Clumsy;
    impl Bot for Clumsy {
        fn choose(&mut self, view: &View, dice: Dice) -> Move {
            assert!(view.role() != Colour::Red, "red is too much");
            dice.pick(view.legal_moves())
        }
    }
    for is_batched in [false, true] {
        let kind = BotKind::new("clumsy", "", |_, _| Clumsy);
        let mut options = options_with(if is_batched { kind.batched() } else { kind });
        let run = tournament(&["clumsy", "greedy"], 200);
        let error = run.run(&options).unwrap_err().error.to_string();
        assert!(error.contains("bot `clumsy` faulted") && error.contains("red is too much"), "{error}");
        options.on_fault = OnFault::Forfeit;
        let results = run.run(&options).unwrap().results;
        assert!(results.games == 200 && (20..60).contains(&results.strategies[0].faults));
    }
}
