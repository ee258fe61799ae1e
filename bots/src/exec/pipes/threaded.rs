//! Pipes on any platform, with a thread for each that ends when the bot does. They behave as those in `polled` do.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::Duration;

use super::{CHUNK, ChildPipes, OutputStream, Received};

/// How many chunks may wait in each direction.
const QUEUE: usize = 4;
/// Nothing announces room in the queue, so a writer looks this often.
const RETRY: Duration = Duration::from_millis(1);

pub struct Pipes {
    input: Option<SyncSender<Vec<u8>>>,
    chunks: Receiver<(OutputStream, Vec<u8>)>,
}

impl Pipes {
    pub fn new((mut input, output, errors): ChildPipes) -> io::Result<Self> {
        let (to_bot, unsent) = sync_channel::<Vec<u8>>(QUEUE);
        thread::Builder::new().spawn(move || unsent.iter().try_for_each(|chunk| input.write_all(&chunk)))?;
        let (from_bot, chunks) = sync_channel(QUEUE);
        forward(OutputStream::Output, output, from_bot.clone())?;
        forward(OutputStream::Errors, errors, from_bot)?;
        Ok(Self { input: Some(to_bot), chunks })
    }

    pub fn write(&mut self, bytes: &[u8]) -> usize {
        let chunk = &bytes[..bytes.len().min(CHUNK)];
        match self.input.as_ref().map(|input| input.try_send(chunk.to_vec())) {
            Some(Err(TrySendError::Full(_))) => 0,
            _ => chunk.len(),
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub(in crate::exec) fn wait(&mut self, received: &mut Received, for_room: bool, time: Duration) {
        let time = if for_room { time.min(RETRY) } else { time };
        match self.chunks.recv_timeout(time) {
            Ok(first) => std::iter::once(first)
                .chain(self.chunks.try_iter().take(QUEUE))
                .for_each(|(stream, chunk)| received.add(stream, &chunk)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(time),
        }
    }
}

fn forward(
    stream: OutputStream,
    mut pipe: impl Read + Send + 'static,
    to: SyncSender<(OutputStream, Vec<u8>)>,
) -> io::Result<()> {
    let mut chunk = vec![0; CHUNK];
    let pump = move || {
        loop {
            let length = match pipe.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.unwrap_or(0),
            };
            if to.send((stream, chunk[..length].to_vec())).is_err() || length == 0 {
                return;
            }
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}
