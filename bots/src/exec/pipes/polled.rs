//! Pipes on Unix: three system calls a move, and no thread.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use arrayvec::ArrayVec;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::{CHUNK, ChildPipes, OutputStream, Received};

pub struct Pipes {
    input: Option<ChildStdin>,
    output: ChildStdout,
    errors: ChildStderr,
    chunk: Vec<u8>,
}

impl Pipes {
    pub fn new((input, output, errors): ChildPipes) -> io::Result<Self> {
        for pipe in [input.as_fd(), output.as_fd(), errors.as_fd()] {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(Self { input: Some(input), output, errors, chunk: vec![0; CHUNK] })
    }

    /// Writes as much as there is room for, and says how much that was. A closed pipe swallows everything.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        match self.input.as_mut().map(|input| input.write(bytes)) {
            Some(Ok(written)) => written,
            Some(Err(error)) if is_transient(&error) => 0,
            _ => bytes.len(),
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits until the bot writes something or the time is up. With `for_room`, room to write more also ends the wait.
    pub(in crate::exec) fn wait(&mut self, received: &mut Received, for_room: bool, time: Duration) {
        let streams = [
            (!received.output_ended).then(|| (OutputStream::Output, self.output.as_fd())),
            (!received.errors_ended).then(|| (OutputStream::Errors, self.errors.as_fd())),
        ];
        let open = || streams.into_iter().flatten();
        let mut watched: ArrayVec<PollFd, 3> =
            open().map(|(_, pipe)| PollFd::from_borrowed_fd(pipe, PollFlags::IN)).collect();
        watched.extend(self.input.as_ref().filter(|_| for_room).map(|input| PollFd::new(input, PollFlags::OUT)));
        // A signal ends the wait early, with nothing ready.
        let _ = poll(&mut watched, Timespec::try_from(time).ok().as_ref());
        let ready: ArrayVec<OutputStream, 2> =
            open().zip(watched).filter(|(_, pipe)| !pipe.revents().is_empty()).map(|((stream, _), _)| stream).collect();
        for stream in ready {
            let read = match stream {
                OutputStream::Output => self.output.read(&mut self.chunk),
                OutputStream::Errors => self.errors.read(&mut self.chunk),
            };
            if !read.as_ref().is_err_and(is_transient) {
                received.add(stream, &self.chunk[..read.unwrap_or(0)]);
            }
        }
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
