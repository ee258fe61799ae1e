//! What `balance`, `sweep` and `search` have in common: who plays, what is measured, and what counts as an edge.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{Registry, Setting};
use shell_sprint_engine::Rules;
use shell_sprint_reports::words::grouped;
use shell_sprint_sim::design::{MAX_TRAININGS, Performer, Venue};
use shell_sprint_sim::{Error, OnFault, Runner};

use crate::session::Context;
use crate::{args, console};

/// The default games of a bot that plays one at a time: under a minute of one core for `mc`.
const SLOW_GAMES: u64 = 4000;

#[derive(clap::Args, Clone, Serialize, Deserialize)]
#[command(next_help_heading = "Games")]
pub struct Casting {
    /// Who plays every seat, as [LABEL=]NAME[:KEY=VALUE,...]. `shell-sprint bots` lists them
    #[arg(long, value_name = "BOT", default_value = "learned")]
    bot: String,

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
    args::within(text, 2, MAX_TRAININGS)
}

fn min_edge(text: &str) -> Result<f64, String> {
    let points = text.trim_end_matches('%').parse().ok().filter(|points| (0.1..=50.0).contains(points));
    points.ok_or_else(|| "give a number of percentage points from 0.1 to 50".to_owned())
}

impl Casting {
    pub fn performer(&self, registry: &Registry, players: usize) -> Result<Performer, Error> {
        self.other_performer(registry, &self.bot, players)
    }

    pub fn other_performer(&self, registry: &Registry, bot: &str, players: usize) -> Result<Performer, Error> {
        Performer::new(registry, bot, self.trainings.unwrap_or(if players == 2 { 12 } else { 6 }))
    }

    /// As a fraction.
    pub fn edge(&self) -> f64 {
        self.min_edge / 100.0
    }

    /// The games that were `asked` for. Else the `usual` number, or far fewer for a slow bot, which it then says.
    pub fn games(&self, registry: &Registry, asked: Option<u64>, usual: u64) -> Result<u64, Error> {
        let performer = Performer::new(registry, &self.bot, 1)?;
        if asked.is_none() && !performer.is_quick() {
            console::say(&format!(
                "{} plays one game at a time, so a deck gets {} games, not {}.\n\
                 Cards, luck and skill take about twice as many again.\n\
                 Expect wide intervals: about ±2 points on a win rate. --games narrows them.",
                performer.recipe().name(),
                grouped(SLOW_GAMES),
                grouped(usual)
            ));
        }
        Ok(asked.unwrap_or(if performer.is_quick() { usual } else { SLOW_GAMES }))
    }
}

impl Venue for Context<'_> {
    fn seed(&self) -> u64 {
        self.seed
    }

    fn setting(&self, rules: &Rules, players: usize) -> Setting {
        Context::setting(self, rules, players)
    }

    fn on_fault(&self) -> OnFault {
        Context::on_fault(self)
    }

    fn runner(&mut self) -> &mut Runner {
        &mut self.runner
    }

    fn is_shard(&self) -> bool {
        Context::is_shard(self)
    }
}
