//! A second opinion on the top findings, from another bot on new deals.

use crate::design::figures::measured::Noise;
use crate::design::figures::verdict::{Criterion, IntervalVerdict, Tail, advice};
use crate::design::findings::all_clear::{points_rounded_up, win_rates};
use crate::design::findings::finding::Hypothesis;
use crate::design::findings::recheck::{Checked, Recheck};
use crate::design::study::SeedBranch;
use crate::design::study::bot::BOT;
use crate::design::{Agreement, Analysis, Finding, Measured, SecondOpinion, StudyBot, Thresholds};
use crate::{Error, RunContext};

/// How many findings are checked, besides a verdict that no seat or colour stands out.
const TOP: usize = 3;

/// Has a second bot play this many games in each stage, and adds its opinion to the top findings.
pub(crate) fn confirm(
    checked: &Checked,
    (bot, games): &(StudyBot, u64),
    findings: &mut [Finding],
    standards: &Thresholds,
    run: &mut RunContext,
) -> Result<(), Error> {
    let ranked = findings.iter_mut().filter(|finding| !finding.is_of_skill()).enumerate();
    let top: Vec<_> = ranked.filter(|(rank, it)| *rank < TOP || it.is_all_clear()).map(|(_, it)| it).collect();
    let recheck = Recheck::new(checked, "confirming", SeedBranch::Confirmation, bot, run);
    let (ours, theirs) = recheck.measure(&top, *games, &[], run.runner)?;
    let second = SecondAnalysis { bot, ours, theirs, error_rate: standards.error_rate / top.len() as f64 };
    top.into_iter().for_each(|finding| finding.confirmation = second.on(finding, standards));
    Ok(())
}

/// The second bot's figures.
struct SecondAnalysis<'a> {
    bot: &'a StudyBot,
    ours: Analysis,
    theirs: Option<Analysis>,
    /// The share of the error rate that each finding gets.
    error_rate: f64,
}

impl SecondAnalysis<'_> {
    fn on(&self, finding: &Finding, standards: &Thresholds) -> Option<SecondOpinion> {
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
            (Agreement::Undecided, false) => format!("{name} leaves this open: {detail}. {advice}"),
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
        let sign = if upwards { 1.0 } else { -1.0 };
        let verdict = if sign * size.mean() > 0.0 && test.criterion.is_met(&figure, self.error_rate) {
            Agreement::Confirmed
        } else if sign * size.mean() < threshold && size.differs_from(sign * threshold, self.error_rate) {
            Agreement::Contradicted
        } else {
            Agreement::Undecided
        };
        Some((verdict, size, test.written(&figure)))
    }

    fn on_fairness(&self, threshold: f64) -> (Agreement, Measured, String) {
        let par = self.ours.par.win_rate;
        let (_, bound) = self.ours.edge_bound();
        let mut figures: Vec<_> = win_rates(&self.ours).collect();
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
