//! The search that the networks guide.
//!
//! A move's score has three parts: the networks' prior for it, rollouts by tables as far as the opponents are
//! recognised, and rollouts by the networks as far as they are not.

use arrayvec::ArrayVec;
use shell_sprint_engine::{Move, Moves, TURTLES, View};

use super::belief::{Hypotheses, PrivateBelief};
use super::ensemble::{ByNetwork, Ensemble, blend, pooled};
use super::policy_likelihood::PolicyLikelihood;
use super::recognition::{Recognition, hedged, sharpened};
use super::rollout::NetworkRollout;
use super::search::TableSearch;
use super::worlds::{SearchTurn, WorldSampler};
use crate::builtin::network::series::SeriesOdds;
use crate::builtin::network::{ByMove, InfoState, MOST_MOVES, PublicBelief, Ratings, Scoring, canonical_context};
use crate::{Beliefs, BotContext};

/// The weight of rollouts by tables against the network's prior, once every opponent is recognised.
const TABLES_WEIGHT: f32 = 0.8;
/// A move is searched only if it is this near the best, as a share of the stakes: by tables, and by the network.
const TABLES_MARGIN: f32 = 0.1;
const NETWORK_MARGIN: f32 = 0.04;
/// Each kind of rollout is left out unless what it assumes of the opponents is this likely.
const LEAST_KNOWN: f32 = 0.15;
const LEAST_STRANGE: f32 = 0.5;
/// The networks' rollouts and policy likelihood are slow, and gain little until the leader is this many fields from the
/// cabbage.
const ENDGAME: u8 = 5;
/// The networks' rollouts for a move are this share of those by tables.
const NETWORK_SHARE: f32 = 0.5;
/// One move gets at most this share of the budget in one round of the network's rollouts.
const MOST_SHARE: f32 = 0.375;
/// The network's logits tell moves apart better than its values do, but overstate the gaps. This share of a logit is a
/// move's prior, which counts as `PRIOR_ROLLOUTS` of its rollouts.
const SHARE_OF_LOGIT: f32 = 0.3;
const PRIOR_ROLLOUTS: f32 = 12.0;

#[derive(Clone)]
pub(super) struct GuidedSearch {
    /// This has the [canonical](canonical_context) rules.
    pub context: BotContext,
    ensemble: Ensemble,
    likelihood: PolicyLikelihood,
    /// This converts values to the points of the real rules.
    scoring: Scoring,
    infers: bool,
    plays_for_series: bool,
    /// The latest posterior, after this many turns. A seat's beliefs are often asked for just after its move.
    latest: Option<(usize, Hypotheses)>,
}

/// A move that is still in the running when the network's rollouts begin.
struct Finalist {
    play: Move,
    prior: f32,
    /// Its score before those rollouts, less the best move's.
    score: f32,
    /// The sum of the values of its rollouts.
    total: f32,
}

/// How far to rely on tables, given the chance that they fit. Four opponents' few turns each are easily misread, and
/// at that table a wrong style costs more than a right one gains.
fn trusted(chance: f32, players: usize) -> f32 {
    if players == TURTLES { chance * chance * chance } else { chance }
}

fn is_endgame(public: &PublicBelief) -> bool {
    public.pattern.to_go <= ENDGAME
}

impl GuidedSearch {
    pub fn new(context: &BotContext, infers: bool, plays_for_series: bool) -> Self {
        let scoring = Scoring::new(context.rules(), context.players());
        let ensemble = Ensemble::of(context);
        Self {
            likelihood: PolicyLikelihood::new(&ensemble.evaluators),
            ensemble,
            context: canonical_context(context),
            scoring,
            infers,
            plays_for_series,
            latest: None,
        }
    }

    pub fn new_game(&mut self) {
        self.ensemble.new_game();
        self.latest = None;
        self.likelihood = PolicyLikelihood::new(&self.ensemble.evaluators);
    }

    fn recognise(&mut self, view: &View, belief: &PrivateBelief) -> (ByNetwork<PublicBelief>, Recognition) {
        let publics = self.ensemble.publics(view);
        let mut public = if self.infers { pooled(&publics) } else { self.ensemble.main().prior };
        let by_evidence = sharpened(public, view);
        let mut recognition = Recognition::new(view, belief, &by_evidence);
        let is_worth_reading = 1.0 - recognition.chance >= LEAST_STRANGE && is_endgame(&public);
        if self.infers && view.roles().is_none() && is_worth_reading {
            self.likelihood.weigh(&self.ensemble.evaluators, view, &mut public);
            recognition = Recognition::new(view, belief, &hedged(public, &by_evidence, view));
        }
        self.latest = Some((view.history().len(), recognition.all));
        (publics, recognition)
    }

    pub fn beliefs(&mut self, view: &View, belief: &PrivateBelief) -> Beliefs {
        match self.latest.take() {
            Some((turns, all)) if turns == view.history().len() => all.by_seat(view),
            _ => self.recognise(view, belief).1.all.by_seat(view),
        }
    }

    fn rollouts<'a>(
        &'a self,
        turn: &SearchTurn<'a>,
        publics: &'a [PublicBelief],
        all: &Hypotheses,
    ) -> ByNetwork<NetworkRollout<'a>> {
        let networks = self.ensemble.evaluators.iter().zip(publics);
        networks.map(|(evaluator, public)| NetworkRollout::new(evaluator, public, turn, all)).collect()
    }

    pub fn best_move(&mut self, search: &mut TableSearch, mut turn: SearchTurn) -> Move {
        let (publics, recognition) = self.recognise(turn.view, turn.belief);
        let networks = self.rollouts(&turn, &publics, &recognition.all);
        let SearchTurn { view, key, .. } = turn;
        let stakes = f32::from(self.context.rules().stakes(view.players()));
        let known = trusted(recognition.chance, view.players());
        let strange = 1.0 - known;
        let by_tables = known * TABLES_WEIGHT;

        let mut worlds = turn.worlds(&recognition.known, key.child(0));
        let mut candidates = search.undominated_candidates(view, &mut worlds);
        let moves: Moves = candidates.iter().map(|candidate| candidate.play).collect();
        let private_belief = networks[0].private_belief(publics[0]);
        let state = &InfoState::of(view, &private_belief, true);
        let Ratings { mut logits, values } = self.ensemble.main().rate(state, &moves);
        blend(&mut logits, &networks[1..], view, &moves, strange);
        let priors: ByMove = logits.iter().map(|logit| SHARE_OF_LOGIT * logit).collect();
        for (candidate, prior) in candidates.iter_mut().zip(&priors) {
            candidate.penalty -= (1.0 - by_tables) * prior * stakes;
        }
        if self.plays_for_series
            && let Some(series_odds) = SeriesOdds::new(self.ensemble.main(), view, state)
        {
            // Rollouts count points, so only what the series adds to those is new.
            for (candidate, gain) in candidates.iter_mut().zip(series_odds.gains(state, &moves, &values)) {
                candidate.penalty -= gain * stakes;
            }
        }
        let least_penalty = candidates.iter().map(|candidate| candidate.penalty).fold(f32::MAX, f32::min);
        let margin = stakes * (NETWORK_MARGIN * strange + TABLES_MARGIN * by_tables);
        candidates.retain(|candidate| candidate.penalty - least_penalty <= margin);
        let (budget, weight) = if known < LEAST_KNOWN { (0, 0.0) } else { (search.rollouts, by_tables) };
        search.rank(&mut candidates, budget, weight, &mut worlds);
        if strange < LEAST_STRANGE || !is_endgame(&publics[0]) {
            return candidates[0].play;
        }

        let prior = |play| moves.iter().zip(&priors).find(|(it, _)| **it == play).map_or(0.0, |(_, it)| *it);
        let finalists = candidates
            .iter()
            .filter(|it| it.deficit <= stakes * NETWORK_MARGIN * strange)
            .map(|it| Finalist { play: it.play, prior: prior(it.play), score: -it.deficit / stakes, total: 0.0 });
        let mut worlds = turn.worlds(&recognition.all, key.child(1));
        let budget = NETWORK_SHARE * search.rollouts as f32;
        self.best_finalist(&networks, finalists.collect(), budget, strange, &mut worlds)
    }

    /// Picks a move by sequential halving. What the rollouts add to the network's prior counts for `weight`.
    fn best_finalist(
        &self,
        networks: &[NetworkRollout],
        mut finalists: ArrayVec<Finalist, MOST_MOVES>,
        rollouts: f32,
        weight: f32,
        worlds: &mut WorldSampler,
    ) -> Move {
        let mut budget = (rollouts * weight) as usize;
        let mut rolled_out = 0.0;
        while finalists.len() > 1 {
            let halvings = finalists.len().next_power_of_two().ilog2() as usize;
            let count = (budget / halvings / finalists.len()).min((rollouts * MOST_SHARE) as usize);
            self.roll_out(networks, &mut finalists, count, worlds);
            budget -= count * finalists.len();
            rolled_out += count as f32;
            let score =
                |it: &Finalist| it.score + weight * (it.total - rolled_out * it.prior) / (rolled_out + PRIOR_ROLLOUTS);
            finalists.sort_by(|a, b| score(b).total_cmp(&score(a)));
            finalists.truncate(finalists.len().div_ceil(2));
        }
        finalists[0].play
    }

    /// Every legal move with its expected points, each from a whole budget of rollouts.
    pub fn rate_all(&mut self, search: &mut TableSearch, mut turn: SearchTurn) -> Vec<(Move, f32)> {
        let (publics, recognition) = self.recognise(turn.view, turn.belief);
        let networks = self.rollouts(&turn, &publics, &recognition.all);
        let SearchTurn { view, key, .. } = turn;
        let by_tables = search.rate_all(view, &mut turn.worlds(&recognition.known, key.child(0)));
        let mut finalists: Vec<_> =
            by_tables.iter().map(|&(play, _)| Finalist { play, prior: 0.0, score: 0.0, total: 0.0 }).collect();
        let mut worlds = turn.worlds(&recognition.all, key.child(1));
        self.roll_out(&networks, &mut finalists, search.rollouts, &mut worlds);
        let known = recognition.chance;
        let rating = |(&(play, points), finalist): (&(Move, f32), Finalist)| {
            let by_network = finalist.total / search.rollouts as f32;
            (
                play,
                self.scoring.points(known * self.ensemble.main().scoring.value_of(points) + (1.0 - known) * by_network),
            )
        };
        by_tables.iter().zip(finalists).map(rating).collect()
    }

    /// The networks share the worlds. Each plays all of its own in a row, while its weights are in the cache.
    fn roll_out(
        &self,
        networks: &[NetworkRollout],
        finalists: &mut [Finalist],
        count: usize,
        worlds: &mut WorldSampler,
    ) {
        let offset = (worlds.key().bits() >> 40) as f32 / (1 << 24) as f32;
        for (first, network) in networks.iter().enumerate() {
            for number in (first..count).step_by(networks.len()).take_while(|_| !self.context.is_cancelled()) {
                let (game, styles) = worlds.world((number as f32 + offset) / count as f32);
                let luck = worlds.key();
                for finalist in &mut *finalists {
                    finalist.total += network.value(game, &styles, finalist.play, luck);
                }
            }
        }
    }
}
