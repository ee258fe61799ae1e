//! `shell-sprint balance`

mod casting;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;
use shell_sprint_bots::{Recipe, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_reports::design;
use shell_sprint_sim::Error;
use shell_sprint_sim::design::{Balance, Performer};

pub use self::casting::Casting;
use crate::args::{self, TableSizes};
use crate::input::{self, RulesArgs};
use crate::session::{self, Context, Job, Product, SessionArgs, TranscriptArgs};

const GAMES: u64 = 2_000_000;

/// Is this deck fair? Seats, colours, pace, luck and skill, and what each card is worth
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Seats at a table: 2 to 5, or `all` for each size in turn
    #[arg(long, value_name = "N|all", value_parser = args::table_sizes, default_value = "4", help_heading = "Games")]
    players: TableSizes,

    /// Ordinary games; cards, luck and skill take about twice as many again. The default is 2M, or 4k for a slow bot
    #[arg(long, value_name = "N", value_parser = args::games, help_heading = "Games")]
    games: Option<u64>,

    #[command(flatten)]
    casting: Casting,

    /// Check the top findings with another bot, such as `mc`
    #[arg(long, value_name = "BOT", help_heading = "Games")]
    confirm: Option<String>,

    /// About how many games each kind of check takes
    #[arg(long, value_name = "N", value_parser = args::games, default_value = "10k", requires = "confirm", help_heading = "Games")]
    confirm_games: u64,

    #[command(flatten)]
    rules: RulesArgs,

    /// Say what changed from a preset, a rules file or a deck CSV. --deck and --set do not apply to it
    #[arg(long, value_name = "FILE|PRESET", help_heading = "Rules")]
    against: Option<PathBuf>,

    #[command(flatten)]
    transcripts: TranscriptArgs,

    #[command(flatten)]
    session: SessionArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint balance --players all --out report
  shell-sprint balance --deck house.csv --against sprint
  shell-sprint balance --set deck.red-=5 --confirm mc";

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        if self.players.0.len() > 1 && (self.transcripts.log.is_some() || self.transcripts.records.is_some()) {
            return Err(Error::BadInput(
                "--log and --records hold the games of one table size. Give --players a number, not `all`.".into(),
            ));
        }
        let against = |path: &PathBuf| {
            let base = self.rules.rules.as_deref().map_or(Ok(Rules::sprint()), input::rules)?;
            Ok::<_, Error>((path.to_string_lossy().into_owned(), input::variant(path, &base)?))
        };
        let job = BalanceJob {
            rules: self.rules.load()?,
            against: self.against.as_ref().map(against).transpose()?,
            players: self.players,
            games: self.casting.games(registry, self.games, GAMES)?,
            casting: self.casting,
            confirm: self.confirm,
            confirm_games: self.confirm_games,
        };
        session::conduct(&job, registry, &self.session, &self.transcripts)
    }
}

#[derive(Serialize, Deserialize)]
pub struct BalanceJob {
    rules: Rules,
    /// The other rules, and what the user called them.
    against: Option<(String, Rules)>,
    players: TableSizes,
    #[serde(flatten)]
    casting: Casting,
    confirm: Option<String>,
    confirm_games: u64,
    games: u64,
}

impl BalanceJob {
    fn confirmer(&self, registry: &Registry, players: usize) -> Result<Option<Performer>, Error> {
        self.confirm.as_ref().map(|bot| self.casting.other_performer(registry, bot, players)).transpose()
    }
}

impl Job for BalanceJob {
    const COMMAND: &str = "balance";
    const SHARDS: bool = true;

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn check(&self, registry: &Registry) -> Result<Vec<Recipe>, Error> {
        for &players in &self.players.0 {
            self.rules.seat(players)?;
            if let Some((name, rules)) = &self.against {
                rules.seat(players).map_err(|error| Error::BadInput(format!("--against {name}: {error}")))?;
            }
        }
        let players = self.players.0.first().copied().unwrap_or_default();
        let performers =
            std::iter::once(self.casting.performer(registry, players)?).chain(self.confirmer(registry, players)?);
        Ok(performers.map(|performer| performer.recipe().clone()).collect())
    }

    fn perform(&self, context: &mut Context) -> Result<Product, Error> {
        let mut tables = Vec::new();
        for &players in &self.players.0 {
            let balance = Balance {
                rules: self.rules,
                against: self.against.as_ref().map(|(name, rules)| (name.as_str(), *rules)),
                performer: self.casting.performer(context.registry, players)?,
                games: self.games,
                card_values: !self.casting.no_card_values,
                edge: self.casting.edge(),
                confirm: self.confirmer(context.registry, players)?.map(|performer| (performer, self.confirm_games)),
            };
            tables.push(balance.perform(players, context)?);
            if context.runner.is_partial() {
                break;
            }
        }
        Ok(match self.players.0[..] {
            [_] => Product::new(&tables[0], design::balance(&tables[0])),
            _ => Product::new(
                &json!({ "format": 1, "seed": context.seed, "tables": tables }),
                design::balance_by_size(&tables),
            ),
        })
    }
}
