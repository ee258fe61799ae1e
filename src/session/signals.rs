//! Ctrl-C and SIGTERM.

use std::time::Duration;

use shell_sprint_bots::{exec, interrupt};

/// The exit status after an interrupt.
pub const INTERRUPTED: u8 = 130;

/// How long the command has to wind up, before it is ended in spite of a bot or a reader that is stuck.
const GRACE: Duration = Duration::from_millis(1700);

/// From now on, a signal asks all work to stop.
pub fn watch() {
    // If a user's crate has set a handler of its own, signals are its business.
    let _ = ctrlc::set_handler(|| {
        interrupt::request();
        std::thread::sleep(GRACE);
        exec::kill_all();
        std::process::exit(INTERRUPTED.into());
    });
}
