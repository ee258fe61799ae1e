//! Where the turtles stand, and how they move.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::moves::{Moves, list_moves, set_of};
use crate::{Arrow, Card, Colour, MAX_HAND, Move, Order, Rules, TURTLES, Target};

/// Where one turtle stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// 0 is the start.
    pub field: u8,
    /// The number of turtles under it. Always 0 on the start.
    pub height: u8,
}

/// The five turtles on the track.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub(crate) spots: [Spot; TURTLES],
}

impl Board {
    /// Where a turtle stands.
    #[inline]
    pub fn spot(&self, turtle: Colour) -> Spot {
        self.spots[turtle.index()]
    }

    /// The number of turtles on a field.
    #[inline]
    pub fn count_on(&self, field: u8) -> usize {
        self.spots.iter().filter(|spot| spot.field == field).count()
    }

    /// The turtles on a field, from the bottom up.
    pub fn tower(&self, field: u8) -> ArrayVec<Colour, TURTLES> {
        let mut tower: ArrayVec<Colour, TURTLES> =
            Colour::ALL.into_iter().filter(|&turtle| self.spot(turtle).field == field).collect();
        tower.sort_unstable_by_key(|&turtle| (self.spot(turtle).height, turtle));
        tower
    }

    /// Every field's tower, from the start to the cabbage, as logs and the bot protocol show a board.
    pub fn towers(&self, rules: &Rules) -> Vec<Vec<Colour>> {
        (0..=rules.cabbage()).map(|field| self.tower(field).to_vec()).collect()
    }

    /// Whether enough turtles are on the cabbage to end the game.
    #[inline]
    pub fn is_finished(&self, rules: &Rules) -> bool {
        self.count_on(rules.cabbage()) >= rules.finishers()
    }

    /// A number that is larger for the turtle that ranks first, and equal only for turtles on the start.
    #[inline]
    pub fn progress(&self, rules: &Rules, turtle: Colour) -> u8 {
        let Spot { field, height } = self.spot(turtle);
        let order = if field == rules.cabbage() { rules.cabbage_order } else { rules.stone_order };
        8 * field + if order == Order::Top { height } else { 7 - height }
    }

    /// Whether an arrow card may move this turtle.
    #[inline]
    pub fn is_last(&self, rules: &Rules, turtle: Colour) -> bool {
        let Spot { field, height } = self.spot(turtle);
        let rearmost = self.spots.iter().fold(field, |least, other| least.min(other.field)) == field;
        rearmost
            & match (rules.arrow, rules.stone_order) {
                (Arrow::Any, _) => true,
                (Arrow::Trailing, _) if field == 0 => true,
                (Arrow::Trailing, Order::Top) => height == 0,
                (Arrow::Trailing, Order::Bottom) => usize::from(height) + 1 == self.count_on(field),
            }
    }

    /// Whether the move is legal for a player who holds its card.
    #[inline]
    pub fn allows(&self, rules: &Rules, Move { card, turtle }: Move) -> bool {
        let named = match card.target() {
            Target::Colour(colour) => colour == turtle,
            Target::Rainbow => true,
            Target::Arrow => self.is_last(rules, turtle),
        };
        let dead_end = if card.steps() > 0 { rules.cabbage() } else { 0 };
        named && self.spot(turtle).field != dead_end
    }

    /// The distinct legal moves with a sorted hand: those that the board [allows](Self::allows).
    #[inline]
    pub fn legal_moves(&self, rules: &Rules, hand: &[Card]) -> Moves {
        let last = set_of(|turtle| self.is_last(rules, turtle));
        let forward = set_of(|turtle| self.spot(turtle).field != rules.cabbage());
        let backward = set_of(|turtle| self.spot(turtle).field != 0);
        if hand.len() > MAX_HAND {
            return hand.chunk_by(PartialEq::eq).flat_map(|copies| self.legal_moves(rules, &copies[..1])).collect();
        }
        list_moves(hand, last, forward, backward)
    }

    /// The board after a move.
    #[inline]
    #[must_use]
    pub fn after(&self, rules: &Rules, play: Move) -> Self {
        self.shifted(rules, play.turtle, play.card.steps())
    }

    /// A turtle carries all above it and lands on top, except that on the start turtles stand apart.
    #[inline]
    pub(crate) fn shifted(&self, rules: &Rules, turtle: Colour, steps: i8) -> Self {
        let from = self.spot(turtle);
        let field = from.field.saturating_add_signed(steps).min(rules.cabbage());
        if field == from.field {
            return *self;
        }
        let landing = self.count_on(field) as u8;
        let mut after = *self;
        for (other, spot) in Colour::ALL.into_iter().zip(&mut after.spots) {
            let is_carried = (spot.field == from.field) & (spot.height > from.height);
            let height = if field == 0 { 0 } else { (landing + spot.height).wrapping_sub(from.height) };
            *spot = select_unpredictable((other == turtle) | is_carried, Spot { field, height }, *spot);
        }
        after
    }
}
