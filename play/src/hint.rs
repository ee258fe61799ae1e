//! What `mc` makes of a position from one seat's view alone, and which moves it finds to be mistakes.

use shell_sprint_bots::{Beliefs, Player};
use shell_sprint_engine::{Dice, Key, Move, NamedMove, Record};
use shell_sprint_sim::Estimate;

use crate::opponents::Opponents;
use crate::refusal::Refusal;

/// How often a loss is measured. The least and the most of seven samples hold their median 63 times in 64.
const SAMPLES: u32 = 7;
/// A smaller loss than this share of the points between the best place and the worst is no mistake.
const LEAST_LOSS: f64 = 0.02;

pub struct Hint {
    pub beliefs: Beliefs,
    /// The points to expect from each legal move, best first. There are none unless it is this seat's turn.
    pub ratings: Vec<(Move, f32)>,
}

impl Hint {
    pub fn new(opponents: &Opponents, record: &Record, seat: usize) -> Result<Self, Refusal> {
        let mut bot = opponents.hint_bot(record.game())?;
        let can_move = !record.view(seat).legal_moves().is_empty();
        let ratings = if can_move { ratings(&mut bot, record, 0) } else { Vec::new() };
        Ok(Self { beliefs: bot.beliefs(record, seat).unwrap_or_default(), ratings })
    }
}

/// A move that was worse than the hint, by more than the noise in the ratings can explain.
pub struct Mistake {
    pub better: NamedMove,
    /// The points lost: the mean of the samples, and their range.
    pub lost: Estimate,
}

impl Mistake {
    /// Judges the move that followed `turns` turns of a game.
    pub fn find(opponents: &Opponents, game: &Record, turns: usize) -> Result<Option<Self>, Refusal> {
        let Some(played) = game.history().get(turns).ok_or(Refusal::Missing)?.play else { return Ok(None) };
        let record = game.rewound(turns);
        let mut bot = opponents.hint_bot(record.game())?;
        let hint = ratings(&mut bot, &record, 0).first().map(|&(play, _)| play);
        let Some(better) = hint.filter(|&hint| hint != played) else { return Ok(None) };

        // The best of several noisy ratings looks better than it is, so other dice measure its lead.
        let least = LEAST_LOSS * f64::from(record.game().rules().stakes(record.game().players()));
        let mut lost = Estimate { mean: 0.0, low: f64::INFINITY, high: 0.0 };
        for sample in 1..=SAMPLES {
            let ratings = ratings(&mut bot, &record, sample);
            let points = |wanted| ratings.iter().find(|(play, _)| *play == wanted).map_or(0.0, |&(_, points)| points);
            let lead = f64::from(points(better) - points(played));
            if lead < least {
                return Ok(None);
            }
            lost.mean += lead / f64::from(SAMPLES);
            (lost.low, lost.high) = (lost.low.min(lead), lost.high.max(lead));
        }
        Ok(Some(Self { better: record.game().rules().named(better), lost }))
    }
}

/// The mover's legal moves, best first. Each `sample` has other dice.
fn ratings(bot: &mut Player, record: &Record, sample: u32) -> Vec<(Move, f32)> {
    // These dice do not depend on the seed, so the noise in a rating tells nothing of the deal.
    let dice = Dice::new(Key::from_seed(sample.into()), record.game().turns());
    let mut ratings = bot.rate_moves(record, dice).unwrap_or_default();
    ratings.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    ratings
}
