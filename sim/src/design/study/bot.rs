//! Who plays the games of a study.

use shell_sprint_bots::{Adaptation, BotKind, BotSpec, Registry};

use crate::Error;
use crate::design::figures::measured::TrainingsAre;
use crate::playing::batching::tables_for;

/// The most times that a bot is trained for one set of rules.
pub const MAX_TRAININGS: usize = 100;
/// How long people take over a turn, unless a study is told otherwise.
pub const USUAL_SECONDS_PER_TURN: f64 = 20.0;

/// The first places in a study's roster. Any other bots that it needs follow these.
pub(crate) const BOT: usize = 0;
const GREEDY: usize = 1;
const RANDOM: usize = 2;

/// The bot for every seat, and the others that it is measured among.
#[derive(Clone)]
pub struct StudyBot {
    pub(crate) specs: Vec<BotSpec>,
    learned: BotSpec,
    child: BotSpec,
    trainings: usize,
    /// The place of each seat's bot in the ordinary games. It is empty if the study's bot has every seat.
    pub(crate) table: Vec<usize>,
    /// The place of a child, if one is to be measured.
    pub(crate) child_place: Option<usize>,
    /// The place of the bot when it is told the roles, if it can use them.
    pub(crate) told_place: Option<usize>,
    pub(crate) seconds_per_turn: f64,
}

impl StudyBot {
    /// Looks the `bot` up. `trainings` applies only to a bot that learns.
    pub fn new(registry: &Registry, bot: &str, trainings: usize) -> Result<Self, Error> {
        let mut specs = vec![registry.spec(bot)?, registry.spec("greedy")?, registry.spec("random")?];
        let told = specs[BOT].told_the_roles();
        let told_place = told.is_some().then_some(specs.len());
        specs.extend(told);
        Ok(Self {
            specs,
            told_place,
            learned: registry.spec("learned")?,
            child: registry.spec("child")?,
            trainings,
            table: Vec::new(),
            child_place: None,
            seconds_per_turn: USUAL_SECONDS_PER_TURN,
        })
    }

    /// Has these bots play the ordinary games, in the order in which they sit. Cards, luck and skill stay with the bot.
    #[must_use]
    pub fn at_table(mut self, seats: &[BotSpec]) -> Self {
        self.table = seats.iter().map(|spec| self.place_of(spec)).collect();
        self
    }

    /// Sets how long the people whom it stands for take over a turn.
    #[must_use]
    pub fn with_seconds_per_turn(self, seconds_per_turn: f64) -> Self {
        Self { seconds_per_turn, ..self }
    }

    /// Lets a study measure how one `child` fares among it.
    pub(crate) fn with_child(mut self) -> Self {
        self.child_place = Some(self.place_of(&self.child.clone()));
        self
    }

    fn place_of(&mut self, spec: &BotSpec) -> usize {
        self.specs.iter().position(|known| known.identity() == spec.identity()).unwrap_or_else(|| {
            self.specs.push(spec.clone());
            self.specs.len() - 1
        })
    }

    pub(crate) fn trained(&self, trainings: usize) -> Self {
        Self { trainings, ..self.clone() }
    }

    /// The places of the different bots at the table, in the order in which they first sit.
    pub(crate) fn table_bots(&self) -> Vec<usize> {
        let is_first = |&(seat, place): &(usize, &usize)| !self.table[..seat].contains(place);
        self.table.iter().enumerate().filter(is_first).map(|(_, &place)| place).collect()
    }

    /// The bot, and then the others at its table.
    pub fn specs(&self) -> impl Iterator<Item = &BotSpec> {
        let others = self.table_bots().into_iter().filter(|&place| place != BOT);
        std::iter::once(BOT).chain(others).map(|place| &self.specs[place])
    }

    /// The bot in every seat.
    pub fn spec(&self) -> &BotSpec {
        &self.specs[BOT]
    }

    pub(crate) fn any_declares(&self, ability: fn(&BotKind) -> bool) -> bool {
        self.specs().any(|spec| spec.kind().is_some_and(ability))
    }

    pub(crate) fn all_declare(&self, ability: fn(&BotKind) -> bool) -> bool {
        self.specs().all(|spec| spec.kind().is_some_and(ability))
    }

    /// How many of its games are played side by side.
    pub(crate) fn tables(&self) -> usize {
        tables_for(self.specs.iter().filter_map(|spec| spec.kind()?.batch_size()))
    }

    /// Whether it is trained several times.
    pub fn learns(&self) -> bool {
        self.any_declares(BotKind::learns)
    }

    /// Whether it plays by the shipped network, which has to be [adapted](shell_sprint_bots::Adaptation).
    pub(crate) fn has_network(&self) -> bool {
        self.any_declares(|kind| kind.is_built_in() && kind.adapts())
    }

    /// Whether it plays tens of thousands of games a second. That is known before it is built, and whatever `--simd`
    /// is.
    pub fn is_quick(&self) -> bool {
        self.all_declare(BotKind::is_quick)
    }

    /// The simpler players that its findings are checked against. Only the strong bots, which adapt, have any. What is
    /// found of a mixed table is no claim about other players.
    pub(crate) fn other_players(&self) -> Vec<Self> {
        let in_its_place = |spec: &BotSpec| Self {
            specs: vec![spec.clone(), self.specs[GREEDY].clone(), self.specs[RANDOM].clone()],
            child_place: None,
            told_place: None,
            ..self.trained(1)
        };
        let others = [&self.learned, &self.specs[GREEDY]].into_iter();
        others.filter(|_| self.table.is_empty() && self.any_declares(BotKind::adapts)).map(in_its_place).collect()
    }

    pub(crate) fn trainings(&self) -> usize {
        if self.learns() { self.trainings.clamp(1, MAX_TRAININGS) } else { 1 }
    }

    /// How many of its trainings take time: those of a bot that learns, unless they have the weights of earlier ones.
    pub(crate) fn trained_apart(&self) -> usize {
        let is_trained =
            |&seed: &u64| self.learns() && (!self.has_network() || Adaptation::seed_of_weights(seed) == seed);
        (1..=self.trainings() as u64).filter(is_trained).count()
    }

    pub(crate) fn trainings_are(&self) -> TrainingsAre {
        if self.any_declares(BotKind::adapts) { TrainingsAre::UnlikePlayers } else { TrainingsAre::OnePlayer }
    }

    /// The name of a place in the roster, with a mark if it cheats under another.
    pub(crate) fn name(&self, place: usize) -> String {
        self.specs[place].identity().marked_name()
    }

    /// The pairs by which skill is measured: the place of a bot, and that of a weaker one which fills the other seats.
    pub(crate) fn skill_pairs(&self) -> &'static [(usize, usize)] {
        let kinds = [BOT, GREEDY, RANDOM].map(|place| self.specs[place].kind().map(BotKind::name));
        match [RANDOM, GREEDY].into_iter().find(|&weaker| kinds[weaker] == kinds[BOT]) {
            Some(RANDOM) => &[(GREEDY, RANDOM)],
            Some(_) => &[(BOT, RANDOM)],
            None => &[(BOT, RANDOM), (BOT, GREEDY)],
        }
    }
}
