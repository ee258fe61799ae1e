//! A game's `dice` in the log: the key of its bots' randomness. It is text, since JSON numbers stop at 53 bits.

use shell_sprint_engine::Key;

const DIGITS: usize = 16;

pub(super) fn to_digits(luck: Key) -> [u8; DIGITS] {
    std::array::from_fn(|place| b"0123456789abcdef"[(luck.bits() >> (4 * (DIGITS - 1 - place))) as usize & 15])
}

pub(super) fn from_digits(text: &str) -> Option<Key> {
    u64::from_str_radix(text, 16).ok().filter(|_| text.len() == DIGITS).map(Key::from_bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_read_as_it_was_written() {
        for key in (0..1000).map(Key::from_seed).chain([Key::default()]) {
            assert_eq!(from_digits(str::from_utf8(&to_digits(key)).unwrap()), Some(key));
        }
        assert_eq!(from_digits("6"), None);
    }
}
