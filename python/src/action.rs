//! Moves as numbers. Turtles are counted from the player's own, so that a number means the same whatever its colour.

use shell_sprint::{Card, Colour, Move, View};
use shell_sprint_engine::TURTLES;

/// From `+++` to `--`, as cards are numbered within a target.
pub const SYMBOLS: usize = 5;
/// The moves of coloured cards, of rainbows or of arrows.
pub const FAMILY: usize = TURTLES * SYMBOLS;
pub const ACTIONS: usize = 3 * FAMILY;

/// A bit for each action.
pub type Actions = u128;

/// 0 for the player's own turtle, and then on through the colours.
#[inline]
pub fn counted_from(role: Colour, turtle: Colour) -> usize {
    let place = turtle.index() + TURTLES - role.index();
    if place >= TURTLES { place - TURTLES } else { place }
}

#[inline]
pub fn action_of(role: Colour, play: Move) -> usize {
    let (target, symbol) = (play.card.index() / SYMBOLS, play.card.index() % SYMBOLS);
    target.saturating_sub(TURTLES - 1) * FAMILY + counted_from(role, play.turtle) * SYMBOLS + symbol
}

/// `None` for a number that is no action.
#[inline]
pub fn move_of(role: Colour, action: i64) -> Option<Move> {
    let action = usize::try_from(action).ok().filter(|&action| action < ACTIONS)?;
    let turtle = Colour::ALL[(role.index() + action % FAMILY / SYMBOLS) % TURTLES];
    let target = if action < FAMILY { turtle.index() } else { TURTLES - 1 + action / FAMILY };
    Some(Move { card: Card::ALL[target * SYMBOLS + action % SYMBOLS], turtle })
}

/// Sets each legal action's place in a `mask` of zeros.
#[inline]
pub fn write_mask(view: &View, mask: &mut [u8]) -> Actions {
    view.legal_moves().iter().map(|&play| action_of(view.role(), play)).fold(0, |legal, action| {
        mask[action] = 1;
        legal | 1 << action
    })
}

/// Why a number cannot be played.
pub fn refusal(role: Colour, action: i64) -> String {
    match move_of(role, action) {
        Some(play) => format!("action {action} ({play}) is not legal. Choose one whose `action_mask` is 1."),
        None => format!("there is no action {action}. They run from 0 to {}.", ACTIONS - 1),
    }
}
