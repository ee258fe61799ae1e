//! A strategy as the command line knows it: its name, its options, and how to make it.

use std::sync::Arc;

use crate::player::Seating;
use crate::{Bot, BotOption, Options, Setting};

type Prepare = dyn Fn(&Options, &Setting) -> Seating + Send + Sync;

/// A kind of bot that users can name.
#[derive(Clone)]
pub struct Kind {
    name: &'static str,
    summary: &'static str,
    version: u32,
    cost: &'static str,
    options: Vec<BotOption>,
    pub(crate) prepare: Arc<Prepare>,
}

impl Kind {
    /// `make` is called once for each seat on each thread.
    pub fn new<B: Bot + 'static>(
        name: &'static str,
        summary: &'static str,
        make: impl Fn(&Options, &Setting) -> B + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(make);
        Self::prepared(name, summary, move |options, setting| {
            let (make, options, setting) = (make.clone(), options.clone(), setting.clone());
            Seating::honest(move || make(&options, &setting))
        })
    }

    /// For a kind that has work to do once, before any seat is taken.
    pub(crate) fn prepared(
        name: &'static str,
        summary: &'static str,
        prepare: impl Fn(&Options, &Setting) -> Seating + Send + Sync + 'static,
    ) -> Self {
        Self { name, summary, version: 1, cost: "unknown", options: Vec::new(), prepare: Arc::new(prepare) }
    }

    #[must_use]
    pub fn option(mut self, option: BotOption) -> Self {
        self.options.push(option);
        self
    }

    /// Raise the version whenever the bot's play changes, so that saved work of the old one is not mixed with it.
    #[must_use]
    pub fn with_version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// Roughly how much time a seat takes, where `random` takes 1.
    #[must_use]
    pub fn with_cost(self, cost: &'static str) -> Self {
        Self { cost, ..self }
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn summary(&self) -> &'static str {
        self.summary
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn cost(&self) -> &'static str {
        self.cost
    }

    pub fn options(&self) -> &[BotOption] {
        &self.options
    }
}
