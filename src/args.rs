//! The values of flags that several commands share.

use std::time::Duration;

use clap::ValueEnum;
use shell_sprint_engine::TURTLES;
use shell_sprint_sim::{MAX_GAMES, MAX_SERIES};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    #[default]
    Table,
    Json,
    Csv,
}

/// The table sizes that `--players` names, where it also takes `all`.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct TableSizes(pub Vec<usize>);

pub fn table_sizes(text: &str) -> Result<TableSizes, String> {
    match text {
        "all" => Ok(TableSizes((2..=TURTLES).collect())),
        _ => players(text).map(|players| TableSizes(vec![players])).map_err(|remedy| format!("{remedy}, or `all`")),
    }
}

pub fn players(text: &str) -> Result<usize, String> {
    within(text, 2, TURTLES)
}

pub fn series(text: &str) -> Result<usize, String> {
    within(text, 1, MAX_SERIES)
}

/// `5s`, `250ms` or `2m`. A bare number is in seconds.
pub fn time(text: &str) -> Result<Duration, String> {
    let units = [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds =
        units.iter().find_map(|(unit, seconds)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds));
    let seconds = seconds.filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "give a time from 1ms to 24h, such as 250ms or 5s".to_owned())
}

pub fn seed(text: &str) -> Result<u64, String> {
    within(text, 0, u64::MAX)
}

pub fn within<N: std::str::FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    least: N,
    most: N,
) -> Result<N, String> {
    let number = text.parse().ok().filter(|number| *number >= least && *number <= most);
    number.ok_or_else(|| format!("give a whole number from {least} to {most}"))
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
    count()
        .filter(|count| (1..=MAX_GAMES).contains(count))
        .ok_or_else(|| format!("give a whole number from 1 to {MAX_GAMES:e}, such as 250000, 250k, 1M or 1e6"))
}

#[cfg(test)]
mod tests {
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
