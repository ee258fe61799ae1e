//! Keeping a game's public belief up to date from one seat's views.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use arrayvec::ArrayVec;
use shell_sprint_engine::{Turn, View};

use super::evaluator::Evaluator;
use super::posterior::Posterior;
use super::public_belief::PublicBelief;
use crate::Beliefs;

/// In a game with more turns than this, each seat keeps the belief for itself.
const MOST_SHARED_TURNS: usize = 256;

/// A number for the thread, and one for the game on that thread.
type GameNumber = (u64, u64);

/// Every seat of a table would work out the same public belief, so they share one on each thread. It depends on nothing
/// but the network and the turns, and a seat uses it only if both match its own.
struct SharedBelief {
    evaluator: Weak<Evaluator>,
    /// Within one game, `turns` only grows.
    game: GameNumber,
    turns: ArrayVec<Turn, MOST_SHARED_TURNS>,
    public: PublicBelief,
}

impl SharedBelief {
    fn new(evaluator: &Arc<Evaluator>, before: Option<&Self>) -> Self {
        // A bot may move to another thread, so no two threads may use one number.
        static THREADS: AtomicU64 = AtomicU64::new(1);
        let game = before.map_or_else(|| (THREADS.fetch_add(1, Ordering::Relaxed), 0), |it| (it.game.0, it.game.1 + 1));
        Self { evaluator: Arc::downgrade(evaluator), game, turns: ArrayVec::new(), public: evaluator.prior }
    }
}

thread_local! {
    static SHARED: RefCell<Option<SharedBelief>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct BeliefTracker {
    /// The seat's own copy, for when it cannot use the shared one.
    public: PublicBelief,
    /// The number of turns that the own copy has seen.
    turns: usize,
    /// The shared game, and how many of its turns are known to be this game's.
    compared: (GameNumber, usize),
}

impl BeliefTracker {
    pub fn new(evaluator: &Evaluator) -> Self {
        Self { public: evaluator.prior, turns: 0, compared: ((0, 0), 0) }
    }

    /// Calls `reader` with the public belief after every turn so far.
    #[inline]
    pub fn read<T>(&mut self, evaluator: &Arc<Evaluator>, view: &View, reader: impl FnOnce(&PublicBelief) -> T) -> T {
        let history = view.history();
        if history.len() < self.turns.max(self.compared.1) {
            *self = Self::new(evaluator);
        }
        SHARED.with_borrow_mut(|shared| {
            let is_first_round = history.len() < view.players();
            if is_first_round && !shared.as_ref().is_some_and(|it| self.can_use(it, evaluator, history)) {
                *shared = Some(SharedBelief::new(evaluator, shared.as_ref()));
            }
            let public: &PublicBelief = match shared.as_mut().filter(|it| self.can_use(it, evaluator, history)) {
                Some(SharedBelief { game, turns, public, .. }) => {
                    let new = &history[turns.len()..];
                    observe(evaluator, public, new);
                    turns.extend(new.iter().copied());
                    self.compared = (*game, history.len());
                    public
                }
                None => {
                    observe(evaluator, &mut self.public, &history[self.turns..]);
                    self.turns = history.len();
                    &self.public
                }
            };
            let mut told = None;
            reader(view.roles().map_or(public, |roles| {
                let told = told.insert(*public);
                told.reveal(roles, (!view.rules().roles_are_open()).then_some(view.seat()));
                told
            }))
        })
    }

    #[inline]
    fn can_use(&self, shared: &SharedBelief, evaluator: &Arc<Evaluator>, history: &[Turn]) -> bool {
        let known = if self.compared.0 == shared.game { self.compared.1 } else { 0 };
        std::ptr::eq(shared.evaluator.as_ptr(), Arc::as_ptr(evaluator))
            && (shared.turns.len()..=MOST_SHARED_TURNS).contains(&history.len())
            && shared.turns[known..] == history[known..shared.turns.len()]
    }

    pub fn beliefs(&mut self, evaluator: &Arc<Evaluator>, view: &View) -> Beliefs {
        let (players, seat, own) = (view.players(), view.seat(), view.role());
        let chances = self.read(evaluator, view, |it| Posterior::new(it, players, seat, own).chances());
        let mut beliefs = Beliefs::default();
        Posterior::fill_beliefs(&chances, players, seat, own, &mut beliefs);
        beliefs
    }
}

fn observe(evaluator: &Evaluator, public: &mut PublicBelief, turns: &[Turn]) {
    for turn in turns {
        if let Some(play) = turn.play {
            evaluator.observe(public, turn.seat.into(), play);
        }
    }
}
