//! Long work runs on other threads. The caller's thread watches for Ctrl-C, shows the progress and answers for policies,
//! so that no Python code runs anywhere else.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use shell_sprint::{CancelToken, Monitor};

/// How often signals and the progress are looked at.
const TICK: Duration = Duration::from_millis(50);
/// As a process's main thread has.
const STACK_BYTES: usize = 8 << 20;

type Call = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// A way to the caller's thread.
#[derive(Clone)]
pub struct Caller(Sender<Option<Call>>);

impl Caller {
    /// Has that thread make this call. An error cancels the work, and later calls are dropped.
    pub fn post(&self, call: impl FnOnce(Python) -> PyResult<()> + Send + 'static) {
        // It listens until the work has ended.
        drop(self.0.send(Some(Box::new(call))));
    }
}

/// Says that the work has ended, even by a panic.
struct Ending(Caller);

impl Drop for Ending {
    fn drop(&mut self) {
        drop(self.0.0.send(None));
    }
}

/// What `work` gives, and the exception that cut it short, if one did. `display` is a `shell_sprint._display.Display`.
pub fn watch<T: Send>(
    display: &Bound<PyAny>,
    work: impl FnOnce(Monitor, Caller) -> T + Send,
) -> PyResult<(T, Option<PyErr>)> {
    let py = display.py();
    let (sender, mut calls) = channel();
    let (caller, cancel) = (Caller(sender), CancelToken::new());
    let latest = Arc::new(Mutex::new(None));
    let monitor = Monitor::new().with_cancel(cancel.clone()).with_notices(notices(display, &caller)).with_progress({
        let latest = latest.clone();
        move |it| {
            let progress = (it.stage.to_owned(), it.games, it.total_games, it.note.to_owned());
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(progress);
        }
    });
    let show_progress = || {
        let progress = latest.lock().unwrap_or_else(PoisonError::into_inner).take();
        progress.map_or(Ok(()), |progress| display.call_method1("progress", progress).map(drop))
    };
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            let _ending = Ending(caller.clone());
            work(monitor, caller)
        })?;
        let (mut failure, mut looked) = (None, Instant::now());
        loop {
            let calls = &mut calls;
            let call = match py.detach(move || calls.recv_timeout(TICK)) {
                Ok(None) => break,
                received => received.ok().flatten(),
            };
            let mut step = || {
                if looked.elapsed() >= TICK {
                    looked = Instant::now();
                    py.check_signals()?;
                    show_progress()?;
                }
                Ok(())
            };
            if failure.is_none() {
                failure = step().and_then(|()| call.map_or(Ok(()), |call| call(py))).err();
                failure.iter().for_each(|_| cancel.cancel());
            }
        }
        let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok((result, failure.or_else(|| show_progress().err())))
    })
}

fn notices(display: &Bound<PyAny>, caller: &Caller) -> impl Fn(&str) + Send + Sync + 'static {
    let (display, caller) = (Arc::new(display.clone().unbind()), caller.clone());
    move |notice| {
        let (display, notice) = (display.clone(), notice.to_owned());
        caller.post(move |py| display.call_method1(py, "notice", (notice,)).map(drop));
    }
}
