//! Each number that a job takes: its name, its range, and the ways in which people write it.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use shell_sprint_engine::TURTLES;
use shell_sprint_sim::design::{MAX_TRAININGS, MAX_VARIANTS};
use shell_sprint_sim::{Error, MAX_GAMES, MAX_SERIES};

type Parser<N> = fn(&str) -> Option<N>;

/// One number of a job.
pub struct Limit<N> {
    /// Its flag, without the dashes.
    pub(crate) name: &'static str,
    pub(crate) range: RangeInclusive<N>,
    read: Parser<N>,
    /// What to say of a value that will not do. Without one, the message asks for a whole number in the range.
    remedy: Option<&'static str>,
}

/// The seats at a table, where nothing else decides them.
pub(crate) const USUAL_PLAYERS: usize = 4;

/// `--players`
pub const PLAYERS: Limit<usize> = Limit::whole("players", 2..=TURTLES);
/// `--seed`
pub const SEED: Limit<u64> = Limit::whole("seed", 0..=u64::MAX);
pub(crate) const SERIES: Limit<usize> = Limit::whole("series", 1..=MAX_SERIES);
pub(crate) const LONGEST: Limit<usize> = SERIES.named("longest");
/// The most threads of one run or environment.
pub const MAX_THREADS: usize = 1024;
pub(crate) const THREADS: Limit<usize> = Limit::whole("threads", 1..=MAX_THREADS);
pub(crate) const TRAININGS: Limit<usize> = Limit::whole("trainings", 2..=MAX_TRAININGS);
pub(crate) const CANDIDATES: Limit<usize> = Limit::whole("candidates", 1..=MAX_VARIANTS);
pub(crate) const BEST: Limit<usize> = Limit::whole("best", 1..=20);
pub(crate) const PROCESSES: Limit<usize> = Limit::whole("processes", TURTLES..=100_000);
pub(crate) const GAMES: Limit<u64> =
    Limit::new("games", 1..=MAX_GAMES, count, "give a whole number from 1 to 1e15, such as 250000, 250k, 1M or 1e6");
pub(crate) const CONFIRM_GAMES: Limit<u64> = GAMES.named("confirm-games");
/// `check-bot` keeps every position, to ask it again.
pub(crate) const CHECKED_GAMES: Limit<u64> = Limit { range: 1..=10_000, remedy: None, ..GAMES };
/// A league keeps the result of every game.
pub(crate) const LEAGUE_GAMES: Limit<u64> =
    Limit::new("games", 1..=1_000_000, count, "give the games of one entrant, from 1 to 1M, such as 2000 or 20k");
pub(crate) const ALPHA: Limit<f64> = Limit::new(
    "alpha",
    1e-9..=0.5,
    plain,
    "give a fraction from 1e-9 to 0.5, such as 0.05 for one wrong conclusion in 20",
);
pub(crate) const MARGIN: Limit<f64> =
    Limit::new("margin", 0.0..=100.0, plain, "give a number of points from 0 to 100, such as 0.02");
pub(crate) const MIN_EDGE: Limit<f64> =
    Limit::new("min-edge", 0.1..=50.0, percentage_points, "give a number of percentage points from 0.1 to 50");
pub(crate) const SECONDS_PER_TURN: Limit<f64> =
    Limit::new("seconds-per-turn", 0.1..=3600.0, seconds, "give a number of seconds from 0.1 to 3600, such as 20");
pub(crate) const TARGET: Limit<f64> =
    Limit::new("target", 0.01..=0.9999, share, "give a share from 1% to 99.99%, such as 80% or 0.8");
pub(crate) const MEMORY: Limit<u64> =
    Limit::new("memory", 16_000_000..=1 << 40, bytes, "give a size from 16MB to 1000GB, such as 512MB or 2GB");
pub(crate) const MOVE_TIME: Limit<f64> =
    Limit::new("move-time", 0.001..=86_400.0, seconds, "give a time from 1ms to 24h, such as 250ms or 5s");
pub(crate) const START_TIME: Limit<f64> = MOVE_TIME.named("start-time");
pub(crate) const GAME_TIME: Limit<f64> = MOVE_TIME.named("game-time");

impl<N: Copy + PartialOrd + Display> Limit<N> {
    /// A whole number in plain digits.
    pub const fn whole(name: &'static str, range: RangeInclusive<N>) -> Self
    where
        N: FromStr,
    {
        Self { name, range, read: plain, remedy: None }
    }

    const fn new(name: &'static str, range: RangeInclusive<N>, read: Parser<N>, remedy: &'static str) -> Self {
        Self { name, range, read, remedy: Some(remedy) }
    }

    const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// The number that this text means. The error is the remedy.
    pub(crate) fn parse(&self, text: &str) -> Result<N, String> {
        (self.read)(text).filter(|number| self.range.contains(number)).ok_or_else(|| self.remedy())
    }

    /// Checks the numbers that a job holds.
    pub(crate) fn check(&self, numbers: impl IntoIterator<Item = N>) -> Result<(), Error> {
        let wrong = numbers.into_iter().find(|number| !self.range.contains(number));
        wrong.map_or(Ok(()), |number| Err(invalid(self.name, number, &self.remedy())))
    }

    fn remedy(&self) -> String {
        let whole = || format!("give a whole number from {} to {}", self.range.start(), self.range.end());
        self.remedy.map_or_else(whole, str::to_owned)
    }
}

/// The error for a flag's value.
pub(crate) fn invalid(name: &str, value: impl Display, remedy: &str) -> Error {
    let flag = if name.is_empty() { String::new() } else { format!(" for '--{name}'") };
    Error::BadInput(format!("invalid value '{value}'{flag}: {remedy}"))
}

/// `--players`, where it also takes `all`.
pub(crate) fn table_sizes(text: &str) -> Result<Vec<usize>, String> {
    match text {
        "all" => Ok(PLAYERS.range.collect()),
        _ => PLAYERS.parse(text).map(|players| vec![players]).map_err(|remedy| format!("{remedy}, or `all`")),
    }
}

/// Checks the table sizes of a job that plays each in turn.
pub(crate) fn check_sizes(sizes: &[usize]) -> Result<(), Error> {
    if sizes.is_empty() || (1..sizes.len()).any(|place| sizes[..place].contains(&sizes[place])) {
        refuse!("--players is {sizes:?}. Give one table size or more, each once.");
    }
    PLAYERS.check(sizes.iter().copied())
}

fn plain<N: FromStr>(text: &str) -> Option<N> {
    text.parse().ok()
}

/// A number with one of these units after it, times what that unit is worth.
fn with_unit(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    units.iter().find_map(|(unit, worth)| Some(plain::<f64>(text.strip_suffix(unit)?.trim())? * worth))
}

fn percentage_points(text: &str) -> Option<f64> {
    plain(text.trim_end_matches('%'))
}

fn share(text: &str) -> Option<f64> {
    let percent = text.trim().strip_suffix('%');
    percent.map_or(plain(text.trim()), |number| Some(plain::<f64>(number.trim())? / 100.0))
}

fn seconds(text: &str) -> Option<f64> {
    with_unit(text, &[("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)])
}

/// A bare number is in megabytes.
fn bytes(text: &str) -> Option<u64> {
    let units = [("GI", (1 << 30).into()), ("MI", (1 << 20).into()), ("G", 1e9), ("M", 1e6), ("", 1e6)];
    with_unit(text.to_ascii_uppercase().trim_end_matches('B'), &units).map(|bytes| bytes as u64)
}

/// `250000`, `250k`, `1.5M`, `1e6` or `1_000_000`. It is worked out in integers, so that no count is a near miss.
fn count(text: &str) -> Option<u64> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let suffixes = [("k", 3), ("m", 6), ("g", 9), ("b", 9), ("t", 12)];
    let (number, power) = match suffixes.iter().find_map(|(suffix, power)| Some((text.strip_suffix(suffix)?, *power))) {
        Some(scaled) => scaled,
        None => text.split_once('e').map_or(Some((&*text, 0)), |(number, power)| Some((number, plain(power)?)))?,
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // `1.000` may be a thousand or one, so a fraction needs a power of ten that uses it up.
    let power = u32::checked_sub(power, fraction.len().try_into().ok()?)?;
    plain::<u64>(&format!("{whole}{fraction}"))?.checked_mul(10_u64.checked_pow(power)?)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use shell_sprint_sim::MAX_GAMES;

    use crate::input::properties::{config, damaged_word};

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn a_count_of_games_means_what_it_says(text in damaged_word(&["250000", "250k", "1.5M", "1e6", "1_000", "7"])) {
            if let Ok(games) = super::GAMES.parse(&text) {
                let powers = [("_", ""), ("k", "e3"), ("m", "e6"), ("g", "e9"), ("b", "e9"), ("t", "e12")];
                let number = powers.iter().fold(text.to_lowercase(), |text, (suffix, power)| text.replace(suffix, power));
                prop_assert_eq!(number.parse(), Ok(games as f64));
                prop_assert!((1..=MAX_GAMES).contains(&games));
            }
        }
    }

    #[test]
    fn games_are_written_in_many_ways() {
        for (text, count) in [("250000", 250_000), ("250k", 250_000), ("1M", 1_000_000), ("1e6", 1_000_000)] {
            assert_eq!(super::GAMES.parse(text), Ok(count));
        }
        for (text, count) in [("1_000_000", 1_000_000), ("1.1M", 1_100_000), ("2.5e3", 2500), ("1000M", 1_000_000_000)]
        {
            assert_eq!(super::GAMES.parse(text), Ok(count));
        }
        for text in ["", "0", "-5", "1.5", "1.000", "k", "1e", "1e-3", "1e16", "1e999", "many", "1,000", "nan", "inf"] {
            assert!(super::GAMES.parse(text).is_err(), "{text}");
        }
    }
}
