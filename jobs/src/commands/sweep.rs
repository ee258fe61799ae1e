//! The same study of several sets of rules.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_reports::design;
use shell_sprint_sim::design::{SweepResults, SweepStudy, Variant};
use shell_sprint_sim::{Axis, Error, RunContext};

use super::StudyOptions;
use super::study::{UsualGames, one_or_more, smallest};
use crate::input::vary;
use crate::running::{Task, Work, json_by_size, staged};
use crate::{Arguments, Job, Output, RunOptions, defaults, limits};

const GAMES: UsualGames = UsualGames { quick_bot: 36_000, table: 500_000 };

/// Gives the measures of [`Balance`](super::Balance) for each variant of the rules. There is a result for each table size.
///
/// ```
/// use shell_sprint::jobs::{Job, RunOptions, Sweep};
/// use shell_sprint::{Rules, input};
///
/// let mut sweep = Sweep::new(Rules::sprint(), input::rule_axes(&["stones=4,8"])?);
/// sweep.study.bot = Some("greedy".into());
/// sweep.games = Some(2000);
/// let variants = sweep.run(&RunOptions::seeded(1))?.results.remove(0).variants;
/// assert!(variants[0].analysis.turns.mean() < variants[1].analysis.turns.mean());
/// # Ok::<(), shell_sprint::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sweep {
    /// The rules before any key is varied.
    pub rules: Rules,
    /// Sets of rules to start from in place of `rules`, each with its name. `vary` applies to each.
    #[serde(skip)]
    pub bases: Vec<(String, Rules)>,
    /// The table sizes, each played in turn. The default is 4 alone.
    #[serde(deserialize_with = "one_or_more")]
    pub players: Vec<usize>,
    /// The keys to vary. Each way to combine their values is a variant, up to 1,000.
    pub vary: Vec<Axis>,
    /// What `bases` and `vary` come to. It is filled in when the sweep is checked.
    variants: Vec<Variant>,
    /// Who plays, and what is measured.
    #[serde(flatten)]
    pub study: StudyOptions,
    /// The ordinary games for each variant. The default is 36,000, or 500,000 for a table and 4,000 for a slow bot.
    pub games: Option<u64>,
}

impl Sweep {
    /// A sweep of these keys, with every default.
    pub fn new(rules: Rules, vary: Vec<Axis>) -> Self {
        Self { rules, vary, ..defaults(Self::from_arguments) }
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let (players, study) = StudyOptions::from_arguments(given)?;
        let source = given.rules_source()?;
        let (rules, vary) = (given.load(&source)?, vary::rule_axes(&given.values::<String>("vary")?)?);
        let files = given.paths(Arguments::UNNAMED);
        let bases = files.iter().map(|file| given.variant(&source, file)).collect::<Result<_, _>>()?;
        Ok(Self { rules, bases, players, vary, variants: Vec::new(), study, games: given.number(limits::GAMES)? })
    }
}

impl Job for Sweep {
    type Results = Vec<SweepResults>;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        staged::prepare(options, monitor, |registry| {
            options.refuse_transcripts(Self::COMMAND)?;
            let players = self.study.sizes(&self.players)?;
            vary::check_rule_axes(&self.vary)?;
            let bases = match (&self.bases[..], &self.vary[..]) {
                ([], []) => {
                    refuse!("there is nothing to sweep. Give --vary, or sets of rules.");
                }
                ([], _) => vec![(None, self.rules)],
                (bases, _) => bases.iter().map(|(name, rules)| (Some(name.clone()), *rules)).collect(),
            };
            let (study, games) = self.study.filled_in(options, registry, self.games, GAMES, monitor)?;
            let variants = Variant::expand(&bases, &self.vary, players.iter().copied().fold(0, usize::max))?;
            Ok(Self { players, variants, study, games: Some(games), ..self.clone() })
        })
    }
}

impl Task for Sweep {
    const COMMAND: &str = "sweep";
    const IS_STUDY: bool = true;
    const TABLES: &[&str] = &["variants", "measures", "findings", "cards"];

    fn game(&self) -> (&Rules, usize) {
        (&self.variants[0].rules, self.players[0])
    }

    fn bots(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        for &players in &self.players {
            self.variants.iter().try_for_each(|variant| variant.rules.seat(players))?;
        }
        Ok(self.study.study_bot(registry, smallest(&self.players))?.specs().cloned().collect())
    }

    fn table_memory(&self, bots: &[BotSpec]) -> u64 {
        self.study.table_memory(self.variants.iter().map(|variant| variant.rules), bots, smallest(&self.players))
    }

    fn perform(&self, registry: &Registry, run: &mut RunContext) -> Result<Output<Self::Results>, Error> {
        let tables = run.each(&self.players, |run, &players| {
            let study = SweepStudy {
                rules: self.rules,
                players,
                axes: &self.vary,
                variants: &self.variants,
                bot: self.study.study_bot(registry, players)?,
                games: self.games.unwrap_or(GAMES.quick_bot),
                card_values: !self.study.no_card_values,
                edge: self.study.edge(),
            };
            study.perform(self.players.len() > 1, run)
        })?;
        let json = json_by_size(&tables, self.players.len() == 1, run.seed);
        Ok(Output::new(json, design::sweep(&tables), &self.rules, tables))
    }
}
