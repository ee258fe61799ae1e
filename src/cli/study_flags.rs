//! The flags that `balance`, `sweep` and `search` share.

use shell_sprint_sim::Error;

use super::values::{self, TableSizes};
use crate::jobs::study::USUAL_PLAYERS;
use crate::jobs::{StudyOptions, limits};

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub struct StudyArgs {
    /// Seats at a table: 2 to 5, or `all` for each size. The default is 4
    #[arg(long, value_name = "N|all", value_parser = values::table_sizes)]
    players: Option<TableSizes>,
    /// Who plays every seat, as [LABEL=]NAME[:KEY=VALUE,...]. `shell-sprint bots` lists them. The default is neural, or the
    /// bot of the run that --resume goes on with
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,
    /// Who has the next seat. Give it once for each, to seat unlike players. They take turns to move first
    #[arg(long, value_name = "BOT")]
    table: Vec<String>,
    /// How long people take over a turn, for a game's length in minutes
    #[arg(long, value_name = "SECONDS", value_parser = seconds_per_turn, default_value = "20")]
    seconds_per_turn: f64,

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

fn seconds_per_turn(text: &str) -> Result<f64, String> {
    limits::SECONDS_PER_TURN.admit(text.trim_end_matches('s').parse().ok())
}

impl StudyArgs {
    /// The table sizes, and the other options.
    pub fn options(self) -> Result<(Vec<usize>, StudyOptions), Error> {
        let Self { players, bot, table, seconds_per_turn, trainings, min_edge, no_card_values } = self;
        let study = StudyOptions { bot, table, seconds_per_turn, trainings, min_edge, no_card_values };
        match players {
            Some(TableSizes(sizes)) if study.table.len() > 1 && sizes != [study.table.len()] => Err(study.other_size()),
            _ => Ok((players.map_or(vec![USUAL_PLAYERS], |sizes| sizes.0), study)),
        }
    }
}
