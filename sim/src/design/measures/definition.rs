//! What a row of the table of measures says.

use shell_sprint_engine::Rules;

pub(super) use self::Chance::*;
pub(super) use self::MeasureGroup::*;
pub(super) use self::Quantity::*;
pub(super) use super::wording::Wording;
pub(super) use crate::design::figures::verdict::Tail;
use crate::design::stages::guesses::GUESS;
use crate::design::stages::stage::Stage;
use crate::design::stages::watching::GameCount;
use crate::design::{Analysis, CardFigures, Measured, Skill, StoneFigures, StudyBot, Thresholds, Unit, WinsAndPoints};

/// The part of a report that a measure stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MeasureGroup {
    /// A win rate less the fair one, for one seat or colour that stands for the rest.
    Edges,
    /// The win rate of each seat and colour.
    Fairness,
    /// The win rate of each bot at a mixed table.
    Players,
    /// How long games are, and how they go.
    Pace,
    /// How games end.
    Ending,
    /// How much the deal counts, and how much better play does.
    LuckAndSkill,
    /// What the roles are worth, and how well they can be read.
    Secrets,
    /// What each card is worth.
    CardValues,
    /// How each card is used.
    CardUse,
    /// What each stone that has an effect does.
    Stones,
}

/// One measure.
pub struct Definition {
    /// Its field in JSON, and its name in CSV.
    pub name: &'static str,
    /// Its name in tables. `{}` stands for the seat, colour, card, stone or bot.
    pub label: &'static str,
    pub quantity: Quantity,
    /// Gives the reason why the measure does not apply to these rules and this many players, if it does not.
    pub why_not: fn(&Rules, usize) -> Option<&'static str>,
    /// Whether this bot's play can show the measure at all, so that `search` may aim at it.
    pub can_be_measured_by: fn(&StudyBot) -> bool,
    /// What it is, for the report of a search that has it as a goal, unless its name says that.
    pub meaning: Option<fn(&Analysis) -> String>,
    pub group: MeasureGroup,
    pub needs: GamesNeeded,
    pub read: Reading,
    /// States the figure, to begin a finding that it has changed. Without it, no change is looked for.
    pub change: Option<fn(&Wording) -> String>,
    /// The least change that matters, if it is not the usual one for the unit.
    pub least_change: Option<fn(&Thresholds) -> f64>,
    pub finding: Option<FindingRule>,
    pub goal: GoalRule,
    pub chart: Option<ChartRule>,
}

/// What a measure is counted in. A rate must say what chance would give.
#[derive(Clone, Copy)]
pub enum Quantity {
    Count,
    Points,
    Rate(Chance),
    /// A win rate less that of chance.
    Edge,
}

/// What a rate would be if what it measures meant nothing.
#[derive(Clone, Copy)]
pub enum Chance {
    /// Any one seat's share of the wins.
    OneSeat,
    /// The share of all seats but one.
    OtherSeats,
    /// A blind guess at which of the four other turtles an opponent owns.
    BlindGuess,
    /// The rules alone set no level, as for stalls.
    NoLevel,
}

impl Quantity {
    pub const fn unit(self) -> Unit {
        match self {
            Self::Count => Unit::Count,
            Self::Points => Unit::Points,
            Self::Rate(_) | Self::Edge => Unit::Share,
        }
    }

    /// What the value of a goal means, for `--help`.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Count => "so many in a game",
            Self::Points => "points gained",
            Self::Rate(_) => "shares, with %",
            Self::Edge => "a win rate less the fair one, with %",
        }
    }

    pub fn chance(self, players: usize) -> Option<f64> {
        match self {
            Self::Rate(Chance::OneSeat) => Some(1.0 / players as f64),
            Self::Rate(Chance::OtherSeats) => Some(1.0 - 1.0 / players as f64),
            Self::Rate(Chance::BlindGuess) => Some(GUESS.par),
            Self::Rate(Chance::NoLevel) | Self::Count | Self::Points | Self::Edge => None,
        }
    }
}

/// The games that a measure comes from.
#[derive(Clone, Copy)]
pub enum GamesNeeded {
    Ordinary,
    /// Ordinary games that are followed turn by turn. A [counted](Reading::Counted) measure need not say so.
    Watched,
    Stage(&'static Stage),
}

/// Where a measure's figures are, which also says how many it has.
pub enum Reading {
    /// Its stage has added it to the analysis under its name.
    Named,
    /// It is counted in each watched game. Tallies and results then hold it with no more code.
    Counted(GameCount),
    Game(fn(&Analysis) -> Measured),
    /// Not every analysis has it.
    Optional(fn(&Analysis) -> Option<Measured>),
    EachPlayer(fn(&WinsAndPoints) -> Measured),
    EachSeat(fn(&WinsAndPoints) -> Measured),
    EachColour(fn(&WinsAndPoints) -> Measured),
    EachSkill(fn(&Skill) -> Measured),
    EachCard(fn(&CardFigures) -> Measured),
    EachStone(fn(&StoneFigures) -> Measured),
}

/// When a figure is a finding about one set of rules, and what is said of it.
pub struct FindingRule {
    /// The finding's `kind`.
    pub kind: &'static str,
    pub tail: Tail,
    /// How far from chance the figure must surely be. Where chance gives no level, it is counted from zero.
    pub threshold: fn(&Thresholds) -> f64,
    /// The threshold in words that hold at any table size. Measures that share one give the same.
    pub threshold_text: fn(&Thresholds) -> String,
    pub text: fn(&Wording) -> String,
    /// A few words for a table: first for a figure that is too high, then for one too low. `{}` is as in the label.
    pub brief: [&'static str; 2],
}

/// How `search` takes a goal for a measure.
pub struct GoalRule {
    pub name: &'static str,
    /// A target counts as met within this, and goals are weighed against each other in these steps.
    pub tolerance: f64,
    pub sign: Sign,
}

/// How a goal treats the sign of its figure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Kept,
    /// `min` means nearest to 0.
    IgnoredByMin,
    /// Every aim is for the figure's absolute value.
    Dropped,
}

/// A chart of the measure across variants.
pub struct ChartRule {
    pub title: &'static str,
    /// It is drawn only if some variant reaches this.
    pub from: f64,
}

impl Definition {
    /// A row of the ordinary games with no findings or chart, for `..` to fill in.
    pub const fn of(group: MeasureGroup) -> Self {
        Self {
            name: "",
            label: "",
            quantity: Quantity::Count,
            why_not: |_, _| None,
            can_be_measured_by: |_| true,
            meaning: None,
            group,
            needs: GamesNeeded::Ordinary,
            read: Reading::Named,
            change: None,
            least_change: None,
            finding: None,
            goal: goal("", 0.5),
            chart: None,
        }
    }
}

pub fn with_equal_points(rules: &Rules, players: usize) -> Option<&'static str> {
    (rules.points_range(players).count() == 1).then_some("every place scores the same")
}

pub const fn goal(name: &'static str, tolerance: f64) -> GoalRule {
    GoalRule { name, tolerance, sign: Sign::Kept }
}

pub const fn chart(title: &'static str) -> Option<ChartRule> {
    Some(ChartRule { title, from: f64::NEG_INFINITY })
}
