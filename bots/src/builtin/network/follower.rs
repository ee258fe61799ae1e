//! An onlooker of one game, kept up from a seat's views of it.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use arrayvec::ArrayVec;
use shell_sprint_engine::{TURTLES, Turn, View};

use super::judge::Judge;
use super::onlooker::Onlooker;
use super::suspicions::{Suspicions, later_seat};
use crate::Beliefs;

/// In a longer game, each seat reads the turns for itself.
const MOST_SHARED_TURNS: usize = 256;

/// A number for the thread, and one for its game.
type GameNumber = (u64, u64);

/// Every seat of a table works out the same onlooker, so they share one. It depends on nothing but the network and the
/// turns, and a seat uses it only if both are its own.
struct Shared {
    judge: Weak<Judge>,
    /// Within one game, `turns` only grows.
    game: GameNumber,
    turns: ArrayVec<Turn, MOST_SHARED_TURNS>,
    onlooker: Onlooker,
}

impl Shared {
    fn new(judge: &Arc<Judge>, before: Option<&Self>) -> Self {
        // A bot may move to another thread, so no two threads may use one number.
        static THREADS: AtomicU64 = AtomicU64::new(1);
        let game = before.map_or_else(|| (THREADS.fetch_add(1, Ordering::Relaxed), 0), |it| (it.game.0, it.game.1 + 1));
        Self { judge: Arc::downgrade(judge), game, turns: ArrayVec::new(), onlooker: judge.opening }
    }
}

thread_local! {
    static SHARED: RefCell<Option<Shared>> = const { RefCell::new(None) };
}

pub struct Follower {
    onlooker: Onlooker,
    /// The turns that `onlooker` has seen.
    turns: usize,
    /// The shared game, and how many of its turns are known to be this game's.
    compared: (GameNumber, usize),
}

impl Follower {
    pub fn new(judge: &Judge) -> Self {
        Self { onlooker: judge.opening, turns: 0, compared: ((0, 0), 0) }
    }

    /// Lets `read` see an onlooker who has seen every turn so far.
    #[inline]
    pub fn follow<T>(&mut self, judge: &Arc<Judge>, view: &View, read: impl FnOnce(&Onlooker) -> T) -> T {
        let history = view.history();
        if history.len() < self.turns.max(self.compared.1) {
            *self = Self::new(judge);
        }
        SHARED.with_borrow_mut(|shared| {
            if history.len() < view.players() && !shared.as_ref().is_some_and(|it| self.can_use(it, judge, history)) {
                *shared = Some(Shared::new(judge, shared.as_ref()));
            }
            let onlooker: &Onlooker = match shared.as_mut().filter(|shared| self.can_use(shared, judge, history)) {
                Some(Shared { game, turns, onlooker, .. }) => {
                    let new = &history[turns.len()..];
                    show(judge, onlooker, new);
                    turns.extend(new.iter().copied());
                    self.compared = (*game, history.len());
                    onlooker
                }
                None => {
                    show(judge, &mut self.onlooker, &history[self.turns..]);
                    self.turns = history.len();
                    &self.onlooker
                }
            };
            let mut told = None;
            read(view.roles().map_or(onlooker, |roles| {
                let told = told.insert(*onlooker);
                told.reveal(roles, (!view.rules().roles_are_open()).then_some(view.seat()));
                told
            }))
        })
    }

    #[inline]
    fn can_use(&self, shared: &Shared, judge: &Arc<Judge>, history: &[Turn]) -> bool {
        let known = if self.compared.0 == shared.game { self.compared.1 } else { 0 };
        std::ptr::eq(shared.judge.as_ptr(), Arc::as_ptr(judge))
            && (shared.turns.len()..=MOST_SHARED_TURNS).contains(&history.len())
            && shared.turns[known..] == history[known..shared.turns.len()]
    }

    pub fn beliefs(&mut self, judge: &Arc<Judge>, view: &View) -> Beliefs {
        let players = view.players();
        let suspicions = self.follow(judge, view, |it| Suspicions::new(it, players, view.seat(), view.role()));
        let mut beliefs = [[0.0; TURTLES]; TURTLES];
        beliefs[view.seat()][view.role().index()] = 1.0;
        for (turns, chances) in (1..players).zip(&suspicions.chances()) {
            let beliefs = &mut beliefs[later_seat(view.seat(), turns, players)];
            for (&colour, &chance) in suspicions.others.iter().zip(chances) {
                beliefs[colour] = if chance < 1.0 { chance } else { 1.0 };
            }
        }
        beliefs
    }
}

fn show(judge: &Judge, onlooker: &mut Onlooker, turns: &[Turn]) {
    for turn in turns {
        if let Some(play) = turn.play {
            judge.show(onlooker, turn.seat.into(), play);
        }
    }
}
