//! The files, pipes and devices that take the log and the records.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use serde::{Deserialize, Serialize};

use crate::{ByTranscript, Error, TranscriptKind};

/// A point in a file, with enough of what stands before it to tell that it is still that file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileMark {
    bytes: u64,
    /// The sum of those bytes. A real hash would cost a tenth of a logged run.
    sum: u64,
}

impl FileMark {
    /// The distance from the start of the file.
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

/// A file or a stream that takes the log or the records.
pub struct Sink {
    name: String,
    destination: Destination,
}

enum Destination {
    File(File, FileMark),
    Stream(Box<dyn Write + Send>),
}

impl Sink {
    /// A pipe or a device, from which nothing can be taken back. `name` is for messages.
    pub fn new(name: String, writer: impl Write + Send + 'static) -> Self {
        Self { name, destination: Destination::Stream(Box::new(writer)) }
    }

    /// A file, which is cut back to the saved games once the first stage starts.
    pub fn file(name: String, file: File) -> Self {
        Self { name, destination: Destination::File(file, FileMark::default()) }
    }

    /// Where the file ends. A stream has no end.
    pub(crate) fn end(&self) -> Option<FileMark> {
        if let Destination::File(_, end) = self.destination { Some(end) } else { None }
    }

    pub(crate) fn write(&mut self, text: &[u8]) -> Result<(), Error> {
        let written = match &mut self.destination {
            Destination::File(file, end) => file.write_all(text).map(|()| end.advance(text)),
            Destination::Stream(writer) => writer.write_all(text),
        };
        written.map_err(|error| Error::writing(&self.name, &error))
    }

    fn cut(&mut self, mark: FileMark) -> Result<(), Error> {
        let Destination::File(file, end) = &mut self.destination else { return Ok(()) };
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

#[derive(Default)]
pub(crate) struct Sinks {
    pub open: ByTranscript<Option<Sink>>,
    /// Where each was last cut. That is still the end of a saved file that this run leaves alone.
    cuts: ByTranscript<FileMark>,
}

impl Sinks {
    pub fn has_files(&self) -> bool {
        self.open.iter().flatten().any(|sink| sink.end().is_some())
    }

    pub fn ends(&self) -> ByTranscript<FileMark> {
        TranscriptKind::BOTH.map(|kind| self.open[kind].as_ref().and_then(Sink::end).unwrap_or(self.cuts[kind]))
    }

    pub fn write(&mut self, texts: ByTranscript<Option<&[u8]>>) -> Result<(), Error> {
        self.write_each(|kind, sink| texts[kind].map_or(Ok(()), |text| sink.write(text)))
    }

    /// Calls `write` for each sink. If either call fails both are taken back, so that a full disk leaves no half line.
    pub fn write_each(
        &mut self,
        mut write: impl FnMut(TranscriptKind, &mut Sink) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let ends = self.ends();
        let write = |kind: TranscriptKind| self.open[kind].as_mut().map_or(Ok(()), |sink| write(kind, sink));
        TranscriptKind::BOTH.into_iter().try_for_each(write).inspect_err(|_| drop(self.cut(ends)))
    }

    pub fn cut(&mut self, ends: ByTranscript<FileMark>) -> Result<(), Error> {
        self.cuts = ends;
        let [log, records] =
            TranscriptKind::BOTH.map(|kind| self.open[kind].as_mut().map_or(Ok(()), |sink| sink.cut(ends[kind])));
        log.and(records)
    }
}
