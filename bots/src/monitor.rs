//! A run's link to whoever started it.

use std::fmt;
use std::sync::{Arc, Mutex};

use crate::CancelToken;
use crate::sync::lock;

/// How far one stage of a run has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The stage's name, such as `4 players: card values`.
    pub stage: &'a str,
    /// The games that are done.
    pub games: u64,
    /// The games in the whole stage. A comparison may stop sooner.
    pub total_games: u64,
    /// A few words on the results so far, or none.
    pub note: &'a str,
    /// Whether this is the stage's last report.
    pub ended: bool,
}

type ProgressHandler = dyn FnMut(Progress) + Send;

/// One run's cancel token, and where its notices and progress go. Its clones belong to the same run.
///
/// A *notice* is a line for the user, such as a warning. A new monitor drops all notices and progress.
#[derive(Clone)]
pub struct Monitor {
    cancel: CancelToken,
    notify: Arc<dyn Fn(&str) + Send + Sync>,
    report: Arc<Mutex<ProgressHandler>>,
}

impl Default for Monitor {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Monitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("cancel", &self.cancel).finish_non_exhaustive()
    }
}

impl Monitor {
    /// A silent monitor with a token of its own.
    pub fn new() -> Self {
        Self { cancel: CancelToken::new(), notify: Arc::new(|_| {}), report: Arc::new(Mutex::new(|_: Progress| {})) }
    }

    /// Lets this token cancel the run.
    #[must_use]
    pub fn with_cancel(self, cancel: CancelToken) -> Self {
        Self { cancel, ..self }
    }

    /// Hands each notice to `notify`, on whichever thread has one.
    #[must_use]
    pub fn with_notices(self, notify: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { notify: Arc::new(notify), ..self }
    }

    /// Tells `report` how far the run has come, many times a second.
    #[must_use]
    pub fn with_progress(self, report: impl FnMut(Progress) + Send + 'static) -> Self {
        Self { report: Arc::new(Mutex::new(report)), ..self }
    }

    /// The token that cancels the run.
    pub fn cancel_token(&self) -> &CancelToken {
        &self.cancel
    }

    /// Whether the run has been asked to stop.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Gives the user a notice.
    pub fn notify(&self, notice: &str) {
        (self.notify)(notice);
    }

    /// Says how far the run has come.
    pub fn report(&self, progress: Progress) {
        lock(&self.report)(progress);
    }
}
