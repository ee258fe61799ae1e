//! A strategy as users know it: its name, its options, what it can do, and how to make it.
//!
//! This file makes a kind. `declarations` has what a kind can then say about itself.

mod declarations;

use std::sync::Arc;

use shell_sprint_engine::{Dice, Move, MoveTable, View};

use crate::player::Controller;
use crate::prepared::PlayerFactory;
use crate::{Bot, BotContext, BotOption, OptionValues};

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
    /// A sentence on how it plays.
    pub summary: &'static str,
    /// Its [version](Self::with_version), which is 1 by default.
    pub version: u32,
    /// Its [cost](Self::with_cost), as `shell-sprint bots` shows it.
    pub cost: &'static str,
    /// The options that it takes.
    pub options: Vec<BotOption>,
    abilities: Abilities,
    pub(crate) prepare: Arc<Prepare>,
    pub(crate) refine: Refine,
    /// Each earlier version, with the options that make the kind play as it did then.
    pub(crate) earlier_versions: Vec<(u32, &'static str)>,
}

#[derive(Clone, Copy, Default)]
struct Abilities {
    learns: bool,
    adapts: bool,
    is_weak: bool,
    is_quick: bool,
    is_table: bool,
    has_lanes: bool,
    batch_size: Option<usize>,
    needs_view: bool,
    rates_without_dice: bool,
    is_cheat: bool,
    is_built_in: bool,
    tables_held: Option<usize>,
}

impl BotKind {
    /// A bot that is cheap to make. `make` is called once for each seat on each thread.
    pub fn new<B: Bot + 'static>(
        name: &'static str,
        summary: &'static str,
        make: impl Fn(&OptionValues, &BotContext) -> B + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(make);
        Self::prepared(name, summary, move |options, context| {
            let (make, options, context) = (make.clone(), options.clone(), context.clone());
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
    /// let kind = BotKind::prepared("listed", "Plays from a list of cards.", |options, context| {
    ///     let text = std::fs::read_to_string(options.text("file"))?;
    ///     let cards = text.split_whitespace().map(|name| context.rules().card(name));
    ///     let cards = Arc::new(cards.collect::<Result<Vec<_>, _>>()?);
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
        Self::of_factory(name, summary, move |options, context| {
            let make = prepare(options, context)?;
            Ok(PlayerFactory::new(move || Controller::Honest(Box::new(make()))))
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
        let mut kind = Self::of_factory(name, summary, move |options, context| {
            let table = table(options, context)?;
            let bot = TableBot(table.clone());
            let factory = PlayerFactory::new(move || Controller::Honest(Box::new(bot.clone())));
            Ok(PlayerFactory { table: Some(Arc::new(move || table.clone())), ..factory })
        });
        kind.abilities.is_table = true;
        kind
    }

    fn of_factory(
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
            abilities: Abilities::default(),
            prepare: Arc::new(prepare),
            refine: |kind, _| Ok(kind),
            earlier_versions: Vec::new(),
        }
    }

    /// Declares that the bot is also a table, for the vector engine to play in its place. The table's best moves, with
    /// [`Dice::pick`] among them, must be the very moves that the bot makes. A run of tables alone asks for no beliefs.
    #[must_use]
    pub fn with_table(
        mut self,
        table: impl Fn(&OptionValues, &BotContext) -> Arc<MoveTable> + Send + Sync + 'static,
    ) -> Self {
        let table = Arc::new(table);
        self.abilities.is_table = true;
        self.map_factory(move |factory, options, context| {
            let (table, options, context) = (table.clone(), options.clone(), context.clone());
            PlayerFactory { table: Some(Arc::new(move || table(&options, &context))), ..factory }
        })
    }

    /// Marks the kind as built in, and adds the option `mistakes`, which every built-in bot has.
    pub(crate) fn built_in(mut self) -> Self {
        const MISTAKES: &str = "mistakes";
        self.abilities.is_built_in = true;
        self.option(BotOption::number(MISTAKES, 0.0, 0.0..=1.0, "The share of its moves that it makes at random."))
            .map_factory(|factory, options, _| factory.with_mistakes(options.number(MISTAKES)))
    }

    /// The same bot with the roles in each of its views. A cheat is never played as a table or in batches.
    pub(crate) fn told_the_roles(mut self) -> Self {
        self.abilities = Abilities { is_cheat: true, is_table: false, batch_size: None, ..self.abilities };
        self.map_factory(|factory, _, _| {
            PlayerFactory::new(move || match (factory.controller)() {
                Controller::Honest(bot) => Controller::Cheat(bot),
                other => other,
            })
        })
    }

    fn map_factory(
        self,
        change: impl Fn(PlayerFactory, &OptionValues, &BotContext) -> PlayerFactory + Send + Sync + 'static,
    ) -> Self {
        let prepare = self.prepare;
        Self {
            prepare: Arc::new(move |options, context| Ok(change(prepare(options, context)?, options, context))),
            ..self
        }
    }
}

#[derive(Clone)]
struct TableBot(Arc<MoveTable>);

impl Bot for TableBot {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        dice.pick(&self.0.best_moves(view.board(), view.role(), view.legal_moves()))
    }
}
