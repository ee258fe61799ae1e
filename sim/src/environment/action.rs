//! Moves as numbers. Turtles are counted from the player's own, so that a number means the same whatever its colour.

use shell_sprint_engine::{Card, Colour, Move, TURTLES};

/// The signs of a card, from `+++` to `--`.
const SYMBOLS: usize = 5;
/// Coloured cards have this many actions, and so have rainbows and arrows.
const FAMILY: usize = TURTLES * SYMBOLS;
/// The number of actions.
pub const ACTIONS: usize = 3 * FAMILY;

/// The turtle that stands for this one when the player's own is the first.
#[inline(always)]
pub(super) fn counted_from(role: Colour, turtle: Colour) -> Colour {
    let place = turtle.index() + TURTLES - role.index();
    Colour::ALL[place.min(place.wrapping_sub(TURTLES)) % TURTLES]
}

/// The same for a card, which changes only if it has a colour.
#[inline(always)]
pub(super) fn card_from(role: Colour, card: Card) -> Card {
    CARDS_FROM[role.index()][card.index()]
}

static CARDS_FROM: [[Card; Card::KINDS]; TURTLES] = {
    let mut cards = [Card::ALL; TURTLES];
    let mut entry = 0;
    while entry < TURTLES * FAMILY {
        let (role, card) = (entry / FAMILY, entry % FAMILY);
        cards[role][card] = Card::ALL[(card + FAMILY - role * SYMBOLS) % FAMILY];
        entry += 1;
    }
    cards
};

#[inline(always)]
pub(super) fn move_from(role: Colour, play: Move) -> Move {
    Move { card: card_from(role, play.card), turtle: counted_from(role, play.turtle) }
}

/// The action of a move whose turtles are already counted from the player's own.
#[inline(always)]
pub(super) fn number_of(play: Move) -> usize {
    let (target, symbol) = (play.card.index() / SYMBOLS, play.card.index() % SYMBOLS);
    target.saturating_sub(TURTLES - 1) * FAMILY + play.turtle.index() * SYMBOLS + symbol
}

/// The number that the owner of `role` has for a move.
#[inline]
pub fn action_of(role: Colour, play: Move) -> usize {
    number_of(move_from(role, play))
}

/// The move of an action, or `None` for a number that is no action.
#[inline]
pub fn move_of(role: Colour, action: i64) -> Option<Move> {
    let action = usize::try_from(action).ok().filter(|&action| action < ACTIONS)?;
    let turtle = Colour::ALL[(role.index() + action % FAMILY / SYMBOLS) % TURTLES];
    let target = if action < FAMILY { turtle.index() } else { TURTLES - 1 + action / FAMILY };
    Some(Move { card: Card::ALL[target * SYMBOLS + action % SYMBOLS], turtle })
}

/// Why a number cannot be played.
pub fn refusal(role: Colour, action: i64) -> String {
    match move_of(role, action) {
        Some(play) => format!("action {action} ({play}) is not legal. Choose one whose `action_mask` is 1."),
        None => format!("there is no action {action}. They run from 0 to {}.", ACTIONS - 1),
    }
}
