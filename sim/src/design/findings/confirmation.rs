//! A second opinion on the top findings, from another bot on new deals.

use crate::design::figures::measured::Noise;
use crate::design::figures::verdict::{Criterion, IntervalVerdict, Tail, advice};
use crate::design::findings::all_clear::points_rounded_up;
use crate::design::findings::finding::Hypothesis;
use crate::design::measures::wording::About;
use crate::design::study::bot::BOT;
use crate::design::{
    Agreement, Analysis, Finding, MeasureGroup, MeasureKey, Measured, SecondOpinion, StudyBot, Thresholds,
};

/// How many findings are checked, besides a verdict that no seat or colour stands out.
const TOP: usize = 3;

/// The findings to check. What a bot gains is no claim about another bot, so it is left out.
pub(crate) fn top(findings: &mut [Finding]) -> Vec<&mut Finding> {
    let checkable =
        |finding: &&mut Finding| !finding.test.is_some_and(|test| matches!(test.measure.about, About::Skill(_)));
    let ranked = findings.iter_mut().filter(checkable).enumerate();
    ranked.filter(|(rank, finding)| *rank < TOP || finding.is_all_clear()).map(|(_, finding)| finding).collect()
}

/// The second bot's figures.
pub(crate) struct SecondAnalysis<'a> {
    pub bot: &'a StudyBot,
    pub ours: Analysis,
    pub theirs: Option<Analysis>,
    /// The share of the error rate that each finding gets.
    pub error_rate: f64,
}

impl SecondAnalysis<'_> {
    pub fn on(&self, finding: &Finding, standards: &Thresholds) -> Option<SecondOpinion> {
        let (verdict, size, detail) = match finding.test {
            Some(test) => self.on_figure(test, finding.size.mean() > 0.0)?,
            None => self.on_fairness(standards.edge),
        };
        size.observed()?;
        let found = finding.size.estimate();
        let rules_it_out = IntervalVerdict::of(&size, found.low, found.high).is_outside();
        let size_differs = !finding.is_all_clear() && size.less(&finding.size).differs_from(0.0, self.error_rate);
        let is_smaller = size.mean() * finding.size.mean().signum() < finding.size.mean().abs();
        let other_size = if is_smaller { "smaller" } else { "larger" };
        let advice = match size.main_noise() {
            Noise::Deals if !self.ours.interrupted => "Raise --confirm-games to settle it.".into(),
            _ => advice(&size, "--confirm-games", self.ours.interrupted),
        };
        let name = self.bot.name(BOT);
        let text = match (verdict, finding.is_all_clear()) {
            (Agreement::Confirmed, false) if size_differs => {
                format!("The size depends on the players. {name} finds it too, but {other_size}: {detail}.")
            }
            (Agreement::Confirmed, false) => format!("{name} confirms this: {detail}."),
            (Agreement::Contradicted, false) => {
                format!("This depends on the players. With {name} it does not hold: {detail}.")
            }
            (Agreement::Undecided, false) if rules_it_out => {
                format!("With {name} this figure is ruled out, though a {other_size} effect is not: {detail}. {advice}")
            }
            (Agreement::Undecided, false) => {
                format!("{name} leaves this open: {detail}. {advice}")
            }
            (Agreement::Confirmed, true) => format!("With {name} it is fair: {detail}."),
            (Agreement::Contradicted, true) => format!("But with {name} an edge does show: {detail}."),
            (Agreement::Undecided, true) => format!("With {name} it is left open, though {detail}."),
        };
        Some(SecondOpinion { bot: self.bot.spec().identity(), verdict, size, size_differs, text })
    }

    fn on_figure(&self, test: Hypothesis, upwards: bool) -> Option<(Agreement, Measured, String)> {
        let (origin, threshold) = test.criterion.origin_and_threshold();
        let figure = test.figure(&self.ours, self.theirs.as_ref())?;
        let size = figure.beyond(origin);
        let unit = test.measure.unit();
        let sign = if upwards { 1.0 } else { -1.0 };
        let verdict = if sign * size.mean() > 0.0 && test.criterion.is_met(&figure, self.error_rate) {
            Agreement::Confirmed
        } else if sign * size.mean() < threshold && size.differs_from(sign * threshold, self.error_rate) {
            Agreement::Contradicted
        } else {
            Agreement::Undecided
        };
        Some((verdict, size, if test.is_of_change() { unit.gap(&size) } else { unit.figure(&figure) }))
    }

    fn on_fairness(&self, threshold: f64) -> (Agreement, Measured, String) {
        let par = self.ours.par.win_rate;
        let (_, bound) = self.ours.edge_bound();
        let figures = MeasureKey::in_group(MeasureGroup::Fairness, &self.ours, &[])
            .into_iter()
            .filter_map(|measure| Some((measure, measure.of(&self.ours)?)));
        let mut figures: Vec<_> = figures.collect();
        figures.sort_by(|a, b| (b.1.mean() - par).abs().total_cmp(&(a.1.mean() - par).abs()));
        let criterion = Criterion::FromChance { chance: par, by: threshold, tail: Tail::Either };
        let error_rate = self.error_rate / figures.len() as f64;
        if let Some((measure, figure)) = figures.iter().find(|(_, figure)| criterion.is_met(figure, error_rate)) {
            let detail = format!("{} {}", measure.label(&self.ours), measure.unit().figure(figure));
            return (Agreement::Contradicted, figure.beyond(par), detail);
        }
        let verdict = if self.ours.is_fair(threshold) { Agreement::Confirmed } else { Agreement::Undecided };
        (verdict, figures[0].1.beyond(par), format!("any edge is under {}", points_rounded_up(bound)))
    }
}
