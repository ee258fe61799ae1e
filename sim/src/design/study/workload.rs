//! Which games a study needs for the measures that are wanted.

use shell_sprint_engine::Rules;

use crate::design::measures::definition::{GamesNeeded, Reading};
use crate::design::measures::table;
use crate::design::measures::wording::About;
use crate::design::stages::card_values;
use crate::design::stages::stage::Stage;
use crate::design::{CardKind, MeasureKey};

/// How much of each stage to play.
pub(crate) struct Workload {
    /// The number of ordinary games.
    pub games: u64,
    /// Whether those are followed turn by turn.
    pub watched: bool,
    /// Whether they go to the log and the records.
    pub transcribed: bool,
    /// The cards whose values are wanted.
    pub cards: Vec<CardKind>,
    /// Every other stage, with its amount.
    pub amounts: Vec<(&'static Stage, u64)>,
}

impl Workload {
    /// Every measure, from this many ordinary games and the other stages' shares.
    pub fn whole(rules: &Rules, games: u64, card_values: bool) -> Self {
        let amount = |stage: &Stage| match stage.games_per_unit {
            Some(share) if card_values || *stage != card_values::STAGE => games.div_ceil(share),
            _ => 0,
        };
        let cards = if card_values { CardKind::all(rules) } else { Vec::new() };
        let amounts = table::stages().into_iter().map(|stage| (stage, amount(stage))).collect();
        Self { games, watched: true, transcribed: false, cards, amounts }
    }

    /// The measures that the ordinary games give by themselves.
    pub fn ordinary(rules: &Rules, games: u64, card_values: bool) -> Self {
        let mut whole = Self::whole(rules, games, card_values);
        whole.amounts.retain(|&(stage, _)| *stage == card_values::STAGE);
        whole
    }

    /// Adds what this lacks of `needed`.
    pub fn covering(mut self, needed: Self) -> Self {
        for ((_, amount), (_, needed)) in self.amounts.iter_mut().zip(needed.amounts) {
            *amount = needed.max(*amount);
        }
        self.games = self.games.max(needed.games);
        if self.cards.is_empty() { Self { cards: needed.cards, ..self } } else { self }
    }

    /// Only what these measures need, with about this many games in each stage.
    pub fn only(measures: &[MeasureKey], games: u64) -> Self {
        let of_stage = |stage: &'static Stage| {
            measures.iter().filter(move |it| matches!(it.row.needs, GamesNeeded::Stage(needed) if needed == stage))
        };
        let card = |it: &MeasureKey| if let About::Card(kind) = it.about { Some(kind) } else { None };
        let amount =
            |stage: &'static Stage| of_stage(stage).next().map_or(0, |_| games.div_ceil(stage.games_per_unit_alone));
        let is_watched = |it: &MeasureKey| {
            matches!((it.row.needs, &it.row.read), (GamesNeeded::Watched, _) | (_, Reading::Counted(_)))
        };
        let has_ordinary = measures.iter().any(|it| !matches!(it.row.needs, GamesNeeded::Stage(_)));
        Self {
            games: if has_ordinary { games } else { 0 },
            watched: measures.iter().any(is_watched),
            transcribed: false,
            cards: of_stage(&card_values::STAGE).filter_map(card).collect(),
            amounts: table::stages().into_iter().map(|stage| (stage, amount(stage))).collect(),
        }
    }
}
