//! What a search is asked for, and whether that can be searched.

use shell_sprint_engine::{Key, Rules, RulesBuilder};

use super::explorer::{Explorer, GridDeck, TriedDeck};
use super::{DeckSize, Goal};
use crate::design::measures::definition::GamesNeeded;
use crate::design::measures::wording::About;
use crate::design::study::Workload;
use crate::design::{Analysis, StudyBot};
use crate::{Axis, Error, Grid};

/// A search for the rules that best meet some goals.
pub struct SearchStudy<'a> {
    /// The rules before any key is varied.
    pub rules: Rules,
    /// The table sizes at which a deck must meet the goals, each with who plays there.
    pub sizes: Vec<(usize, StudyBot)>,
    /// How many cards a deck must have.
    pub cards: Option<DeckSize>,
    /// The keys that are varied, with their values.
    pub axes: &'a [Axis],
    /// What is asked of a deck.
    pub goals: &'a [Goal],
    /// The number of ordinary games for each finalist and each winner.
    pub games: u64,
    /// Whether every deck is to play all its games, even where they cannot change which decks win.
    pub plays_in_full: bool,
    /// The most decks to try.
    pub candidates: usize,
    /// How many decks win.
    pub best: usize,
    /// Whether to measure what each card is worth.
    pub card_values: bool,
    /// The least edge that matters, as a fraction.
    pub edge: f64,
}

impl SearchStudy<'_> {
    /// Refuses a goal that is given twice, and a grid in which no valid deck can be found.
    pub fn check(&self) -> Result<(), Error> {
        Brief::new(self)?.check_grid()
    }
}

/// One table size of a search.
pub(super) struct TableSize {
    pub players: usize,
    pub bot: StudyBot,
    pub goals: Vec<Goal>,
}

impl TableSize {
    /// What it takes to measure the goals, with about this many games in each stage.
    pub fn needs(&self, games: u64) -> Workload {
        Workload::only(&self.goals.iter().map(|goal| goal.measure).collect::<Vec<_>>(), games)
    }
}

/// A search whose goals have been checked.
pub(super) struct Brief<'a> {
    pub study: &'a SearchStudy<'a>,
    pub tables: Vec<TableSize>,
    /// The goals of each table size in turn.
    pub goals: Vec<Goal>,
}

impl<'a> Brief<'a> {
    pub fn new(study: &'a SearchStudy) -> Result<Self, Error> {
        let table = |(players, bot): &(usize, StudyBot)| {
            let goals: Result<Vec<Goal>, _> =
                study.goals.iter().map(|goal| goal.for_table(bot, &study.rules, *players)).collect();
            let bot = study.goals.iter().fold(bot.clone(), |bot, goal| match goal.measure.row.needs {
                GamesNeeded::Stage(stage) => (stage.with_players)(bot),
                _ => bot,
            });
            Ok(TableSize { players: *players, bot, goals: goals.map_err(Error::BadInput)? })
        };
        let tables: Vec<TableSize> = study.sizes.iter().map(table).collect::<Result<_, Error>>()?;
        for (place, goal) in tables[0].goals.iter().enumerate() {
            if tables[0].goals[..place].iter().any(|earlier| earlier.measure == goal.measure) {
                return Err(Error::BadInput(format!("`{}` has two goals. Keep one.", goal.label())));
            }
        }
        let goals = tables.iter().flat_map(|table| table.goals.clone()).collect();
        Ok(Self { study, tables, goals })
    }

    pub fn explorer(&self, key: Key) -> Explorer<'a> {
        let largest = self.tables.iter().map(|table| table.players).fold(0, usize::max);
        Explorer::new(&self.study.rules, self.study.axes, largest, self.study.cards, key)
    }

    /// What the names of a deck's stages call it.
    pub fn name(&self, deck: &GridDeck, table: &TableSize) -> String {
        let size = if self.tables.len() > 1 { format!(", {} players", table.players) } else { String::new() };
        format!("{}{size}", deck.variant.values.join(" "))
    }

    /// A deck with its figure for each goal, from its analysis at each table size.
    pub fn judged(&self, deck: &GridDeck, analyses: &[Analysis]) -> TriedDeck {
        let all =
            self.tables.iter().zip(analyses).flat_map(|(table, it)| table.goals.iter().map(move |goal| (goal, it)));
        TriedDeck { candidate: deck.clone(), figures: all.map(|(goal, analysis)| goal.figure(analysis)).collect() }
    }

    /// Refuses a goal for a stone that has an effect in no deck.
    fn check_stones(&self) -> Result<(), Error> {
        let SearchStudy { rules, axes, .. } = self.study;
        let is_varied =
            |stone| axes.iter().any(|it| RulesBuilder::spelling(&it.key).starts_with(&format!("stone.{stone}.")));
        let is_idle = |goal: &&Goal| matches!(goal.measure.about, About::Stone(stone) if !rules.stone(stone).has_effect() && !is_varied(stone));
        self.goals.iter().find(is_idle).map_or(Ok(()), |goal| {
            Err(Error::BadInput(format!(
                "--goal {goal}: that stone has no effect. Give it one in the rules, or with --vary."
            )))
        })
    }

    fn check_grid(&self) -> Result<(), Error> {
        let mut explorer = self.explorer(Key::default());
        if !explorer.round(&[], &self.goals, 1).is_empty() {
            return self.check_stones();
        }
        let first = explorer.candidate(Grid::new(self.study.axes).places(0));
        match (self.study.cards.zip(explorer.deck_sizes()), first) {
            (Some((cards, (fewest, most))), _) => Err(Error::BadInput(format!(
                "--vary allows no deck of {cards} cards: its decks have from {fewest} to {most}, and a card in each \
                 colour counts five times. Change --cards, or let more change with --vary."
            ))),
            (None, Err(error)) => Err(Error::BadInput(format!(
                "--vary allows no deck that can be played. With its first values, {error}"
            ))),
            (None, Ok(_)) => Ok(()),
        }
    }
}
