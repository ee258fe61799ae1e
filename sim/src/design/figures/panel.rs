//! One figure, as each of several unlike players has it.

use shell_sprint_bots::Weights;

/// The most players that are told apart. A further training counts as the player this many before it.
pub const MOST_PLAYERS: usize = 12;

/// Each player's own figure less the mean of all. That of a player with no observation is not a number.
#[derive(Clone, Copy, Debug)]
pub struct Panel([f32; MOST_PLAYERS]);

impl Panel {
    pub fn new(offsets: impl IntoIterator<Item = Option<f64>>) -> Self {
        let mut panel = Self([f32::NAN; _]);
        panel.0.iter_mut().zip(offsets).for_each(|(kept, offset)| *kept = offset.unwrap_or(f64::NAN) as f32);
        panel
    }

    fn offsets(&self) -> impl Iterator<Item = f64> {
        self.0.into_iter().filter(|offset| !offset.is_nan()).map(f64::from)
    }

    pub fn players(&self) -> usize {
        self.offsets().count()
    }

    /// The variance of the players' mean, estimated from their scatter. It takes two players.
    pub fn variance_of_mean(&self) -> Option<f64> {
        let count = self.players() as f64;
        let centre = self.offsets().sum::<f64>() / count;
        let scatter: f64 = self.offsets().map(|offset| (offset - centre) * (offset - centre)).sum();
        (count > 1.0).then(|| scatter / (count - 1.0) / count)
    }

    /// The factor from [`Self::variance_of_mean`] to the variance of another player's distance from that mean. Players
    /// who begin from one network are alike, so only the networks count as independent.
    pub fn prediction_factor(&self) -> f64 {
        let (players, networks) = (self.players() as f64, Weights::LINEAGES as f64);
        if players > networks { (players - 1.0) * (networks + 1.0) / (networks - 1.0) } else { players + 1.0 }
    }

    /// The lowest offset and the highest.
    pub fn range(&self) -> [f64; 2] {
        [f64::min, f64::max].map(|end| self.offsets().fold(0.0, end))
    }

    pub fn times(self, factor: f64) -> Self {
        Self(self.0.map(|offset| offset * factor as f32))
    }

    /// Each player's figure less the same player's other figure.
    pub fn less(self, other: Self) -> Self {
        Self(std::array::from_fn(|player| self.0[player] - other.0[player]))
    }
}
