//! The state of a batch of games with an agent.

use std::array::from_fn;

use crate::lanes::dice::Keys;
use crate::lanes::layout::{BIAS, DECK_KINDS, card_of};
use crate::lanes::{BATCH, Plane};
use crate::{Board, Card, Colour, Key, MAX_HAND, Move, Policy, TURTLES};

/// [`BATCH`] games, none of which has begun at first. An [`AgentEngine`](super::AgentEngine) plays them.
///
/// Each array begins with the agent's seat. In the planes that answer a question, yes is 255 and no is 0.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct AgentGames {
    /// These are stepped on to each game's next draw, and to its next turn.
    pub(super) shuffles: Keys,
    pub(super) luck: Keys,
    pub(super) places: [Plane<u8>; TURTLES],
    pub(super) roles: [Plane<u8>; TURTLES],
    pub(super) policies: [Plane<u8>; TURTLES],
    pub(super) hands: [[Plane<u8>; MAX_HAND]; TURTLES],
    pub(super) pile: [Plane<u8>; DECK_KINDS],
    /// The agent's seat, where seat 0 moved first.
    pub(super) seat: Plane<u8>,
    pub(super) mover: Plane<u8>,
    pub(super) passes_in_a_row: Plane<u8>,
    /// The low and the high byte of the number of turns so far.
    pub(super) turns: [Plane<u8>; 2],
    pub(super) goes_on: Plane<u8>,
    /// The games that took the latest turn, with its card, its turtle as a set, and whether it emptied the discards.
    pub(super) took_turn: Plane<u8>,
    pub(super) card: Plane<u8>,
    pub(super) turtle: Plane<u8>,
    pub(super) reshuffled: Plane<u8>,
    /// The card that was drawn after it.
    pub(super) drawn: Plane<u8>,
    /// The turtles that each of the agent's cards can be played on.
    pub(super) offered: [Plane<u8>; MAX_HAND],
}

impl Default for AgentGames {
    fn default() -> Self {
        const ZEROS: Plane<u8> = [0; BATCH];
        Self {
            shuffles: Keys::ZERO,
            luck: Keys::ZERO,
            places: [[BIAS; BATCH]; _],
            roles: [ZEROS; _],
            policies: [ZEROS; _],
            hands: [[ZEROS; _]; _],
            pile: [[BIAS; BATCH]; _],
            seat: ZEROS,
            mover: ZEROS,
            passes_in_a_row: ZEROS,
            turns: [ZEROS; _],
            goes_on: ZEROS,
            took_turn: ZEROS,
            card: ZEROS,
            turtle: ZEROS,
            reshuffled: ZEROS,
            drawn: ZEROS,
            offered: [ZEROS; _],
        }
    }
}

impl AgentGames {
    /// Whether a game has begun and is not over.
    #[inline]
    pub fn goes_on(&self, lane: usize) -> bool {
        self.goes_on[lane % BATCH] != 0
    }

    /// The agent's seat, where seat 0 moved first.
    #[inline]
    pub fn seat(&self, lane: usize) -> usize {
        self.seat[lane % BATCH].into()
    }

    /// The turtle of the seat that is this many after the agent's.
    #[inline]
    pub fn role(&self, lane: usize, seat: usize) -> Colour {
        Colour::ALL[usize::from(self.roles[seat][lane % BATCH]).min(TURTLES - 1)]
    }

    /// The cards of the seat that is this many after the agent's, under rules whose hands hold this many.
    #[inline]
    pub fn hand(&self, lane: usize, seat: usize, held: usize) -> impl Iterator<Item = Card> {
        self.hands[seat][..held].iter().filter_map(move |slot| card_of(slot[lane % BATCH]))
    }

    /// Where the turtles stand.
    #[inline(always)]
    pub fn board(&self, lane: usize) -> Board {
        board_in_lane(&self.places, lane)
    }

    /// The games that took the latest turn, with a bit for each lane.
    #[inline]
    pub fn took_turn(&self) -> u64 {
        Self::lanes_of(&self.took_turn)
    }

    #[inline]
    pub(super) fn lanes_of(answers: &Plane<u8>) -> u64 {
        // The multiplication gathers the lowest bit of each byte.
        let bits = |bytes: &[u8; 8]| {
            (u64::from_le_bytes(*bytes) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        answers.as_chunks().0.iter().rev().fold(0, |all, bytes| all << 8 | bits(bytes))
    }

    /// The move of a game that took the latest turn, or `None` for a pass, and whether the discards became the pile.
    #[inline]
    pub fn latest_turn(&self, lane: usize) -> (Option<Move>, bool) {
        let lane = lane % BATCH;
        let turtle = Colour::ALL[(self.turtle[lane].trailing_zeros() as usize).min(TURTLES - 1)];
        (card_of(self.card[lane]).map(|card| Move { card, turtle }), self.reshuffled[lane] != 0)
    }

    /// Makes the next seat the agent, in the games that took the latest turn and go on.
    #[inline(always)]
    pub(super) fn hand_on(&mut self, players: usize, held: usize) {
        let turns: Plane<u8> = from_fn(|lane| self.took_turn[lane] & self.goes_on[lane]);
        let either = |kept: &Plane<u8>, next: &Plane<u8>| -> Plane<u8> {
            from_fn(|lane| kept[lane] & !turns[lane] | next[lane] & turns[lane])
        };
        let exchange =
            |one: &mut Plane<u8>, other: &mut Plane<u8>| (*one, *other) = (either(one, other), either(other, one));
        for seat in 1..players {
            let [hand, next_hand] = self.hands.get_disjoint_mut([seat - 1, seat]).expect("they are two seats");
            hand[..held].iter_mut().zip(next_hand).for_each(|(one, other)| exchange(one, other));
            let [role, next_role] = self.roles.get_disjoint_mut([seat - 1, seat]).expect("they are two seats");
            exchange(role, next_role);
        }
        self.seat = either(&self.seat, &self.seat.map(|seat| if seat + 1 == players as u8 { 0 } else { seat + 1 }));
        self.mover = [0; BATCH];
    }
}

#[inline(always)]
pub(super) fn board_in_lane([red, green, blue, yellow, purple]: &[Plane<u8>; TURTLES], lane: usize) -> Board {
    let lane = lane % BATCH;
    Board::of_places([red[lane], green[lane], blue[lane], yellow[lane], purple[lane]])
}

/// A game to begin.
#[derive(Clone, Copy, Debug, Default)]
pub struct AgentDeal {
    /// The lane that it is to have.
    pub lane: usize,
    /// The key of its roles and cards, as for [`Game::deal`](crate::Game::deal).
    pub shuffle: Key,
    /// The key of its [`Dice`](crate::Dice).
    pub luck: Key,
    /// The agent's seat, where seat 0 moves first.
    pub seat: usize,
    /// The policy of each seat, counted in the same way. The agent's is not read.
    pub policies: [Policy; TURTLES],
}
