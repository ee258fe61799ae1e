//! Which figures are worth a sentence: those that are real, allowing for all that were tested, and large enough.

use std::cmp::Ordering;

use serde::Serialize;
use shell_sprint_bots::Identity;

use super::all_clear::{real_edge, sentence};
use crate::design::figures::verdict::{Agreement, Criterion};
use crate::design::measures::wording::About;
use crate::design::{Analysis, CardKind, MeasureGroup, MeasureKey, Measured, Thresholds, Unit};
use crate::notation::percent;

/// One figure that is tested.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hypothesis {
    kind: &'static str,
    pub measure: MeasureKey,
    pub criterion: Criterion,
}

impl Hypothesis {
    /// Whether the figure is the difference from the other rules.
    pub fn is_of_change(&self) -> bool {
        matches!(self.criterion, Criterion::Change(_))
    }

    pub fn figure(&self, ours: &Analysis, theirs: Option<&Analysis>) -> Option<Measured> {
        let figure = self.measure.of(ours)?;
        if self.is_of_change() { Some(figure.less(&self.before(ours, theirs?)?)) } else { Some(figure) }
    }

    /// Its [figure](Self::figure) for a sentence, such as `25.1% ±0.2` or `1.2 ±0.2 points more`.
    pub fn written(&self, figure: &Measured) -> String {
        if self.is_of_change() { self.measure.unit().gap(figure) } else { self.measure.unit().figure(figure) }
    }

    /// The other rules' figure. Points are put on our scale, so that the same game for higher stakes is no change.
    fn before(&self, ours: &Analysis, theirs: &Analysis) -> Option<Measured> {
        self.measure.at_stakes(theirs, ours.stakes())
    }

    /// Every figure of one set of rules that can be a fault.
    pub fn of_rules(analysis: &Analysis, standards: &Thresholds) -> Vec<Self> {
        let test = |measure: MeasureKey| {
            let finding = measure.row.finding.as_ref()?;
            let (by, tail) = ((finding.threshold)(standards), finding.tail);
            let criterion = match measure.chance(analysis.players()) {
                Some(_) if analysis.is_skewed_by_forfeits(standards.edge) => return None,
                Some(chance) => Criterion::FromChance { chance, by, tail },
                None if measure.unit() == Unit::Points => Criterion::FromChance { chance: 0.0, by, tail },
                None => Criterion::Limit(by),
            };
            Some(Self { kind: finding.kind, measure, criterion })
        };
        MeasureKey::all(analysis, &CardKind::shown(&analysis.rules)).into_iter().filter_map(test).collect()
    }

    /// Every figure that both sets of rules have.
    pub fn of_changes(ours: &Analysis, theirs: &Analysis, standards: &Thresholds) -> Vec<Self> {
        let our_kinds = CardKind::shown(&ours.rules);
        let their_kinds = CardKind::shown(&theirs.rules);
        let kinds = if our_kinds.len() >= their_kinds.len() { our_kinds } else { their_kinds };
        let test = |measure: MeasureKey| Self {
            kind: "change",
            measure,
            criterion: Criterion::Change(measure.least_change(standards)),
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
    /// What it says, in a sentence or two.
    pub text: String,
    /// The [name](MeasureKey::name) of what was measured.
    pub measure: &'static str,
    /// Its distance from chance or from the other rules; or else, where chance gives no level, the figure itself.
    pub size: Measured,
    /// What chance would give, for a rate that has such a level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    /// The size from which it matters.
    pub threshold: f64,
    /// What a second bot makes of it, if one was asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirmation: Option<SecondOpinion>,
    /// What another sensible player finds instead, if it flips between players. The text then says so too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flip: Option<SecondOpinion>,
    /// Whether fairness is `undecided` although some edge is real, and is estimated at the threshold or more.
    #[serde(skip)]
    pub may_be_unfair: bool,
    /// `None` for the verdict that no seat or colour stands out.
    #[serde(skip)]
    pub(crate) test: Option<Hypothesis>,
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

    /// Whether it is about how games end.
    pub fn is_of_the_ending(&self) -> bool {
        self.kind == "ending"
    }

    /// Whether it is a change from the other rules.
    pub fn is_change(&self) -> bool {
        self.test.is_some_and(|test| test.is_of_change())
    }

    /// The larger as a multiple of its threshold comes first. Those of the ending follow the others: the ending is
    /// mostly the rules' doing, so it would hide what is special about a deck.
    pub fn cmp_importance(&self, other: &Self) -> Ordering {
        let is_last = |it: &Self| it.test.is_some_and(|test| test.measure.group() == MeasureGroup::Ending);
        let weight = |it: &Self| it.size.mean().abs() / it.threshold;
        is_last(self).cmp(&is_last(other)).then(weight(other).total_cmp(&weight(self)))
    }

    /// A few words, for a table.
    pub fn brief(&self) -> String {
        let words =
            match self.test.filter(|test| !test.is_of_change()).and_then(|test| test.measure.row.finding.as_ref()) {
                Some(finding) => finding.brief[usize::from(self.size.mean() <= 0.0)].replace("{}", &self.subject),
                None if self.may_be_unfair => "may be unfair".into(),
                None if self.kind == "undecided" => "fairness undecided".into(),
                None => self.kind.into(),
            };
        if self.flip.is_some() { words + " with some players" } else { words }
    }

    /// Whether it is about what one bot gains, which another bot can neither confirm nor contradict.
    pub(super) fn is_of_skill(&self) -> bool {
        self.test.is_some_and(|test| matches!(test.measure.about, About::Skill(_)))
    }

    /// The figure that another bot must measure to check it. The verdict on fairness needs the games of any win rate.
    pub(super) fn rests_on(&self) -> MeasureKey {
        self.test.map_or(MeasureKey::new("seat_win_rate", About::Seat(0)), |test| test.measure)
    }
}

/// The findings among `tests`, the largest first as a multiple of its threshold, and then those of the ending.
/// `against` is a name and its analysis.
pub(crate) fn find(
    tests: &[Hypothesis],
    standards: &Thresholds,
    ours: &Analysis,
    against: Option<(&str, &Analysis)>,
) -> Vec<Finding> {
    let finding = |test: &Hypothesis| {
        let figure = test.figure(ours, against.map(|(_, theirs)| theirs))?;
        let (origin, threshold) = test.criterion.origin_and_threshold();
        let size = figure.beyond(origin);
        if !test.criterion.is_met(&figure, standards.error_rate_of_a_test()) {
            return None;
        }
        let (row, unit) = (test.measure.row, test.measure.unit());
        let wording = test.measure.wording(ours, size.mean() > 0.0)?;
        let text = match against.filter(|_| test.is_of_change()) {
            Some((name, theirs)) => {
                let before = unit.number(test.before(ours, theirs)?.mean());
                let is_scaled = unit == Unit::Points && ours.stakes() != theirs.stakes();
                let scale = if is_scaled { ", scaled to these points" } else { "" };
                let chance = wording.chance.map(|chance| format!(" Chance gives {}.", percent(chance)));
                let (change, chance) = (row.change?(&wording), chance.unwrap_or_default());
                format!("{change}: {} than the {before} with {name}{scale}.{chance}", unit.gap(&size))
            }
            None => (row.finding.as_ref()?.text)(&wording),
        };
        let range = figure.range_of_players().filter(|[low, high]| high - low >= test.measure.least_change(standards));
        let range = range.map(|range| format!(" Good players disagree on the figure: {}.", unit.range(range)));
        Some(Finding {
            kind: test.kind,
            subject: test.measure.subject(ours),
            text: text + &range.unwrap_or_default(),
            measure: test.measure.name(),
            size,
            chance: wording.chance.filter(|_| !test.is_of_change()),
            threshold,
            confirmation: None,
            flip: None,
            may_be_unfair: false,
            test: Some(*test),
        })
    };
    let mut findings: Vec<Finding> = tests.iter().filter_map(finding).collect();
    findings.sort_by(Finding::cmp_importance);
    if !findings.iter().any(Finding::is_unfairness) {
        findings.push(all_clear(ours, standards));
    }
    findings
}

/// To find no edge is not to show that there is none: `fair` takes every interval to lie within the threshold.
fn all_clear(analysis: &Analysis, standards: &Thresholds) -> Finding {
    let threshold = standards.edge;
    Finding {
        kind: if analysis.is_fair(threshold) { "fair" } else { "undecided" },
        subject: "game".into(),
        text: sentence(analysis, standards),
        measure: "largest_edge",
        size: analysis.largest_edge(),
        chance: Some(analysis.par.win_rate),
        threshold,
        confirmation: None,
        flip: None,
        may_be_unfair: real_edge(analysis, standards).is_some_and(|(_, edge)| edge.mean().abs() >= threshold),
        test: None,
    }
}

/// A finding, measured again with another bot on new deals.
#[derive(Clone, Debug, Serialize)]
pub struct SecondOpinion {
    /// The second bot.
    pub bot: Identity,
    /// Whether it agrees.
    pub verdict: Agreement,
    /// What it measures for the finding's [size](Finding::size).
    pub size: Measured,
    /// Whether that is surely another size than the finding's.
    pub size_differs: bool,
    /// What it says, in a sentence or two.
    pub text: String,
}
