//! What `mc` makes of a position, from one seat's view alone.

use shell_sprint_bots::Beliefs;
use shell_sprint_engine::{Dice, Key, Move, Record};

use crate::opponents::Opponents;
use crate::refusal::Refusal;

pub struct Advice {
    pub beliefs: Beliefs,
    /// The points to expect from each legal move, best first. Empty unless it is this seat's turn.
    pub ratings: Vec<(Move, f32)>,
}

impl Advice {
    pub fn new(opponents: &Opponents, record: &Record, seat: usize) -> Result<Self, Refusal> {
        let mut adviser = opponents.adviser(record.game())?;
        adviser.new_game();
        let mut ratings = Vec::new();
        if !record.view(seat).legal_moves().is_empty() {
            // These dice owe nothing to the seed, so the noise in a rating is no way back to the deal.
            let dice = Dice::new(Key::from_seed(0), record.game().turns());
            ratings = adviser.rate_moves(record, dice).unwrap_or_default();
            ratings.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        }
        Ok(Self { beliefs: adviser.beliefs(record, seat).unwrap_or_default(), ratings })
    }
}
