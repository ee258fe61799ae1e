//! Pipes on any platform: a thread for each, which ends when the bot does. The twin of `polled`.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::Duration;

use super::{BLOCK, Received, Stream};

/// How many blocks may wait in each direction.
const QUEUE: usize = 4;
/// Nothing announces room in the queue, so a writer looks this often.
const RETRY: Duration = Duration::from_millis(1);

pub struct Pipes {
    input: Option<SyncSender<Vec<u8>>>,
    blocks: Receiver<(Stream, Vec<u8>)>,
}

impl Pipes {
    pub fn new((mut input, output, errors): (ChildStdin, ChildStdout, ChildStderr)) -> io::Result<Self> {
        let (to_bot, unsent) = sync_channel::<Vec<u8>>(QUEUE);
        thread::Builder::new().spawn(move || unsent.iter().try_for_each(|block| input.write_all(&block)))?;
        let (from_bot, blocks) = sync_channel(QUEUE);
        forward(Stream::Output, output, from_bot.clone())?;
        forward(Stream::Errors, errors, from_bot)?;
        Ok(Self { input: Some(to_bot), blocks })
    }

    pub fn write(&mut self, bytes: &[u8]) -> usize {
        let block = &bytes[..bytes.len().min(BLOCK)];
        match self.input.as_ref().map(|input| input.try_send(block.to_vec())) {
            Some(Err(TrySendError::Full(_))) => 0,
            _ => block.len(),
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub(in crate::exec) fn wait(&mut self, received: &mut Received, for_room: bool, time: Duration) {
        let time = if for_room { time.min(RETRY) } else { time };
        match self.blocks.recv_timeout(time) {
            Ok(first) => std::iter::once(first)
                .chain(self.blocks.try_iter().take(QUEUE))
                .for_each(|(stream, block)| received.add(stream, &block)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(time),
        }
    }
}

fn forward(stream: Stream, mut pipe: impl Read + Send + 'static, to: SyncSender<(Stream, Vec<u8>)>) -> io::Result<()> {
    let mut block = vec![0; BLOCK];
    let pump = move || {
        loop {
            let length = match pipe.read(&mut block) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.unwrap_or(0),
            };
            if to.send((stream, block[..length].to_vec())).is_err() || length == 0 {
                return;
            }
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}
