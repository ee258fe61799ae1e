//! The weights that come with shell-sprint.

use shell_sprint_engine::Rules;

use super::training::schedule::METHODS;
use super::weights::Weights;
use crate::BotContext;

/// The version of `neural`. Raise it, and `mc`'s, when the shipped weights or any step of adapting them changes.
pub const VERSION: u32 = 3;

macro_rules! files {
    ($preset:literal) => {
        [files!($preset, 2), files!($preset, 3), files!($preset, 4), files!($preset, 5)]
    };
    ($preset:literal, $players:literal) => {
        [files!($preset, $players, 0), files!($preset, $players, 1), files!($preset, $players, 2)]
    };
    ($preset:literal, $players:literal, $lineage:literal) => {
        include_bytes!(concat!("../../../weights/", $preset, "-", $players, "-", $lineage, ".weights"))
    };
}

/// These are by table size and lineage. The example `train_shipped` writes them.
static SPRINT: [[&[u8]; Weights::LINEAGES]; 4] = files!("sprint");
static CLASSIC: [[&[u8]; Weights::LINEAGES]; 4] = files!("classic");

fn is_like_classic(rules: &Rules) -> bool {
    rules.finishers() == 1
}

impl Weights {
    /// How many sets of weights are shipped. Each learned from nothing, in its own way.
    pub const LINEAGES: usize = METHODS.len();

    /// `neural`'s own weights for this table size, of the preset that is most like these rules.
    pub fn shipped(context: &BotContext) -> Self {
        Self::of_lineage(context, 0)
    }

    /// The preset that is most like these rules.
    pub(super) fn shipped_rules(rules: &Rules) -> Rules {
        if is_like_classic(rules) { Rules::classic() } else { Rules::sprint() }
    }

    pub(super) fn of_lineage(context: &BotContext, lineage: usize) -> Self {
        let files = if is_like_classic(context.rules()) { &CLASSIC } else { &SPRINT };
        Self::read(files[context.players() - 2][lineage]).expect("the shipped weights are whole")
    }
}
