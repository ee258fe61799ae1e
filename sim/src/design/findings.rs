//! Which figures are worth a sentence: those that are real, allowing for all that were tested, and large enough.

use serde::Serialize;

use shell_sprint_bots::Identity;

use super::standards::Bar;
use super::{Analysis, CardKind, MeasureGroup, MeasureKey, Measured, Standards, Unit, sentences};

/// One figure that is tested.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    kind: &'static str,
    pub measure: MeasureKey,
    pub bar: Bar,
    /// Whether the figure is the difference from the other rules.
    pub of_change: bool,
}

impl Test {
    pub fn figure(&self, ours: &Analysis, theirs: Option<&Analysis>) -> Option<Measured> {
        let figure = self.measure.of(ours)?;
        if self.of_change { Some(figure.less(&self.before(ours, theirs?)?)) } else { Some(figure) }
    }

    /// The other rules' figure. Points are put on our scale, so that the same game for higher stakes is no change.
    fn before(&self, ours: &Analysis, theirs: &Analysis) -> Option<Measured> {
        let factor = if self.measure.unit() == Unit::Points { ours.stakes() / theirs.stakes() } else { 1.0 };
        Some(self.measure.of(theirs)?.times(factor))
    }

    /// Every figure of one set of rules that can be a fault.
    pub fn of_rules(analysis: &Analysis, standards: &Standards) -> Vec<Self> {
        let test = |measure: MeasureKey| {
            let flaw = measure.row.flaw.as_ref()?;
            Some(Self { kind: flaw.kind, measure, bar: (flaw.bar)(standards, analysis), of_change: false })
        };
        MeasureKey::all(analysis, &CardKind::shown(&analysis.rules)).into_iter().filter_map(test).collect()
    }

    /// Every figure that both sets of rules have.
    pub fn of_changes(ours: &Analysis, theirs: &Analysis, standards: &Standards) -> Vec<Self> {
        let our_kinds = CardKind::shown(&ours.rules);
        let their_kinds = CardKind::shown(&theirs.rules);
        let kinds = if our_kinds.len() >= their_kinds.len() { our_kinds } else { their_kinds };
        let test = |measure: MeasureKey| {
            let usual = match measure.unit() {
                Unit::Count => standards.count_change,
                Unit::Share => standards.rate_change,
                Unit::Points => standards.points_change,
            };
            let bar = Bar::Away { from: 0.0, by: measure.row.least_change.map_or(usual, |least| least(standards)) };
            Self { kind: "change", measure, bar, of_change: true }
        };
        MeasureKey::all(ours, &kinds)
            .into_iter()
            .filter(|measure| measure.row.change.is_some())
            .map(test)
            .filter(|test| test.figure(ours, Some(theirs)).is_some_and(|change| change.observed().is_some()))
            .collect()
    }
}

/// A figure that is both real and large enough to matter, or else the verdict that no seat or colour stands out.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// `seat`, `colour`, `stall`, `passes`, `card` (seldom playable), `card_value`, `runaway`, `luck`, `drags`,
    /// `short`, `hand`, `ending` or `change`. Without a `seat` or `colour`, the last is `fair` or `undecided`.
    pub kind: &'static str,
    /// A seat's number, a colour, a card, a bot, or `game`.
    pub subject: String,
    /// In a sentence or two.
    pub text: String,
    /// The [name](MeasureKey::name) of what was measured.
    pub measure: &'static str,
    /// An edge or a change; or else the figure itself.
    pub size: Measured,
    /// The size from which it matters.
    pub threshold: f64,
    /// What a second bot makes of it, if one was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirmation: Option<SecondOpinion>,
    /// What another sensible player finds instead, if it flips between players. The text then says so too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flip: Option<SecondOpinion>,
    /// `None` for the verdict that no seat or colour stands out.
    #[serde(skip)]
    pub(super) test: Option<Test>,
}

impl Finding {
    /// Whether it says that no seat or colour was found to have an edge.
    pub fn is_all_clear(&self) -> bool {
        self.test.is_none()
    }

    /// Whether it says that a seat or a colour has an edge.
    pub fn is_unfairness(&self) -> bool {
        matches!(self.kind, "seat" | "colour")
    }

    /// Whether it says that games end in a striking way.
    pub fn is_of_the_ending(&self) -> bool {
        self.kind == "ending"
    }

    /// Whether it is a change from the other rules.
    pub fn is_change(&self) -> bool {
        self.test.is_some_and(|test| test.of_change)
    }

    /// A few words, for a table.
    pub fn brief(&self) -> String {
        let words = match self.test.filter(|test| !test.of_change).and_then(|test| test.measure.row.flaw.as_ref()) {
            Some(flaw) => flaw.brief[usize::from(self.size.mean() <= 0.0)].replace("{}", &self.subject),
            None if self.kind == "undecided" => "no edge shown".into(),
            None => self.kind.into(),
        };
        if self.flip.is_some() { words + " with some players" } else { words }
    }

    /// `bot` is whose finding it is.
    pub(super) fn mark_flip(&mut self, bot: &str, flip: SecondOpinion) {
        self.text = format!("This depends on who plays. With {bot}: {} {}", self.text, flip.text);
        self.flip = Some(flip);
    }
}

/// The findings among `tests`, the largest first as a multiple of its threshold, and then those of the ending.
/// `against` is a name and its analysis.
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
        if !test.bar.is_cleared(&figure, standards.error_rate / standards.tests as f64) {
            return None;
        }
        let row = test.measure.row;
        let wording = test.measure.wording(ours, size.mean() > 0.0)?;
        let text = match against.filter(|_| test.of_change) {
            Some((name, theirs)) => {
                let before = row.unit.number(test.before(ours, theirs)?.mean());
                let is_scaled = row.unit == Unit::Points && ours.stakes() != theirs.stakes();
                let scale = if is_scaled { ", scaled to these points" } else { "" };
                format!("{}: {} than the {before} with {name}{scale}.", row.change?(&wording), row.unit.gap(&size))
            }
            None => (row.flaw.as_ref()?.text)(&wording),
        };
        Some(Finding {
            kind: test.kind,
            subject: test.measure.subject(ours),
            text,
            measure: test.measure.name(),
            size,
            threshold,
            confirmation: None,
            flip: None,
            test: Some(*test),
        })
    };
    let mut findings: Vec<Finding> = tests.iter().filter_map(finding).collect();
    let weight = |finding: &Finding| finding.size.mean().abs() / finding.threshold;
    // The ending is mostly the rules' doing, so it would hide what is special about a deck.
    let is_last = |finding: &Finding| finding.test.is_some_and(|test| test.measure.group() == MeasureGroup::Ending);
    findings.sort_by(|a, b| is_last(a).cmp(&is_last(b)).then(weight(b).total_cmp(&weight(a))));
    if !findings.iter().any(Finding::is_unfairness) {
        findings.push(all_clear(ours, standards.edge));
    }
    findings
}

/// To find no edge is not to show that there is none: `fair` takes every interval to lie within the threshold.
fn all_clear(analysis: &Analysis, threshold: f64) -> Finding {
    let seat = analysis.largest_seat_edge();
    let colour = analysis.largest_colour_edge();
    let bound = analysis.edge_bound();
    Finding {
        kind: if bound < threshold { "fair" } else { "undecided" },
        subject: "game".into(),
        text: sentences::all_clear(analysis, bound, threshold),
        measure: "largest_edge",
        size: if seat.mean().abs() >= colour.mean().abs() { seat } else { colour },
        threshold,
        confirmation: None,
        flip: None,
        test: None,
    }
}

/// What a second bot makes of a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Agreement {
    /// It holds with this bot too.
    Confirmed,
    /// With this bot it goes the other way, or is too small to matter.
    Contradicted,
    /// Its games were too few to say.
    Undecided,
}

/// A finding, measured again with another bot on new deals.
#[derive(Clone, Debug, Serialize)]
pub struct SecondOpinion {
    /// The second bot.
    pub bot: Identity,
    /// Whether it agrees.
    pub verdict: Agreement,
    /// As the finding's own.
    pub size: Measured,
    /// Whether that is surely another size than the finding's.
    pub size_differs: bool,
    /// In a sentence or two.
    pub text: String,
}
