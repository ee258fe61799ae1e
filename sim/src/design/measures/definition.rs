//! What a row of the table of measures says.

use shell_sprint_engine::Rules;

use super::wording::Wording;
use crate::design::pace::{GUESS, GameCount};
use crate::design::verdict::Side;
use crate::design::{Analysis, CardResult, Fortune, Measured, Skill, Standards, Unit};

/// What the values of goals mean.
pub const COUNT: &str = "so many in a game";
pub const EDGE: &str = "a win rate less the fair one, with %";
pub const POINTS: &str = "points gained";
pub const SHARE: &str = "shares, with %";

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
}

pub struct Definition {
    /// For programs: its field in JSON, and its name in CSV.
    pub name: &'static str,
    /// For tables. `{}` stands for the seat, colour, card or bot.
    pub label: &'static str,
    pub quantity: Quantity,
    /// For these rules and this many players: why the measure says nothing about them, if it does not apply.
    pub why_not: fn(&Rules, usize) -> Option<&'static str>,
    /// What it is, for the report of a search that has it as a goal, unless its name says that.
    pub meaning: Option<fn(&Analysis) -> String>,
    pub group: MeasureGroup,
    pub needs: Needs,
    pub read: Read,
    /// States the figure, to begin a finding that it has changed. Without it, no change is looked for.
    pub change: Option<fn(&Wording) -> String>,
    /// The least change that matters, if it is not the usual one for the unit.
    pub least_change: Option<fn(&Standards) -> f64>,
    pub flaw: Option<Flaw>,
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
pub enum Needs {
    Games,
    /// Ordinary games that are followed turn by turn.
    WatchedGames,
    LuckGames,
    Gifts,
    /// Games of one child among the bot.
    ChildGames,
    /// Games in which one player is told the roles.
    ToldGames,
}

/// Where a measure's figures are, which also says how many it has.
pub enum Read {
    /// It is counted in each watched game. Tallies and results then hold it with no more code.
    Counted(GameCount),
    Game(fn(&Analysis) -> Measured),
    /// Not every analysis has it.
    Optional(fn(&Analysis) -> Option<Measured>),
    EachPlayer(fn(&Fortune) -> Measured),
    EachSeat(fn(&Fortune) -> Measured),
    EachColour(fn(&Fortune) -> Measured),
    EachSkill(fn(&Skill) -> Measured),
    EachCard(fn(&CardResult) -> Measured),
}

/// When a figure is a finding about one set of rules, and what is said of it.
pub struct Flaw {
    /// The finding's `kind`.
    pub kind: &'static str,
    pub side: Side,
    /// How far from chance the figure must surely be. Where chance gives no level, it is counted from zero.
    pub threshold: fn(&Standards) -> f64,
    /// The threshold in words that hold at any table size. Measures that share one give the same.
    pub threshold_text: fn(&Standards) -> String,
    pub text: fn(&Wording) -> String,
    /// A few words, if the figure is up and if it is down. `{}` is as in the label.
    pub brief: [&'static str; 2],
}

/// How `search` takes a goal for a measure.
pub struct GoalRule {
    pub name: &'static str,
    /// What a value means, for `--help`.
    pub hint: &'static str,
    /// A target counts as met within this, and goals are weighed against each other in these steps.
    pub tolerance: f64,
    pub sign: Sign,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Kept,
    /// `min` means nearest to 0.
    IgnoredByMin,
    Dropped,
}

/// A chart of the measure across variants.
pub struct ChartRule {
    pub title: &'static str,
    /// It is drawn only if some variant reaches this.
    pub from: f64,
}

impl Definition {
    /// A row with no findings or chart, and the usual goal for its unit, for `..` to fill in.
    pub const fn new(
        name: &'static str,
        label: &'static str,
        quantity: Quantity,
        group: MeasureGroup,
        needs: Needs,
        read: Read,
    ) -> Self {
        Self {
            name,
            label,
            quantity,
            why_not: |_, _| None,
            meaning: None,
            group,
            needs,
            read,
            change: None,
            least_change: None,
            flaw: None,
            goal: match quantity.unit() {
                Unit::Share => goal(name, SHARE, 0.01, Sign::Kept),
                Unit::Points => goal(name, POINTS, 0.02, Sign::Kept),
                Unit::Count => goal(name, COUNT, 0.5, Sign::Kept),
            },
            chart: None,
        }
    }
}

pub const fn goal(name: &'static str, hint: &'static str, tolerance: f64, sign: Sign) -> GoalRule {
    GoalRule { name, hint, tolerance, sign }
}

pub const fn chart(title: &'static str) -> Option<ChartRule> {
    Some(ChartRule { title, from: f64::NEG_INFINITY })
}
