//! The games that are played to learn about one set of rules.

pub mod bot;
pub mod trainings;
pub mod workload;

use serde::Serialize;
use shell_sprint_bots::{BotKind, Identity};
use shell_sprint_engine::{Key, Rules};

use self::bot::BOT;
use self::trainings::Trainings;
pub(crate) use self::workload::Workload;
use super::measures::table;
use super::stages::game_figures::GameFigures;
use super::stages::games;
use super::stages::stage::StudyRun;
use super::{Analysis, StudyBot};
use crate::{Error, RunContext, Runner};

/// The independent streams of randomness that a seed gives, as children of its key. The numbers must not clash with
/// those that a schedule takes (2 to 5), or that the stages take (17 to 19, and from 26 up).
#[derive(Clone, Copy)]
pub(crate) enum SeedBranch {
    Trainings = 16,
    Confirmation = 20,
    Trials,
    Finals,
    Winners,
    Proposals,
    OtherPlayers,
}

impl SeedBranch {
    pub fn of(self, run: &RunContext) -> Key {
        Key::from_seed(run.seed).child(self as u64)
    }
}

/// The fields that the results of `balance`, `sweep` and `search` begin with.
#[derive(Clone, Debug, Serialize)]
pub struct StudyHeader {
    /// The version of the JSON.
    pub format: u32,
    /// The seed of every deal.
    pub seed: u64,
    /// The seats at the table.
    pub players: usize,
    /// The bot's name.
    pub bots: [String; 1],
    /// Who played every seat. With a mixed table, it did so in the games for cards, luck and skill.
    pub bot: Identity,
    /// Who played each seat of the ordinary games, if the table was mixed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub table_bots: Vec<Identity>,
    /// How many times the bot was trained for each set of rules, if it learns.
    pub trainings: Option<usize>,
    /// Whether the bot plays too poorly to speak for a deck.
    pub weak: bool,
    /// Whether its trainings are unlike players.
    #[serde(skip)]
    pub is_panel: bool,
    /// Whether the games are saved ones of an earlier version of those players.
    #[serde(skip)]
    pub is_outdated: bool,
    /// The bot's name for people, which marks a cheat.
    #[serde(skip)]
    pub player: String,
}

impl StudyHeader {
    pub(crate) fn new(seed: u64, players: usize, bot: &StudyBot) -> Self {
        let identity = bot.spec().identity();
        let trainings = bot.learns().then(|| bot.trainings());
        Self {
            format: 1,
            seed,
            players,
            bots: [identity.name.clone()],
            bot: identity,
            trainings,
            table_bots: bot.table.iter().map(|&place| bot.specs[place].identity()).collect(),
            weak: bot.all_declare(BotKind::is_weak),
            is_panel: bot.any_declares(BotKind::adapts),
            is_outdated: bot.specs().any(|spec| spec.is_outdated() && spec.kind().is_some_and(BotKind::adapts)),
            player: bot.name(BOT),
        }
    }
}

/// The study of one set of rules, with one bot at one table size.
pub(crate) struct Study {
    /// What its stages' names begin with.
    pub name: String,
    key: Key,
    pub trainings: Trainings,
}

impl Study {
    /// `key` decides the deals and the trainings.
    pub fn new(name: String, key: Key, bot: &StudyBot, rules: &Rules, players: usize, run: &RunContext) -> Self {
        let seeds = key.child(SeedBranch::Trainings as u64);
        Self { name, key, trainings: Trainings::new(bot, run.bots.for_game(rules, players), run.on_fault, seeds) }
    }

    /// If it has to be trained, it also prepares the `waiting` trainings.
    pub fn perform(&self, waiting: &[&Trainings], workload: &Workload, runner: &mut Runner) -> Result<Analysis, Error> {
        self.perform_as(&self.name, waiting, workload, runner)
    }

    /// [`Self::perform`] under another name.
    pub fn perform_as(
        &self,
        name: &str,
        waiting: &[&Trainings],
        workload: &Workload,
        runner: &mut Runner,
    ) -> Result<Analysis, Error> {
        let Self { key, trainings, .. } = self;
        let (bot, rules, players) = (&trainings.bot, *trainings.context.rules(), trainings.context.players());
        let (key, cards, opening_hands) = (*key, &workload.cards, None);
        let mut run = StudyRun { name, key, rules, players, bot, cards, opening_hands, trainings, waiting, runner };
        let counts = table::counted();
        let tallies = games::play(&mut run, workload, &counts)?;
        let (seconds_per_turn, trainings_are) = (bot.seconds_per_turn, bot.trainings_are());
        let figures = GameFigures { rules, players, seconds_per_turn, trainings_are, tallies: &tallies };
        let mut analysis = Analysis { table: figures.table(&run), ..figures.analysis(&counts) };
        let games_so_far = run.runner.games();
        for &(stage, amount) in &workload.amounts {
            (stage.perform)(&mut run, amount, &mut analysis)?;
        }
        Ok(Analysis { extra_games: runner.games() - games_so_far, interrupted: runner.is_partial(), ..analysis })
    }
}
