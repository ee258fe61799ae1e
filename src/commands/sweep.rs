//! `shell-sprint sweep`

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{Recipe, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_reports::design;
use shell_sprint_sim::Error;
use shell_sprint_sim::design::{Axis, Sweep, Variant};

use super::balance::Casting;
use crate::input::{self, RulesArgs};
use crate::session::{self, Context, Job, Product, SessionArgs, TranscriptArgs};
use crate::{args, vary};

const GAMES: u64 = 500_000;

/// What happens if I change this? The measures of `balance`, in a row for each variant
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// Presets, rules files and deck CSVs, each a variant. --set and --vary apply to each
    #[arg(value_name = "FILE|PRESET", required_unless_present = "vary")]
    files: Vec<PathBuf>,

    /// A key of the rules and its values; a range includes both ends. Repeat it for a grid, of at most 1000 variants
    #[arg(long, value_name = "KEY=A..B|x,y,z")]
    vary: Vec<String>,

    /// Seats at a table, 2 to 5
    #[arg(long, value_name = "N", value_parser = args::players, default_value = "4", help_heading = "Games")]
    players: usize,

    /// Ordinary games for each variant. The default is 500k, or 4k for a slow bot
    #[arg(long, value_name = "N", value_parser = args::games, help_heading = "Games")]
    games: Option<u64>,

    #[command(flatten)]
    casting: Casting,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    session: SessionArgs,
}

const EXAMPLES: &str = "Examples:
  shell-sprint sweep --vary deck.rainbow-=0..6
  shell-sprint sweep --vary stones=6,8,10 --vary hand=3..6 --bot greedy --out grid
  shell-sprint sweep --vary 'points=[3,2,1],[5,3,1]'
  shell-sprint sweep sprint classic house.toml old-deck.csv";

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        let (rules, axes) = (self.rules.load()?, vary::axes(&self.vary)?);
        let bases = match &self.files[..] {
            [] => vec![(None, rules)],
            files => files.iter().map(|file| self.base(file)).collect::<Result<_, _>>()?,
        };
        let job = SweepJob {
            rules,
            players: self.players,
            variants: Variant::expand(&bases, &axes, self.players)?,
            vary: axes,
            games: self.casting.games(registry, self.games, GAMES)?,
            casting: self.casting,
        };
        session::conduct(&job, registry, &self.session, &TranscriptArgs::default())
    }

    /// A deck CSV takes the place of `--deck`, and anything else that of `--rules`.
    fn base(&self, file: &Path) -> Result<(Option<String>, Rules), Error> {
        let mut args = self.rules.clone();
        *(if input::names_a_deck(file) { &mut args.deck } else { &mut args.rules }) = Some(file.to_owned());
        Ok((Some(file.to_string_lossy().into_owned()), args.load()?))
    }
}

#[derive(Serialize, Deserialize)]
pub struct SweepJob {
    rules: Rules,
    players: usize,
    vary: Vec<Axis>,
    variants: Vec<Variant>,
    #[serde(flatten)]
    casting: Casting,
    games: u64,
}

impl Job for SweepJob {
    const COMMAND: &str = "sweep";
    const SHARDS: bool = true;

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn check(&self, registry: &Registry) -> Result<Vec<Recipe>, Error> {
        self.variants.iter().try_for_each(|variant| variant.rules.seat(self.players))?;
        Ok(vec![self.casting.performer(registry, self.players)?.recipe().clone()])
    }

    fn perform(&self, context: &mut Context) -> Result<Product, Error> {
        let sweep = Sweep {
            rules: self.rules,
            players: self.players,
            axes: &self.vary,
            variants: &self.variants,
            performer: self.casting.performer(context.registry, self.players)?,
            games: self.games,
            card_values: !self.casting.no_card_values,
            edge: self.casting.edge(),
        };
        let results = sweep.perform(context)?;
        Ok(Product::new(&results, design::sweep(&results)))
    }
}
