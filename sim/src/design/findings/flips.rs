//! Findings that go the other way with other sensible players, and so are no facts about the deck.

use super::recheck::Recheck;
use crate::design::figures::verdict::Criterion;
use crate::design::study::SeedBranch;
use crate::design::study::bot::BOT;
use crate::design::{Agreement, Analysis, Finding, SecondOpinion, StudyBot};
use crate::{Error, RunContext};

/// The other players look their moves up in tables, so this many games of theirs take next to no time.
const GAMES: u64 = 200_000;

impl Recheck<'_> {
    /// Measures each finding of `bot` with each of the other players, and rewords those that flip. A shard leaves this
    /// to the merge.
    pub fn mark_flips(&self, bot: &StudyBot, findings: &mut [Finding], run: &mut RunContext) -> Result<(), Error> {
        let mut claims: Vec<_> = findings.iter_mut().filter(|it| !it.is_all_clear() && !it.is_of_skill()).collect();
        let others = bot.other_players();
        let error_rate = self.standards.error_rate / (claims.len() * others.len()).max(1) as f64;
        for other in &others {
            if claims.is_empty() || !run.has_whole_results() {
                break;
            }
            let step = format!("with {}", other.name(BOT));
            let (ours, theirs) = self.measure(&step, SeedBranch::OtherPlayers, (other, GAMES), &claims, run)?;
            for finding in claims.iter_mut().filter(|finding| finding.flip.is_none()) {
                finding.flip = flip(finding, other, &ours, theirs.as_ref(), error_rate);
                if let Some(SecondOpinion { text, .. }) = &finding.flip {
                    finding.text =
                        format!("This depends on who plays. With {}: {} {text}", bot.name(BOT), finding.text);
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
