//! The value of each position, which `learned` and `mc` share.

use std::sync::Arc;

use shell_sprint_engine::MoveTable;

use super::training;
use crate::BotContext;

/// What training gives.
pub(crate) struct Learned {
    /// By position: the points that a player can expect who has just moved there.
    pub values: Vec<f32>,
    pub table: Arc<MoveTable>,
}

impl Learned {
    /// Trains on first use.
    pub fn of(context: &BotContext) -> Arc<Self> {
        context.shared(|| {
            let values = training::train(context);
            Self { table: Arc::new(MoveTable::from_values(context.atlas(), &values)), values }
        })
    }
}
