//! The bots of one experiment, ready to play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{Contender, Recipe, Setting};
use shell_sprint_engine::{Policies, Policy, Rules, Simd};

use crate::{Error, Transcript};

/// What a bot's fault does to a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnFault {
    #[default]
    Stop,
    /// The seat plays the rest of that game at random, and takes no place in it.
    Forfeit,
}

/// Bots that were built for one setting. Schedules name them by their places here.
#[derive(Clone)]
pub struct Cast {
    setting: Setting,
    contenders: Vec<Contender>,
    on_fault: OnFault,
    /// If the vector engine can play every one of them.
    tables: Option<(Arc<Policies>, Vec<Policy>)>,
}

impl Cast {
    /// Builds each bot, which may mean training it.
    pub fn new(setting: &Setting, recipes: &[Recipe], on_fault: OnFault) -> Result<Self, Error> {
        setting.rules().seat(setting.players())?;
        let contenders = recipes.iter().map(|recipe| recipe.build(setting)).collect::<Result<Vec<_>, _>>()?;
        let tables = (setting.simd() != Simd::OFF && contenders.iter().all(Contender::is_table)).then(|| {
            let mut policies = Policies::new(setting.rules());
            let by_bot = contenders.iter().filter_map(|contender| contender.policy(&mut policies)).collect();
            (Arc::new(policies), by_bot)
        });
        Ok(Self { setting: setting.clone(), contenders, on_fault, tables })
    }

    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    pub fn rules(&self) -> &Rules {
        self.setting.rules()
    }

    pub fn contenders(&self) -> &[Contender] {
        &self.contenders
    }

    pub fn on_fault(&self) -> OnFault {
        self.on_fault
    }

    pub(crate) fn tables(&self) -> Option<&(Arc<Policies>, Vec<Policy>)> {
        self.tables.as_ref()
    }

    /// The engine that plays these bots when nobody watches: an instruction set, or `reference`.
    pub fn path(&self, transcript: &Transcript) -> String {
        if self.tables.is_some() && !transcript.is_wanted() {
            self.setting.simd().to_string()
        } else {
            "reference".into()
        }
    }
}
