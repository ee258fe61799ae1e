//! Listing a hand's moves. Which cards a hand holds is unpredictable, so this looks them up and does not branch.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::{Card, Colour, MAX_DEFINITIONS, MAX_HAND, Move, TURTLES, Target, tabulate};

/// The distinct legal moves of a hand, by card and then by colour.
pub type Moves = ArrayVec<Move, { MAX_HAND * TURTLES }>;

/// A bit for each colour.
type Set = u8;
const SETS: usize = 1 << TURTLES;
const EVERY: Set = SETS as Set - 1;

/// Which turtles one kind of card can move.
#[derive(Clone, Copy)]
struct Reach {
    /// Its colour, or every one.
    named: Set,
    /// Which byte of a [`Movable`]'s word it reads, in bits.
    shift: u8,
}

/// The turtles that each kind of card can move.
const REACHES: [Reach; Card::KINDS] = tabulate!(|index| {
    let card = Card::ALL[index];
    let named = if let Some(colour) = card.colour() { 1 << colour.index() } else { EVERY };
    let byte = match (card.standard_effect(), card.definition()) {
        (Some(effect), _) => 2 * matches!(card.target(), Target::Arrow) as u8 + (effect.steps < 0) as u8,
        (_, definition) => definition.unwrap() as u8,
    };
    Reach { named, shift: 8 * byte }
});

/// As many moves as one instruction copies.
const PADDED: usize = 8;

/// The size of each set.
const SIZES: [u8; SETS] = tabulate!(|set| set.count_ones() as u8);

/// It fills the unused part of a list.
pub(crate) const BLANK: Move = Move { card: Card::ALL[0], turtle: Colour::Red };

/// The moves of each card on each set of turtles.
static LISTS: [[[Move; PADDED]; SETS]; Card::KINDS] = {
    let mut lists = [[[BLANK; PADDED]; SETS]; Card::KINDS];
    let mut entry = 0;
    while entry < Card::KINDS * SETS * TURTLES {
        let (card, set, turtle) = (entry / (SETS * TURTLES), entry / TURTLES % SETS, entry % TURTLES);
        if set >> turtle & 1 == 1 {
            let earlier = SIZES[set % (1 << turtle)] as usize;
            lists[card][set][earlier] = Move { card: Card::ALL[card], turtle: Colour::ALL[turtle] };
        }
        entry += 1;
    }
    lists
};

/// The turtles that each kind of card may move, as sets of a byte each. The default allows no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Movable {
    /// Those that can move forward and back, and then the same for an arrow.
    standard: u32,
    /// Those that each definition's cards can move.
    custom: u64,
}

impl Movable {
    #[inline(always)]
    pub(crate) fn new(last: Set, forward: Set, backward: Set, custom: [Set; MAX_DEFINITIONS]) -> Self {
        let standard = u32::from_le_bytes([forward, backward, forward & last, backward & last]);
        Self { standard, custom: u64::from_le_bytes(custom) }
    }

    /// The turtles that a card may be played on, with a bit for each colour.
    #[inline(always)]
    pub fn turtles_for(&self, card: Card) -> u8 {
        let Reach { named, shift } = REACHES[card.index()];
        if card.definition().is_some() {
            return self.custom.wrapping_shr(shift.into()) as Set & named;
        }
        self.standard.wrapping_shr(shift.into()) as Set & named
    }

    /// Whether the move is legal for a player who holds its card.
    #[inline(always)]
    pub fn allows(&self, play: Move) -> bool {
        self.turtles_for(play.card) >> play.turtle.index() & 1 == 1
    }

    /// The moves of a sorted hand of at most `MAX_HAND` cards.
    #[inline(always)]
    pub(crate) fn moves(&self, hand: &[Card]) -> Moves {
        let mut all = Moves::from([BLANK; _]);
        let len = self.write::<TURTLES>(hand, &mut all[..MAX_HAND * TURTLES]);
        all.truncate(len);
        all
    }

    /// Writes `WIDTH` moves for each card, of which those that do not count are then written over. Returns how many count.
    #[inline(always)]
    fn write<const WIDTH: usize>(&self, hand: &[Card], room: &mut [Move]) -> usize {
        let mut len = 0;
        let mut previous = Card::NONE;
        for &card in hand {
            let turtles = usize::from(select_unpredictable(card == previous, 0, self.turtles_for(card))) % SETS;
            room[len..len + WIDTH].copy_from_slice(&LISTS[card.index()][turtles][..WIDTH]);
            len += usize::from(SIZES[turtles]);
            previous = card;
        }
        len
    }
}

/// What a mover may do. Unlike [`Moves`], it is filled in again each turn without being cleared or copied.
#[derive(Clone, Debug)]
pub(crate) struct Choices {
    pub movable: Movable,
    room: [Move; MAX_HAND * TURTLES + PADDED],
    len: usize,
}

impl Choices {
    pub const NO_MOVE: &Movable = &Self::NONE.movable;
    pub const NONE: Self = Self { movable: Movable { standard: 0, custom: 0 }, room: [BLANK; _], len: 0 };

    #[inline(always)]
    pub fn set(&mut self, movable: Movable, hand: &[Card]) {
        self.movable = movable;
        self.len = movable.write::<PADDED>(hand, &mut self.room);
    }

    #[inline(always)]
    pub fn moves(&self) -> &[Move] {
        &self.room[..self.len]
    }
}
