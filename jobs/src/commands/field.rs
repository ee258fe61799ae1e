//! What `compare` and `tune` have in common.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotSpec, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_sim::comparison::{ComparisonSetup, MAX_FIELD, StoppingRule};
use shell_sprint_sim::{Error, RunContext};

use crate::{Arguments, defaults, limits};

/// Whom candidates play against, and how much evidence is enough.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FieldOptions {
    /// The bots that fill the other seats, up to 10. The default is `greedy`.
    pub field: Vec<String>,
    /// The games in a series, if series are played.
    pub series: Option<usize>,
    /// How often a conclusion may be wrong. The default is 0.05.
    pub alpha: f64,
    /// The difference in points a game that is too small to matter. The default is 0.02.
    pub margin: f64,
    /// Whether the bots are trusted to remember no game. One process or value may then play a deal's every rotation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub vouch: bool,
}

impl Default for FieldOptions {
    fn default() -> Self {
        defaults(Self::from_arguments)
    }
}

impl FieldOptions {
    pub(super) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        Ok(Self {
            field: Some(given.values("field")?).filter(|field| !field.is_empty()).unwrap_or(vec!["greedy".into()]),
            series: given.number(limits::SERIES)?,
            alpha: given.number(limits::ALPHA)?.unwrap_or(0.05),
            margin: given.number(limits::MARGIN)?.map_or(0.02, f64::abs),
            vouch: given.switch("vouch")?,
        })
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.field.is_empty() {
            refuse!("--field names no bot. Name one to fill the other seats.");
        }
        limits::SERIES.check(self.series)?;
        limits::ALPHA.check([self.alpha])?;
        limits::MARGIN.check([self.margin])
    }

    pub(super) fn stopping_rule(&self) -> StoppingRule {
        StoppingRule { alpha: self.alpha, margin: self.margin }
    }

    /// Checks `candidates` and the opponents together. Returns the distinct bots, and the place among them of each
    /// candidate and then of each opponent.
    pub(super) fn specs(
        &self,
        registry: &Registry,
        candidates: &[String],
    ) -> Result<(Vec<BotSpec>, Vec<usize>), Error> {
        if self.field.len() > MAX_FIELD {
            refuse!(
                "--field is given {} times, and {MAX_FIELD} is the limit. For a league of more, use `run`.",
                self.field.len()
            );
        }
        Ok(registry.specs(&[candidates, &self.field].concat())?)
    }

    /// Prepares the bots. Returns the set-up, and the candidates' places in its roster.
    pub(super) fn prepare(
        &self,
        registry: &Registry,
        run: &RunContext,
        rules: &Rules,
        players: usize,
        candidates: &[String],
    ) -> Result<(ComparisonSetup, Vec<usize>), Error> {
        let (specs, mut places) = self.specs(registry, candidates)?;
        let roster = run.roster(rules, players, &specs, self.vouch)?;
        let opponents = places.split_off(candidates.len());
        Ok((ComparisonSetup { roster, opponents, seed: run.seed, series: self.series }, places))
    }
}
