//! Listing a hand's moves. Which cards a hand holds is unpredictable, so this looks them up and does not branch.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::{Card, Colour, MAX_HAND, Move, TURTLES, Target};

/// The distinct legal moves of a hand, by card and then by colour.
pub type Moves = ArrayVec<Move, { MAX_HAND * TURTLES }>;

/// A bit for each colour.
type Set = u8;
const SETS: usize = 1 << TURTLES;
const EVERY: Set = SETS as Set - 1;

#[inline(always)]
pub(crate) fn set_of(holds: impl Fn(Colour) -> bool) -> Set {
    Colour::ALL.into_iter().fold(0, |set, turtle| set | Set::from(holds(turtle)) << turtle.index())
}

/// What one kind of card can do.
struct Offer {
    /// The turtles that it can move wherever they stand. An arrow has none.
    named: Set,
    /// Each is every turtle or none.
    if_arrow: Set,
    if_forward: Set,
    /// By set of turtles: its moves on them, padded, and their number.
    moves: [([Move; TURTLES], u8); SETS],
}

static OFFERS: [Offer; Card::KINDS] = {
    const BLANK: Move = Move { card: Card::ALL[0], turtle: Colour::Red };
    let mut offers =
        [const { Offer { named: 0, if_arrow: 0, if_forward: 0, moves: [([BLANK; TURTLES], 0); SETS] } }; Card::KINDS];
    let mut entry = 0;
    while entry < Card::KINDS * SETS * TURTLES {
        let card = Card::ALL[entry / (SETS * TURTLES)];
        let set = entry / TURTLES % SETS;
        let turtle = entry % TURTLES;
        let offer = &mut offers[card.index()];
        offer.if_forward = if card.steps() > 0 { EVERY } else { 0 };
        match card.target() {
            Target::Colour(colour) => offer.named = 1 << colour.index(),
            Target::Rainbow => offer.named = EVERY,
            Target::Arrow => offer.if_arrow = EVERY,
        }
        if set >> turtle & 1 == 1 {
            let (moves, count) = &mut offer.moves[set];
            moves[*count as usize] = Move { card, turtle: Colour::ALL[turtle] };
            *count += 1;
        }
        entry += 1;
    }
    offers
};

/// The moves of a sorted hand of at most `MAX_HAND` cards, given the turtles that an arrow may move, and those that can
/// go each way.
#[inline(always)]
pub(crate) fn list_moves(hand: &[Card], last: Set, forward: Set, backward: Set) -> Moves {
    let mut all = Moves::from([OFFERS[0].moves[0].0[0]; _]);
    let mut len = 0;
    let mut previous = Card::NONE;
    for &card in hand {
        let offer = &OFFERS[card.index()];
        let turtles = (offer.named | last & offer.if_arrow) & (backward ^ (forward ^ backward) & offer.if_forward);
        let (moves, count) = &offer.moves[usize::from(select_unpredictable(card == previous, 0, turtles)) % SETS];
        all[len..len + TURTLES].copy_from_slice(moves);
        len += usize::from(*count);
        previous = card;
    }
    all.truncate(len);
    all
}
