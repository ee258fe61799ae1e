//! What a search is asked for, and whether that can be searched.

use shell_sprint_engine::{Key, Rules};

use super::explorer::Explorer;
use super::{DeckSize, Goal};
use crate::design::StudyBot;
use crate::design::measures::definition::Needs;
use crate::{Axis, Error, Grid};

/// A search for the rules that best meet some goals.
pub struct SearchStudy<'a> {
    /// Before any is varied.
    pub rules: Rules,
    /// The seats at the table.
    pub players: usize,
    /// The keys that are varied, with their values.
    pub axes: &'a [Axis],
    /// What is asked of a deck.
    pub goals: &'a [Goal],
    /// Who plays every seat.
    pub performer: StudyBot,
    /// For each finalist and each winner.
    pub games: u64,
    /// The most decks to try.
    pub candidates: usize,
    /// How many win.
    pub best: usize,
    /// Whether to measure what each card is worth.
    pub card_values: bool,
    /// The least edge that matters, as a fraction.
    pub edge: f64,
}

/// What a search asks beyond its goals.
#[derive(Clone, Default)]
pub struct SearchScope {
    /// More table sizes at which a deck must meet the goals, each with who plays there.
    pub other_sizes: Vec<(usize, StudyBot)>,
    /// How many cards a deck must have.
    pub cards: Option<DeckSize>,
}

impl SearchStudy<'_> {
    /// Refuses a goal that is given twice, and a grid in which no valid deck can be found.
    pub fn check(&self) -> Result<(), Error> {
        self.check_within(&SearchScope::default())
    }

    /// [`Self::check`] for a search with this scope.
    pub fn check_within(&self, scope: &SearchScope) -> Result<(), Error> {
        Brief::new(self, scope)?.check_grid()
    }
}

/// One table size of a search.
pub(super) struct Table {
    pub players: usize,
    pub bot: StudyBot,
    pub goals: Vec<Goal>,
}

/// A search whose goals have been checked.
pub(super) struct Brief<'a> {
    pub study: &'a SearchStudy<'a>,
    pub cards: Option<DeckSize>,
    pub tables: Vec<Table>,
    /// Those of each table in turn.
    pub goals: Vec<Goal>,
}

impl<'a> Brief<'a> {
    pub fn new(study: &'a SearchStudy, scope: &SearchScope) -> Result<Self, Error> {
        let asks_of_a_child = study.goals.iter().any(|goal| matches!(goal.measure().row.needs, Needs::ChildGames));
        let table = |(players, bot): (usize, StudyBot)| {
            let goals: Result<Vec<Goal>, _> =
                study.goals.iter().map(|goal| goal.for_table(&bot, &study.rules, players)).collect();
            let bot = if asks_of_a_child { bot.with_child() } else { bot };
            Ok(Table { players, bot, goals: goals.map_err(Error::BadInput)? })
        };
        let sizes = std::iter::once((study.players, study.performer.clone())).chain(scope.other_sizes.clone());
        let tables: Vec<Table> = sizes.map(table).collect::<Result<_, Error>>()?;
        for (place, goal) in tables[0].goals.iter().enumerate() {
            if tables[0].goals[..place].iter().any(|earlier| earlier.measure() == goal.measure()) {
                return Err(Error::BadInput(format!("`{}` has two goals. Keep one.", goal.label())));
            }
        }
        let goals = tables.iter().flat_map(|table| table.goals.clone()).collect();
        Ok(Self { study, cards: scope.cards, tables, goals })
    }

    pub fn explorer(&self, key: Key) -> Explorer<'a> {
        let largest = self.tables.iter().map(|table| table.players).fold(0, usize::max);
        Explorer::new(&self.study.rules, self.study.axes, largest, self.cards, key)
    }

    fn check_grid(&self) -> Result<(), Error> {
        let mut explorer = self.explorer(Key::default());
        if !explorer.round(&[], &self.goals, 1).is_empty() {
            return Ok(());
        }
        let first = explorer.candidate(Grid::new(self.study.axes).places(0));
        match (self.cards.zip(explorer.deck_sizes()), first) {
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
