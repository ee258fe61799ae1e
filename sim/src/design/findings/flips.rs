//! Findings that go the other way with other sensible players, and so are no facts about the deck.

use shell_sprint_engine::{Key, Rules};

use crate::design::figures::verdict::Criterion;
use crate::design::findings::finding::Hypothesis;
use crate::design::measures::wording::About;
use crate::design::study::bot::BOT;
use crate::design::study::{SeedBranch, Study, Workload};
use crate::design::{Agreement, Analysis, Finding, MeasureKey, SecondOpinion, StudyBot, Thresholds};
use crate::{Error, RunContext};

/// The other players are tables, so this many games of theirs take next to no time.
const GAMES: u64 = 200_000;

pub(crate) struct FlipCheck<'a> {
    /// What its stages' names begin with.
    pub name: &'a str,
    /// Whose findings they are.
    pub bot: &'a StudyBot,
    pub rules: &'a Rules,
    pub against: Option<&'a Rules>,
    pub players: usize,
    pub standards: &'a Thresholds,
}

/// What a bot gains is no claim about another bot.
fn claim(finding: &Finding) -> Option<Hypothesis> {
    finding.test.filter(|test| !matches!(test.measure.about, About::Skill(_)))
}

impl FlipCheck<'_> {
    /// Measures each finding with each of the other players, and rewords those that flip. A shard leaves this to the merge.
    pub fn mark(&self, findings: &mut [Finding], run: &mut RunContext) -> Result<(), Error> {
        let tests: Vec<Hypothesis> = findings.iter().filter_map(claim).collect();
        let measures = |only_changes: bool| -> Vec<MeasureKey> {
            tests.iter().filter(|test| test.is_of_change() || !only_changes).map(|test| test.measure).collect()
        };
        let others = self.bot.other_players();
        let error_rate = self.standards.error_rate / (tests.len() * others.len()).max(1) as f64;
        let key = SeedBranch::OtherPlayers.of(Key::from_seed(run.seed));
        for other in &others {
            if tests.is_empty() || !run.has_whole_results() {
                break;
            }
            let mut study = |whose: &str, rules: &Rules, measures: &[MeasureKey]| {
                let name = format!("{}, {whose}with {}", self.name, other.name(BOT));
                Study::new(name, key, other, rules, self.players, run)
                    .perform(&Workload::only(measures, GAMES), run.runner)
            };
            let ours = study("", self.rules, &measures(false))?;
            let theirs = self.against.map(|rules| study("other rules, ", rules, &measures(true))).transpose()?;
            for finding in findings.iter_mut().filter(|finding| finding.flip.is_none()) {
                if let Some(flip) = flip(finding, other, &ours, theirs.as_ref(), error_rate) {
                    finding.mark_flip(&self.bot.name(BOT), flip);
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
    let test = claim(finding)?;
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
    let unit = test.measure.unit();
    let detail = if test.is_of_change() { unit.gap(&size) } else { unit.figure(&figure) };
    let text = format!("With {}, a simpler player, {verdict}: {detail}.", other.name(BOT));
    has_flipped.then(|| SecondOpinion {
        bot: other.spec().identity(),
        verdict: Agreement::Contradicted,
        size,
        size_differs: true,
        text,
    })
}
