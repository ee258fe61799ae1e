//! The variants that `--vary` spans.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Rules, RulesError, Settings};

use crate::Error;

/// The most variants in a sweep, values of a key, and candidates that a search tries.
pub const MAX_VARIANTS: usize = 1000;

/// A key of the rules, and the values that it takes, as `--set` would.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

/// One set of rules among several.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variant {
    /// The name of the file or preset that it starts from, if not from the command's own rules.
    pub file: Option<String>,
    /// A value for each axis.
    pub values: Vec<String>,
    pub rules: Rules,
}

/// `base` with each axis at the value that has this place.
pub(super) fn rules_at(base: &Rules, axes: &[Axis], places: &[usize], players: usize) -> Result<Rules, RulesError> {
    let mut settings = Settings::from(*base);
    axes.iter().zip(places).try_for_each(|(axis, &place)| settings.set(&axis.key, &axis.values[place]))?;
    let rules = settings.finish()?;
    rules.seat(players).map(|()| rules)
}

/// The number of points in a grid, or `usize::MAX` if there are more.
pub(super) fn size(axes: &[Axis]) -> usize {
    axes.iter().fold(1, |size, axis| size.saturating_mul(axis.values.len()))
}

/// A grid's point by its number. The last axis changes fastest.
pub(super) fn places(axes: &[Axis], mut number: usize) -> Vec<usize> {
    let mut places = vec![0; axes.len()];
    for (place, axis) in places.iter_mut().zip(axes).rev() {
        (*place, number) = (number % axis.values.len(), number / axis.values.len());
    }
    places
}

impl Variant {
    /// Every point of the grid, over each of the `bases`. Refuses too many, one that is invalid, and two that are equal.
    pub fn expand(bases: &[(Option<String>, Rules)], axes: &[Axis], players: usize) -> Result<Vec<Self>, Error> {
        if size(axes).saturating_mul(bases.len()) > MAX_VARIANTS {
            let sizes = axes.iter().map(|axis| axis.values.len()).chain((bases.len() > 1).then_some(bases.len()));
            return Err(Error::BadInput(format!(
                "that is {} variants, and a sweep takes at most {MAX_VARIANTS}. Vary less, or let `search` pick among them.",
                sizes.map(|size| size.to_string()).collect::<Vec<_>>().join(" x ")
            )));
        }
        let (mut variants, mut seen) = (Vec::new(), HashMap::new());
        for (file, base) in bases {
            for places in (0..size(axes)).map(|number| places(axes, number)) {
                let values = axes.iter().zip(&places).map(|(axis, &place)| axis.values[place].clone()).collect();
                let mut variant = Self { file: file.clone(), values, rules: *base };
                let name = variant.name(axes);
                variant.rules = rules_at(base, axes, &places, players)
                    .map_err(|error| Error::BadInput(format!("variant `{name}`: {error}")))?;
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

    /// Such as `house.toml stones=6`.
    pub fn name(&self, axes: &[Axis]) -> String {
        let settings = axes.iter().zip(&self.values).map(|(axis, value)| format!("{}={value}", axis.key));
        self.file.iter().cloned().chain(settings).collect::<Vec<_>>().join(" ")
    }
}
