//! `balance --from`: the measures of games that were played earlier, beside those of bots under the same rules.

mod counted;
mod timing;

use serde::Serialize;
use shell_sprint_engine::Key;

pub use self::counted::{CountedGames, FEW_GAMES, FinishedGame};
pub use self::timing::{LONGEST_MOVE_MINUTES, MoveTiming};
use super::findings::finding::{Hypothesis, find};
use super::study::{Study, Workload};
use super::{Analysis, CardKind, Difference, Finding, IntervalVerdict, MeasureKey, StudyBot, StudyHeader, Thresholds};
use crate::{Error, RunContext};

/// What games that were played are compared with.
pub struct PlaytestStudy {
    /// Who plays the games to compare with.
    pub bot: StudyBot,
    /// How many games the bot plays.
    pub games: u64,
    /// Whether to measure what each card is worth.
    pub card_values: bool,
    /// The least edge that matters, as a fraction.
    pub edge: f64,
    /// Whether the move times in the logs, if there are any, take the place of the bot's seconds a turn.
    pub uses_times: bool,
}

/// What `balance --from` found.
#[derive(Clone, Debug)]
pub struct PlaytestResults {
    /// The files that were read.
    pub files: Vec<String>,
    /// Words that name each game of a move sheet that was not played to its end. No figure counts those.
    pub unfinished: Vec<String>,
    /// The figures for each table size that has a finished game.
    pub tables: Vec<PlaytestTable>,
}

/// What the games of one table size show.
#[derive(Clone, Debug, Serialize)]
pub struct PlaytestTable {
    /// The table size, and the bot that the games are compared with.
    #[serde(flatten)]
    pub subject: StudyHeader,
    /// What `balance` finds in the games, the most important first. There is no verdict that a deck is fair.
    pub findings: Vec<Finding>,
    /// What it took to be a finding.
    pub standards: Thresholds,
    /// The seats that are known to have been people's, added up over the games.
    pub people_seats: u64,
    /// The games whose hands are known. The others are of a move sheet.
    pub games_with_hands: u64,
    /// The measures that are missing for lack of hands.
    pub needs_hands: Vec<&'static str>,
    /// How long people took, if a log says.
    pub timing: Option<MoveTiming>,
    /// Every measure that the games give.
    #[serde(flatten)]
    pub analysis: Analysis,
    /// The same for the bot.
    pub bots_play: Analysis,
    /// Each figure of the games less the bot's. It is `found` if it differs by more than chance.
    pub differences: Vec<Difference>,
}

impl PlaytestStudy {
    /// Has the bot play, and compares its games with those that were `counted`.
    pub fn perform(&self, counted: &CountedGames, run: &mut RunContext) -> Result<PlaytestTable, Error> {
        let (rules, players, timing) = (&counted.rules, counted.players, counted.timing());
        let timed = timing.as_ref().map(|timing| (timing.seconds.mean() * 10.0).round().max(1.0) / 10.0);
        let seconds_per_turn = timed.filter(|_| self.uses_times).unwrap_or(self.bot.seconds_per_turn);
        let bot = self.bot.clone().with_seconds_per_turn(seconds_per_turn);
        let study = Study::new(format!("{players} players"), Key::from_seed(run.seed), &bot, rules, players, run);
        let bots_play = study.perform(&[], &Workload::ordinary(rules, self.games, self.card_values), run.runner)?;
        let analysis = counted.analysis(&bots_play, self.card_values);

        let standards = Thresholds::new(&analysis, self.edge);
        let tests = Hypothesis::of_rules(&analysis, &standards);
        let standards = Thresholds { tests: tests.len(), ..standards };
        let mut findings = find(&tests, &standards, &analysis, None);
        findings.retain(|finding| !finding.is_all_clear());

        let measures = MeasureKey::all(&analysis, &CardKind::shown(rules));
        let lacks_hands = |measure: &&MeasureKey| measure.needs_hands() && counted.games_with_hands == 0;
        let mut needs_hands: Vec<_> = measures.iter().filter(lacks_hands).map(|measure| measure.name()).collect();
        needs_hands.dedup();
        Ok(PlaytestTable {
            subject: StudyHeader::new(run.seed, players, &bot),
            findings,
            standards,
            people_seats: counted.people_seats,
            games_with_hands: counted.games_with_hands,
            needs_hands,
            timing,
            differences: differences(&measures, &analysis, &bots_play),
            analysis,
            bots_play,
        })
    }
}

fn differences(measures: &[MeasureKey], played: &Analysis, bots: &Analysis) -> Vec<Difference> {
    let of = |&measure: &MeasureKey| {
        let difference = measure.of(played)?.less(&measure.of(bots)?);
        difference.observed().map(|_| Difference {
            measure,
            subject: measure.subject(played),
            difference,
            found: false,
        })
    };
    let mut all: Vec<Difference> = measures.iter().filter_map(of).collect();
    let count = all.len();
    all.iter_mut().for_each(|it| it.found = IntervalVerdict::of_a_difference(&it.difference, count).is_outside());
    all
}
