//! The kernel's memory. It is kept from one call to the next, since clearing it would take as long as a few turns.

use std::any::Any;
use std::sync::{Mutex, PoisonError};

use super::dice::Keys;
use super::group::{Group, TurnScratch};
use super::lookup::PreferenceRows;
use super::pile::Pile;
use super::predrawn::PredrawnCards;
use super::vector::{Kernel, Vector};

pub(super) const SIDE_BY_SIDE: usize = 5;
/// The groups that are in play together, and can take in each other's games. More would not fit the fastest cache.
pub(super) const POOL: usize = 2 * SIDE_BY_SIDE;

pub(super) struct Workspace<V: Vector> {
    pub predrawn: PredrawnCards,
    /// The pile that deals and draws ahead. It is kept, since most of its room is padding that need not be filled again.
    pub pile: Pile<V>,
    pub groups: [Group<V>; POOL],
    pub steps: SideBySide<V>,
}

impl<V: Vector> Workspace<V> {
    /// It is built on the stack. If that were the kernel's own, each call would first have to touch all its pages.
    #[inline(never)]
    fn boxed() -> Box<Self> {
        Box::new(Self {
            predrawn: PredrawnCards::blank(),
            pile: Pile::default(),
            groups: [Group::default(); POOL],
            steps: SideBySide {
                moves: [TurnScratch::default(); SIDE_BY_SIDE],
                rows: [PreferenceRows::blank(); SIDE_BY_SIDE],
                keys: [[Keys::ZERO; 2]; 2],
            },
        })
    }
}

/// What the groups that take a turn side by side need for it.
pub(super) struct SideBySide<V: Vector> {
    pub moves: [TurnScratch<V>; SIDE_BY_SIDE],
    pub rows: [PreferenceRows<V>; SIDE_BY_SIDE],
    /// Room for the keys of games that change lanes.
    pub keys: [[Keys; 2]; 2],
}

/// A workspace that is not in use. Its type depends on the instruction set.
#[derive(Default)]
pub(super) struct IdleWorkspace(Mutex<Option<Box<dyn Any + Send>>>);

impl IdleWorkspace {
    /// A new one, if another thread has taken it.
    #[inline(always)]
    pub fn take<V: Vector>(&self) -> Box<Workspace<V>> {
        match self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map(Box::<dyn Any + Send>::downcast) {
            Some(Ok(workspace)) => workspace,
            _ => Workspace::boxed(),
        }
    }

    pub fn put_back<V: Vector>(&self, workspace: Box<Workspace<V>>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(workspace);
    }
}

/// Makes the workspace, so that play allocates nothing.
impl Kernel for &IdleWorkspace {
    #[inline(always)]
    fn run<V: Vector>(self) {
        self.put_back(self.take::<V>());
    }
}
