//! The network for one set of rules and one table size. It reads evidence from the moves that are made.

use shell_sprint_engine::{Card, Colour, Game, Move, Rules, Simd, View};

use super::custom::CustomInputs;
use super::dense::UnplayedCounts;
use super::evidence::{BoardPattern, EvidenceRows};
use super::layers::Layers;
use super::posterior::Posterior;
use super::public_belief::{PublicBelief, SeatEvidence};
use super::scoring::Scoring;
use super::stand_ins::StandIns;
use super::weights::Network;
use crate::BotContext;

pub struct Evaluator {
    pub layers: Layers,
    pub temperature: f32,
    pub rules: Rules,
    pub players: usize,
    pub scoring: Scoring,
    pub simd: Simd,
    /// The public belief before the first move.
    pub prior: PublicBelief,
    pub(super) stand_ins: StandIns,
    pub(super) custom: Option<CustomInputs>,
}

/// A seat's information state: all that the network may know in one turn.
pub struct InfoState<'a> {
    pub public: &'a PublicBelief,
    /// The number of turns before this one.
    pub turns: usize,
    pub seat: usize,
    pub role: Colour,
    pub hand: &'a [Card],
    /// Whether a move's rating allows for what it gives away of the role.
    pub hides: bool,
}

impl<'a> InfoState<'a> {
    #[inline(always)]
    pub fn of(view: &View<'a>, public: &'a PublicBelief, hides: bool) -> Self {
        let turns = view.history().len();
        Self { public, turns, seat: view.seat(), role: view.role(), hand: view.hand(), hides }
    }

    /// The mover's state in a game of self-play or a rollout.
    #[inline(always)]
    pub fn of_mover(game: &'a Game, public: &'a PublicBelief) -> Self {
        let seat = game.mover();
        let role = game.roles()[seat];
        Self { public, turns: game.turns(), seat, role, hand: game.hand(seat), hides: true }
    }

    #[inline(always)]
    pub fn posterior(&self, players: usize) -> Posterior {
        Posterior::new(self.public, players, self.seat, self.role)
    }
}

impl Evaluator {
    pub fn new(network: &Network, context: &BotContext) -> Self {
        Self {
            layers: Layers::new(&network.bytes),
            temperature: network.temperature,
            rules: *context.rules(),
            players: context.players(),
            scoring: Scoring::new(context.rules(), context.players()),
            simd: context.simd(),
            prior: PublicBelief::new(context.rules()),
            stand_ins: StandIns::of(context.rules()),
            custom: CustomInputs::of(context.rules()),
        }
    }

    /// Updates a public belief with a seat's move.
    #[inline]
    pub fn observe(&self, public: &mut PublicBelief, seat: usize, play: Move) -> EvidenceRows {
        let Self { layers, rules, stand_ins, .. } = self;
        let rows = public.pattern.rows(play, stand_ins.card(play.card));
        let evidence = public.evidence[seat].with(layers, &rows);
        public.evidence[seat] = if public.is_revealed[seat] {
            SeatEvidence { logits: evidence.logits, ..public.evidence[seat] }
        } else {
            evidence
        };
        public.board = public.board.after(rules, play);
        public.pattern = BoardPattern::new(&public.board, rules.cabbage());
        self.count_as_played(&mut public.unplayed, play.card);
        rows
    }

    #[inline(always)]
    pub(super) fn count_as_played(&self, unplayed: &mut UnplayedCounts, card: Card) {
        unplayed.remove(self.stand_ins.card(card));
        // The draw finds the pile empty, and the discards become the pile.
        if unplayed.cards() < self.players * self.rules.hand() {
            *unplayed = self.prior.unplayed;
        }
    }
}
