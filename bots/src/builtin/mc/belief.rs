//! What `mc` believes about all its opponents. It depends on nothing but the public history and `mc`'s own role.

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use shell_sprint_engine::{Board, Card, Colour, Move, PAGE_SLOTS, SLOTS, TURTLES, View, each_lane};

use super::counting::{ByKind, CardCount};
use super::opponent::{HYPOTHESES, KindOffer, OpponentModel, PerHypothesis};
use super::styles::{STYLES, Styles};
use crate::{Beliefs, BotContext};

/// The number of ways to give the other four turtles to the other four seats, empty ones included.
pub(super) const ASSIGNMENTS: usize = 24;
pub(super) const ROLES: usize = TURTLES - 1;

/// For each seat and colour, the assignments that give the one the other.
static ORDERS_WITH: LazyLock<[[[[Colour; TURTLES]; ASSIGNMENTS]; TURTLES]; TURTLES]> = LazyLock::new(|| {
    let with = |seat: usize, colour| Vec::from_iter(Colour::ORDERS.into_iter().filter(|roles| roles[seat] == colour));
    from_fn(|seat| Colour::ALL.map(|colour| with(seat, colour).try_into().expect("the others have 24 orders")))
});

pub(super) struct PrivateBelief {
    context: BotContext,
    pub styles: Arc<Styles>,
    pub kinds: ByKind<Card>,
    /// A model for each seat, of which `mc`'s own is unused.
    pub opponents: Vec<OpponentModel>,
    /// The number of turns that have been read. `board` and `count` show the game after those.
    turns: usize,
    board: Board,
    count: CardCount,
    offers: Vec<KindOffer>,
}

/// The index of a colour among the four that are not `own`.
pub(super) fn role_number(colour: Colour, own: Colour) -> usize {
    colour.index() - usize::from(colour > own)
}

impl PrivateBelief {
    pub fn new(context: &BotContext, styles: Arc<Styles>) -> Self {
        let rules = context.rules();
        let kinds: ByKind<Card> = rules.deck().kinds().map(|(card, _)| card).collect();
        let blank = KindOffer { chance: 0.0, legal_moves: 0.0, no_better: [0.0; HYPOTHESES], ties: [0.0; HYPOTHESES] };
        let model = |_| OpponentModel::new(&styles.list, rules.hand(), kinds.len());
        Self {
            context: context.clone(),
            opponents: (0..context.players()).map(model).collect(),
            styles,
            turns: 0,
            board: Board::default(),
            count: CardCount::new(rules, context.players()),
            offers: vec![blank; kinds.len()],
            kinds,
        }
    }

    pub fn reset(&mut self) {
        if self.turns > 0 {
            self.opponents.iter_mut().for_each(OpponentModel::reset);
            self.turns = 0;
            self.board = Board::default();
            self.count = CardCount::new(self.context.rules(), self.context.players());
        }
    }

    /// Reads the turns that are new since the last call.
    pub fn catch_up(&mut self, view: &View) {
        if view.history().len() < self.turns {
            self.reset();
        }
        for turn in &view.history()[self.turns..] {
            let seat = usize::from(turn.seat);
            let kind = turn.play.and_then(|play| self.kinds.iter().position(|&card| card == play.card));
            if seat != view.seat() {
                self.context.simd().accelerate(
                    #[inline(always)]
                    || {
                        self.compare_offers(turn.play, view.role());
                        match kind {
                            Some(kind) => self.opponents[seat].moved(&self.offers, kind),
                            None => self.opponents[seat].passed(&self.offers),
                        }
                    },
                );
            }
            if let (Some(play), Some(kind)) = (turn.play, kind) {
                self.board = self.board.after(view.rules(), play);
                self.count.played(kind);
            }
        }
        self.turns = view.history().len();
    }

    /// Works out, for each kind of card and each hypothesis, how its moves compare with the one that was made.
    #[inline(always)]
    fn compare_offers(&mut self, play: Option<Move>, own: Colour) {
        let movable = self.board.movable(self.context.rules());
        let atlas = self.context.atlas();
        let ranks = self.board.ranks();
        let shape_start = self.board.position(&ranks, own) - usize::from(ranks[own.index()]);
        let positions: [usize; ROLES] =
            from_fn(|role| shape_start + usize::from(ranks[role + usize::from(role >= own.index())]));
        // A word holds one slot's preferences in every style, so one product gives a table's to all that follow it.
        let mut by_role = [[0_u64; SLOTS.next_multiple_of(PAGE_SLOTS)]; ROLES];
        for (words, position) in by_role.iter_mut().zip(positions) {
            for (table, followers) in self.styles.tables.iter().zip(self.styles.followers) {
                for (words, page) in words.as_chunks_mut().0.iter_mut().zip(table.row(position)) {
                    add_products(words, page, followers);
                }
            }
        }
        let preferences = |play| -> [u8; HYPOTHESES] {
            let (slot, mut all) = (atlas.slot(&ranks, play), [0; HYPOTHESES]);
            all.as_chunks_mut().0.iter_mut().zip(&by_role).for_each(|(it, words)| *it = words[slot].to_le_bytes());
            all
        };
        let made = play.map_or([0; HYPOTHESES], preferences);
        for ((offer, &card), chance) in self.offers.iter_mut().zip(&self.kinds).zip(self.count.chances()) {
            let mut best = [0; HYPOTHESES];
            let mut ties = [0_u8; HYPOTHESES];
            let turtles = movable.turtles_for(card);
            for turtle in each_lane(turtles.into()).map(|index| Colour::ALL[index]) {
                let preferences = preferences(Move { card, turtle });
                for h in 0..HYPOTHESES {
                    best[h] = best[h].max(preferences[h]);
                    ties[h] = ties[h].wrapping_add(u8::from(preferences[h] == made[h]));
                }
            }
            offer.chance = chance;
            offer.legal_moves = turtles.count_ones() as f32;
            for h in 0..HYPOTHESES {
                offer.no_better[h] = f32::from(u8::from(best[h] <= made[h]));
                offer.ties[h] = offer.no_better[h] * f32::from(ties[h]);
            }
        }
    }

    /// The posterior of each seat's hypotheses, from that seat's turns alone.
    pub fn weights(&self) -> Hypotheses {
        Hypotheses(from_fn(|seat| self.opponents.get(seat).map_or([0.0; _], |opponent| opponent.weights)))
    }
}

#[inline(always)]
fn add_products(words: &mut [u64; PAGE_SLOTS], bytes: &[u8; PAGE_SLOTS], factor: u64) {
    words.iter_mut().zip(bytes).for_each(|(word, &byte)| *word |= factor.wrapping_mul(byte.into()));
}

/// For each seat, the weight of each role and style.
#[derive(Clone, Copy)]
pub(super) struct Hypotheses(pub [PerHypothesis; TURTLES]);

impl Hypotheses {
    /// Every assignment of roles to seats that gives the viewer its own, with its posterior chance. No two seats share
    /// a turtle, so evidence about one opponent bears on the others.
    pub fn assignments(&self, view: &View) -> [([Colour; TURTLES], f32); ASSIGNMENTS] {
        let mut by_role = [[0.0; ROLES]; TURTLES];
        for (by_role, weights) in by_role.iter_mut().zip(&self.0) {
            *by_role = from_fn(|role| f64::from(weights[role * STYLES..][..STYLES].iter().sum::<f32>()));
        }
        let (own, mut weights) = (view.role(), [1.0; ASSIGNMENTS]);
        let orders = &ORDERS_WITH[view.seat()][own.index()];
        for seat in (0..view.players()).filter(|&seat| seat != view.seat()) {
            for (weight, roles) in weights.iter_mut().zip(orders) {
                *weight *= by_role[seat][role_number(roles[seat], own)];
            }
        }
        let total: f64 = weights.iter().sum();
        from_fn(|place| (orders[place], (weights[place] / total) as f32))
    }

    pub fn by_seat(&self, view: &View) -> Beliefs {
        let mut beliefs = [[0.0; TURTLES]; TURTLES];
        for (roles, chance) in self.assignments(view) {
            for (beliefs, role) in beliefs[..view.players()].iter_mut().zip(roles) {
                beliefs[role.index()] = (beliefs[role.index()] + chance).min(1.0);
            }
        }
        beliefs
    }
}
