//! The weights that come with shell-sprint.

use super::weights::Weights;
use crate::BotContext;

/// The version of `neural`. Raise it, and `mc`'s, when the shipped weights or any step of adapting them changes.
pub const VERSION: u32 = 1;

macro_rules! by_size {
    ($preset:literal, $($players:literal)*) => {
        [$(include_bytes!(concat!("../../../weights/", $preset, "-", $players, ".weights"))),*]
    };
}

/// `scripts/train_presets.py` writes them.
const SPRINT: [&[u8]; 4] = by_size!("sprint", 2 3 4 5);
const CLASSIC: [&[u8]; 4] = by_size!("classic", 2 3 4 5);

impl Weights {
    /// The weights that come with shell-sprint for this table size, of the preset that is most like these rules.
    pub fn shipped(context: &BotContext) -> Self {
        let files = if context.rules().finishers() == 1 { CLASSIC } else { SPRINT };
        Self::read(files[context.players() - 2]).expect("the shipped weights are whole")
    }
}
