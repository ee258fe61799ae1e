//! The games that are played to learn about one set of rules.

use serde::Serialize;
use shell_sprint_bots::Identity;
use shell_sprint_engine::{Key, Rules};

use super::games::{Games, GamesTally, Watch};
use super::gifts::{Gains, Gifts};
use super::luck::{Luck, LuckTally};
use super::stage::{Script, Stage};
use super::troupe::{BOT, Troupe};
use super::{Analysis, CardKind, Measure, Performer, Venue};
use crate::{Error, Runner, Schedule};

/// A whole study gives each card once, and plays one deal for luck and skill, for this many ordinary games.
const GAMES_PER_GIFT: u64 = 12;
const GAMES_PER_LUCK_DEAL: u64 = 40;

/// The branches of a seed. A schedule takes those that a table size numbers, so these begin beyond them.
#[derive(Clone, Copy)]
pub(super) enum Branch {
    Trainings = 16,
    Gifts,
    Luck,
    Replays,
    Confirmation,
    Trials,
    Finals,
    Winners,
    Proposals,
}

impl Branch {
    pub fn of(self, key: Key) -> Key {
        key.child(self as u64)
    }
}

/// How the results of each of the three commands begin.
#[derive(Clone, Debug, Serialize)]
pub struct Subject {
    pub format: u32,
    pub seed: u64,
    pub players: usize,
    pub bots: [String; 1],
    pub bot: Identity,
    /// How many times the bot was trained for each set of rules, if it learns.
    pub trainings: Option<usize>,
    /// The bot's name for people, which marks a cheat.
    #[serde(skip)]
    pub player: String,
}

impl Subject {
    pub(super) fn new(seed: u64, players: usize, performer: &Performer) -> Self {
        let bot = performer.recipe().identity();
        let trainings = performer.learns().then(|| performer.trainings());
        Self { format: 1, seed, players, bots: [bot.name.clone()], bot, trainings, player: performer.name(BOT) }
    }
}

/// How much of each stage to play.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub games: u64,
    pub watched: bool,
    pub transcribed: bool,
    pub gifts: Vec<CardKind>,
    /// How often each card is given.
    pub gifts_each: u64,
    pub luck_deals: u64,
}

impl Plan {
    /// Every measure, from this many ordinary games and the other stages' shares.
    pub fn whole(rules: &Rules, games: u64, card_values: bool) -> Self {
        Self {
            games,
            watched: true,
            transcribed: false,
            gifts: CardKind::all(rules),
            gifts_each: if card_values { games.div_ceil(GAMES_PER_GIFT) } else { 0 },
            luck_deals: games.div_ceil(GAMES_PER_LUCK_DEAL),
        }
    }

    /// Only what these measures need, with about this many games in each stage.
    pub fn only(measures: &[Measure], games: u64) -> Self {
        let mut plan = Self::default();
        for &measure in measures {
            match measure {
                Measure::Value(kind) => plan.gifts.push(kind),
                Measure::Luck | Measure::Skill(_) => plan.luck_deals = games.div_ceil(8),
                Measure::Seat(_) | Measure::Colour(_) | Measure::Turns | Measure::Stalls => plan.games = games,
                _ => (plan.games, plan.watched) = (games, true),
            }
        }
        let cards = plan.gifts.iter().flat_map(|kind| kind.cards()).count() as u64;
        Self { gifts_each: if cards == 0 { 0 } else { games.div_ceil(cards) }, ..plan }
    }
}

/// Each is by training, and empty if its stage was not played.
pub(super) struct Tallies {
    pub games: Vec<GamesTally>,
    pub gifts: Vec<Vec<Gains>>,
    pub luck: Vec<LuckTally>,
}

pub(super) struct Study {
    /// What its stages' names begin with.
    name: String,
    key: Key,
    pub troupe: Troupe,
}

impl Study {
    /// `key` decides the deals and the trainings.
    pub fn new(
        name: String,
        key: Key,
        performer: &Performer,
        rules: &Rules,
        players: usize,
        venue: &dyn Venue,
    ) -> Self {
        let troupe = Troupe::new(performer, venue.setting(rules, players), venue.on_fault(), Branch::Trainings.of(key));
        Self { name, key, troupe }
    }

    pub fn perform(&self, plan: &Plan, runner: &mut Runner) -> Result<Analysis, Error> {
        self.perform_before(&[], plan, runner)
    }

    /// Also trains the troupes that are `waiting`, if this one has to be trained.
    pub fn perform_before(&self, waiting: &[&Troupe], plan: &Plan, runner: &mut Runner) -> Result<Analysis, Error> {
        let (performer, rules, players) =
            (&self.troupe.performer, *self.troupe.setting.rules(), self.troupe.setting.players());
        let watch = match plan.watched {
            false => Watch::Nothing,
            true if performer.is_quick() => Watch::Sample,
            true => Watch::All,
        };
        let (schedule, kinds) = (Schedule::solo(self.key, players), CardKind::all(&rules));
        let names: Vec<String> = plan.gifts.iter().map(CardKind::to_string).collect();
        let gifts_name =
            if plan.gifts == kinds { "card values".into() } else { format!("value of {}", names.join(", ")) };
        let games_name = if plan.watched { "games" } else { "unwatched games" };
        let games = Games { schedule, kinds, watch, transcribed: plan.transcribed };
        let gifts = Gifts::new(Branch::Gifts.of(self.key), &rules, players, &plan.gifts);
        let [schedule, replays] =
            [Branch::Luck, Branch::Replays].map(|branch| Schedule::solo(branch.of(self.key), players));
        let luck = Luck { schedule, replays, rules, mismatches: performer.mismatches() };
        let (gift_games, luck_games) = (gifts.games_per_deal(), luck.games_per_deal());
        let tallies = Tallies {
            games: self.stage(games_name, games, plan.games, waiting, runner)?,
            gifts: self.stage(&gifts_name, gifts, plan.gifts_each.div_ceil(players as u64), waiting, runner)?,
            luck: self.stage("luck and skill", luck, plan.luck_deals, waiting, runner)?,
        };
        let gift_deals = |gains: &Vec<Gains>| gains.iter().map(|gains| gains.all.deals).max().unwrap_or(0);
        let luck_deals = |luck: &LuckTally| luck.points.first().map_or(0, |points| points.deals);
        let extra_games = gift_games * tallies.gifts.iter().map(gift_deals).sum::<u64>()
            + luck_games * tallies.luck.iter().map(luck_deals).sum::<u64>();
        Ok(Analysis::new(&rules, players, performer, &tallies, extra_games))
    }

    fn stage<S: Script>(
        &self,
        name: &str,
        script: S,
        deals: u64,
        waiting: &[&Troupe],
        runner: &mut Runner,
    ) -> Result<Vec<S::Tally>, Error> {
        if deals == 0 {
            return Ok(Vec::new());
        }
        runner.run(&format!("{}: {name}", self.name), &Stage { script, deals, troupe: &self.troupe, waiting })
    }
}
