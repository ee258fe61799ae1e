//! The hyperparameters of each kind of training.

/// The temperature of the policy while it learns.
pub const TEMPERATURE: f32 = 0.01;

/// A way to learn. Each lineage of the shipped weights has its own, so that they become unlike players.
#[derive(Clone, Copy)]
pub struct Method {
    /// The value that a nat of the policy's entropy is worth, at the start of a training and at its end.
    entropy_bonus: [f32; 2],
    /// How far a move's return relies on what followed it, and not on the network's own values.
    lambda: f32,
    /// The share of tables that have partners.
    with_partners: f32,
}

/// The first is that of `neural`'s own weights, and of `train`. The others hardly meet a weak player, and bluff more.
pub const METHODS: [Method; 3] = [
    Method { entropy_bonus: [0.005, 0.0015], lambda: 0.5, with_partners: 0.35 },
    Method { entropy_bonus: [0.012, 0.005], lambda: 0.75, with_partners: 0.03 },
    Method { entropy_bonus: [0.008, 0.0025], lambda: 0.6, with_partners: 0.03 },
];

/// How a training is paced. Each pair is for its start and its end, and changes linearly in between.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// The learning rate at the start, from which it falls to 0.
    pub learning_rate: f32,
    /// About how many turns a step learns from.
    pub turns: [f32; 2],
    /// Whether it begins with the method's first entropy bonus. If not, it keeps to the last.
    pub explores: bool,
}

/// The hyperparameters of one step.
#[derive(Clone, Copy)]
pub struct Hyperparameters {
    pub learning_rate: f32,
    pub turns: f32,
    pub entropy_bonus: f32,
    pub lambda: f32,
    pub with_partners: f32,
}

impl Schedule {
    pub const FROM_NOTHING: Self = Self { learning_rate: 0.002, turns: [3000.0, 24_000.0], explores: true };
    pub const FROM_WEIGHTS: Self = Self { learning_rate: 0.0015, turns: [8000.0, 24_000.0], ..Self::FROM_NOTHING };

    /// The same with smaller steps, if a training of this many games would else take too few.
    pub fn for_games(self, games: u64) -> Self {
        let most = (games / 50).max(3000) as f32;
        Self { turns: self.turns.map(|turns| turns.min(most)), ..self }
    }

    /// The hyperparameters once this share of the training is `done`.
    pub fn at(&self, done: f32, Method { entropy_bonus, lambda, with_partners }: Method) -> Hyperparameters {
        let between = |[start, end]: [f32; 2]| start + done * (end - start);
        Hyperparameters {
            learning_rate: between([self.learning_rate, 0.0]),
            turns: between(self.turns),
            entropy_bonus: if self.explores { between(entropy_bonus) } else { entropy_bonus[1] },
            lambda,
            with_partners,
        }
    }
}
