//! What happened in each game of a batch, turn by turn.

use super::layout::{BIAS, NO_CARD, card_of, code, place_of};
use super::openings::Openings;
use super::vector::Vector;
use super::{BATCH, Plane};
use crate::{Board, Card, Colour, MAX_HAND, Move, TURTLES};

/// The codes of the cards that were played and drawn in one turn, and the turtle that moved, as a set.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct TurnPlanes {
    played: Plane<u8>,
    turtle: Plane<u8>,
    drawn: Plane<u8>,
}

/// The opening hands, the turns and the last board of each game of a batch. Entries beyond its games mean nothing.
#[derive(Clone)]
pub struct MoveLogs {
    hands: [[Plane<u8>; MAX_HAND]; TURTLES],
    hand: usize,
    /// It only grows, so that playing again allocates nothing.
    turns: Vec<TurnPlanes>,
    lengths: Plane<u16>,
    places: [Plane<u8>; TURTLES],
}

impl Default for MoveLogs {
    fn default() -> Self {
        let places = [[BIAS; BATCH]; TURTLES];
        Self { hands: Openings::EMPTY.hands, hand: 0, turns: Vec::new(), lengths: [0; BATCH], places }
    }
}

impl MoveLogs {
    /// The cards that a seat began with in one lane's game, sorted.
    #[inline]
    pub fn hand(&self, lane: usize, seat: usize) -> impl Iterator<Item = Card> {
        self.hands[seat][..self.hand].iter().filter_map(move |slot| card_of(slot[lane]))
    }

    /// Each turn of one lane's game: the move, or `None` for a pass, and the card that was drawn.
    #[inline]
    pub fn turns(&self, lane: usize) -> impl Iterator<Item = (Option<Move>, Option<Card>)> {
        let lane = lane % BATCH;
        let length = usize::from(self.lengths[lane]);
        (1..).zip(&self.turns[..length]).map(move |(number, turn)| {
            let turtle = Colour::ALL[(turn.turtle[lane].trailing_zeros() as usize).min(TURTLES - 1)];
            // The kernel draws before it sees that a game has ended.
            let drawn = card_of(turn.drawn[lane]).filter(|_| number < length);
            (card_of(turn.played[lane]).map(|card| Move { card, turtle }), drawn)
        })
    }

    /// The board at the end of one lane's game.
    #[inline]
    pub fn board(&self, lane: usize) -> Board {
        Board::of_places(self.places.each_ref().map(|places| places[lane]))
    }

    /// Adds what is known before and after play.
    pub(super) fn complete(&mut self, openings: &Openings, hand: usize, turns: &Plane<u16>) {
        self.hands = openings.hands;
        self.hand = hand;
        self.lengths = turns.map(|turns| turns.saturating_sub(openings.turns as u16));
    }

    #[inline(always)]
    fn turn_mut(&mut self, number: usize) -> &mut TurnPlanes {
        if self.turns.len() <= number {
            let passes = [NO_CARD; BATCH];
            self.turns.resize(number + 1, TurnPlanes { played: passes, turtle: passes, drawn: passes });
        }
        &mut self.turns[number]
    }

    /// Notes one turn of the lanes from `first` on.
    #[inline(always)]
    pub(super) fn note_turns<V: Vector>(&mut self, number: usize, first: usize, [played, turtle, drawn]: [V; 3]) {
        let turn = self.turn_mut(number);
        played.store(&mut turn.played[first..]);
        turtle.store(&mut turn.turtle[first..]);
        drawn.store(&mut turn.drawn[first..]);
    }

    #[inline(always)]
    pub(super) fn note_boards<V: Vector>(&mut self, first: usize, places: &[V; TURTLES]) {
        for (plane, places) in self.places.iter_mut().zip(places) {
            places.store(&mut plane[first..]);
        }
    }

    /// Notes one turn of the reference engine.
    pub(super) fn note_turn(&mut self, number: usize, lane: usize, play: Option<Move>, drawn: Option<Card>) {
        let turn = self.turn_mut(number);
        turn.played[lane] = play.map_or(NO_CARD, |play| code(play.card));
        turn.turtle[lane] = play.map_or(0, |play| 1 << play.turtle.index());
        turn.drawn[lane] = drawn.map_or(NO_CARD, code);
    }

    pub(super) fn note_board(&mut self, lane: usize, board: &Board) {
        self.places.iter_mut().zip(board.spots()).for_each(|(plane, spot)| plane[lane] = place_of(spot));
    }
}
