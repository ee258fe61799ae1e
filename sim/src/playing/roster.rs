//! The bots of one experiment, ready to play.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotContext, BotSpec, PreparedBot, SeatFault};
use shell_sprint_engine::{BATCH, Policies, Policy, Rules, Simd};

use crate::playing::batching::{deals_together, tables_among};
use crate::playing::process_pool::SharedPool;
use crate::transcripts::transcript::BotLabels;
use crate::{Error, Outline, Schedule};

/// The most turns that one thread's vector engine may have to keep for a log, each for a whole batch. They take 32 MB.
const MOST_LOGGED_TURNS: usize = 170_000;

/// What a bot's fault does to a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnFault {
    /// The run ends with an error.
    #[default]
    Stop,
    /// The seat plays the rest of that game at random, and takes no place in it.
    Forfeit,
}

/// Bots that were prepared for one context. Schedules name them by their places here.
#[derive(Clone)]
pub struct Roster {
    pub(crate) context: BotContext,
    pub(crate) bots: Vec<PreparedBot>,
    /// How many games the reference engine plays side by side.
    pub(super) side_by_side: usize,
    pub(crate) on_fault: OnFault,
    pub(super) is_vouched_for: bool,
    pub(super) processes: SharedPool,
    labels: Arc<OnceLock<BotLabels>>,
    /// The move tables and each bot's policy, if the vector engine can play every bot.
    pub(super) tables: Option<(Arc<Policies>, Vec<Policy>)>,
}

impl Roster {
    /// Prepares each bot, which may mean training it.
    pub fn new(context: &BotContext, specs: &[BotSpec], on_fault: OnFault) -> Result<Self, Error> {
        context.rules().seat(context.players())?;
        let bots = specs.iter().map(|spec| spec.prepare(context)).collect::<Result<Vec<_>, _>>()?;
        Ok(Self::of(context, bots, on_fault))
    }

    pub(crate) fn of(context: &BotContext, bots: Vec<PreparedBot>, on_fault: OnFault) -> Self {
        let tables = (context.simd() != Simd::OFF && bots.iter().all(PreparedBot::is_table)).then(|| {
            let mut policies = Policies::new(context.rules());
            let by_bot = bots.iter().filter_map(|prepared| prepared.policy(&mut policies)).collect();
            (Arc::new(policies), by_bot)
        });
        Self {
            context: context.clone(),
            side_by_side: tables_among(bots.iter()),
            bots,
            on_fault,
            is_vouched_for: false,
            processes: SharedPool::default(),
            labels: Arc::default(),
            tables,
        }
    }

    /// Takes the caller's word that no bot remembers a game, so that one process or value may play a deal's every
    /// rotation.
    #[must_use]
    pub(crate) fn vouched_for(self) -> Self {
        Self { is_vouched_for: true, ..self }
    }

    /// The rules of the game.
    pub(crate) fn rules(&self) -> &Rules {
        self.context.rules()
    }

    pub(crate) fn labels(&self) -> &BotLabels {
        self.labels.get_or_init(|| {
            let names: Vec<&str> = self.bots.iter().map(|bot| &*bot.identity().name).collect();
            let cheats = (0..names.len()).filter(|&bot| self.bots[bot].identity().cheat).collect();
            BotLabels::new(self.rules(), &names, cheats)
        })
    }

    /// Whether the vector engine can play every bot, though not every one is a move table.
    pub(crate) fn plays_in_lockstep(&self) -> bool {
        self.context.simd() != Simd::OFF && self.tables.is_none() && self.bots.iter().all(|bot| bot.fits_lanes)
    }

    /// Whether the vector engine may play this schedule of move tables. For a log it keeps every turn of a deal until that is over.
    pub(crate) fn fits_lanes(&self, schedule: &Schedule, is_logged: bool) -> bool {
        let batches = schedule.series.div_ceil(BATCH) * schedule.sides() * schedule.rotations;
        !is_logged || batches * self.rules().max_turns() <= MOST_LOGGED_TURNS
    }

    /// The outline of an experiment that plays this many deals of a schedule.
    pub(crate) fn outline(&self, schedule: &Schedule, deals: u64, is_logged: bool) -> Outline {
        let in_lockstep = self.plays_in_lockstep();
        let path = engine_name(
            self.context.simd(),
            in_lockstep || self.tables.is_some() && self.fits_lanes(schedule, is_logged),
        );
        let fill_a_batch = (BATCH as u64).div_ceil(schedule.games_per_deal());
        let deals_together = if in_lockstep { fill_a_batch } else { deals_together(self.side_by_side) as u64 };
        Outline { deals, games_per_deal: schedule.games_per_deal(), deals_together, path }
    }

    /// Returns an error if a bot's fault ends the run. `game` is the game's number in the log, if it has one.
    pub(crate) fn handle_fault(&self, bot: usize, game: Option<u64>, at: &SeatFault) -> Result<(), Error> {
        let SeatFault { seat, record, fault } = at;
        let prepared = &self.bots[bot];
        let account = || {
            let game = game.map_or("a game".to_owned(), |number| format!("game {number}"));
            let (is_over, turns) = (record.game().is_over(), record.game().turns());
            let turn = if is_over { "the end".to_owned() } else { format!("turn {}", turns + 1) };
            format!("bot `{}` faulted in {game}, at {turn}, in seat {seat}: {fault}", prepared.identity().name)
        };
        match self.on_fault {
            _ if !fault.is_the_bots => Err(Error::Failed(account())),
            OnFault::Stop => Err(Error::Failed(format!(
                "{}\n`check-bot` tries a bot on many positions. With `--on-fault forfeit` the run\n\
                 goes on, and `--log` keeps the game for `replay --bot`.",
                account()
            ))),
            OnFault::Forfeit => {
                let warning =
                    || format!("warning: {}\nIt forfeits that game. Later faults are only counted.", account());
                prepared.warn_once(&self.context, warning);
                Ok(())
            }
        }
    }
}

/// The engine that plays when nobody watches, as `run.path` names it: an instruction set, or `reference`.
pub(crate) fn engine_name(simd: Simd, fits_vector_engine: bool) -> String {
    if simd != Simd::OFF && fits_vector_engine { simd.to_string() } else { "reference".into() }
}
