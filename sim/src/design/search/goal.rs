//! What a designer asks of a deck, and how far a deck is from it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Rules, suggestion};

use super::subject;
use crate::design::measures::definition::{Definition, Sign};
use crate::design::measures::table::measures;
use crate::design::{Agreement, Analysis, IntervalVerdict, MeasureKey, Measured, StudyBot, Unit};

/// The cost of a goal that was not observed, which is more than that of any miss.
const UNMEASURED: f64 = 1e12;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Aim {
    Least,
    Most,
    Near(f64),
    /// Either end may be infinite.
    Between(f64, f64),
}

/// Such as `turns=30`, `stalls=..1%`, `card-value:arrow++=..0.1` or `first-seat-edge=min`. It is stored as that text.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Goal {
    /// The figure that it is a goal for.
    pub measure: MeasureKey,
    /// The seat, colour, card or bot, as it was typed.
    subject: Option<String>,
    aim: Aim,
    aim_text: String,
    /// Points are counted as if this many lay between first place and last, so that higher stakes gain nothing.
    stakes: f64,
}

impl Goal {
    /// The [name](Self::name) of each measure of the whole game, and what its values mean.
    pub fn measures() -> impl Iterator<Item = (&'static str, &'static str)> {
        measures().filter(|row| MeasureKey::first_of(row).is_some()).map(|row| (row.goal.name, row.quantity.hint()))
    }

    /// Each measure of one seat, colour, card or bot, as in `seat-wins:SEAT`, and what its values mean.
    pub fn measures_with_subjects() -> impl Iterator<Item = (String, &'static str)> {
        measures().filter_map(|row| Some((format!("{}:{}", row.goal.name, subject::form(row)?.0), row.quantity.hint())))
    }

    /// The name of its measure on the command line.
    pub fn name(&self) -> &'static str {
        self.measure.row.goal.name
    }

    /// Its [name](Self::name), with the seat, colour, card or bot that it is about.
    pub fn label(&self) -> String {
        self.subject.as_ref().map_or(self.name().into(), |subject| format!("{}:{subject}", self.name()))
    }

    /// The same goal, if this bot can measure it at a table of this size. `rules` are the starting ones.
    pub(super) fn for_table(&self, bot: &StudyBot, rules: &Rules, players: usize) -> Result<Self, String> {
        let about = subject::at_table(self.measure, self.subject.as_deref(), bot, rules, players);
        let about = about.map_err(|problem| format!("--goal {self}: {problem}"))?;
        Ok(Self { measure: MeasureKey { about, ..self.measure }, stakes: rules.stakes(players).into(), ..self.clone() })
    }

    /// The value that it asks for, if it asks for one.
    pub fn target(&self) -> Option<f64> {
        if let Aim::Near(target) = self.aim { Some(target) } else { None }
    }

    /// The least and the most that count as met, either of which may be infinite. `None` for `min` and `max`.
    pub fn bounds(&self) -> Option<(f64, f64)> {
        let tolerance = self.measure.row.goal.tolerance;
        match self.aim {
            Aim::Least | Aim::Most => None,
            Aim::Near(target) => Some((target - tolerance, target + tolerance)),
            Aim::Between(least, most) => Some((least, most)),
        }
    }

    /// The value that `min` or `max` would like to be near, which is 0 or infinite.
    pub fn ideal(&self) -> Option<f64> {
        match self.aim {
            Aim::Least if self.measure.row.goal.sign == Sign::Kept => Some(f64::NEG_INFINITY),
            Aim::Least => Some(0.0),
            Aim::Most => Some(f64::INFINITY),
            Aim::Near(_) | Aim::Between(..) => None,
        }
    }

    pub(super) fn figure(&self, analysis: &Analysis) -> Measured {
        let figure = self.measure.at_stakes(analysis, self.stakes).unwrap_or_default();
        if self.measure.row.goal.sign == Sign::Dropped { figure.size().at_least_zero() } else { figure }
    }

    /// How far a value is from the aim, in tolerances. Missing a target soon costs more than `min` or `max` can gain.
    pub(super) fn cost(&self, value: f64) -> f64 {
        if value.is_nan() {
            return UNMEASURED;
        }
        let tolerance = self.measure.row.goal.tolerance;
        let (miss, grace) = match self.aim {
            Aim::Least if self.measure.row.goal.sign == Sign::IgnoredByMin => return value.abs() / tolerance,
            Aim::Least => return value / tolerance,
            Aim::Most => return -value / tolerance,
            Aim::Near(target) => ((value - target).abs() / tolerance, 0.4),
            Aim::Between(least, most) => ((least - value).max(value - most).max(0.0) / tolerance, 0.0),
        };
        miss * miss + 10.0 * (miss - grace).max(0.0)
    }

    /// How far below and above its [cost](Self::cost) a figure's true one may be. Its interval is widened by a
    /// tolerance, since other players may play the deck later.
    pub(super) fn doubt_in_cost(&self, figure: &Measured) -> [f64; 2] {
        let Some(estimate) = figure.observed() else { return [f64::INFINITY; 2] };
        let tolerance = self.measure.row.goal.tolerance;
        let (low, high) = (estimate.low - tolerance, estimate.high + tolerance);
        let aim = match self.aim {
            Aim::Least | Aim::Most => 0.0,
            Aim::Near(target) => target,
            Aim::Between(least, most) => estimate.mean.clamp(least, most),
        };
        let (cost, costs) = (self.cost(estimate.mean), [low, high, aim.clamp(low, high)].map(|value| self.cost(value)));
        [cost - costs.into_iter().fold(cost, f64::min), costs.into_iter().fold(cost, f64::max) - cost]
    }

    /// Whether more games would leave its cost at 0: it asks for a range, and the figure's interval lies within that.
    pub(super) fn is_settled_by(&self, figure: &Measured) -> bool {
        self.target().is_none() && self.verdict(figure) == Some(Agreement::Confirmed)
    }

    /// Whether the figure's interval lies within the bounds. `None` for `min` and `max`, and if it was not measured.
    pub(super) fn verdict(&self, figure: &Measured) -> Option<Agreement> {
        let (least, most) = figure.observed().and(self.bounds())?;
        Some(IntervalVerdict::of(figure, least, most).into())
    }

    /// Whether it sets bounds, and the figure's mean is not within them. That ranks decks, and is never reported.
    pub(super) fn seems_missed(&self, figure: &Measured) -> bool {
        self.bounds()
            .is_some_and(|(least, most)| !figure.observed().is_some_and(|it| (least..=most).contains(&it.mean)))
    }

    /// Whether it is `min` or `max`, and `ours` is surely nearer to that than `theirs`.
    pub(super) fn prefers(&self, ours: &Measured, theirs: &Measured) -> bool {
        let lead = match self.ideal() {
            None => return false,
            Some(_) if theirs.observed().is_none() => return ours.observed().is_some(),
            Some(0.0) => theirs.size().less(&ours.size()),
            Some(f64::INFINITY) => ours.less(theirs),
            Some(_) => theirs.less(ours),
        };
        IntervalVerdict::against(&lead, 0.0) == IntervalVerdict::Above
    }
}

/// A share needs its `%`, since `1` alone could be a hundredth or the whole.
fn number(text: &str, unit: Unit) -> Option<f64> {
    let (text, percent) = text.trim().strip_suffix('%').map_or((text, false), |text| (text, true));
    let number = text.trim().parse::<f64>().ok()?;
    match unit {
        Unit::Share => ((percent || number == 0.0) && number.abs() <= 100.0).then_some(number / 100.0),
        Unit::Points => (!percent && number.abs() <= 100.0).then_some(number),
        Unit::Count => (!percent && (0.0..=10_000.0).contains(&number)).then_some(number),
    }
}

fn aim(text: &str, unit: Unit) -> Option<Aim> {
    let end = |text: &str, open: f64| if text.trim().is_empty() { Some(open) } else { number(text, unit) };
    match (text, text.split_once("..")) {
        ("min", _) => Some(Aim::Least),
        ("max", _) => Some(Aim::Most),
        ("..", _) => None,
        (_, Some((least, most))) => {
            let least = end(least, f64::NEG_INFINITY)?;
            let most = end(most, f64::INFINITY)?;
            (least <= most).then_some(Aim::Between(least, most))
        }
        _ => number(text, unit).map(Aim::Near),
    }
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (label, aim_text) =
            text.rsplit_once('=').ok_or("write MEASURE=AIM, as in `turns=30` or `first-seat-edge=min`.")?;
        let (name, subject) = label.split_once(':').map_or((label, None), |(name, it)| (name, Some(it.trim())));
        let name = name.trim().replace('_', "-");
        let aim_text = aim_text.trim();
        // The name of its field in JSON will do as well.
        let is_named = |row: &&Definition| row.goal.name == name || row.name.replace('_', "-") == name;
        let row = measures().find(is_named).ok_or_else(|| {
            format!("there is no measure `{name}`. {}", suggestion(&name, measures().map(|row| row.goal.name)))
        })?;
        let measure = MeasureKey { row, about: subject::parse(row, subject)? };
        let (one, range) = if measure.unit() == Unit::Share { ("1%", "0%..2%") } else { ("3", "2..4") };
        let aim = aim(aim_text, measure.unit()).ok_or_else(|| {
            format!(
                "`{name}` cannot be `{aim_text}`. Give `min`, `max`, a value such as {one}, or a range such as {range}."
            )
        })?;
        Ok(Self { measure, subject: subject.map(str::to_owned), aim, aim_text: aim_text.to_owned(), stakes: 1.0 })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.label(), self.aim_text)
    }
}

impl TryFrom<String> for Goal {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Goal> for String {
    fn from(goal: Goal) -> Self {
        goal.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn goal(text: &str) -> Goal {
        text.parse().unwrap()
    }

    #[test]
    fn goals_are_targets_ranges_or_extremes() {
        assert_eq!(goal("turns=30").aim, Aim::Near(30.0));
        assert_eq!(goal("stalls = ..1%").aim, Aim::Between(f64::NEG_INFINITY, 0.01));
        assert_eq!(goal("first_seat_edge=min").to_string(), "first-seat-edge=min");
        assert_eq!(goal("ending.kingmaker=..5%").to_string(), "kingmaker=..5%");
        assert_eq!(goal("wins: greedy:mistakes=0.3 =max").label(), "wins:greedy:mistakes=0.3");
        for text in ["seat-wins=max", "seat-wins:5=max", "turns:red=30", "card-value:red*=max", "skill:mc=max"] {
            assert!(text.parse::<Goal>().is_err(), "{text}");
        }
        for text in
            ["turns", "turns=", "turns=..", "turns=nan", "turns=30%", "turns=-1", "turns=9..8", "stalls=1", "fun=max"]
        {
            assert!(text.parse::<Goal>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_missed_target_outweighs_an_edge_which_counts_either_way() {
        let turns = goal("turns=30");
        let edge = goal("first-seat-edge=min");
        assert_eq!(edge.cost(-0.01), edge.cost(0.01));
        assert!(turns.cost(30.1) + edge.cost(0.02) < turns.cost(30.6) + edge.cost(0.0));
        assert!(turns.cost(30.1) + edge.cost(0.0) < turns.cost(30.0) + edge.cost(0.005));
    }
}
