//! Long work runs on other threads. The caller's thread watches for Ctrl-C, shows the progress and answers for policies,
//! so that no Python code runs anywhere else.

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use shell_sprint::{CancelToken, Monitor};
use shell_sprint_sim::locked;

/// How often signals and the progress are looked at.
const TICK: Duration = Duration::from_millis(50);
/// As a process's main thread has.
const STACK_BYTES: usize = 8 << 20;

type Call = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

thread_local! {
    /// While work is done [on this thread](on_this_thread): the exception that cut it short, if one has.
    static HERE: RefCell<Option<Option<PyErr>>> = const { RefCell::new(None) };
}

/// A way to the caller's thread.
#[derive(Clone)]
pub struct Caller {
    calls: Sender<Option<Call>>,
    cancel: CancelToken,
}

impl Caller {
    /// Has that thread make this call. An error cancels the work, and later calls are dropped.
    pub fn post(&self, call: impl FnOnce(Python) -> PyResult<()> + Send + 'static) {
        match HERE.take() {
            Some(failure) => HERE.set(Some(failure.or_else(|| Python::attach(call).err()))),
            // It listens until the work has ended.
            None => drop(self.calls.send(Some(Box::new(call)))),
        }
    }

    pub fn cancel(&self) {
        self.cancel.cancel();
    }
}

/// What `work` gives, and the exception that cut it short, if one did. It must be the caller's thread, and start no other.
pub fn on_this_thread<T>(work: impl FnOnce() -> T) -> (T, Option<PyErr>) {
    HERE.set(Some(None));
    (work(), HERE.take().flatten())
}

/// Says that the work has ended, even by a panic.
struct Ending(Caller);

impl Drop for Ending {
    fn drop(&mut self) {
        drop(self.0.calls.send(None));
    }
}

/// The caller's end of a [`Caller`].
pub struct Listener {
    pub caller: Caller,
    calls: Receiver<Option<Call>>,
}

impl Listener {
    pub fn new() -> Self {
        let (sender, calls) = channel();
        Self { caller: Caller { calls: sender, cancel: CancelToken::new() }, calls }
    }

    /// What `work` gives on another thread, and the exception that cut it short, if one did.
    pub fn wait_for<T: Send>(
        &mut self,
        py: Python,
        work: impl FnOnce() -> T + Send,
        show_progress: impl Fn() -> PyResult<()>,
    ) -> PyResult<(T, Option<PyErr>)> {
        let ending = Ending(self.caller.clone());
        std::thread::scope(|scope| {
            let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let _ending = ending;
                work()
            })?;
            let (mut failure, mut looked) = (None, Instant::now());
            loop {
                let calls = &mut self.calls;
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
                    failure.iter().for_each(|_| self.caller.cancel());
                }
            }
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Ok((result, failure.or_else(|| show_progress().err())))
        })
    }
}

/// Does [`Listener::wait_for`] for work that has a monitor. `display` is a `shell_sprint._display.Display`.
pub fn watch<T: Send>(
    display: &Bound<PyAny>,
    work: impl FnOnce(Monitor, Caller) -> T + Send,
) -> PyResult<(T, Option<PyErr>)> {
    let mut listener = Listener::new();
    let (caller, latest) = (listener.caller.clone(), Arc::new(Mutex::new(None)));
    let monitor =
        Monitor::new().with_cancel(caller.cancel.clone()).with_notices(notices(display, &caller)).with_progress({
            let latest = latest.clone();
            move |it| *locked(&latest) = Some((it.stage.to_owned(), it.games, it.total_games, it.note.to_owned()))
        });
    let show_progress = || {
        let progress = locked(&latest).take();
        progress.map_or(Ok(()), |progress| display.call_method1("progress", progress).map(drop))
    };
    listener.wait_for(display.py(), move || work(monitor, caller), show_progress)
}

fn notices(display: &Bound<PyAny>, caller: &Caller) -> impl Fn(&str) + Send + Sync + 'static {
    let (display, caller) = (Arc::new(display.clone().unbind()), caller.clone());
    move |notice| {
        let (display, notice) = (display.clone(), notice.to_owned());
        caller.post(move |py| display.call_method1(py, "notice", (notice,)).map(drop));
    }
}
