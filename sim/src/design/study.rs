//! The games that are played to learn about one set of rules.

use serde::Serialize;
use shell_sprint_bots::{BotKind, Identity};
use shell_sprint_engine::{Key, Rules};

use super::analysis::Tallies;
use super::games::{Games, Watch};
use super::gifts::{Gains, Gifts};
use super::guests::Visit;
use super::luck::{Luck, LuckTally};
use super::measures::definition::Needs;
use super::measures::table;
use super::measures::wording::About;
use super::stage::{StagePlay, StudyStage};
use super::study_bot::BOT;
use super::trainings::Trainings;
use super::{Analysis, CardKind, MeasureKey, StudyBot};
use crate::{Error, RunContext, Runner, Schedule};

/// A whole study gives each card once, plays one deal for luck and skill, and one game with a player who is told the
/// roles, for this many ordinary games.
const GAMES_PER_GIFT: u64 = 12;
const GAMES_PER_LUCK_DEAL: u64 = 40;
const GAMES_PER_TOLD_GAME: u64 = 10;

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
    OtherPlayers,
    Guests,
}

impl Branch {
    pub fn of(self, key: Key) -> Key {
        key.child(self as u64)
    }
}

/// How the results of each of the three commands begin.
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
    /// By seat: who played the ordinary games at a mixed table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub table_bots: Vec<Identity>,
    /// How many times the bot was trained for each set of rules, if it learns.
    pub trainings: Option<usize>,
    /// Whether the bot plays too poorly to speak for a deck.
    pub weak: bool,
    /// Whether its trainings all began from the same weights.
    #[serde(skip)]
    pub adapted: bool,
    /// The bot's name for people, which marks a cheat.
    #[serde(skip)]
    pub player: String,
}

impl StudyHeader {
    pub(super) fn new(seed: u64, players: usize, bot: &StudyBot) -> Self {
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
            adapted: bot.any_declares(BotKind::adapts),
            player: bot.name(BOT),
        }
    }
}

/// How much of each stage to play.
#[derive(Clone, Debug, Default)]
pub(super) struct Workload {
    pub games: u64,
    pub watched: bool,
    pub transcribed: bool,
    pub gifts: Vec<CardKind>,
    /// How often each card is given.
    pub gifts_each: u64,
    pub luck_deals: u64,
    /// About how many games a child plays, and a player who is told the roles.
    pub child_games: u64,
    pub told_games: u64,
}

impl Workload {
    /// Every measure, from this many ordinary games and the other stages' shares.
    pub fn whole(rules: &Rules, games: u64, card_values: bool) -> Self {
        Self {
            games,
            watched: true,
            transcribed: false,
            gifts: CardKind::all(rules),
            gifts_each: if card_values { games.div_ceil(GAMES_PER_GIFT) } else { 0 },
            luck_deals: games.div_ceil(GAMES_PER_LUCK_DEAL),
            child_games: 0,
            told_games: games.div_ceil(GAMES_PER_TOLD_GAME),
        }
    }

    /// This, with what it lacks of `needed`.
    pub fn covering(self, needed: Self) -> Self {
        let (gifts, gifts_each) =
            if self.gifts_each == 0 { (needed.gifts, needed.gifts_each) } else { (self.gifts, self.gifts_each) };
        Self {
            gifts,
            gifts_each,
            luck_deals: self.luck_deals.max(needed.luck_deals),
            child_games: self.child_games.max(needed.child_games),
            told_games: self.told_games.max(needed.told_games),
            ..self
        }
    }

    /// Only what these measures need, with about this many games in each stage.
    pub fn only(measures: &[MeasureKey], games: u64) -> Self {
        let mut workload = Self::default();
        for &measure in measures {
            match (measure.row.needs, measure.about) {
                (Needs::Games, _) => workload.games = games,
                (Needs::WatchedGames, _) => {
                    workload.games = games;
                    workload.watched = true;
                }
                (Needs::LuckGames, _) => workload.luck_deals = games.div_ceil(8),
                (Needs::Gifts, About::Card(kind)) => workload.gifts.push(kind),
                (Needs::Gifts, _) => {}
                (Needs::ChildGames, _) => workload.child_games = games,
                (Needs::ToldGames, _) => workload.told_games = games,
            }
        }
        let cards = workload.gifts.iter().flat_map(|kind| kind.cards()).count() as u64;
        Self { gifts_each: if cards == 0 { 0 } else { games.div_ceil(cards) }, ..workload }
    }
}

pub(super) struct Study {
    /// What its stages' names begin with.
    name: String,
    key: Key,
    pub trainings: Trainings,
}

impl Study {
    /// `key` decides the deals and the trainings.
    pub fn new(name: String, key: Key, bot: &StudyBot, rules: &Rules, players: usize, run: &RunContext) -> Self {
        let trainings = Trainings::new(bot, run.bots.for_game(rules, players), run.on_fault, Branch::Trainings.of(key));
        Self { name, key, trainings }
    }

    pub fn perform(&self, workload: &Workload, runner: &mut Runner) -> Result<Analysis, Error> {
        self.perform_before(&[], workload, runner)
    }

    /// Also prepares the trainings that are `waiting`, if this one has to be trained.
    pub fn perform_before(
        &self,
        waiting: &[&Trainings],
        workload: &Workload,
        runner: &mut Runner,
    ) -> Result<Analysis, Error> {
        let bot = &self.trainings.bot;
        let rules = *self.trainings.context.rules();
        let players = self.trainings.context.players();
        let watch = match workload.watched {
            false => Watch::Nothing,
            true if bot.all_declare(BotKind::is_table) => Watch::Sample,
            true => Watch::All,
        };
        let (schedule, ordinary_games) = match &bot.table[..] {
            [] => (Schedule::solo(self.key, players), workload.games),
            table => (Schedule::rotating(self.key, table), workload.games.next_multiple_of(players as u64)),
        };
        let kinds = CardKind::all(&rules);
        let names: Vec<String> = workload.gifts.iter().map(CardKind::to_string).collect();
        let gifts_name =
            if workload.gifts == kinds { "card values".into() } else { format!("value of {}", names.join(", ")) };
        let games_name = if workload.watched { "games" } else { "unwatched games" };
        let (counts, transcribed) = (table::counted(), workload.transcribed);
        let games = Games { schedule, kinds, counts, watch, transcribed, rules, table_bots: bot.table_bots() };
        let gifts = Gifts::new(Branch::Gifts.of(self.key), &rules, players, &workload.gifts);
        let [schedule, replays] =
            [Branch::Luck, Branch::Replays].map(|branch| Schedule::solo(branch.of(self.key), players));
        let luck = Luck { schedule, replays, rules, mismatches: bot.mismatches() };
        let gift_games = gifts.games_per_deal();
        let luck_games = luck.games_per_deal();
        let visit = |name: &str, guest: Option<usize>, games: u64, runner: &mut Runner| {
            let Some(guest) = guest else { return Ok(Vec::new()) };
            let visit = Visit { schedule: Schedule::solo(Branch::Guests.of(self.key), players), rules, guest };
            self.stage(name, visit, games.div_ceil(players as u64), waiting, runner)
        };
        let told = bot.told_guest.filter(|_| !rules.roles_are_open());
        let tallies = Tallies {
            games: self.stage(games_name, games, ordinary_games, waiting, runner)?,
            gifts: self.stage(&gifts_name, gifts, workload.gifts_each.div_ceil(players as u64), waiting, runner)?,
            luck: self.stage("luck and skill", luck, workload.luck_deals, waiting, runner)?,
            child: visit("a child", bot.child_guest, workload.child_games, runner)?,
            told: visit("told the roles", told, workload.told_games, runner)?,
        };
        let gift_deals = |gains: &Vec<Gains>| gains.iter().map(|gains| gains.all.deals).max().unwrap_or(0);
        let luck_deals = |luck: &LuckTally| luck.points.first().map_or(0, |points| points.deals);
        let extra_games = gift_games * tallies.gifts.iter().map(gift_deals).sum::<u64>()
            + luck_games * tallies.luck.iter().map(luck_deals).sum::<u64>()
            + tallies.child.iter().chain(&tallies.told).map(|scores| scores.wins.n as u64).sum::<u64>();
        let applies = |name: &str| MeasureKey::new(name, About::Game).why_not(&rules, players).is_none();
        let analysis = Analysis::new(&rules, players, bot, &tallies, &table::counted(), applies, extra_games);
        Ok(Analysis { interrupted: runner.is_partial(), ..analysis })
    }

    fn stage<S: StagePlay>(
        &self,
        name: &str,
        play: S,
        deals: u64,
        waiting: &[&Trainings],
        runner: &mut Runner,
    ) -> Result<Vec<S::Tally>, Error> {
        if deals == 0 {
            return Ok(Vec::new());
        }
        runner.run(&format!("{}: {name}", self.name), &StudyStage { play, deals, trainings: &self.trainings, waiting })
    }
}
