//! Where the turtles stand, and how they move.

use std::fmt;
use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::moves::{Movable, Moves};
use crate::rules::{Arrow, Order};
use crate::turtles::{ByTurtle, Turtles};
use crate::{Card, Colour, MAX_HAND, Move, Rules, TURTLES, Target};

const BEYOND_ANY_TRACK: u8 = 127;

/// Where one turtle stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// 0 is the start.
    pub field: u8,
    /// The number of turtles under it. Always 0 on the start.
    pub height: u8,
}

/// The five turtles on the track.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board {
    fields: ByTurtle,
    heights: ByTurtle,
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("spots", &self.spots()).finish()
    }
}

impl Board {
    /// `spots` are in the order of the colours.
    #[inline]
    pub(crate) fn new(spots: [Spot; TURTLES]) -> Self {
        let fields = ByTurtle::new(spots.map(|spot| spot.field));
        Self { fields, heights: ByTurtle::new(spots.map(|spot| spot.height)) }
    }

    /// Where a turtle stands.
    #[inline]
    pub fn spot(&self, turtle: Colour) -> Spot {
        Spot { field: self.fields.of(turtle), height: self.heights.of(turtle) }
    }

    /// Where each turtle stands, in the order of the colours.
    #[inline(always)]
    pub fn spots(&self) -> [Spot; TURTLES] {
        let [first, second, third, fourth, fifth] = Colour::ALL;
        [self.spot(first), self.spot(second), self.spot(third), self.spot(fourth), self.spot(fifth)]
    }

    /// Each turtle's field in the order of the colours, and then zeros to fill a vector register.
    #[inline(always)]
    pub fn fields(&self) -> [u8; 16] {
        self.fields.bytes()
    }

    /// The number of turtles on a field.
    #[inline]
    pub fn count_on(&self, field: u8) -> usize {
        self.fields.equal_to(field.min(BEYOND_ANY_TRACK)).count().into()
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
        self.fields.equal_to(rules.cabbage()).count() >= rules.finishers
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
        self.last(rules).contains(turtle)
    }

    #[inline(always)]
    fn last(&self, rules: &Rules) -> Turtles {
        let field = self.fields.least();
        let rearmost = self.fields.equal_to(field);
        if rules.arrow == Arrow::Any {
            return rearmost;
        }
        // On the start all stand at height 0, and none trails another.
        let trailing = if rules.stone_order == Order::Top || field == 0 { 0 } else { rearmost.count() - 1 };
        rearmost & self.heights.equal_to(trailing)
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
        if hand.len() > MAX_HAND {
            return self.moves_of_many_cards(rules, hand);
        }
        self.movable(rules).moves(hand)
    }

    #[cold]
    fn moves_of_many_cards(&self, rules: &Rules, cards: &[Card]) -> Moves {
        let kinds = cards.chunk_by(PartialEq::eq).map(|copies| copies[0]);
        let all = kinds.flat_map(|card| Colour::ALL.map(|turtle| Move { card, turtle }));
        all.filter(|&play| self.allows(rules, play)).collect()
    }

    /// The turtles that each kind of card may move.
    #[inline(always)]
    pub fn movable(&self, rules: &Rules) -> Movable {
        let forward = self.fields.equal_to(rules.cabbage()).others();
        let backward = self.fields.above(0);
        Movable::new(self.last(rules).bits(), forward.bits(), backward.bits())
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
        let field = (i32::from(from.field) + i32::from(steps)).max(0).min(rules.cabbage().into()) as u8;
        if field == from.field {
            return *self;
        }
        let carried = Turtles::only(turtle) | self.fields.equal_to(from.field) & self.heights.above(from.height);
        let on_top = self.heights.changed_by(self.fields.equal_to(field).count(), from.height);
        Self {
            fields: self.fields.replacing(carried, ByTurtle::all(field)),
            heights: self.heights.replacing(carried, select_unpredictable(field == 0, ByTurtle::all(0), on_top)),
        }
    }
}
