//! `neural`: makes the move after which its network expects the most points.

use std::sync::Arc;

use shell_sprint_engine::{Dice, Move, View};

use super::network::follower::Follower;
use super::network::judge::{Judge, Turn, best, thrifty};
use super::network::series::{self, Prospects};
use super::network::{Weights, shipped};
use crate::{Beliefs, Bot, BotContext, BotKind, BotOption, OptionValues, PrepareError};

const SUMMARY: &str =
    "A small self-taught network that sees the board, its hand, the cards gone and who seems to own what.";
const WEIGHTS: &str = "weights";
const HIDE: &str = "hide";

pub(crate) fn kind() -> BotKind {
    let kind = BotKind::prepared("neural", SUMMARY, |options, context| {
        let judge = match from_file(options)? {
            Some((path, weights)) => Arc::new(judge(&weights, context).map_err(|error| format!("{path} {error}"))?),
            None => Judge::of(context),
        };
        let make = maker(judge, options.is_on(HIDE));
        let plays_for_series = options.is_on(series::OPTION);
        Ok(move || Neural { plays_for_series, ..make() })
    });
    kind.option(BotOption::file(WEIGHTS, "What `shell-sprint train` wrote, in place of its own weights."))
        .option(BotOption::switch(HIDE, true, "Allow for what each move gives away of its role."))
        .option(series::option())
        .with_version(shipped::VERSION)
        .with_cost("400")
        .quick()
        .needing_view()
        .refined(|kind, options| Ok(if from_file(options)?.is_some() { kind } else { kind.adapting() }))
}

impl Weights {
    /// A bot that is `neural` with these weights, even if they are for other rules.
    pub fn kind(&self, name: &'static str) -> BotKind {
        let weights = self.clone();
        BotKind::prepared(name, SUMMARY, move |_, context| Ok(maker(Arc::new(Judge::with(&weights, context)), true)))
            .needing_view()
    }
}

fn from_file(options: &OptionValues) -> Result<Option<(&str, Weights)>, PrepareError> {
    let Some((path, file)) = options.file(WEIGHTS) else { return Ok(None) };
    Ok(Some((path, Weights::read(file).map_err(|error| format!("{path} {error}"))?)))
}

fn judge(weights: &Weights, context: &BotContext) -> Result<Judge, PrepareError> {
    weights.check(context.rules(), context.players())?;
    Ok(Judge::with(weights, context))
}

fn maker(judge: Arc<Judge>, hides: bool) -> impl Fn() -> Neural {
    move || Neural::new(judge.clone(), hides)
}

pub struct Neural {
    judge: Arc<Judge>,
    hides: bool,
    plays_for_series: bool,
    follower: Follower,
}

impl Neural {
    pub fn new(judge: Arc<Judge>, hides: bool) -> Self {
        Self { follower: Follower::new(&judge), judge, hides, plays_for_series: false }
    }
}

impl Bot for Neural {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        let Self { judge, hides, plays_for_series, follower } = self;
        match &thrifty(view.legal_moves())[..] {
            [only] => *only,
            moves => follower.follow(judge, view, |onlooker| {
                let turn = &Turn::of(view, onlooker, *hides);
                let mut worths = judge.rate(turn, moves);
                if *plays_for_series && let Some(prospects) = Prospects::new(judge, view, turn) {
                    worths = prospects.rate(turn, moves, &worths);
                }
                moves[best(&worths, dice)]
            }),
        }
    }

    fn new_game(&mut self) {
        self.follower = Follower::new(&self.judge);
    }

    fn beliefs(&mut self, view: &View) -> Option<Beliefs> {
        Some(self.follower.beliefs(&self.judge, view))
    }

    fn rate_moves(&mut self, view: &View, _dice: Dice) -> Option<Vec<(Move, f32)>> {
        let Self { judge, hides, follower, .. } = self;
        let worths = follower.follow(judge, view, |it| judge.rate(&Turn::of(view, it, *hides), view.legal_moves()));
        Some(
            view.legal_moves()
                .iter()
                .zip(worths)
                .map(|(&play, worth)| (play, self.judge.scoring.points(worth)))
                .collect(),
        )
    }
}
