//! The games of a study. The ordinary [`games`] come first, and each other [`stage::Stage`] adds figures to theirs.

pub mod card_values;
pub mod examples;
pub mod game_figures;
pub mod games;
pub mod guesses;
pub mod lone_player;
pub mod luck;
pub mod opening_hands;
pub mod stage;
mod watched_tally;
pub mod watching;
