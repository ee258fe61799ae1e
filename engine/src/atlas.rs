//! Every board, numbered, so that a policy or a value can be a table.
//!
//! Colours do not matter to how turtles move. So here they are named by *rank*: 0 is the rearmost, and within a tower
//! ranks rise from the bottom. That leaves one *shape* for each way to put five turtles on the fields: 2,002 on the
//! default track.

use arrayvec::ArrayVec;

use crate::card::{MAX_DEFINITIONS, STEPS};
use crate::{Board, Card, Colour, Effect, Move, Rules, Spot, TURTLES, tabulate};

/// The most effects that the cards of one deck can have.
pub(crate) const MAX_EFFECTS: usize = STEPS.len() + MAX_DEFINITIONS;
/// The most moves that can lead to different boards: each effect, with each turtle.
pub const SLOTS: usize = MAX_EFFECTS * TURTLES;

/// The number of a shape together with the rank of one player's turtle in it.
pub type Position = usize;

/// Where one move leads from one shape.
#[derive(Clone, Copy)]
struct Arrival {
    shape: u32,
    /// Three bits for each rank: the rank which that turtle has afterwards.
    ranks: u16,
}

/// The shapes of one track, and where each move of one deck leads from them.
pub struct Atlas {
    rules: Rules,
    pub(crate) effects: DeckEffects,
    shapes: Vec<Board>,
    arrivals: Vec<Arrival>,
}

/// The different effects that a deck's cards have, numbered without gaps.
#[derive(Clone, Debug)]
pub(crate) struct DeckEffects {
    pub list: ArrayVec<Effect, MAX_EFFECTS>,
    numbers: [u8; Card::KINDS],
}

impl DeckEffects {
    pub fn of(rules: &Rules) -> Self {
        let mut cards: ArrayVec<Card, { Card::KINDS }> = rules.deck.kinds().map(|(card, _)| card).collect();
        cards.sort_by_key(|card| card.effect_index());
        let mut list = ArrayVec::new();
        for effect in cards.into_iter().map(|card| rules.effect(card)) {
            list.extend((!list.contains(&effect)).then_some(effect));
        }
        let mut numbers = [0; Card::KINDS];
        for card in rules.cards() {
            numbers[card.index()] = list.iter().position(|&effect| effect == rules.effect(card)).unwrap_or(0) as u8;
        }
        Self { list, numbers }
    }

    #[inline]
    pub fn number(&self, card: Card) -> usize {
        self.numbers[card.index()].into()
    }

    #[inline]
    pub fn slots(&self) -> usize {
        self.list.len() * TURTLES
    }

    /// Where the score of a move stands in a row.
    #[inline]
    pub fn slot(&self, ranks: &[u8; TURTLES], play: Move) -> usize {
        self.number(play.card) * TURTLES + usize::from(ranks[play.turtle.index()])
    }
}

/// What a turtle adds to a shape's number, by rank and field: the combinatorial number system.
pub(crate) const SHAPE_TERMS: [[u32; 32]; TURTLES] = tabulate!(|rank| tabulate!(|field| multisets(field, rank + 1)));

/// The number of ways to put this many turtles, which are all alike, on this many fields.
pub(crate) const fn multisets(fields: usize, turtles: usize) -> u32 {
    if turtles == 0 { 1 } else { multisets(fields, turtles - 1) * (fields + turtles - 1) as u32 / turtles as u32 }
}

impl Board {
    #[inline]
    fn shape(&self, ranks: &[u8; TURTLES]) -> usize {
        let term = |(spot, &rank): (Spot, &u8)| SHAPE_TERMS[usize::from(rank)][usize::from(spot.field)];
        self.spots().into_iter().zip(ranks).map(term).sum::<u32>() as usize
    }

    /// The position of the player who owns `turtle`. `ranks` must be this board's.
    #[inline]
    pub fn position(&self, ranks: &[u8; TURTLES], turtle: Colour) -> Position {
        self.shape(ranks) * TURTLES + usize::from(ranks[turtle.index()])
    }
}

impl Atlas {
    /// Numbers every board of these rules.
    pub fn new(rules: &Rules) -> Self {
        let effects = DeckEffects::of(rules);
        let shapes = shapes(rules);
        let mut arrivals = Vec::with_capacity(shapes.len() * effects.slots());
        for board in &shapes {
            for &effect in &effects.list {
                for turtle in Colour::ALL {
                    let after =
                        if board.can_move(rules, turtle, effect) { board.moved(rules, turtle, effect) } else { *board };
                    let ranks = after.ranks();
                    let packed = ranks.iter().rev().fold(0, |packed, &rank| packed << 3 | u16::from(rank));
                    arrivals.push(Arrival { shape: after.shape(&ranks) as u32, ranks: packed });
                }
            }
        }
        Self { rules: *rules, effects, shapes, arrivals }
    }

    /// The rules that it was made for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of positions.
    pub fn positions(&self) -> usize {
        self.shapes.len() * TURTLES
    }

    /// A board that shows the position, and the player's turtle on it. A colour's index there is its rank.
    #[inline]
    pub fn example(&self, position: Position) -> (&Board, Colour) {
        (&self.shapes[position / TURTLES], Colour::ALL[position % TURTLES])
    }

    /// The number of slots in use: one for each effect in the deck, with each rank.
    #[inline]
    pub fn slots(&self) -> usize {
        self.effects.slots()
    }

    /// The slot of a move on a board with these ranks.
    #[inline]
    pub fn slot(&self, ranks: &[u8; TURTLES], play: Move) -> usize {
        self.effects.slot(ranks, play)
    }

    /// The player's position after the move in `slot`. A move that is illegal changes nothing.
    #[inline]
    pub fn after(&self, position: Position, slot: usize) -> Position {
        let arrival = self.arrivals[position / TURTLES * self.slots() + slot];
        arrival.shape as usize * TURTLES + usize::from(arrival.ranks >> (3 * (position % TURTLES)) & 7)
    }
}

/// Every shape, in the order of their numbers.
fn shapes(rules: &Rules) -> Vec<Board> {
    let mut shapes = Vec::new();
    let mut fields = [0; TURTLES];
    loop {
        let height = |rank: usize| fields[..rank].iter().filter(|&&field| field == fields[rank] && field > 0).count();
        shapes.push(Board::new(std::array::from_fn(|rank| Spot { field: fields[rank], height: height(rank) as u8 })));
        let has_room = |&rank: &usize| fields[rank] < fields.get(rank + 1).copied().unwrap_or(rules.cabbage());
        let Some(rank) = (0..TURTLES).find(has_room) else { return shapes };
        fields[rank] += 1;
        fields[..rank].fill(0);
    }
}
