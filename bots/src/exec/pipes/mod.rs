//! A bot's three standard streams. No call here blocks for longer than it is told to, and memory is bounded.

#[cfg(unix)]
mod polled;
#[cfg(any(not(unix), test))]
mod threaded;

use std::process::{ChildStderr, ChildStdin, ChildStdout};

#[cfg(unix)]
pub(super) use polled::Pipes;
#[cfg(not(unix))]
pub(super) use threaded::Pipes;

use super::activity::SharedActivity;
use crate::sync::lock;

pub(super) type ChildPipes = (ChildStdin, ChildStdout, ChildStderr);

/// The longest answer, in bytes.
pub(super) const MAX_ANSWER: usize = 1 << 20;
/// At least this much of the end of standard error is kept.
const ERRORS_KEPT: usize = 1 << 16;
/// The most that one read takes: all that a pipe usually holds.
const CHUNK: usize = 1 << 16;

/// A bot's answers that have not been taken yet, and the end of its standard error.
#[derive(Default)]
pub(super) struct Received {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    /// How many of the last bytes of `errors` nobody has taken yet.
    pub new_errors: usize,
    pub output_ended: bool,
    pub errors_ended: bool,
    /// This gets a copy of standard error.
    pub activity: SharedActivity,
}

#[derive(Clone, Copy)]
enum OutputStream {
    Output,
    Errors,
}

impl Received {
    /// Takes in bytes that were read. An empty slice marks the end of the stream.
    fn add(&mut self, stream: OutputStream, bytes: &[u8]) {
        match stream {
            OutputStream::Output if bytes.is_empty() => self.output_ended = true,
            OutputStream::Errors if bytes.is_empty() => self.errors_ended = true,
            OutputStream::Output if self.output.len() > MAX_ANSWER => {}
            OutputStream::Output => self.output.extend_from_slice(bytes),
            OutputStream::Errors => {
                lock(&self.activity).errors.add(bytes);
                if self.errors.len() > 2 * ERRORS_KEPT {
                    self.errors.drain(..self.errors.len() - ERRORS_KEPT);
                }
                self.errors.extend_from_slice(bytes);
                self.new_errors = (self.new_errors + bytes.len()).min(self.errors.len());
            }
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    /// Writes the same tests for both kinds of pipes.
    macro_rules! tests_of {
        ($kind:ident) => {
            mod $kind {
                use std::process::{Child, Command, Stdio};
                use std::time::Duration;

                use super::super::$kind::Pipes;
                use super::super::*;

                const WAIT: Duration = Duration::from_millis(20);

                fn start(script: &str) -> (Child, Pipes) {
                    let mut command = Command::new("sh");
                    command.args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
                    let mut child = command.spawn().unwrap();
                    let streams = (child.stdin.take(), child.stdout.take(), child.stderr.take());
                    (child, Pipes::new((streams.0.unwrap(), streams.1.unwrap(), streams.2.unwrap())).unwrap())
                }

                fn finish(mut child: Child, mut pipes: Pipes, received: &mut Received) {
                    pipes.close_input();
                    while !(received.output_ended && received.errors_ended) {
                        pipes.wait(received, false, WAIT);
                    }
                    child.wait().unwrap();
                }

                #[test]
                fn a_long_message_arrives_whole() {
                    let (child, mut pipes) = start("cat; echo done >&2");
                    let mut received = Received::default();
                    let message: Vec<u8> = (0..500_000).map(|place| (place % 251) as u8).collect();
                    let mut rest = &message[..];
                    while !rest.is_empty() {
                        rest = &rest[pipes.write(rest)..];
                        pipes.wait(&mut received, true, WAIT);
                    }
                    finish(child, pipes, &mut received);
                    assert!(received.output == message && received.errors == b"done\n");
                }

                #[test]
                fn floods_take_bounded_memory() {
                    let (child, pipes) =
                        start("head -c 5000000 /dev/zero; head -c 5000000 /dev/zero >&2; echo end >&2");
                    let mut received = Received::default();
                    finish(child, pipes, &mut received);
                    assert!(received.output.len() <= MAX_ANSWER + CHUNK);
                    assert!(received.errors.len() <= 2 * ERRORS_KEPT + CHUNK && received.errors.ends_with(b"end\n"));
                }

                #[test]
                fn writing_to_a_process_that_never_reads_does_not_block() {
                    let (mut child, mut pipes) = start("exec sleep 60");
                    assert!((0..1000).any(|_| pipes.write(&[0; CHUNK]) == 0));
                    child.kill().unwrap();
                    finish(child, pipes, &mut Received::default());
                }
            }
        };
    }

    tests_of!(polled);
    tests_of!(threaded);
}
