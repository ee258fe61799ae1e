//! The network's dense inputs: the hand, the cards that are unseen, and the beliefs.
//!
//! Each turtle has eight: the hand's cards for it (one forward, further, back), its unseen cards (forward, back), and
//! the chance that each of the next three players owns it. In place of those three, the player's own turtle has the
//! public chance that it is the player's, and the move's evidence for that. The table's inputs come last.
//! A custom card is counted as its stand-in.

use shell_sprint_engine::{Card, Rules, TURTLES, tabulate};

use super::layout::{DISTANCES, INPUT_SCALE, OTHERS, STYLES, TURTLE_INPUTS};
use super::selection::sigmoid;
use super::stand_ins::StandIns;

/// These are offsets among one turtle's inputs.
const UNSEEN: usize = 3;
const OWNERS: usize = 5;
pub const OWN_EVIDENCE: usize = OWNERS + 1;

/// The table's inputs begin here. They are the hand's rainbows and arrows, the unseen ones, the chance of each style,
/// how far the cabbage is on a long track, and how near the game is to its limit of turns.
pub const TABLE: usize = TURTLES * TURTLE_INPUTS;
const WILD_UNSEEN: usize = TABLE + 5;
const STYLE: usize = WILD_UNSEEN + 3;
pub const FAR: usize = STYLE + STYLES;
pub const LATE: usize = FAR + 1;

/// The number of inputs, rounded up to whole vectors. The last entry counts the unseen cards, and no block reads it.
const WIDTH: usize = 64;
const CARDS: usize = WIDTH - 1;

/// The input at which a card counts, and for how much.
#[derive(Clone, Copy)]
struct CardInput {
    input: u8,
    weight: u8,
}

/// For each card, where it counts while it is in the hand and while it is unseen. This and the next have room for
/// any byte, so that no index has to be checked.
static CARD_INPUTS: [[CardInput; 2]; 256] = tabulate!(|card| {
    let card = card % Card::STANDARD.len();
    let target = card / DISTANCES;
    let (held, weight) = [(1, 2), (1, 1), (0, 1), (2, 1), (2, 2)][card % DISTANCES];
    let steps = Card::STANDARD[card].standard_effect().unwrap().steps;
    let is_back = (steps < 0) as usize;
    let (held, unseen) = match target {
        ..TURTLES => (target * TURTLE_INPUTS + held, target * TURTLE_INPUTS + UNSEEN + is_back),
        _ if target == TURTLES || steps < 0 => (TABLE + held, WILD_UNSEEN + is_back),
        _ => (TABLE + 3 + held, WILD_UNSEEN + 2),
    };
    [CardInput { input: held as u8, weight }, CardInput { input: unseen as u8, weight: steps.unsigned_abs() }]
});

/// For each card, how holding it changes the counts.
static HOLDING: [[i8; WIDTH]; 256] = tabulate!(|card| {
    let [held, unseen] = CARD_INPUTS[card];
    let mut changes = [0; WIDTH];
    changes[held.input as usize] = held.weight as i8;
    changes[unseen.input as usize] = -(unseen.weight as i8);
    changes
});

/// A mask with all bits set at each input that counts cards in the hand.
const IS_HELD: [u16; WIDTH] = {
    let mut is_held = [0; WIDTH];
    let mut card = 0;
    while card < Card::STANDARD.len() {
        is_held[CARD_INPUTS[card][0].input as usize] = u16::MAX;
        card += 1;
    }
    is_held
};

/// The cards that have not been played, counted at the inputs for unseen cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnplayedCounts([u16; WIDTH]);

impl UnplayedCounts {
    pub fn of_the_deck(rules: &Rules) -> Self {
        let (mut counts, cards, stand_ins) = ([0; WIDTH], rules.deck(), StandIns::of(rules));
        for (card, copies) in cards.kinds() {
            let [_, unseen] = CARD_INPUTS[stand_ins.card(card).index()];
            counts[usize::from(unseen.input)] += u16::from(copies) * u16::from(unseen.weight);
        }
        counts[CARDS] = cards.len() as u16;
        Self(counts)
    }

    #[inline(always)]
    pub fn cards(&self) -> usize {
        self.0[CARDS].into()
    }

    #[inline(always)]
    pub fn remove(&mut self, card: Card) {
        let [_, unseen] = CARD_INPUTS[card.index()];
        self.0[usize::from(unseen.input) % WIDTH] -= u16::from(unseen.weight);
        self.0[CARDS] -= 1;
    }
}

/// The first card of a kind counts 1, and the next two a half each.
#[inline(always)]
const fn held(count: u16) -> u16 {
    (if count < 3 { count } else { 3 }).wrapping_add((count > 0) as u16).wrapping_mul(INPUT_SCALE as u16 / 2)
}

/// Quantises a chance, so that 1 is an input of 2. Adding 2^23 leaves the nearest whole number in the lowest bits.
#[inline(always)]
fn from_chance(chance: f32) -> u8 {
    (2.0 * INPUT_SCALE * chance + 8_388_608.0).to_bits() as u8
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct DenseInputs([u8; WIDTH]);

impl DenseInputs {
    #[inline(always)]
    pub fn get(&self, input: usize) -> u8 {
        self.0[input]
    }

    #[inline(always)]
    pub fn set(&mut self, input: usize, number: u8) {
        self.0[input % WIDTH] = number;
    }

    /// The inputs from this one on, two at a time, as vectors take them.
    #[inline(always)]
    pub fn pairs_from(&self, input: usize) -> &[[u8; 2]] {
        self.0[input..].as_chunks().0
    }
}

/// The inputs that come from a seat's beliefs.
#[derive(Clone, Copy)]
pub struct BeliefInputs {
    /// For each turtle, its last four inputs as the bytes of a word. The first of them is a card's, and is 0 here.
    pub owners: [u32; TURTLES],
    pub styles: [u8; STYLES],
}

impl BeliefInputs {
    /// The inputs for each turtle, from a posterior's chances and the public chance of the player's `own` turtle.
    #[inline(always)]
    pub fn owners(chances: &[[f32; OTHERS]; OTHERS], players: usize, own: u8, public_chance: f32) -> [u32; TURTLES] {
        let mut by_other = [0; TURTLES];
        for other in 0..OTHERS {
            for (opponent, chances) in chances[..TURTLE_INPUTS - OWNERS].iter().enumerate() {
                let input = u32::from(from_chance(chances[other])) & all_if(opponent + 1 < players);
                by_other[other] |= input << (8 * (opponent + 1));
            }
        }
        let mut owners = [u32::from(from_chance(public_chance)) << 8; _];
        for (turtle, owners) in owners.iter_mut().enumerate() {
            *owners = *owners & all_if(turtle as u8 == own)
                | by_other[turtle] & all_if((turtle as u8) < own)
                | by_other[turtle.saturating_sub(1)] & all_if(turtle as u8 > own);
        }
        owners
    }

    /// The input for a style, from the sum of the other seats' logits.
    #[inline(always)]
    pub fn style(logits: i32) -> u8 {
        from_chance(sigmoid(logits))
    }
}

/// All bits or none, by which a number is picked without a branch.
#[inline(always)]
pub fn all_if(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

/// The dense inputs of one turn, with what is needed to take a played card out of them.
#[derive(Clone, Copy)]
pub struct TurnInputs {
    pub dense: DenseInputs,
    changes: [i8; WIDTH],
}

impl TurnInputs {
    #[inline(always)]
    pub fn blank() -> Self {
        Self { dense: DenseInputs([0; _]), changes: [0; _] }
    }

    #[inline(always)]
    pub fn new(unplayed: &UnplayedCounts, hand: &[Card], stand_ins: &StandIns) -> Self {
        let mut changes = [0_i8; WIDTH];
        for &card in hand {
            for (change, holding) in changes.iter_mut().zip(&HOLDING[stand_ins.card(card).index()]) {
                *change = change.wrapping_add(*holding);
            }
        }
        // An input of 1 is a tenth of the unseen cards, and the most is 3.
        let unseen = (unplayed.cards() - hand.len()).max(1) as u16;
        let each = 10 * INPUT_SCALE as u16 * 64 / unseen;
        let most = unseen * 3 / 10 + 1;
        let mut bytes = [0; WIDTH];
        for input in 0..WIDTH {
            let count = unplayed.0[input].wrapping_add_signed(changes[input].into());
            let share = (count.min(most).wrapping_mul(each) >> 6).min(3 * INPUT_SCALE as u16);
            bytes[input] = (held(count) & IS_HELD[input] | share & !IS_HELD[input]) as u8;
        }
        Self { dense: DenseInputs(bytes), changes }
    }

    #[inline(always)]
    pub fn set_beliefs(&mut self, beliefs: &BeliefInputs) {
        for (turtle, owners) in beliefs.owners.into_iter().enumerate() {
            let [_, first, later @ ..] = owners.to_le_bytes();
            self.dense.0[turtle * TURTLE_INPUTS + OWNERS] = first;
            self.dense.0[turtle * TURTLE_INPUTS + OWNERS + 1..][..2].copy_from_slice(&later);
        }
        self.dense.0[STYLE..FAR].copy_from_slice(&beliefs.styles);
    }

    /// Takes a card of the hand out of a copy of the inputs.
    #[inline(always)]
    pub fn take_out(&self, card: Card, copy: &mut DenseInputs) {
        let [CardInput { input, weight }, _] = CARD_INPUTS[card.index()];
        let input = usize::from(input) % WIDTH;
        const BY_COUNT: [u8; 256] = tabulate!(|count| held(count as u16) as u8);
        copy.set(input, BY_COUNT[usize::from((self.changes[input] as u8).wrapping_sub(weight))]);
    }
}
