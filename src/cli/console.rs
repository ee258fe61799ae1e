//! The standard streams. Unlike `println!`, nothing here panics when one is closed.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Mutex;

use shell_sprint_bots::Monitor;
use shell_sprint_sim::{Error, locked, printable_lines};

/// Writes results to standard output.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.map_err(|error| Error::writing("standard output", &error))
}

/// Writes a line to standard error. What it quotes from files and bots cannot steer the terminal.
pub fn say(message: &str) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{}", printable_lines(message));
}

/// A monitor whose notices go to standard error.
pub fn notices() -> Monitor {
    Monitor::new().with_notices(say)
}

/// A bot that forfeits by a panic may do so a million times, at one place in its code.
pub fn tell_of_each_panic_once() {
    let tell = std::panic::take_hook();
    let told = Mutex::new(BTreeSet::new());
    std::panic::set_hook(Box::new(move |panic| {
        if locked(&told).insert(panic.location().map(ToString::to_string)) {
            tell(panic);
        }
    }));
}
