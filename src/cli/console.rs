//! The standard streams. Unlike `println!`, nothing here panics when one is closed.

use std::io::{self, Write};

use shell_sprint_bots::Monitor;
use shell_sprint_sim::Error;

/// Writes results to standard output.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
        .map_err(|error| Error::writing("standard output", &error))
}

/// Writes a line to standard error. What it quotes from files and bots cannot steer the terminal.
pub fn say(message: &str) {
    let message = message.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "?");
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{message}");
}

/// A monitor whose notices go to standard error.
pub fn notices() -> Monitor {
    Monitor::new().with_notices(say)
}
