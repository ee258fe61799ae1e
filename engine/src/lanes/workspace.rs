//! The kernel's memory. It is kept from one call to the next, since clearing it would take as long as a few turns.

use std::any::Any;
use std::sync::{Mutex, PoisonError};

use super::dice::Keys;
use super::foresight::Foresight;
use super::group::{Group, Moving};
use super::lookup::Rows;
use super::vector::{Kernel, Vector};

pub(super) const SIDE_BY_SIDE: usize = 5;
/// The groups that are in play together, and can take in each other's games. More would not fit the fastest cache.
pub(super) const POOL: usize = 2 * SIDE_BY_SIDE;

pub(super) struct Workspace<V: Vector> {
    pub foresight: Foresight,
    pub groups: [Group<V>; POOL],
    pub steps: Steps<V>,
}

/// What the groups that take a turn side by side need for it.
pub(super) struct Steps<V: Vector> {
    pub moves: [Moving<V>; SIDE_BY_SIDE],
    pub rows: [Rows<V>; SIDE_BY_SIDE],
    /// For games that change lanes.
    pub keys: [[Keys; 2]; 2],
}

/// A workspace that is not in use. Its type depends on the instruction set.
#[derive(Default)]
pub(super) struct Spare(Mutex<Option<Box<dyn Any + Send>>>);

impl Spare {
    /// A new one, if another thread has taken it.
    #[inline(always)]
    pub fn take<V: Vector>(&self) -> Box<Workspace<V>> {
        match self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map(Box::<dyn Any + Send>::downcast) {
            Some(Ok(workspace)) => workspace,
            _ => Box::new(Workspace {
                foresight: Foresight::blank(),
                groups: [Group::blank(); POOL],
                steps: Steps {
                    moves: [Moving::blank(); SIDE_BY_SIDE],
                    rows: [Rows::blank(); SIDE_BY_SIDE],
                    keys: [[Keys::ZERO; 2]; 2],
                },
            }),
        }
    }

    pub fn put_back<V: Vector>(&self, workspace: Box<Workspace<V>>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(workspace);
    }
}

/// Makes the workspace, so that play allocates nothing.
impl Kernel for &Spare {
    #[inline(always)]
    fn run<V: Vector>(self) {
        self.put_back(self.take::<V>());
    }
}
