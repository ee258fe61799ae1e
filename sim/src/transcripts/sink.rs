//! The files, pipes and devices that take the log and the records.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use serde::{Deserialize, Serialize};

use crate::Error;

/// A point in a file, with enough of what stands before it to tell that it is still that file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    bytes: u64,
    /// Of the bytes' values. A real hash would cost a tenth of a logged run.
    sum: u64,
}

impl Mark {
    /// From the start of the file.
    pub fn bytes(self) -> u64 {
        self.bytes
    }

    /// Moves past some more text.
    pub fn advance(&mut self, text: &[u8]) {
        // 256 bytes cannot overflow 16 bits, and narrow sums take few vector instructions.
        let sum = |block: &[u8]| block.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into()));
        self.sum = text.chunks(256).fold(self.sum, |total, block| total.wrapping_add(sum(block).into()));
        self.bytes += text.len() as u64;
    }
}

/// Takes the log or the records.
pub struct Sink {
    name: String,
    target: Target,
}

enum Target {
    File(File, Mark),
    Stream(Box<dyn Write + Send>),
}

impl Sink {
    /// A pipe or a device, from which nothing can be taken back. `name` is for messages.
    pub fn new(name: String, writer: impl Write + Send + 'static) -> Self {
        Self { name, target: Target::Stream(Box::new(writer)) }
    }

    /// A file, which is cut back to the saved games once the first stage starts.
    pub fn file(name: String, file: File) -> Self {
        Self { name, target: Target::File(file, Mark::default()) }
    }

    /// The end of a file.
    pub(crate) fn end(&self) -> Option<Mark> {
        if let Target::File(_, end) = self.target { Some(end) } else { None }
    }

    pub(crate) fn write(&mut self, text: &[u8]) -> Result<(), Error> {
        let written = match &mut self.target {
            Target::File(file, end) => file.write_all(text).map(|()| end.advance(text)),
            Target::Stream(writer) => writer.write_all(text),
        };
        written.map_err(|error| Error::writing(&self.name, &error))
    }

    fn cut(&mut self, mark: Mark) -> Result<(), Error> {
        let Target::File(file, end) = &mut self.target else { return Ok(()) };
        *end = mark;
        let mut cut = || -> io::Result<()> {
            if file.metadata()?.len() != mark.bytes {
                file.set_len(mark.bytes)?;
            }
            file.seek(SeekFrom::Start(mark.bytes)).map(drop)
        };
        cut().map_err(|error| Error::writing(&self.name, &error))
    }
}

/// The sinks of the log and of the records, in that order.
#[derive(Default)]
pub(crate) struct Sinks {
    pub open: [Option<Sink>; 2],
    /// Where each was last cut. That is still the end of a saved file that this run leaves alone.
    cuts: [Mark; 2],
}

impl Sinks {
    pub fn new(open: [Option<Sink>; 2]) -> Self {
        Self { open, cuts: Default::default() }
    }

    pub fn has_files(&self) -> bool {
        self.open.iter().flatten().any(|sink| sink.end().is_some())
    }

    pub fn ends(&self) -> [Mark; 2] {
        [0, 1].map(|place| self.open[place].as_ref().and_then(Sink::end).unwrap_or(self.cuts[place]))
    }

    /// Writes to both, or else leaves the files as they were.
    pub fn write(&mut self, texts: [Option<&[u8]>; 2]) -> Result<(), Error> {
        self.wholly(|sinks| {
            sinks.iter_mut().zip(texts).try_for_each(|pair| match pair {
                (Some(sink), Some(text)) => sink.write(text),
                _ => Ok(()),
            })
        })
    }

    /// Takes back what `write` wrote if it fails, so that a full disk leaves no half line.
    pub fn wholly(&mut self, write: impl FnOnce(&mut [Option<Sink>; 2]) -> Result<(), Error>) -> Result<(), Error> {
        let ends = self.ends();
        write(&mut self.open).inspect_err(|_| drop(self.cut(ends)))
    }

    pub fn cut(&mut self, ends: [Mark; 2]) -> Result<(), Error> {
        self.cuts = ends;
        let cuts = [0, 1].map(|place| self.open[place].as_mut().map_or(Ok(()), |sink| sink.cut(ends[place])));
        cuts.into_iter().collect()
    }
}
