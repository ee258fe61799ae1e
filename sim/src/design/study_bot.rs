//! The bot that plays every seat of a study.

use shell_sprint_bots::{BotKind, BotSpec, Registry};

use crate::Error;

/// The most times that a bot is trained for one set of rules.
pub const MAX_TRAININGS: usize = 100;

/// Places in a study's rosters.
pub(super) const BOT: usize = 0;
const GREEDY: usize = 1;
const RANDOM: usize = 2;

/// The bot for every seat, and the weaker ones that its skill is measured among.
#[derive(Clone)]
pub struct StudyBot {
    pub(super) specs: [BotSpec; 3],
    learned: BotSpec,
    trainings: usize,
}

impl StudyBot {
    /// `trainings` applies only to a bot that learns.
    pub fn new(registry: &Registry, bot: &str, trainings: usize) -> Result<Self, Error> {
        let specs = [registry.spec(bot)?, registry.spec("greedy")?, registry.spec("random")?];
        Ok(Self { specs, learned: registry.spec("learned")?, trainings: 1 }.trained(trainings))
    }

    #[must_use]
    pub(super) fn trained(&self, trainings: usize) -> Self {
        Self { trainings: if self.learns() { trainings.clamp(1, MAX_TRAININGS) } else { 1 }, ..self.clone() }
    }

    /// The bot in every seat.
    pub fn spec(&self) -> &BotSpec {
        &self.specs[BOT]
    }

    pub(super) fn declares(&self, ability: fn(&BotKind) -> bool) -> bool {
        self.spec().kind().is_some_and(ability)
    }

    /// Whether it is trained several times.
    pub fn learns(&self) -> bool {
        self.declares(BotKind::learns)
    }

    /// Whether it plays tens of thousands of games a second. That is known before it is built, and whatever `--simd` is.
    pub fn is_quick(&self) -> bool {
        self.declares(BotKind::is_quick)
    }

    /// The simpler players that its findings are checked against. Only the strong bots, which adapt, have any.
    pub(super) fn other_players(&self) -> Vec<Self> {
        let in_its_place = |spec: &BotSpec| {
            let mut other = self.trained(1);
            other.specs[BOT] = spec.clone();
            other
        };
        let others = [&self.learned, &self.specs[GREEDY]].into_iter();
        others.filter(|_| self.declares(BotKind::adapts)).map(in_its_place).collect()
    }

    pub(super) fn trainings(&self) -> usize {
        self.trainings
    }

    /// The name of a place in the roster, with a mark if it cheats under another.
    pub(super) fn name(&self, place: usize) -> String {
        self.specs[place].identity().marked_name()
    }

    /// Each is a player, and the weaker one that fills the other seats.
    pub(super) fn mismatches(&self) -> &'static [(usize, usize)] {
        let kinds = self.specs.each_ref().map(|spec| spec.kind().map(BotKind::name));
        match [RANDOM, GREEDY].into_iter().find(|&weaker| kinds[weaker] == kinds[BOT]) {
            Some(RANDOM) => &[(GREEDY, RANDOM)],
            Some(_) => &[(BOT, RANDOM)],
            None => &[(BOT, RANDOM), (BOT, GREEDY)],
        }
    }
}
