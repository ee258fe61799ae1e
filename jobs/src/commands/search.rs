//! The decks that best meet some goals.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::{MoveTable, Rules};
use shell_sprint_reports::design;
use shell_sprint_sim::design::{DeckSize, Goal, SearchResults, SearchStudy, Winner};
use shell_sprint_sim::{Axis, Error, RunContext};

use super::StudyOptions;
use super::study::{UsualGames, one_or_more};
use crate::input::{self, vary};
use crate::running::{Task, Work, staged};
use crate::store::BEST_DECKS;
use crate::{Arguments, Job, Output, RunOptions, defaults, limits};

const GAMES: UsualGames = UsualGames { quick_bot: 48_000, table: 500_000 };
const GAMES_AT_EACH_SIZE: UsualGames = UsualGames { quick_bot: 24_000, ..GAMES };

/// Finds the decks that best meet some goals, such as games of 30 turns with the smallest first-seat edge. There is a
/// result for each table size, and each has the same decks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Search {
    /// The rules before any key is varied.
    pub rules: Rules,
    /// The table sizes, at each of which a deck must meet the goals. The default is 4 alone.
    #[serde(deserialize_with = "one_or_more")]
    pub players: Vec<usize>,
    /// How many cards a deck must have, parsed from a text such as `55` or `50..60`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cards: Option<DeckSize>,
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
    /// table and 4,000 for a slow bot. At several sizes a quick bot has half as many for each.
    pub games: Option<u64>,
    /// Whether even a hopeless deck and a settled goal get all their games. They always do if `games` is given.
    #[serde(skip)]
    pub plays_in_full: bool,
}

impl Search {
    /// A search for these goals, with every default.
    pub fn new(rules: Rules, goals: Vec<Goal>, vary: Vec<Axis>) -> Self {
        Self { rules, goals, vary, ..defaults(Self::from_arguments) }
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let (players, study) = StudyOptions::from_arguments(given)?;
        Ok(Self {
            rules: given.rules()?,
            goals: given.values("goal")?,
            vary: vary::rule_axes(&given.values::<String>("vary")?)?,
            players,
            cards: given.value("cards")?,
            candidates: given.number(limits::CANDIDATES)?.unwrap_or(64),
            best: given.number(limits::BEST)?.unwrap_or(3),
            study,
            games: given.number(limits::GAMES)?,
            plays_in_full: false,
        })
    }

    fn search(&self, registry: &Registry) -> Result<SearchStudy<'_>, Error> {
        let table = |&players: &usize| Ok((players, self.study.study_bot(registry, players)?));
        Ok(SearchStudy {
            rules: self.rules,
            sizes: self.players.iter().map(table).collect::<Result<_, Error>>()?,
            cards: self.cards,
            axes: &self.vary,
            goals: &self.goals,
            games: self.games.unwrap_or(GAMES.quick_bot),
            plays_in_full: self.plays_in_full,
            candidates: self.candidates,
            best: self.best,
            card_values: !self.study.no_card_values,
            edge: self.study.edge(),
        })
    }
}

/// The JSON of a search at several table sizes: one list of decks, and then the whole results at each size.
fn json_by_size(tables: &[SearchResults]) -> Value {
    let SearchResults { subject, rules, goals, vary, cards, tried, exhaustive, leaders, decks, ties, conflicts } =
        &tables[0];
    let deck = |(place, deck): (usize, &Winner)| {
        json!({
            "rank": deck.rank,
            "name": deck.variant.name,
            "set": deck.variant.set,
            "rules": deck.variant.analysis.rules,
            "rules_file": deck.rules_file,
            "deck_file": deck.deck_file,
            "command": deck.command,
            "print_command": deck.print_command,
            "meets_brief": deck.meets_brief,
            "verdict": deck.verdict,
            "costs": tables.iter().flat_map(|table| &table.decks[place].costs).collect::<Vec<_>>(),
            "goals": tables.iter().flat_map(|table| &table.decks[place].goals).collect::<Vec<_>>(),
        })
    };
    json!({
        "format": subject.format,
        "seed": subject.seed,
        "players": tables.iter().map(|table| table.subject.players).collect::<Vec<_>>(),
        "bots": subject.bots,
        "rules": rules,
        "goals": goals,
        "vary": vary,
        "cards": cards,
        "tried": tried,
        "exhaustive": exhaustive,
        "leaders": leaders,
        "decks": decks.iter().enumerate().map(deck).collect::<Vec<_>>(),
        "ties": ties,
        "conflicts": conflicts,
        "tables": tables,
    })
}

impl Job for Search {
    type Results = Vec<SearchResults>;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        staged::prepare(options, monitor, |registry| {
            options.refuse_transcripts(Self::COMMAND)?;
            let players = self.study.sizes(&self.players)?;
            limits::CANDIDATES.check([self.candidates])?;
            limits::BEST.check([self.best])?;
            if self.goals.is_empty() || self.vary.is_empty() {
                refuse!("a search needs a --goal and a --vary. Give one or more of each.");
            }
            vary::check_rule_axes(&self.vary)?;
            let usual = if players.len() > 1 { GAMES_AT_EACH_SIZE } else { GAMES };
            let (study, games) = self.study.filled_in(options, registry, self.games, usual, monitor)?;
            let plays_in_full = self.plays_in_full || self.games.is_some();
            Ok(Self { players, study, games: Some(games), plays_in_full, ..self.clone() })
        })
    }
}

impl Task for Search {
    const COMMAND: &str = "search";
    const IS_STUDY: bool = true;
    const SHARDS: bool = false;
    const TABLES: &[&str] = &["decks", "variants", "measures", "findings", "cards", BEST_DECKS];

    fn game(&self) -> (&Rules, usize) {
        (&self.rules, self.players[0])
    }

    fn bots(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        let search = self.search(registry)?;
        search.check()?;
        Ok(search.sizes[0].1.specs().cloned().collect())
    }

    fn table_memory(&self, bots: &[BotSpec]) -> u64 {
        let largest = self.vary.iter().fold(self.rules, |rules, axis| {
            let variants = axis.values.iter().filter_map(|value| rules.with(&[(&axis.key, value)]).ok());
            variants.max_by_key(MoveTable::size).unwrap_or(rules)
        });
        // The trainings of every size are made side by side.
        self.players.iter().map(|&players| self.study.table_memory([largest], bots, players)).sum()
    }

    fn perform(&self, registry: &Registry, run: &mut RunContext) -> Result<Output<Self::Results>, Error> {
        let tables = self.search(registry)?.perform(run)?;
        let files = tables[0].decks.iter().flat_map(|deck| {
            let rules = &deck.variant.analysis.rules;
            [(deck.rules_file.clone(), input::rules_text(rules)), (deck.deck_file.clone(), input::deck_text(rules))]
        });
        let json = if let [results] = &tables[..] { json!(results) } else { json_by_size(&tables) };
        Ok(Output { files: files.collect(), ..Output::new(json, design::search(&tables), &self.rules, tables) })
    }
}
