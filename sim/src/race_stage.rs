//! How far a race has come: the third of the track that the leading turtle is in.

use shell_sprint_engine::{Board, Colour, Rules};

pub(crate) const RACE_STAGES: [&str; 3] = ["early", "middle", "late"];

/// The stage's place in [`RACE_STAGES`].
#[inline]
pub(crate) fn race_stage(rules: &Rules, board: &Board) -> usize {
    stage_of_field(rules, Colour::ALL.into_iter().map(|turtle| board.spot(turtle).field).max().unwrap_or(0))
}

#[inline]
pub(crate) fn stage_of_field(rules: &Rules, field: u8) -> usize {
    usize::from(3 * field / (rules.cabbage() + 1))
}
