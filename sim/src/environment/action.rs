//! Moves as numbers. Turtles are counted from the player's own, so that a number means the same whatever its colour.

use shell_sprint_engine::{Card, Colour, Move, Rules, TURTLES, tabulate};

/// The signs of a standard card, from `+++` to `--`.
const SYMBOLS: usize = 5;
/// Coloured cards have this many actions, and so have rainbows and arrows.
const FAMILY: usize = TURTLES * SYMBOLS;
/// The number of actions of the standard cards. Each custom card that the rules define adds one for each turtle.
pub const ACTIONS: usize = 3 * FAMILY;

/// A bit for each action.
pub type ActionSet = u128;

/// The number of actions under rules that define this many custom cards.
pub const fn actions(definitions: usize) -> usize {
    ACTIONS + definitions * TURTLES
}

/// The turtle that stands for each one when the player's own is the first, by role. It is padded for a quicker lookup.
const TURTLES_FROM: [[Colour; 8]; TURTLES] =
    tabulate!(|role| tabulate!(|turtle| Colour::ALL[(turtle + TURTLES - role) % TURTLES]));

/// The same for each card, which changes only if it has a colour.
static CARDS_FROM: [[Card; Card::KINDS]; TURTLES] = tabulate!(|role| tabulate!(|index| {
    let card = Card::ALL[index];
    if let Some(colour) = card.colour() { card.in_colour(TURTLES_FROM[role][colour.index()]) } else { card }
}));

/// For each card, its action on the first turtle, and how much further that on each next turtle is.
const NUMBERING: [(u8, u8); Card::KINDS] = tabulate!(|index| match Card::ALL[index].definition() {
    None => (((index / SYMBOLS).saturating_sub(TURTLES - 1) * FAMILY + index % SYMBOLS) as u8, SYMBOLS as u8),
    Some(definition) => (actions(definition) as u8, 1),
});

/// For each set of turtles, the same with its bits as far apart as a standard card's actions are.
const SPREAD: [u32; 1 << TURTLES] =
    tabulate!(|set| (set as u32 & 15).wrapping_mul(0x1111) & 0x8421 | (set as u32 & 16) << 16);

/// The standard moves of a player who owns the first turtle, by action.
const STANDARD_MOVES: [Move; ACTIONS] = tabulate!(|action| {
    let turtle = Colour::ALL[action % FAMILY / SYMBOLS];
    let target = if action < FAMILY { turtle.index() } else { TURTLES - 1 + action / FAMILY };
    Move { card: Card::STANDARD[target * SYMBOLS + action % SYMBOLS], turtle }
});

#[inline(always)]
pub(super) fn counted_from(role: Colour, turtle: Colour) -> Colour {
    TURTLES_FROM[role.index()][turtle.index()]
}

#[inline(always)]
pub(super) fn card_from(role: Colour, card: Card) -> Card {
    CARDS_FROM[role.index()][card.index()]
}

#[inline(always)]
pub(super) fn move_from(role: Colour, play: Move) -> Move {
    Move { card: card_from(role, play.card), turtle: counted_from(role, play.turtle) }
}

/// The action of a move whose turtles are already counted from the player's own.
#[inline(always)]
pub(super) fn number_of(play: Move) -> usize {
    let (first, stride) = NUMBERING[play.card.index()];
    usize::from(first) + usize::from(stride) * play.turtle.index()
}

/// The actions of a card on a set of turtles. Both are already counted from the player's own.
#[inline(always)]
pub(super) fn numbers_of(card: Card, turtles: u8) -> ActionSet {
    let (first, stride) = NUMBERING[card.index()];
    let spread = if stride == 1 { turtles.into() } else { SPREAD[usize::from(turtles) % SPREAD.len()] };
    ActionSet::from(spread).wrapping_shl(first.into())
}

/// The number that the owner of `role` has for a move.
#[inline]
pub fn action_of(role: Colour, play: Move) -> usize {
    number_of(move_from(role, play))
}

/// The move of an action, or `None` for a number that is no action.
#[inline(always)]
pub fn move_of(rules: &Rules, role: Colour, action: i64) -> Option<Move> {
    let action = usize::try_from(action).ok()?;
    let play = STANDARD_MOVES.get(action).copied().or_else(|| {
        let (definition, turtle) = ((action - ACTIONS) / TURTLES, Colour::ALL[action % TURTLES]);
        Some(Move { card: rules.definitions().get(definition)?.card.in_colour(turtle), turtle })
    })?;
    // To count from this turtle undoes counting from the role.
    Some(move_from(counted_from(role, Colour::Red), play))
}

/// Why a number cannot be played.
pub fn refusal(rules: &Rules, role: Colour, action: i64) -> String {
    match move_of(rules, role, action).map(|play| rules.named(play)) {
        Some(play) => format!("action {action} ({play}) is not legal. Choose one whose `action_mask` is 1."),
        None => format!("there is no action {action}. They run from 0 to {}.", actions(rules.definitions().len()) - 1),
    }
}
