//! Findings that go the other way with other sensible players, and so are no facts about the deck.

use super::recheck::{Checked, Recheck};
use crate::design::figures::verdict::Criterion;
use crate::design::study::SeedBranch;
use crate::design::study::bot::BOT;
use crate::design::study::trainings::Trainings;
use crate::design::{Agreement, Analysis, Finding, SecondOpinion, StudyBot, Thresholds};
use crate::{Error, RunContext};

/// The other players look their moves up in tables, so this many games of theirs take next to no time.
const GAMES: u64 = 200_000;

/// The check of one study's findings with each of the other players.
pub(crate) struct Flips {
    /// The name of the study's own bot.
    player: String,
    others: Vec<Recheck>,
}

/// Whether a finding is of a kind that other players can flip.
pub(crate) fn can_flip(finding: &Finding) -> bool {
    !finding.is_all_clear() && !finding.is_of_skill()
}

impl Flips {
    pub fn new(checked: &Checked, bot: &StudyBot, run: &RunContext) -> Self {
        let recheck =
            |it: &StudyBot| Recheck::new(checked, &format!("with {}", it.name(BOT)), SeedBranch::OtherPlayers, it, run);
        Self { player: bot.name(BOT), others: bot.other_players().iter().map(recheck).collect() }
    }

    pub fn trainings(&self) -> impl Iterator<Item = &Trainings> {
        self.others.iter().flat_map(Recheck::trainings)
    }

    /// Rewords the findings that flip. A shard leaves this to the merge. The `waiting` trainings are prepared too.
    pub fn mark(
        &self,
        findings: &mut [Finding],
        standards: &Thresholds,
        waiting: &[&Trainings],
        run: &mut RunContext,
    ) -> Result<(), Error> {
        let mut claims: Vec<_> = findings.iter_mut().filter(|it| can_flip(it)).collect();
        let error_rate = standards.error_rate / (claims.len() * self.others.len()).max(1) as f64;
        for other in &self.others {
            if claims.is_empty() || !run.has_whole_results() {
                break;
            }
            let (ours, theirs) = other.measure(&claims, GAMES, waiting, run.runner)?;
            for finding in claims.iter_mut().filter(|finding| finding.flip.is_none()) {
                finding.flip = flip(finding, other.bot(), &ours, theirs.as_ref(), error_rate);
                if let Some(SecondOpinion { text, .. }) = &finding.flip {
                    finding.text = format!("This depends on who plays. With {}: {} {text}", self.player, finding.text);
                }
            }
        }
        Ok(())
    }
}

/// An edge or a change flips if it is surely the other way, by half of what matters. An excess flips if it is surely
/// under half of its limit.
fn flip(
    finding: &Finding,
    other: &StudyBot,
    ours: &Analysis,
    theirs: Option<&Analysis>,
    error_rate: f64,
) -> Option<SecondOpinion> {
    let test = finding.test?;
    let figure = test.figure(ours, theirs)?;
    let (origin, threshold) = test.criterion.origin_and_threshold();
    let size = figure.beyond(origin);
    let (has_flipped, verdict) = match test.criterion {
        Criterion::FromChance { .. } | Criterion::Change(_) => {
            let is_opposite = size.mean() * finding.size.mean().signum() <= -threshold / 2.0;
            (is_opposite && size.differs_from(0.0, error_rate), "it is the other way round")
        }
        Criterion::Limit(limit) => {
            (size.mean() < limit / 2.0 && size.differs_from(limit / 2.0, error_rate), "it is far rarer")
        }
    };
    let text = format!("With {}, a simpler player, {verdict}: {}.", other.name(BOT), test.written(&figure));
    let bot = other.spec().identity();
    has_flipped.then_some(SecondOpinion { bot, verdict: Agreement::Contradicted, size, size_differs: true, text })
}
