//! The decks that best meet some goals.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::{MoveTable, Rules};
use shell_sprint_reports::design;
use shell_sprint_sim::design::{Goal, SearchResults, SearchStudy};
use shell_sprint_sim::{Axis, Error};

use super::study::UsualGames;
use super::task::{ActiveRun, Product, Task};
use super::{RunOptions, StudyOptions, limits};
use crate::input::{self, vary};
use crate::store::BEST_DECKS;

const GAMES: UsualGames = UsualGames { quick_bot: 48_000, table: 500_000 };

/// Finds the decks that best meet some goals, such as games of 30 turns with the smallest first-seat edge.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Search {
    /// The rules before any key is varied.
    pub rules: Rules,
    /// The seats at a table, 2 to 5. The default is 4.
    pub players: usize,
    /// Each is parsed from a text such as `turns=30` or `first-seat-edge=min`.
    pub goals: Vec<Goal>,
    /// The cards and other keys that may change, and how far.
    pub vary: Vec<Axis>,
    /// The most decks to try. The default is 64.
    pub candidates: usize,
    /// How many decks to give. The default is 3.
    pub best: usize,
    /// Who plays, and what is measured.
    #[serde(flatten)]
    pub study: StudyOptions,
    /// The ordinary games for each of the best decks; a first trial has a fifth. The default is 48,000, or 500,000 for a
    /// table and 4,000 for a slow bot.
    pub games: Option<u64>,
}

impl Search {
    /// A search for these goals, with every default.
    pub fn new(rules: Rules, goals: Vec<Goal>, vary: Vec<Axis>) -> Self {
        Self { rules, players: 4, goals, vary, candidates: 64, best: 3, study: StudyOptions::default(), games: None }
    }

    fn search(&self, registry: &Registry) -> Result<SearchStudy<'_>, Error> {
        Ok(SearchStudy {
            rules: self.rules,
            players: self.players,
            axes: &self.vary,
            goals: &self.goals,
            performer: self.study.study_bot(registry, self.players)?,
            games: self.games.unwrap_or(GAMES.quick_bot),
            candidates: self.candidates,
            best: self.best,
            card_values: !self.study.no_card_values,
            edge: self.study.edge(),
        })
    }
}

impl Task for Search {
    type Job = Self;
    type Results = SearchResults;

    const COMMAND: &str = "search";
    const SHARDS: bool = false;
    const TABLES: &[&str] = &["decks", "variants", "measures", "findings", "cards", BEST_DECKS];

    fn of(job: &Self, options: &RunOptions, monitor: &Monitor) -> Result<Self, Error> {
        options.refuse_transcripts(Self::COMMAND)?;
        limits::PLAYERS.check("--players", [job.players])?;
        limits::CANDIDATES.check("--candidates", [job.candidates])?;
        limits::BEST.check("--best", [job.best])?;
        if job.goals.is_empty() || job.vary.is_empty() {
            return Err(Error::BadInput("a search needs a --goal and a --vary. Give one or more of each.".into()));
        }
        vary::check_rule_axes(&job.vary)?;
        let (study, games) = job.study.filled_in(options, job.games, GAMES, monitor)?;
        Ok(Self { study, games: Some(games), ..job.clone() })
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn check(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        let search = self.search(registry)?;
        search.check()?;
        Ok(vec![search.performer.spec().clone()])
    }

    fn table_memory(&self, bots: &[BotSpec]) -> u64 {
        let largest = self.vary.iter().fold(self.rules, |rules, axis| {
            let variants = axis.values.iter().filter_map(|value| rules.with(&[(&axis.key, value)]).ok());
            variants.max_by_key(MoveTable::size).unwrap_or(rules)
        });
        self.study.table_memory([largest], bots, self.players)
    }

    fn perform(&self, run: &mut ActiveRun) -> Result<Product<Self::Results>, Error> {
        self.study.try_bot(run, &self.rules, self.players)?;
        let results = self.search(run.registry)?.perform(run)?;
        let files = results.decks.iter().flat_map(|deck| {
            let rules = &deck.variant.analysis.rules;
            [(deck.rules_file.clone(), input::rules_text(rules)), (deck.deck_file.clone(), input::deck_text(rules))]
        });
        Ok(Product { files: files.collect(), ..Product::new(design::search(&results), results) })
    }
}
