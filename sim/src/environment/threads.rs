//! The threads that share an environment's step.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// They are started when they are first needed.
#[derive(Default)]
pub struct Threads {
    /// The pool, and the process that started it.
    pool: Option<(ThreadPool, u32)>,
}

impl Threads {
    /// Does the `work` of each part on a thread of its own. A single part stays on the caller's.
    pub fn for_each<T: Send>(
        &mut self,
        parts: &mut [T],
        work: impl Fn(&mut T) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        if let [only] = parts {
            return work(only);
        }
        self.forget_if_forked();
        let (pool, _) = match &mut self.pool {
            Some(pool) => pool,
            none => {
                let started = ThreadPoolBuilder::new().num_threads(parts.len()).build();
                let failure =
                    |error| Error::Failed(format!("cannot start {} threads: {error}. Ask for fewer.", parts.len()));
                none.insert((started.map_err(failure)?, std::process::id()))
            }
        };
        pool.install(|| parts.par_iter_mut().with_max_len(1).try_for_each(&work))
    }

    /// A forked process has the pool without its threads.
    fn forget_if_forked(&mut self) {
        std::mem::forget(self.pool.take_if(|(_, owner)| *owner != std::process::id()));
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}
