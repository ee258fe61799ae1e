//! Teaching `neural` for longer, or to beat one bot.

mod notes;
mod trainer;

use std::path::PathBuf;

use shell_sprint_bots::{BotKind, BotSpec, Monitor, Weights};
use shell_sprint_engine::Rules;
use shell_sprint_sim::Error;
use shell_sprint_sim::training::TrainingResults;

use self::notes::TrainingNotes;
use self::trainer::Trainer;
use crate::running::Work;
use crate::store::{InputFiles, WeightsFile, read_weights};
use crate::{Arguments, Job, RunOptions, defaults, draw_seed, limits};

const GAMES: u64 = 1_000_000;
const GAMES_AGAINST_A_SLOW_BOT: u64 = 50_000;

/// What a training begins with.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// The weights that come with shell-sprint.
    #[default]
    Shipped,
    /// A network that knows nothing.
    Nothing,
    /// What an earlier training wrote, for any rules.
    File(PathBuf),
}

/// Trains `neural`'s network, and measures it as it learns. The options' `out` is the file for its weights, which
/// keeps the starting ones until others are surely stronger.
///
/// ```
/// use shell_sprint::Rules;
/// use shell_sprint::jobs::{Job, Run, RunOptions, Train};
///
/// let folder = tempfile::tempdir()?;
/// let file = folder.path().join("foil.weights");
/// let mut options = RunOptions::seeded(1);
/// options.out = Some(file.clone());
/// let mut train = Train::new(Rules::sprint());
/// train.against = Some("greedy".into());
/// train.games = Some(1000);
/// let trained = train.run(&options)?.results;
/// assert!(trained.curve.last().is_some_and(|last| last.points.low > trained.par.points));
///
/// let mut run = Run::new([&format!("foil=neural:weights={}", file.display()), "greedy", "greedy", "greedy"]);
/// run.games = 100;
/// run.run(&RunOptions::default())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Train {
    /// The rules to learn.
    pub rules: Rules,
    /// The seats at the table. The default is 4.
    pub players: usize,
    /// A bot to learn to beat, which has every other seat. Without one, the network plays itself.
    pub against: Option<String>,
    /// What it begins with.
    pub from: Start,
    /// The games to learn from. The default is a million, or 50,000 against a slow bot, or what a resumed one was
    /// asked.
    pub games: Option<u64>,
}

impl Train {
    /// A training for these rules, with every default.
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..defaults(Self::from_arguments) }
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let rules = given.rules()?;
        let from = given.path("from")?.map_or(Start::Shipped, |from| match from.to_str() {
            Some("shipped") => Start::Shipped,
            Some("nothing") => Start::Nothing,
            _ => Start::File(from),
        });
        let players = given.number(limits::PLAYERS)?.unwrap_or(limits::USUAL_PLAYERS);
        Ok(Self { rules, players, against: given.value("against")?, from, games: given.number(limits::GAMES)? })
    }
}

impl Job for Train {
    type Results = TrainingResults;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        options.refuse_transcripts("train")?;
        limits::PLAYERS.check([self.players])?;
        limits::GAMES.check(self.games)?;
        self.rules.seat(self.players)?;
        let out = options.out.as_deref().filter(|_| options.shard.is_none()).ok_or_else(|| {
            Error::BadInput("`train` needs --out and takes no --shard. Name one file, such as house.weights.".into())
        })?;
        let context = options.context(&self.rules, self.players, monitor.clone());
        let rival = self.against.as_ref().map(|bot| options.registry.snapshot().spec(bot)).transpose()?;
        let from_file = if let Start::File(path) = &self.from { Some(path.as_path()) } else { None };
        let inputs =
            InputFiles::new(options.inputs.iter().cloned().chain(from_file.map(PathBuf::from)), rival.as_slice());
        let file = WeightsFile::claim(out, &inputs, options, monitor)?;
        let shipped = || (self.from == Start::Shipped).then(|| Weights::shipped(&context));
        let start = from_file.map(read_weights).transpose()?.or_else(shipped);
        let saved = file.saved.as_ref().map(|weights| TrainingNotes::of(weights, out)).transpose()?;
        let is_quick = rival.as_ref().is_none_or(|rival| rival.kind().is_some_and(BotKind::is_quick));
        let usual = if is_quick { GAMES } else { GAMES_AGAINST_A_SLOW_BOT };
        let mut notes = TrainingNotes {
            seed: options.seed.or(saved.as_ref().map(|saved| saved.seed)).unwrap_or_else(draw_seed),
            games: self.games.or(saved.as_ref().map(|saved| saved.games)).unwrap_or(usual),
            from: start.as_ref().map_or("nothing".into(), Weights::fingerprint),
            against: rival.as_ref().map(BotSpec::identity),
            answers: None,
            curve: Vec::new(),
            kept: None,
        };
        if let Some((saved, weights)) = saved.zip(file.saved.as_ref()) {
            notes.go_on_from(saved, weights, &context, out)?;
        }
        Ok(Box::new(move |run| Trainer::new(context, start, rival, notes, file, run)?.train()))
    }
}
