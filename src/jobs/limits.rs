//! The range of each number that a job takes. The command line's parsers use the same.

use std::fmt::Display;
use std::ops::RangeInclusive;

use shell_sprint_engine::TURTLES;
use shell_sprint_sim::design::{MAX_TRAININGS, MAX_VARIANTS};
use shell_sprint_sim::{Error, MAX_GAMES, MAX_SERIES};

pub struct Limit<N> {
    pub range: RangeInclusive<N>,
    /// Without one, the number is whole.
    remedy: Option<&'static str>,
}

pub const PLAYERS: Limit<usize> = Limit::whole(2..=TURTLES);
pub const SERIES: Limit<usize> = Limit::whole(1..=MAX_SERIES);
pub const THREADS: Limit<usize> = Limit::whole(1..=1024);
pub const TRAININGS: Limit<usize> = Limit::whole(2..=MAX_TRAININGS);
pub const CANDIDATES: Limit<usize> = Limit::whole(1..=MAX_VARIANTS);
pub const BEST: Limit<usize> = Limit::whole(1..=20);
/// `check-bot` keeps every position, to ask it again.
pub const CHECKED_GAMES: Limit<u64> = Limit::whole(1..=10_000);
pub const GAMES: Limit<u64> =
    Limit::with_remedy(1..=MAX_GAMES, "give a whole number from 1 to 1e15, such as 250000, 250k, 1M or 1e6");
/// A league keeps the result of every game.
pub const LEAGUE_GAMES: Limit<u64> =
    Limit::with_remedy(1..=1_000_000, "give the games of one entrant, from 1 to 1M, such as 2000 or 20k");
pub const PROCESSES: Limit<usize> = Limit::whole(TURTLES..=100_000);
pub const ALPHA: Limit<f64> =
    Limit::with_remedy(1e-9..=0.5, "give a fraction from 1e-9 to 0.5, such as 0.05 for one wrong conclusion in 20");
pub const MARGIN: Limit<f64> = Limit::with_remedy(0.0..=100.0, "give a number of points from 0 to 100, such as 0.02");
pub const MIN_EDGE: Limit<f64> = Limit::with_remedy(0.1..=50.0, "give a number of percentage points from 0.1 to 50");
pub const SECONDS_PER_TURN: Limit<f64> =
    Limit::with_remedy(0.1..=3600.0, "give a number of seconds from 0.1 to 3600, such as 20");
pub const TARGET: Limit<f64> = Limit::with_remedy(0.01..=0.9999, "give a share from 1% to 99.99%, such as 80% or 0.8");
pub const MEMORY: Limit<u64> =
    Limit::with_remedy(16_000_000..=1 << 40, "give a size from 16MB to 1000GB, such as 512MB or 2GB");
pub const SECONDS: Limit<f64> =
    Limit::with_remedy(0.001..=86_400.0, "give a time from 1ms to 24h, such as 250ms or 5s");

impl<N: Copy + PartialOrd + Display> Limit<N> {
    pub const fn whole(range: RangeInclusive<N>) -> Self {
        Self { range, remedy: None }
    }

    const fn with_remedy(range: RangeInclusive<N>, remedy: &'static str) -> Self {
        Self { range, remedy: Some(remedy) }
    }

    /// The number, if there is one and it is in range. The error is the remedy.
    pub fn admit(&self, number: Option<N>) -> Result<N, String> {
        let whole = || format!("give a whole number from {} to {}", self.range.start(), self.range.end());
        number.filter(|number| self.range.contains(number)).ok_or_else(|| self.remedy.map_or_else(whole, str::to_owned))
    }

    /// Checks each number that was given for a flag.
    pub fn check(&self, flag: &str, numbers: impl IntoIterator<Item = N>) -> Result<(), Error> {
        numbers.into_iter().try_for_each(|number| {
            let bad = |remedy| Error::BadInput(format!("invalid value '{number}' for '{flag}': {remedy}"));
            self.admit(Some(number)).map(drop).map_err(bad)
        })
    }
}

/// Checks the table sizes of a job that plays each in turn.
pub fn check_sizes(sizes: &[usize]) -> Result<(), Error> {
    if sizes.is_empty() || (1..sizes.len()).any(|place| sizes[..place].contains(&sizes[place])) {
        return Err(Error::BadInput(format!("--players is {sizes:?}. Give one table size or more, each once.")));
    }
    PLAYERS.check("--players", sizes.iter().copied())
}
