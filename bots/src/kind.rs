//! A strategy as users know it: its name, its options, what it can do, and how to make it.

use std::sync::Arc;

use shell_sprint_engine::{Dice, Move, MoveTable, View};

use crate::altered::Cheat;
use crate::prepared::PlayerFactory;
use crate::{Bot, BotContext, BotOption, OptionValues, Player};

/// Why a bot could not be prepared: any error, or a message through `.into()`.
pub type PrepareError = Box<dyn std::error::Error + Send + Sync>;

type Prepare = dyn Fn(&OptionValues, &BotContext) -> Result<PlayerFactory, PrepareError> + Send + Sync;

type Refine = fn(BotKind, &OptionValues) -> Result<BotKind, PrepareError>;

/// A kind of bot that users can name. Add it to a [`Registry`](crate::Registry).
///
/// | The bot | Make its kind with |
/// |---|---|
/// | is cheap to make | [`new`](Self::new) |
/// | has work to do once, which may fail | [`prepared`](Self::prepared) |
/// | looks only at the board and its own turtle | [`from_table`](Self::from_table) |
#[derive(Clone)]
pub struct BotKind {
    name: &'static str,
    summary: &'static str,
    version: u32,
    cost: &'static str,
    options: Vec<BotOption>,
    learning: Learning,
    is_weak: bool,
    is_quick: bool,
    is_table: bool,
    is_batched: bool,
    needs_view: bool,
    is_cheat: bool,
    is_built_in: bool,
    move_tables: Option<usize>,
    pub(crate) prepare: Arc<Prepare>,
    pub(crate) refine: Refine,
    /// Each with the options that make the kind play as it did.
    pub(crate) earlier_versions: Vec<(u32, &'static str)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Learning {
    None,
    FromNothing,
    FromShipped,
}

impl BotKind {
    /// `make` is called once for each seat on each thread.
    pub fn new<B: Bot + 'static>(
        name: &'static str,
        summary: &'static str,
        make: impl Fn(&OptionValues, &BotContext) -> B + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(make);
        Self::prepared(name, summary, move |options, context| {
            let make = make.clone();
            let options = options.clone();
            let context = context.clone();
            Ok(move || make(&options, &context))
        })
    }

    /// `prepare` is called once for a set of rules and a table size, before any game. It returns what makes the bot
    /// for each seat. Its error is bad input, and no game is played.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use shell_sprint_bots::{Bot, BotContext, BotKind, BotOption, Registry};
    /// use shell_sprint_engine::{Card, Dice, Move, Rules, View};
    ///
    /// /// Plays the first card of its list that it can.
    /// struct Listed(Arc<Vec<Card>>);
    ///
    /// impl Bot for Listed {
    ///     fn choose(&mut self, view: &View, dice: Dice) -> Move {
    ///         let playable = |card: &Card| view.legal_moves().iter().find(|play| play.card == *card).copied();
    ///         self.0.iter().find_map(playable).unwrap_or_else(|| dice.pick(view.legal_moves()))
    ///     }
    /// }
    ///
    /// let kind = BotKind::prepared("listed", "Plays from a list of cards.", |options, _| {
    ///     let text = std::fs::read_to_string(options.text("file"))?;
    ///     let cards = Arc::new(text.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?);
    ///     Ok(move || Listed(cards.clone()))
    /// });
    /// let registry = Registry::builtin().with(kind.option(BotOption::text("file", "cards.txt", "The list")));
    ///
    /// let error = registry.spec("listed:file=missing.txt")?.prepare(&BotContext::new(&Rules::sprint(), 4));
    /// assert!(error.is_err_and(|error| error.to_string().contains("could not be prepared")));
    /// # Ok::<(), shell_sprint_bots::BadBot>(())
    /// ```
    pub fn prepared<B: Bot + 'static, Make: Fn() -> B + Send + Sync + 'static>(
        name: &'static str,
        summary: &'static str,
        prepare: impl Fn(&OptionValues, &BotContext) -> Result<Make, PrepareError> + Send + Sync + 'static,
    ) -> Self {
        Self::of_players(name, summary, move |options, context| {
            let make = prepare(options, context)?;
            Ok(PlayerFactory::new(move || Player::honest(make())))
        })
    }

    /// A bot that is a table of moves, which the vector engine plays. `table` is called as `prepare` is in
    /// [`Self::prepared`], and must make its table from the context's [atlas](BotContext::atlas).
    ///
    /// ```
    /// use std::sync::Arc;
    /// use shell_sprint_bots::BotKind;
    /// use shell_sprint_engine::MoveTable;
    ///
    /// let runner = BotKind::from_table("runner", "Takes its own turtle as far as it can.", |_, context| {
    ///     let atlas = context.atlas();
    ///     let positions = (0..atlas.positions()).map(|position| atlas.example(position));
    ///     let values: Vec<f32> = positions.map(|(board, me)| board.spot(me).field.into()).collect();
    ///     Ok(Arc::new(MoveTable::from_values(atlas, &values)))
    /// });
    /// assert!(runner.is_table());
    /// ```
    pub fn from_table(
        name: &'static str,
        summary: &'static str,
        table: impl Fn(&OptionValues, &BotContext) -> Result<Arc<MoveTable>, PrepareError> + Send + Sync + 'static,
    ) -> Self {
        let kind = Self::of_players(name, summary, move |options, context| {
            let table = table(options, context)?;
            let own = table.clone();
            let factory = PlayerFactory::new(move || Player::honest(ByTable(own.clone())));
            Ok(PlayerFactory { table: Some(Arc::new(move || table.clone())), ..factory })
        });
        Self { is_table: true, ..kind }
    }

    pub(crate) fn cheating<B: Cheat + 'static, Make: Fn() -> B + Send + Sync + 'static>(
        name: &'static str,
        summary: &'static str,
        prepare: impl Fn(&OptionValues, &BotContext) -> Result<Make, PrepareError> + Send + Sync + 'static,
    ) -> Self {
        let kind = Self::of_players(name, summary, move |options, context| {
            let make = prepare(options, context)?;
            Ok(PlayerFactory::new(move || Player::cheating(make())))
        });
        Self { is_cheat: true, ..kind }
    }

    fn of_players(
        name: &'static str,
        summary: &'static str,
        prepare: impl Fn(&OptionValues, &BotContext) -> Result<PlayerFactory, PrepareError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            summary,
            version: 1,
            cost: "unknown",
            options: Vec::new(),
            learning: Learning::None,
            is_weak: false,
            is_quick: false,
            is_table: false,
            is_batched: false,
            needs_view: false,
            is_cheat: false,
            is_built_in: false,
            move_tables: None,
            prepare: Arc::new(prepare),
            refine: |kind, _| Ok(kind),
            earlier_versions: Vec::new(),
        }
    }

    /// Declares that the bot is also a table, for the vector engine to play in its place. The table's best moves, with
    /// [`Dice::pick`] among them, must be the very moves that the bot makes. A run of tables alone asks for no beliefs.
    #[must_use]
    pub fn with_table(
        self,
        table: impl Fn(&OptionValues, &BotContext) -> Arc<MoveTable> + Send + Sync + 'static,
    ) -> Self {
        let prepare = self.prepare;
        let table = Arc::new(table);
        let with_table = move |options: &OptionValues, context: &BotContext| {
            let factory = prepare(options, context)?;
            let table = table.clone();
            let options = options.clone();
            let context = context.clone();
            Ok(PlayerFactory { table: Some(Arc::new(move || table(&options, &context))), ..factory })
        };
        Self { is_table: true, prepare: Arc::new(with_table), ..self }
    }

    /// Declares that the bot learns, so that its play depends on [`BotContext::training_seed`]. `balance`, `sweep` and
    /// `search` then prepare it several times, and their intervals allow for how those trainings differ.
    #[must_use]
    pub fn learning(self) -> Self {
        Self { learning: Learning::FromNothing, ..self }
    }

    /// [`Self::learning`] for a bot whose trainings all begin from the same weights. Their seeds are then 1, 2, 3 and so on
    /// in every run, so that they can be [cached](BotContext::cache). Intervals also allow for what they have in common.
    #[must_use]
    pub fn adapting(self) -> Self {
        Self { learning: Learning::FromShipped, ..self }
    }

    /// Declares that the bot plays tens of thousands of games a second, so that `balance`, `sweep` and `search` give it
    /// more of them by default. A table and a batched bot need not.
    #[must_use]
    pub fn quick(self) -> Self {
        Self { is_quick: true, ..self }
    }

    /// Declares that the bot plays too poorly to speak for a deck. A report that rests on it says so.
    #[must_use]
    pub fn weak(self) -> Self {
        Self { is_weak: true, ..self }
    }

    /// For a kind whose version or abilities depend on its options. `refine` is called when a bot is named, and returns
    /// the kind as those options make it. Its error is bad input.
    #[must_use]
    pub fn refined(self, refine: fn(Self, &OptionValues) -> Result<Self, PrepareError>) -> Self {
        Self { refine, ..self }
    }

    /// Says which options make the bot play as an earlier version did, so that saved work of that one can go on. They
    /// must [refine](Self::refined) the kind to that version.
    #[must_use]
    pub fn with_earlier_version(mut self, version: u32, options: &'static str) -> Self {
        self.earlier_versions.push((version, options));
        self
    }

    /// Declares that the bot is quicker when it chooses for many games at once, in [`Bot::choose_many`].
    ///
    /// Up to 64 games are then played in step, and every bot at the table is made once for each seat of each. With an
    /// `exec:` bot at the table, games are still played one at a time.
    #[must_use]
    pub fn batched(self) -> Self {
        Self { is_batched: true, ..self }
    }

    /// Declares that the bot reads more than the board and its own turtle, so that no run suggests making it a table.
    #[must_use]
    pub fn needing_view(self) -> Self {
        Self { needs_view: true, ..self }
    }

    /// Declares that preparing the bot takes as much memory as this many move tables, so that a run that has no room
    /// for them is refused. The default is 2 for a table, which the vector engine copies, and else 0.
    #[must_use]
    pub fn holding_tables(self, tables: usize) -> Self {
        Self { move_tables: Some(tables), ..self }
    }

    /// Adds the option `mistakes`: the share of its moves that the bot makes at random, in either engine. Call it last.
    #[must_use]
    pub fn with_mistakes(self) -> Self {
        const MISTAKES: &str = "mistakes";
        let prepare = self.prepare;
        let erring = move |options: &OptionValues, context: &BotContext| {
            Ok(prepare(options, context)?.with_mistakes(options.number(MISTAKES)))
        };
        let option = BotOption::number(MISTAKES, 0.0, 0.0..=1.0, "The share of its moves that it makes at random.");
        Self { prepare: Arc::new(erring), ..self }.option(option)
    }

    /// The same bot with the roles in each of its views.
    pub(crate) fn told_the_roles(self) -> Self {
        let prepare = self.prepare;
        let told = move |options: &OptionValues, context: &BotContext| {
            let player = prepare(options, context)?.player;
            Ok(PlayerFactory::new(move || player().told_the_roles()))
        };
        Self { prepare: Arc::new(told), is_cheat: true, is_table: false, is_batched: false, ..self }
    }

    pub(crate) fn built_in(self) -> Self {
        Self { is_built_in: true, ..self }
    }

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

    /// Roughly how much time a seat takes, where `random` takes 1.
    #[must_use]
    pub fn with_cost(self, cost: &'static str) -> Self {
        Self { cost, ..self }
    }

    /// What users type for it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A sentence on how it plays.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// See [`Self::with_version`]. The default is 1.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// See [`Self::with_cost`].
    pub fn cost(&self) -> &'static str {
        self.cost
    }

    /// The options that it takes.
    pub fn options(&self) -> &[BotOption] {
        &self.options
    }

    /// Whether it is [learning](Self::learning) or [adapting](Self::adapting).
    pub fn learns(&self) -> bool {
        self.learning != Learning::None
    }

    /// Whether it is [adapting](Self::adapting).
    pub fn adapts(&self) -> bool {
        self.learning == Learning::FromShipped
    }

    /// Whether it is [quick](Self::quick), a table or batched.
    pub fn is_quick(&self) -> bool {
        self.is_quick || self.is_table || self.is_batched
    }

    /// Whether it is [weak](Self::weak).
    pub fn is_weak(&self) -> bool {
        self.is_weak
    }

    /// Whether the vector engine can play it.
    pub fn is_table(&self) -> bool {
        self.is_table
    }

    /// Whether it is [batched](Self::batched).
    pub fn is_batched(&self) -> bool {
        self.is_batched
    }

    /// Whether it is declared to [need the view](Self::needing_view).
    pub fn needs_view(&self) -> bool {
        self.needs_view
    }

    /// See [`Self::holding_tables`].
    pub fn tables_held(&self) -> usize {
        self.move_tables.unwrap_or(if self.is_table { 2 } else { 0 })
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    /// Whether it is told the roles. No kind from another crate is.
    pub fn is_cheat(&self) -> bool {
        self.is_cheat
    }
}

struct ByTable(Arc<MoveTable>);

impl Bot for ByTable {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        dice.pick(&self.0.best_moves(view.board(), view.role(), view.legal_moves()))
    }
}
