//! The flags that `compare` and `tune` share.

use super::values;
use crate::jobs::{FieldOptions, limits};

/// The flags that `compare` and `tune` share.
#[derive(clap::Args)]
pub struct FieldArgs {
    /// Who fills the other seats. Repeat it for a mixed field
    #[arg(long, value_name = "BOT", default_value = "greedy", help_heading = "Games")]
    pub field: Vec<String>,

    /// Play series of K games. --games still counts games
    #[arg(long, value_name = "K", value_parser = values::series, help_heading = "Games")]
    pub series: Option<usize>,

    /// The error rate: how often a conclusion may be wrong
    #[arg(long, value_name = "RATE", value_parser = alpha, default_value = "0.05", help_heading = "Evidence")]
    alpha: f64,

    /// The difference in points a game that is too small to matter
    #[arg(long, value_name = "POINTS", value_parser = margin, default_value = "0.02", help_heading = "Evidence")]
    margin: f64,

    /// Trust the bots to remember no game, so that one process may play a deal's every rotation. The results say so
    #[arg(long, help_heading = "Outside bots")]
    vouch: bool,
}

fn alpha(text: &str) -> Result<f64, String> {
    limits::ALPHA.admit(text.parse().ok())
}

fn margin(text: &str) -> Result<f64, String> {
    limits::MARGIN.admit(text.parse().ok()).map(f64::abs)
}

impl From<FieldArgs> for FieldOptions {
    fn from(FieldArgs { field, series, alpha, margin, vouch }: FieldArgs) -> Self {
        Self { field, series, alpha, margin, vouch }
    }
}
