//! The search that the network guides.
//!
//! A move's merit has three parts: the network's own opinion, rollouts by tables as far as the opponents are recognised,
//! and rollouts by the network as far as they are not.

use std::array::from_fn;
use std::sync::Arc;

use arrayvec::ArrayVec;
use shell_sprint_engine::{Colour, Key, Move, Moves, TURTLES, View};

use super::belief::{Belief, role_number};
use super::playout::Playout;
use super::recognition::Recognition;
use super::search::Search;
use super::styles::STYLES;
use super::worlds::{OddsCache, Worlds};
use crate::builtin::network::follower::Follower;
use crate::builtin::network::judge::{Judge, MOST_MOVES, Turn};
use crate::builtin::network::onlooker::Onlooker;
use crate::builtin::network::scoring::Scoring;
use crate::builtin::network::series::Prospects;
use crate::{Beliefs, BotContext};

/// What rollouts by tables count for against the network's opinion, once every opponent is recognised.
const TABLES_WEIGHT: f32 = 0.8;
/// A move is searched only if it is this near the best, as a share of the stakes: by tables, and by the network.
const REACH_OF_TABLES: f32 = 0.1;
const REACH_OF_NETWORK: f32 = 0.06;
/// Each kind of rollout is left out unless what it assumes of the opponents is this likely.
const LEAST_KNOWN: f32 = 0.15;
const LEAST_STRANGE: f32 = 0.5;
/// Rollouts by the network are dear, and gain little until the leader is this many fields from the cabbage.
const ENDGAME: u8 = 6;
/// The most of the budget that one move takes in one round of them.
const MOST_SHARE: f32 = 0.375;
/// The network's own opinion of a move counts as this many of them.
const OPINION_WEIGHT: f32 = 12.0;

pub(super) struct Guide {
    /// Of the rules that stand for all with the same points.
    context: BotContext,
    judge: Arc<Judge>,
    /// For the real points.
    scoring: Scoring,
    follower: Follower,
    infers: bool,
    plays_for_series: bool,
}

/// One turn, and the rest of `mc`.
pub(super) struct Thought<'a> {
    pub view: &'a View<'a>,
    pub belief: &'a Belief,
    pub search: &'a mut Search,
    pub odds: &'a mut OddsCache,
    /// By seat. Only a cheat is given them.
    pub roles: Option<&'a [Colour]>,
    pub key: Key,
}

/// A move in the network's rollouts.
struct Finalist {
    play: Move,
    opinion: f32,
    /// Its merit before them, less the best one's.
    merit: f32,
    total: f32,
}

/// How far it relies on tables, given the chance that they fit. Four opponents' few turns each are easily misread, and
/// at that table a wrong style costs more than a right one gains.
fn trusted(chance: f32, players: usize) -> f32 {
    if players == TURTLES { chance * chance * chance } else { chance }
}

impl Guide {
    pub fn new(
        context: &BotContext,
        judge: Arc<Judge>,
        scoring: Scoring,
        infers: bool,
        plays_for_series: bool,
    ) -> Self {
        Self { context: context.clone(), follower: Follower::new(&judge), judge, scoring, infers, plays_for_series }
    }

    pub fn new_game(&mut self) {
        self.follower = Follower::new(&self.judge);
    }

    fn recognise(&mut self, view: &View, belief: &Belief) -> (Onlooker, Recognition) {
        let onlooker = self.follower.follow(&self.judge, view, |onlooker| *onlooker);
        (onlooker, Recognition::new(view, belief, if self.infers { &onlooker } else { &self.judge.opening }))
    }

    pub fn beliefs(&mut self, view: &View, belief: &Belief) -> Beliefs {
        self.recognise(view, belief).1.all.by_seat(view)
    }

    fn playout<'a>(&'a self, thought: &Thought<'a>, onlooker: &'a Onlooker, recognition: &Recognition) -> Playout<'a> {
        let Thought { view, roles, .. } = *thought;
        let own_share = |seat: usize, colour: Colour| match roles {
            Some(roles) => f32::from(u8::from(roles[seat] == colour)),
            None => recognition.all.0[seat].as_chunks::<STYLES>().0[role_number(colour, view.role())].iter().sum(),
        };
        let insight = from_fn(|seat| {
            Colour::ALL.map(|colour| {
                match seat >= view.players() || seat == view.seat() || colour == view.role() || onlooker.known[seat] {
                    true => 1.0,
                    false => own_share(seat, colour).max(1e-3) / onlooker.readings[seat].shares[colour.index()],
                }
            })
        });
        Playout { judge: &self.judge, styles: &thought.belief.styles, onlooker, insight }
    }

    pub fn best_move(&mut self, thought: Thought) -> Move {
        let (onlooker, recognition) = self.recognise(thought.view, thought.belief);
        let playout = self.playout(&thought, &onlooker, &recognition);
        let Thought { view, belief, search, odds, roles, key } = thought;
        let stakes = f32::from(self.context.rules().stakes(view.players()));
        let known = trusted(recognition.chance, view.players());
        let strange = 1.0 - known;
        let by_tables = known * TABLES_WEIGHT;

        let mut worlds = Worlds::new(view, belief, &recognition.known, odds, roles, key.child(0));
        let mut candidates = search.thrifty_candidates(view, &mut worlds);
        let moves: Moves = candidates.iter().map(|candidate| candidate.play).collect();
        let own_view = playout.own_view(onlooker);
        let turn = &Turn::of(view, &own_view, true);
        let opinions = self.judge.rate(turn, &moves);
        for (candidate, opinion) in candidates.iter_mut().zip(&opinions) {
            candidate.toll -= (1.0 - by_tables) * opinion * stakes;
        }
        if self.plays_for_series
            && let Some(prospects) = Prospects::new(&self.judge, view, turn)
        {
            // Rollouts count points, so only what the series adds to those is new.
            for ((candidate, worth), opinion) in
                candidates.iter_mut().zip(prospects.rate(turn, &moves, &opinions)).zip(&opinions)
            {
                candidate.toll -= (worth - opinion) * stakes;
            }
        }
        let least_toll = candidates.iter().map(|candidate| candidate.toll).fold(f32::MAX, f32::min);
        let reach = stakes * (REACH_OF_NETWORK * strange + REACH_OF_TABLES * by_tables);
        candidates.retain(|candidate| candidate.toll - least_toll <= reach);
        let (budget, weight) = if known < LEAST_KNOWN { (0, 0.0) } else { (search.rollouts, by_tables) };
        search.rank(&mut candidates, budget, weight, &mut worlds);
        if strange < LEAST_STRANGE || view.rules().cabbage() - onlooker.places.leading_field() > ENDGAME {
            return candidates[0].play;
        }

        let opinion = |play| moves.iter().zip(&opinions).find(|(it, _)| **it == play).map_or(0.0, |(_, it)| *it);
        let finalists = candidates
            .iter()
            .filter(|it| it.deficit <= stakes * REACH_OF_NETWORK * strange)
            .map(|it| Finalist { play: it.play, opinion: opinion(it.play), merit: -it.deficit / stakes, total: 0.0 });
        let mut worlds = Worlds::new(view, belief, &recognition.all, odds, roles, key.child(1));
        self.best_finalist(&playout, finalists.collect(), search.rollouts as f32, strange, &mut worlds)
    }

    /// The worse half drops out after each round. What the rollouts add to the network's opinion counts for `weight`.
    fn best_finalist(
        &self,
        playout: &Playout,
        mut finalists: ArrayVec<Finalist, MOST_MOVES>,
        rollouts: f32,
        weight: f32,
        worlds: &mut Worlds,
    ) -> Move {
        let mut budget = (rollouts * weight) as usize;
        let mut met = 0.0;
        while finalists.len() > 1 {
            let halvings = finalists.len().next_power_of_two().ilog2() as usize;
            let count = (budget / halvings / finalists.len()).min((rollouts * MOST_SHARE) as usize);
            self.roll_out(playout, &mut finalists, count, worlds);
            budget -= count * finalists.len();
            met += count as f32;
            let merit = |it: &Finalist| it.merit + weight * (it.total - met * it.opinion) / (met + OPINION_WEIGHT);
            finalists.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            finalists.truncate(finalists.len().div_ceil(2));
        }
        finalists[0].play
    }

    /// Every legal move with its expected points, each from a whole budget of rollouts.
    pub fn rate_all(&mut self, thought: Thought) -> Vec<(Move, f32)> {
        let (onlooker, recognition) = self.recognise(thought.view, thought.belief);
        let playout = self.playout(&thought, &onlooker, &recognition);
        let Thought { view, belief, search, odds, roles, key } = thought;
        let by_tables =
            search.rate_all(view, &mut Worlds::new(view, belief, &recognition.known, odds, roles, key.child(0)));
        let mut finalists: Vec<_> =
            by_tables.iter().map(|&(play, _)| Finalist { play, opinion: 0.0, merit: 0.0, total: 0.0 }).collect();
        let mut worlds = Worlds::new(view, belief, &recognition.all, odds, roles, key.child(1));
        self.roll_out(&playout, &mut finalists, search.rollouts, &mut worlds);
        let known = recognition.chance;
        let rating = |(&(play, points), finalist): (&(Move, f32), Finalist)| {
            let by_network = finalist.total / search.rollouts as f32;
            (play, self.scoring.points(known * self.judge.scoring.worth_of(points) + (1.0 - known) * by_network))
        };
        by_tables.iter().zip(finalists).map(rating).collect()
    }

    fn roll_out(&self, playout: &Playout, finalists: &mut [Finalist], count: usize, worlds: &mut Worlds) {
        let offset = (worlds.key().bits() >> 40) as f32 / (1 << 24) as f32;
        for number in (0..count).take_while(|_| !self.context.is_cancelled()) {
            let (game, styles) = worlds.world((number as f32 + offset) / count as f32);
            let luck = worlds.key();
            for finalist in &mut *finalists {
                finalist.total += playout.worth(game, &styles, finalist.play, luck);
            }
        }
    }
}
