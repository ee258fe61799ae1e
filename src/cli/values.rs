//! The values of flags that several commands share.

use std::time::Duration;

use clap::ValueEnum;
use shell_sprint_sim::printable_json;

use crate::jobs::Output;
use crate::jobs::limits::{self, Limit};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    #[default]
    Table,
    Json,
    Csv,
}

impl OutputFormat {
    pub fn render<R>(self, output: &Output<R>) -> String {
        match self {
            Self::Table => output.text(),
            Self::Json => printable_json(&format!("{:#}\n", output.json)),
            Self::Csv => output.csv(),
        }
    }
}

/// The table sizes that `--players` names, where it also takes `all`.
#[derive(Clone)]
pub struct TableSizes(pub Vec<usize>);

pub fn table_sizes(text: &str) -> Result<TableSizes, String> {
    match text {
        "all" => Ok(TableSizes(limits::PLAYERS.range.collect())),
        _ => players(text).map(|players| TableSizes(vec![players])).map_err(|remedy| format!("{remedy}, or `all`")),
    }
}

pub fn players(text: &str) -> Result<usize, String> {
    limits::PLAYERS.admit(text.parse().ok())
}

pub fn series(text: &str) -> Result<usize, String> {
    limits::SERIES.admit(text.parse().ok())
}

/// `5s`, `250ms` or `2m`. A bare number is in seconds.
pub fn time(text: &str) -> Result<Duration, String> {
    let units = [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds =
        units.iter().find_map(|(unit, seconds)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds));
    limits::SECONDS.admit(seconds).map(Duration::from_secs_f64)
}

pub fn seed(text: &str) -> Result<u64, String> {
    within(text, 0, u64::MAX)
}

pub fn within<N: Copy + std::str::FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    least: N,
    most: N,
) -> Result<N, String> {
    Limit::whole(least..=most).admit(text.parse().ok())
}

/// `250000`, `250k`, `1.5M`, `1e6` or `1_000_000`. It is worked out in integers, so that no count is a near miss.
pub fn games(text: &str) -> Result<u64, String> {
    let count = || {
        let text = text.replace('_', "").to_ascii_lowercase();
        let suffixes = [("k", 3), ("m", 6), ("g", 9), ("b", 9), ("t", 12)];
        let (number, power) =
            match suffixes.iter().find_map(|(suffix, power)| Some((text.strip_suffix(suffix)?, *power))) {
                Some(scaled) => scaled,
                None => text
                    .split_once('e')
                    .map_or(Some((&*text, 0)), |(number, power)| Some((number, power.parse().ok()?)))?,
            };
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        // `1.000` may be a thousand or one, so a fraction needs a power of ten that uses it up.
        let power = u32::checked_sub(power, fraction.len().try_into().ok()?)?;
        format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(power)?)
    };
    limits::GAMES.admit(count())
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
            if let Ok(games) = super::games(&text) {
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
            assert_eq!(super::games(text), Ok(count));
        }
        for (text, count) in [("1_000_000", 1_000_000), ("1.1M", 1_100_000), ("2.5e3", 2500), ("1000M", 1_000_000_000)]
        {
            assert_eq!(super::games(text), Ok(count));
        }
        for text in ["", "0", "-5", "1.5", "1.000", "k", "1e", "1e-3", "1e16", "1e999", "many", "1,000", "nan", "inf"] {
            assert!(super::games(text).is_err(), "{text}");
        }
    }
}
