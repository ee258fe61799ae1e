//! Puts lines together by hand, because writing them, and not play, sets the pace of a run with a log or records.

/// A short text. Copying a fixed length and cutting it back is quicker than copying its own.
#[derive(Clone, Copy)]
pub(crate) struct Fragment<const ROOM: usize> {
    padded: [u8; ROOM],
    len: usize,
}

impl<const ROOM: usize> Fragment<ROOM> {
    /// Panics if the text is longer than `ROOM`.
    pub fn new(text: impl AsRef<[u8]>) -> Self {
        let text = text.as_ref();
        let mut padded = [0; ROOM];
        padded[..text.len()].copy_from_slice(text);
        Self { padded, len: text.len() }
    }
}

pub(crate) struct LineWriter<'a>(pub &'a mut Vec<u8>);

impl LineWriter<'_> {
    #[inline]
    pub fn raw(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend_from_slice(text.as_ref());
        self
    }

    #[inline]
    pub fn number(&mut self, number: u64) -> &mut Self {
        match number {
            ..10 => self.raw([b'0' + number as u8]),
            _ => self.raw(itoa::Buffer::new().format(number)),
        }
    }

    #[inline]
    pub fn fragment<const ROOM: usize>(&mut self, fragment: &Fragment<ROOM>) -> &mut Self {
        let end = self.0.len() + fragment.len;
        self.0.extend_from_slice(&fragment.padded);
        self.0.truncate(end);
        self
    }

    /// Writes a list in JSON.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.raw("[");
        for item in items {
            write(self, item).raw(",");
        }
        self.0.pop_if(|last| *last == b',');
        self.raw("]")
    }
}
