//! Games with a guest, as planes.

use crate::lanes::dice::Keys;
use crate::lanes::layout::BIAS;
use crate::lanes::{BATCH, Plane};
use crate::{Card, Key, MAX_HAND, Policy, TURTLES};

/// What the guests of [`GuestGames`] can see.
///
/// A card is 16 × its target + its distance, where [`Card::index`] is 5 × its target + its distance. A set of turtles
/// has a bit for each colour. A yes is 255, and a no is 0.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct GuestSight {
    /// By colour.
    pub fields: [Plane<u8>; TURTLES],
    /// By colour: how many turtles are under it.
    pub heights: [Plane<u8>; TURTLES],
    /// By chair: the index of its colour. Secret roles are 255, but for the guest's own.
    pub roles: [Plane<u8>; TURTLES],
    /// The guest's cards, as many as a hand holds. After the guest has ended the game, the last has no target.
    pub hand: [Plane<u8>; MAX_HAND],
    /// For each of those: the turtles that it can move, once the guest is to move. A second copy has none.
    pub offered: [Plane<u8>; MAX_HAND],
    /// By [`Card::index`]: the copies played since the last shuffle.
    pub discards: [Plane<u8>; Card::KINDS],
    /// The guest's seat.
    pub seat: Plane<u8>,
    /// How many turns every seat has had, up to 255.
    pub rounds: Plane<u8>,
    /// Whether the game goes on.
    pub goes_on: Plane<u8>,
    /// Whether the latest turn was taken in this game too.
    pub took_turn: Plane<u8>,
    /// The card of that turn.
    pub card: Plane<u8>,
    /// The turtle that it named, as a set. It is empty after a pass.
    pub turtle: Plane<u8>,
}

/// [`BATCH`] games, none of which has begun at first. [`Hosts`](super::Hosts) plays them.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct GuestGames {
    pub(super) sight: GuestSight,
    /// These are stepped on to each game's next draw, and its next turn.
    pub(super) shuffles: Keys,
    pub(super) luck: Keys,
    pub(super) places: [Plane<u8>; TURTLES],
    /// These three are by chair.
    pub(super) roles: [Plane<u8>; TURTLES],
    pub(super) policies: [Plane<u8>; TURTLES],
    pub(super) hands: [[Plane<u8>; MAX_HAND]; TURTLES],
    pub(super) pile: [Plane<u8>; Card::KINDS],
    /// A chair.
    pub(super) mover: Plane<u8>,
    pub(super) passes_in_a_row: Plane<u8>,
    /// The low and the high byte.
    pub(super) turns: [Plane<u8>; 2],
}

impl Default for GuestGames {
    fn default() -> Self {
        const ZEROS: Plane<u8> = [0; BATCH];
        let sight = GuestSight {
            fields: [ZEROS; _],
            heights: [ZEROS; _],
            roles: [[u8::MAX; BATCH]; _],
            hand: [ZEROS; _],
            offered: [ZEROS; _],
            discards: [ZEROS; _],
            seat: ZEROS,
            rounds: ZEROS,
            goes_on: ZEROS,
            took_turn: ZEROS,
            card: ZEROS,
            turtle: ZEROS,
        };
        Self {
            sight,
            shuffles: Keys::ZERO,
            luck: Keys::ZERO,
            places: [[BIAS; BATCH]; _],
            roles: [ZEROS; _],
            policies: [ZEROS; _],
            hands: [[ZEROS; _]; _],
            pile: [[BIAS; BATCH]; _],
            mover: ZEROS,
            passes_in_a_row: ZEROS,
            turns: [ZEROS; _],
        }
    }
}

impl GuestGames {
    /// Entries of games that have not begun mean nothing.
    #[inline]
    pub fn sight(&self) -> &GuestSight {
        &self.sight
    }
}

/// A game to begin.
#[derive(Clone, Copy, Debug)]
pub struct GuestDeal {
    /// As for [`Game::deal`](crate::Game::deal).
    pub shuffle: Key,
    /// The key of its [`Dice`](crate::Dice).
    pub luck: Key,
    /// The guest's.
    pub seat: usize,
    /// By seat. The guest's is not read.
    pub policies: [Policy; TURTLES],
}
