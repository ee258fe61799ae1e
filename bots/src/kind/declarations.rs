//! What a kind of bot declares about itself, and how the harness reads that back.

use super::{Abilities, BotKind, PrepareError};
use crate::{BotOption, OptionValues};

impl BotKind {
    /// The games in a batch, unless the kind [says otherwise](Self::batched_by).
    pub const USUAL_BATCH: usize = 64;
    /// The most games in a batch.
    pub const LARGEST_BATCH: usize = 1 << 16;

    /// Adds an option that users can set, as in `NAME:KEY=VALUE`.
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

    /// Says which options make the bot play as an earlier version did, so that saved work of that one can go on. They
    /// must [refine](Self::refined) the kind to that version.
    #[must_use]
    pub fn with_earlier_version(mut self, version: u32, options: &'static str) -> Self {
        self.earlier_versions.push((version, options));
        self
    }

    /// Lets the kind's version or abilities depend on its options. `refine` is called when a bot is named, and returns
    /// the kind as those options make it. Its error is bad input.
    #[must_use]
    pub fn refined(self, refine: fn(Self, &OptionValues) -> Result<Self, PrepareError>) -> Self {
        Self { refine, ..self }
    }

    /// Says roughly how much time a seat takes, where `random` takes 1.
    #[must_use]
    pub fn with_cost(self, cost: &'static str) -> Self {
        Self { cost, ..self }
    }

    /// Declares that the bot learns, so that its play depends on the [training seed](crate::BotContext::training_seed).
    /// `balance`, `sweep` and `search` then prepare it several times, and their intervals allow for how those differ.
    #[must_use]
    pub fn learning(self) -> Self {
        Self { abilities: Abilities { learns: true, adapts: false, ..self.abilities }, ..self }
    }

    /// Declares that the bot [learns](Self::learning), and that its trainings are unlike good players. Their seeds are
    /// then 1, 2, 3 and so on in every run, so that they can be [cached](crate::BotContext::cache). An interval is then
    /// for any such player's figure, and not for their mean.
    #[must_use]
    pub fn adapting(self) -> Self {
        Self { abilities: Abilities { learns: true, adapts: true, ..self.abilities }, ..self }
    }

    /// Declares that the bot plays tens of thousands of games a second, so that `balance`, `sweep` and `search` give it
    /// more of them by default. A table and a batched bot need not declare it.
    #[must_use]
    pub fn quick(self) -> Self {
        Self { abilities: Abilities { is_quick: true, ..self.abilities }, ..self }
    }

    /// Declares that the bot plays too poorly to speak for a deck. A report that rests on it says so.
    #[must_use]
    pub fn weak(self) -> Self {
        Self { abilities: Abilities { is_weak: true, ..self.abilities }, ..self }
    }

    /// Declares that the bot is quicker when it [chooses for many games at once](crate::Bot::choose_many).
    ///
    /// Up to 64 games then wait for it together, and every bot at the table is made once for each seat of each. With an
    /// `exec:` bot at the table, games are still played one at a time.
    #[must_use]
    pub fn batched(self) -> Self {
        self.batched_by(Self::USUAL_BATCH)
    }

    /// [`Self::batched`] with another number of games, up to [`Self::LARGEST_BATCH`]. It changes no result.
    #[must_use]
    pub fn batched_by(self, games: usize) -> Self {
        let batch_size = Some(games.clamp(1, Self::LARGEST_BATCH));
        Self { abilities: Abilities { batch_size, ..self.abilities }, ..self }
    }

    /// Declares that the bot reads more than the board and its own turtle, so that no run suggests making it a table.
    #[must_use]
    pub fn needing_view(self) -> Self {
        Self { abilities: Abilities { needs_view: true, ..self.abilities }, ..self }
    }

    /// Declares that its [values of moves](crate::Bot::rate_moves) do not depend on the dice, so that `review` asks
    /// for them only once.
    #[must_use]
    pub fn rating_without_dice(self) -> Self {
        Self { abilities: Abilities { rates_without_dice: true, ..self.abilities }, ..self }
    }

    /// Declares that the bot has a [`LaneBot`](crate::LaneBot), which counts only if it is built in.
    #[doc(hidden)]
    #[must_use]
    pub fn in_lanes(self) -> Self {
        Self { abilities: Abilities { has_lanes: true, ..self.abilities }, ..self }
    }

    /// Declares that preparing the bot takes as much memory as this many move tables, so that a run that has no room
    /// for them is refused. The default is 2 for a table, which the vector engine copies, and else 0.
    #[must_use]
    pub fn holding_tables(self, tables: usize) -> Self {
        Self { abilities: Abilities { tables_held: Some(tables), ..self.abilities }, ..self }
    }

    /// What users type for it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it is [learning](Self::learning) or [adapting](Self::adapting).
    pub fn learns(&self) -> bool {
        self.abilities.learns
    }

    /// Whether it is [adapting](Self::adapting).
    pub fn adapts(&self) -> bool {
        self.abilities.adapts
    }

    /// Whether it is [quick](Self::quick), a table or batched.
    pub fn is_quick(&self) -> bool {
        self.abilities.is_quick || self.is_table() || self.is_batched()
    }

    /// Whether it is [weak](Self::weak).
    pub fn is_weak(&self) -> bool {
        self.abilities.is_weak
    }

    /// Whether the vector engine can play it, as a table or as a [`LaneBot`](crate::LaneBot).
    pub fn fits_lanes(&self) -> bool {
        self.is_table() || self.abilities.has_lanes && self.is_built_in()
    }

    /// Whether it is a table of moves.
    pub fn is_table(&self) -> bool {
        self.abilities.is_table
    }

    /// Whether it is [batched](Self::batched).
    pub fn is_batched(&self) -> bool {
        self.batch_size().is_some()
    }

    /// The most games that it is asked for at once, if it is [batched](Self::batched).
    pub fn batch_size(&self) -> Option<usize> {
        self.abilities.batch_size
    }

    /// Whether it is declared to [need the view](Self::needing_view).
    pub fn needs_view(&self) -> bool {
        self.abilities.needs_view
    }

    /// Whether it is [rating without dice](Self::rating_without_dice).
    pub fn rates_without_dice(&self) -> bool {
        self.abilities.rates_without_dice
    }

    /// How many move tables' memory it [holds](Self::holding_tables).
    pub fn tables_held(&self) -> usize {
        self.abilities.tables_held.unwrap_or(if self.is_table() { 2 } else { 0 })
    }

    /// Whether it is told the roles. No kind from another crate is.
    pub fn is_cheat(&self) -> bool {
        self.abilities.is_cheat
    }

    /// Whether it cannot be named without a [first value](BotOption::first), as `onnx` needs its file.
    pub fn needs_a_value(&self) -> bool {
        self.options.iter().any(|option| option.is_first)
    }

    /// Whether it comes with shell-sprint.
    pub fn is_built_in(&self) -> bool {
        self.abilities.is_built_in
    }
}
