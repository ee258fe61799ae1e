//! A second opinion on the top findings, from another bot on new deals.

use serde::Serialize;
use shell_sprint_bots::Identity;

use super::findings::{Bar, Test};
use super::sentences::percentage_points;
use super::troupe::BOT;
use super::{Analysis, Finding, Measure, Measured, Performer, Standards};

/// How many findings are checked, besides a verdict that no seat or colour stands out.
const TOP: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Confirmed,
    /// With this bot it goes the other way, or is too small to matter.
    Contradicted,
    Undecided,
}

#[derive(Clone, Debug, Serialize)]
pub struct Confirmation {
    pub bot: Identity,
    pub verdict: Verdict,
    /// As the finding's own.
    pub size: Measured,
    pub text: String,
}

/// The findings to check. What a bot gains is no claim about another bot, so it is left out.
pub(super) fn top(findings: &mut [Finding]) -> Vec<&mut Finding> {
    let checkable = |finding: &&mut Finding| !matches!(finding.test, Some(Test { measure: Measure::Skill(_), .. }));
    let ranked = findings.iter_mut().filter(checkable).enumerate();
    ranked.filter(|(rank, finding)| *rank < TOP || finding.is_all_clear()).map(|(_, finding)| finding).collect()
}

/// The second bot's figures.
pub(super) struct Opinion<'a> {
    pub performer: &'a Performer,
    pub ours: Analysis,
    pub theirs: Option<Analysis>,
    /// The share of the error rate that each finding gets.
    pub chance: f64,
}

impl Opinion<'_> {
    pub fn on(&self, finding: &Finding, standards: &Standards) -> Option<Confirmation> {
        let (verdict, size, detail) = match finding.test {
            Some(test) => self.on_figure(test, finding.size.mean() > 0.0)?,
            None => self.on_fairness(standards.edge),
        };
        size.observed()?;
        let name = self.performer.name(BOT);
        let text = match (verdict, finding.is_all_clear()) {
            (Verdict::Confirmed, false) => format!("{name} confirms this: {detail}."),
            (Verdict::Contradicted, false) => {
                format!("This depends on the players. With {name} it does not hold: {detail}.")
            }
            (Verdict::Undecided, false) => {
                format!("{name} leaves this open: {detail}. Raise --confirm-games to settle it.")
            }
            (Verdict::Confirmed, true) => format!("With {name} it is fair: {detail}."),
            (Verdict::Contradicted, true) => format!("But with {name} an edge does show: {detail}."),
            (Verdict::Undecided, true) => format!("With {name} no edge shows either, and {detail}."),
        };
        Some(Confirmation { bot: self.performer.recipe().identity(), verdict, size, text })
    }

    fn on_figure(&self, test: Test, upwards: bool) -> Option<(Verdict, Measured, String)> {
        let (origin, threshold) = test.bar.origin_and_threshold();
        let figure = test.figure(&self.ours, self.theirs.as_ref())?;
        let (size, unit, sign) = (figure.beyond(origin), test.measure.unit(), if upwards { 1.0 } else { -1.0 });
        let verdict = if sign * size.mean() > 0.0 && test.bar.is_cleared(&figure, self.chance) {
            Verdict::Confirmed
        } else if sign * size.mean() < threshold && size.differs_from(sign * threshold, self.chance) {
            Verdict::Contradicted
        } else {
            Verdict::Undecided
        };
        Some((verdict, size, if test.of_change { unit.gap(&size) } else { unit.figure(&figure) }))
    }

    fn on_fairness(&self, threshold: f64) -> (Verdict, Measured, String) {
        let (par, bound) = (self.ours.par.win_rate, self.ours.edge_bound());
        let figures =
            Measure::fairness(self.ours.players()).filter_map(|measure| Some((measure, measure.of(&self.ours)?)));
        let mut figures: Vec<_> = figures.collect();
        figures.sort_by(|a, b| (b.1.mean() - par).abs().total_cmp(&(a.1.mean() - par).abs()));
        let (bar, chance) = (Bar::Away { from: par, by: threshold }, self.chance / figures.len() as f64);
        if let Some((measure, figure)) = figures.iter().find(|(_, figure)| bar.is_cleared(figure, chance)) {
            let detail = format!("{} {}", measure.label(&self.ours), measure.unit().figure(figure));
            return (Verdict::Contradicted, figure.beyond(par), detail);
        }
        let verdict = if bound < threshold { Verdict::Confirmed } else { Verdict::Undecided };
        (verdict, figures[0].1.beyond(par), format!("any edge is under {}", percentage_points(bound)))
    }
}
