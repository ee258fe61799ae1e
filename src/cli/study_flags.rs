//! The flags that `balance`, `sweep` and `search` share.

use crate::jobs::{StudyOptions, limits};

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub struct StudyArgs {
    /// Who plays every seat, as [LABEL=]NAME[:KEY=VALUE,...]. `shell-sprint bots` lists them. The default is neural, or the
    /// bot of the run that --resume goes on with
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,

    /// How many times a bot that learns is trained for each deck, so that its noise is measured. The default is 6, or 12
    /// at two players, where trainings differ most
    #[arg(long, value_name = "N", value_parser = trainings)]
    trainings: Option<usize>,

    /// The least edge of a seat or colour that is a finding, in percentage points of win rate
    #[arg(long, value_name = "POINTS", value_parser = min_edge, default_value = "1")]
    min_edge: f64,

    /// Leave out the games that measure what each card is worth, which are over half of all
    #[arg(long)]
    pub no_card_values: bool,
}

fn trainings(text: &str) -> Result<usize, String> {
    limits::TRAININGS.admit(text.parse().ok())
}

fn min_edge(text: &str) -> Result<f64, String> {
    limits::MIN_EDGE.admit(text.trim_end_matches('%').parse().ok())
}

impl From<StudyArgs> for StudyOptions {
    fn from(StudyArgs { bot, trainings, min_edge, no_card_values }: StudyArgs) -> Self {
        Self { bot, trainings, min_edge, no_card_values }
    }
}
