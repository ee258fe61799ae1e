use std::sync::Arc;

use shell_sprint_bots::{Player, Setting};
use shell_sprint_engine::{Key, Record, Rules};
use shell_sprint_sim::comparison::{
    self, Candidate, Comparison, Conditions, Duel, DuelTally, Fate, FieldBot, MAX_CANDIDATES, MAX_FIELD, Pairing, Race,
    Setback, Side, Standard, Trial, Tuning,
};
use shell_sprint_sim::design::Verdict::{Confirmed, Contradicted, Undecided};
use shell_sprint_sim::design::{
    self, Against, Analysis, Attainment, Axis, Balance, BalanceResults, CardKind, CardResult, Change, Finding, Fortune,
    Goal, MAX_TRAININGS, MAX_VARIANTS, Measure, Measured, Performer, Search, SearchResults, Skill, Standards, Subject,
    Sweep, SweepResults, Unit, Variant, VariantResult, Venue, Winner,
};
use shell_sprint_sim::log::{LoggedGame, MAX_LINE, Reader, header, write_game};
use shell_sprint_sim::tournament::{
    Calibration, ColourResult, HeadToHead, Inference, League, Par, Performance, Rating, Results, SeatResult,
    StrategyResult, Tournament, TournamentTally, Worker,
};
use shell_sprint_sim::{
    Arena, Cast, Error, Estimate, Experiment, FinishedShard, Keeper, Look, MAX_BOTS, MAX_DEALS_AT_ONCE, MAX_GAMES,
    MAX_SERIES, MAX_SHARDS, Mark, Moments, OnFault, PlayedDeals, PlayedGame, Progress, Runner, SavedStage, Scale,
    Schedule, Seating, Shard, Sink, Tally, Transcript, Watcher, headers, spreadsheet_text,
};

use crate::bots::registry;

const _: Option<(design::Confirmation, design::SeatResult, design::ColourResult, comparison::Confirmation)> = None;

fn cast(bots: &[&str]) -> Cast {
    Cast::new(&Setting::new(&Rules::sprint(), 2), &registry().recipes(bots).unwrap().0, OnFault::Stop).unwrap()
}

pub fn tournament() -> Results {
    let tournament = Tournament::new(cast(&["greedy", "nth"]), &[0, 1], 1, 40, None);
    tournament.results(&Runner::new(1).unwrap().run("run", &tournament).unwrap())
}

fn trial() -> Trial {
    Trial { cast: cast(&["greedy", "random"]), field: vec![1], seed: 1, series: None }
}

const STANDARD: Standard = Standard { alpha: 0.05, margin: 0.02 };

pub fn comparison() -> Comparison {
    let duel = Duel::new(trial(), [0, 1], STANDARD, 2000);
    duel.results(&Runner::new(1).unwrap().run("compare", &duel).unwrap())
}

pub fn tuning() -> Tuning {
    let race = Race { trial: trial(), settings: vec![Default::default(); 2], standard: STANDARD, games_each: 200 };
    race.run(&mut Runner::new(1).unwrap()).unwrap()
}

struct Here(Runner);

impl Venue for Here {
    fn seed(&self) -> u64 {
        1
    }

    fn setting(&self, rules: &Rules, players: usize) -> Setting {
        Setting::new(rules, players)
    }

    fn on_fault(&self) -> OnFault {
        OnFault::Stop
    }

    fn runner(&mut self) -> &mut Runner {
        &mut self.0
    }

    fn is_shard(&self) -> bool {
        false
    }
}

pub fn studies() -> (BalanceResults, SweepResults, SearchResults) {
    let venue = &mut Here(Runner::new(1).unwrap());
    let performer = || Performer::new(&registry(), "greedy", 2).unwrap();
    let (rules, players, games, card_values, edge) = (Rules::sprint(), 2, 300, false, 0.01);
    let against = Some(("classic", Rules::classic()));
    let balance = Balance { rules, against, performer: performer(), games, card_values, edge, confirm: None };
    let axes = &[Axis { key: "stones".into(), values: vec!["3".into(), "4".into()] }];
    let variants = &Variant::expand(&[(None, rules)], axes, players).unwrap();
    let Variant { file: _, values: _, rules: _ } = &variants[0];
    let sweep = Sweep { rules, players, axes, variants, performer: performer(), games, card_values, edge };
    let goals = &["turns=20".parse::<Goal>().unwrap()];
    let (candidates, best) = (2, 1);
    let search =
        Search { rules, players, axes, goals, performer: performer(), games, candidates, best, card_values, edge };
    search.check().unwrap();
    (balance.perform(players, venue).unwrap(), sweep.perform(venue).unwrap(), search.perform(venue).unwrap())
}

#[test]
fn measures_are_read_from_an_analysis() {
    let (BalanceResults { analysis, against, .. }, ..) = studies();
    let pace: [Measure; 6] = Measure::PACE;
    assert_eq!(pace[0].of(&analysis).unwrap().mean(), analysis.turns.mean());
    let measures = Measure::all(&analysis, &CardKind::shown(&analysis.rules));
    assert_eq!(measures.len(), Measure::fairness(2).count() + 6 + Measure::luck_and_skill(&analysis).count() + 14);
    let changes: Vec<Change> = against.unwrap().changes;
    assert!(changes.iter().any(|change| change.of == Measure::Turns && change.found));
    for measure in changes.iter().map(|change| change.of) {
        use Measure::*;
        let (Seat(_) | Colour(_) | Turns | Stalls | Passes | Reshuffles | LeadChanges | HalfTime | Luck | Skill(_)
        | Value(_) | Unplayable(_)) = measure;
        let (Unit::Share | Unit::Points | Unit::Count) = measure.unit();
        assert!(!measure.key().is_empty() && !measure.subject(&analysis).is_empty());
        assert!(!measure.label(&analysis).is_empty());
    }
    let (Confirmed | Contradicted | Undecided) = Confirmed;
}

#[test]
fn verdicts_and_errors_have_their_variants() {
    use comparison::Verdict::*;
    assert!(match comparison().verdict {
        Better => true,
        Worse | Equal | Undecided => false,
    });
    let (Fate::Winner | Fate::Open | Fate::Dropped) = tuning().candidates[0].fate;
    let (Error::BadInput(_) | Error::Failed(_) | Error::Interrupted | Error::PipeClosed) =
        Schedule::check_bots(0).unwrap_err();
}

struct Forgetful;

impl Keeper for Forgetful {
    fn note(&self, _stage: SavedStage) -> Result<(), Error> {
        Ok(())
    }

    fn forget(&self, _names: &[String]) {}

    fn save(&self) -> Result<(), Error> {
        Ok(())
    }
}

/// Writes each game to a log, and counts the turns.
struct Scribe(Vec<u8>, u64);

impl Watcher for Scribe {
    fn turn(&mut self, _record: &Record, _bot: usize, _player: &mut Player) {
        self.1 += 1;
    }

    fn game_done(&mut self, game: &PlayedGame) {
        let &PlayedGame { number, deal, series, entrants, names, record, outcome, luck } = game;
        write_game(&mut self.0, &PlayedGame { number, deal, series, entrants, names, record, outcome, luck });
    }
}

struct Turns(Cast);

impl Experiment for Turns {
    type Tally = u64;
    type Worker = Arena;

    fn deals(&self) -> u64 {
        3
    }

    fn games_per_deal(&self) -> u64 {
        1
    }

    fn empty_tally(&self) -> u64 {
        0
    }

    fn worker(&self) -> Arena {
        Arena::new(&self.0)
    }

    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        turns: &mut u64,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let mut scribe = Scribe(header(self.0.rules(), None), 0);
        let schedule = Schedule::solo(Key::from_seed(1), self.0.setting().players());
        let played = arena.play_deals(&schedule, deals, transcript, Some(&mut scribe))?;
        let PlayedDeals { seatings, roles: _, outcomes } = played;
        let Seating { line_up: _, entrants: _ } = seatings[0];
        let first: LoggedGame = Reader::new(&scribe.0[..], "log")?.next_game()?.unwrap();
        assert_eq!(first.outcome.turns, outcomes[0].turns[0]);
        turns.merge(&scribe.1);
        Ok(())
    }

    fn path(&self, transcript: &Transcript) -> String {
        self.0.path(transcript)
    }

    fn look(&self, _turns: &u64) -> Look {
        Look { settled: false, note: String::new() }
    }
}

#[test]
fn an_experiment_of_ones_own_runs() {
    let cast = cast(&["random"]);
    assert_eq!(cast.contenders().len(), 1);
    let _ = FinishedShard { shard: Shard::WHOLE, stages: Vec::new(), transcripts: [None, None] };
    let mut runner = Runner::new(2)
        .unwrap()
        .with_sinks(Some(Sink::new("log".into(), std::io::sink())), None)
        .with_headers(headers(cast.rules(), 1, Shard::WHOLE))
        .with_progress(|Progress { stage: _, games, total_games, note: _, ended: _ }| assert!(games <= total_games))
        .with_keeper(Arc::new(Forgetful), Vec::new())
        .with_shard(Shard::WHOLE)
        .merging(Vec::new())
        .refusing_to_play(None);
    let turns = runner.run("turns", &Turns(cast)).unwrap();
    assert!(turns > 30 && runner.games() == 3 && !runner.is_partial() && runner.finish().is_ok());
    let moments = Moments { deals: 1, x: 1, n: 1, xx: 1, xn: 1, nn: 1 };
    let Estimate { mean, low: _, high: _ } = moments.estimate(Scale { unit: 1.0, least: 0.0, most: 2.0, par: 1.0 });
    assert_eq!(mean, 1.0);
}
