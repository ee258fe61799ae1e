//! Ctrl-C and SIGTERM.

use std::time::Duration;

use shell_sprint_bots::{CancelToken, exec};

/// The exit status after an interrupt.
pub const INTERRUPTED: u8 = 130;

/// How long the command has to wind up, before it is ended in spite of a bot or a reader that is stuck.
const GRACE: Duration = Duration::from_millis(1700);

/// A token that a signal cancels.
pub fn watch() -> CancelToken {
    let token = CancelToken::new();
    let cancel = token.clone();
    on_signal(move || {
        cancel.cancel();
        // A user's bot may still be watching the earlier flag.
        #[allow(deprecated)]
        shell_sprint_bots::interrupt::request();
        std::thread::sleep(GRACE);
        exec::kill_all();
        std::process::exit(INTERRUPTED.into());
    });
    token
}

#[cfg(unix)]
fn on_signal(stop: impl Fn() + Send + 'static) {
    use std::io::{IsTerminal, stderr, stdout};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // `nohup` takes the output off the terminal, and has a hangup ignored. A handler would undo that.
    let hangup = (stdout().is_terminal() || stderr().is_terminal()).then_some(SIGHUP);
    // With SIGXFSZ caught, a write past `ulimit -f` fails as one to a full disk does.
    let caught = [SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hangup);
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(caught) {
        std::thread::spawn(move || signals.forever().filter(|&signal| signal != SIGXFSZ).for_each(|_| stop()));
    }
}

#[cfg(not(unix))]
fn on_signal(stop: impl Fn() + Send + 'static) {
    // If a user's crate has set a handler of its own, signals are its business.
    let _ = ctrlc::set_handler(stop);
}
