//! How well the players can tell who owns which turtle.

use shell_sprint_bots::Beliefs;
use shell_sprint_engine::{Colour, SHARE};

use crate::Scale;

/// Right guesses are counted in sixtieths. A blind guess among the four other turtles is right one time in four.
pub const GUESS: Scale = Scale { unit: SHARE as f64, par: 0.25, ..Scale::RATE };
/// Later rounds are not counted one by one.
const MOST_ROUNDS: usize = 30;

/// The right guesses in sixtieths, and how many were made.
pub type Guesses = (i64, i64);

/// A seat guesses, for each opponent, the turtle that it thinks likeliest. Equally likely ones share the guess.
pub fn of_a_seat(seat: usize, roles: &[Colour], beliefs: &Beliefs) -> Guesses {
    let hits = |opponent: usize| {
        let possible = Colour::ALL.into_iter().filter(|&colour| colour != roles[seat]);
        let chances = possible.map(|colour| beliefs[opponent][colour.index()]);
        let truth = beliefs[opponent][roles[opponent].index()];
        let level = chances.clone().filter(|&chance| chance == truth).count().max(1);
        if chances.clone().any(|chance| chance > truth) { 0 } else { i64::from(SHARE) / level as i64 }
    };
    total((0..roles.len()).filter(|&opponent| opponent != seat).map(|opponent| (hits(opponent), 1)))
}

fn total(guesses: impl Iterator<Item = Guesses>) -> Guesses {
    guesses.fold((0, 0), |sum, more| (sum.0 + more.0, sum.1 + more.1))
}

/// Adds up the guesses of each round, which is a turn of each seat.
pub fn by_round(guesses: &[Guesses], players: usize) -> impl Iterator<Item = Guesses> {
    let has_any = guesses.iter().any(|&(_, made)| made > 0);
    let rounds = guesses.chunks(players).take(if has_any { MOST_ROUNDS } else { 0 });
    rounds.map(|turns| total(turns.iter().copied()))
}

/// Adds up the guesses of each seat's first turn in the second half of the game.
pub fn at_half_time(guesses: &[Guesses], players: usize) -> Guesses {
    total(guesses.iter().copied().skip(guesses.len() / 2).take(players))
}
