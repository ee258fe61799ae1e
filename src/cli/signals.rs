//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use shell_sprint_bots::{CancelToken, exec};

use super::console;

/// The exit status after an interrupt.
pub const INTERRUPTED: u8 = 130;

/// How long the command has to wind up, before it is ended in spite of a bot or a reader that is stuck.
const GRACE: Duration = Duration::from_millis(1700);

/// Whether Ctrl-C was typed at a terminal, as against a signal that a program sent.
static WAS_TYPED: AtomicBool = AtomicBool::new(false);

/// After Ctrl-C, dies of it. A shell takes any exit status to mean that it was dealt with, and goes on with its loop.
pub fn die_if_typed() {
    if WAS_TYPED.load(Ordering::SeqCst) {
        #[cfg(unix)]
        drop(signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT));
    }
}

/// A token that a signal cancels.
pub fn watch() -> CancelToken {
    let token = CancelToken::new();
    let cancel = token.clone();
    on_signal(move || {
        cancel.cancel();
        std::thread::sleep(GRACE);
        exec::kill_all();
        // Standard error may be what is stuck.
        std::thread::spawn(|| console::say("Interrupted, with no time to show results. Any checkpoint stands."));
        std::thread::sleep(GRACE / 20);
        die_if_typed();
        std::process::exit(INTERRUPTED.into());
    });
    token
}

#[cfg(unix)]
fn on_signal(stop: impl Fn() + Send + 'static) {
    use std::io::{IsTerminal, stderr, stdout};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithRawSiginfo;

    // `nohup` takes the output off the terminal, and has a hangup ignored. A handler would undo that.
    let hangup = (stdout().is_terminal() || stderr().is_terminal()).then_some(SIGHUP);
    // With SIGXFSZ caught, a write past `ulimit -f` fails as one to a full disk does.
    let caught = [SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hangup);
    let Ok(mut signals) = SignalsInfo::<WithRawSiginfo>::new(caught) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever().filter(|signal| signal.si_signo != SIGXFSZ) {
            #[cfg(target_os = "macos")]
            let is_the_kernels = signal.si_pid == 0;
            #[cfg(not(target_os = "macos"))]
            let is_the_kernels = signal.si_code > 0;
            WAS_TYPED.store(signal.si_signo == SIGINT && is_the_kernels, Ordering::SeqCst);
            stop();
        }
    });
}

#[cfg(not(unix))]
fn on_signal(stop: impl Fn() + Send + 'static) {
    // If a user's crate has set a handler of its own, signals are its business.
    let _ = ctrlc::set_handler(stop);
}
