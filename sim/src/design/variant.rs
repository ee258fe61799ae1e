//! The variants that `--vary` spans.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Rules, RulesError};

use crate::{Axis, Error, Grid};

/// The most variants in a sweep, values of a key, and candidates that a search tries.
pub const MAX_VARIANTS: usize = 1000;

/// One set of rules among several.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variant {
    /// The name of the file or preset that it starts from, if not from the command's own rules.
    pub file: Option<String>,
    /// A value for each axis.
    pub values: Vec<String>,
    /// The rules that were played by.
    pub rules: Rules,
}

impl Variant {
    /// `base` at one point of a grid.
    pub(crate) fn at(base: &Rules, point: &[(&str, &str)], players: usize) -> Result<Self, RulesError> {
        let rules = base.with(point)?;
        rules.seat(players)?;
        Ok(Self { file: None, values: values(point), rules })
    }

    /// Every point of the grid, over each of the `bases`. Refuses too many, one that is invalid, and two that are
    /// equal.
    pub fn expand(bases: &[(Option<String>, Rules)], axes: &[Axis], players: usize) -> Result<Vec<Self>, Error> {
        let grid = Grid::new(axes);
        if grid.size().saturating_mul(bases.len()) > MAX_VARIANTS {
            let sizes = [(!axes.is_empty()).then(|| grid.shape()), (bases.len() > 1).then(|| bases.len().to_string())];
            return Err(Error::BadInput(format!(
                "that is {} variants, and a sweep takes at most {MAX_VARIANTS}. Vary less, or let `search` pick among them.",
                sizes.into_iter().flatten().collect::<Vec<_>>().join(" x ")
            )));
        }
        let mut variants = Vec::new();
        let mut seen = HashMap::new();
        for (file, base) in bases {
            for point in grid.points() {
                let mut variant = Self { file: file.clone(), values: values(&point), rules: *base };
                let name = variant.name(axes);
                let invalid = |error| Error::BadInput(format!("variant `{name}`: {error}"));
                variant.rules = Self::at(base, &point, players).map_err(invalid)?.rules;
                if let Some(twin) = seen.insert(variant.rules, name.clone()) {
                    return Err(Error::BadInput(format!(
                        "a variant is repeated: `{twin}` and `{name}` are the same rules. Leave one out."
                    )));
                }
                variants.push(variant);
            }
        }
        Ok(variants)
    }

    /// Its name, such as `house.toml stones=6`.
    pub fn name(&self, axes: &[Axis]) -> String {
        let settings = axes.iter().zip(&self.values).map(|(axis, value)| format!("{}={value}", axis.key));
        self.file.iter().cloned().chain(settings).collect::<Vec<_>>().join(" ")
    }
}

fn values(point: &[(&str, &str)]) -> Vec<String> {
    point.iter().map(|&(_, value)| value.to_owned()).collect()
}
