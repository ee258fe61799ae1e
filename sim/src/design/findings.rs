//! Which figures are worth a sentence: those that are real, allowing for all that were tested, and large enough.

use serde::Serialize;

use super::{Analysis, CardKind, Confirmation, Measure, Measured, Unit, sentences};

/// The chance that a report holds any finding of something that is not there.
const ERROR_RATE: f64 = 0.05;

/// What it takes to be a finding. Rates are fractions.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Standards {
    pub error_rate: f64,
    /// The number of figures that share the error rate.
    pub tests: usize,
    /// The least distance of a seat's or colour's win rate from par, and the least change in one.
    pub edge: f64,
    /// The least value of a card, either way, in points.
    pub card_value: f64,
    /// Limits that a figure must be shown to exceed.
    pub stall_rate: f64,
    pub pass_rate: f64,
    pub unplayable: f64,
    pub half_time_leader_wins: f64,
    pub deal_decides: f64,
    /// The least changes between two sets of rules: in turns, other counts, other rates, and points.
    pub turns_change: f64,
    pub count_change: f64,
    pub rate_change: f64,
    pub points_change: f64,
}

impl Standards {
    pub(super) fn new(analysis: &Analysis, edge: f64) -> Self {
        Self {
            error_rate: ERROR_RATE,
            tests: 1,
            edge,
            card_value: analysis.stakes() / 20.0,
            stall_rate: 0.01,
            pass_rate: 0.05,
            unplayable: 0.4,
            half_time_leader_wins: (1.0 + analysis.par.win_rate) / 2.0,
            deal_decides: 0.25,
            turns_change: 1.0,
            count_change: 0.25,
            rate_change: 0.02,
            points_change: analysis.stakes() / 100.0,
        }
    }

    fn bar(&self, measure: Measure, analysis: &Analysis) -> Option<(&'static str, Bar)> {
        let edge = Bar::Away { from: analysis.par.win_rate, by: self.edge };
        Some(match measure {
            Measure::Seat(_) => ("seat", edge),
            Measure::Colour(_) => ("colour", edge),
            Measure::Stalls => ("stall", Bar::Above(self.stall_rate)),
            Measure::Passes => ("passes", Bar::Above(self.pass_rate)),
            Measure::HalfTime => ("runaway", Bar::Above(self.half_time_leader_wins)),
            Measure::Luck => ("luck", Bar::Above(self.deal_decides)),
            Measure::Value(_) => ("card_value", Bar::Away { from: 0.0, by: self.card_value }),
            Measure::Unplayable(_) => ("card", Bar::Above(self.unplayable)),
            Measure::Turns | Measure::Reshuffles | Measure::LeadChanges | Measure::Skill(_) => return None,
        })
    }

    fn least_change(&self, measure: Measure) -> f64 {
        match (measure, measure.unit()) {
            (Measure::Seat(_) | Measure::Colour(_), _) => self.edge,
            (Measure::Stalls, _) => self.stall_rate,
            (Measure::Turns, _) => self.turns_change,
            (_, Unit::Count) => self.count_change,
            (_, Unit::Share) => self.rate_change,
            (_, Unit::Points) => self.points_change,
        }
    }
}

/// What a figure must clear.
#[derive(Clone, Copy, Debug)]
pub(super) enum Bar {
    /// It is surely not `from`, and its estimate is at least `by` away.
    Away { from: f64, by: f64 },
    /// It is surely above this.
    Above(f64),
}

impl Bar {
    /// What sizes are counted from, and the size that matters.
    pub fn origin_and_threshold(self) -> (f64, f64) {
        match self {
            Self::Away { from, by } => (from, by),
            Self::Above(limit) => (0.0, limit),
        }
    }

    pub fn is_cleared(self, figure: &Measured, chance: f64) -> bool {
        match self {
            Self::Away { from, by } => (figure.mean() - from).abs() >= by && figure.differs_from(from, chance),
            Self::Above(limit) => figure.mean() > limit && figure.differs_from(limit, chance),
        }
    }
}

/// One figure that is tested.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    kind: &'static str,
    pub measure: Measure,
    pub bar: Bar,
    /// Whether the figure is the difference from the other rules.
    pub of_change: bool,
}

impl Test {
    pub fn figure(&self, ours: &Analysis, theirs: Option<&Analysis>) -> Option<Measured> {
        let figure = self.measure.of(ours)?;
        if self.of_change { Some(figure.less(&self.measure.of(theirs?)?)) } else { Some(figure) }
    }

    /// Every figure of one set of rules that can be a fault.
    pub fn of_rules(analysis: &Analysis, standards: &Standards) -> Vec<Self> {
        let test =
            |measure| standards.bar(measure, analysis).map(|(kind, bar)| Self { kind, measure, bar, of_change: false });
        Measure::all(analysis, &CardKind::shown(&analysis.rules)).into_iter().filter_map(test).collect()
    }

    /// Every figure that both sets of rules have.
    pub fn of_changes(ours: &Analysis, theirs: &Analysis, standards: &Standards) -> Vec<Self> {
        let (our_kinds, their_kinds) = (CardKind::shown(&ours.rules), CardKind::shown(&theirs.rules));
        let kinds = if our_kinds.len() >= their_kinds.len() { our_kinds } else { their_kinds };
        let test = |measure| {
            let bar = Bar::Away { from: 0.0, by: standards.least_change(measure) };
            Self { kind: "change", measure, bar, of_change: true }
        };
        Measure::all(ours, &kinds)
            .into_iter()
            .map(test)
            .filter(|test| test.figure(ours, Some(theirs)).is_some_and(|change| change.observed().is_some()))
            .collect()
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// `seat`, `colour`, `stall`, `passes`, `card` (seldom playable), `card_value`, `runaway`, `luck` or `change`.
    /// Without a `seat` or `colour`, the last is `fair` or `undecided`.
    pub kind: &'static str,
    pub subject: String,
    pub text: String,
    pub measure: &'static str,
    /// An edge or a change; or else the figure itself.
    pub size: Measured,
    pub threshold: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirmation: Option<Confirmation>,
    /// `None` for the verdict that no seat or colour stands out.
    #[serde(skip)]
    pub(super) test: Option<Test>,
}

impl Finding {
    /// Whether it says that no seat or colour was found to have an edge.
    pub fn is_all_clear(&self) -> bool {
        self.test.is_none()
    }

    pub fn is_unfairness(&self) -> bool {
        matches!(self.kind, "seat" | "colour")
    }

    pub fn is_change(&self) -> bool {
        self.test.is_some_and(|test| test.of_change)
    }

    /// A few words, for a table.
    pub fn brief(&self) -> String {
        sentences::brief(self)
    }
}

/// The findings among `tests`, the largest first as a multiple of its threshold. `against` is a name and its analysis.
pub(super) fn find(
    tests: &[Test],
    standards: &Standards,
    ours: &Analysis,
    against: Option<(&str, &Analysis)>,
) -> Vec<Finding> {
    let finding = |test: &Test| {
        let figure = test.figure(ours, against.map(|(_, theirs)| theirs))?;
        let (origin, threshold) = test.bar.origin_and_threshold();
        let size = figure.beyond(origin);
        test.bar.is_cleared(&figure, standards.error_rate / standards.tests as f64).then(|| Finding {
            kind: test.kind,
            subject: test.measure.subject(ours),
            text: match against.filter(|_| test.of_change) {
                Some((name, theirs)) => sentences::change(test.measure, &size, ours, name, theirs),
                None => sentences::fault(test.measure, &figure, ours),
            },
            measure: test.measure.key(),
            size,
            threshold,
            confirmation: None,
            test: Some(*test),
        })
    };
    let mut findings: Vec<Finding> = tests.iter().filter_map(finding).collect();
    let weight = |finding: &Finding| finding.size.mean().abs() / finding.threshold;
    findings.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    if !findings.iter().any(Finding::is_unfairness) {
        findings.push(all_clear(ours, standards.edge));
    }
    findings
}

/// To find no edge is not to show that there is none: `fair` takes every interval to lie within the threshold.
fn all_clear(analysis: &Analysis, threshold: f64) -> Finding {
    let (seat, colour, bound) = (analysis.largest_seat_edge(), analysis.largest_colour_edge(), analysis.edge_bound());
    Finding {
        kind: if bound < threshold { "fair" } else { "undecided" },
        subject: "game".into(),
        text: sentences::all_clear(analysis, bound, threshold),
        measure: "largest_edge",
        size: if seat.mean().abs() >= colour.mean().abs() { seat } else { colour },
        threshold,
        confirmation: None,
        test: None,
    }
}
