//! A game's `dice` in the log: the key of its bots' randomness. It is text, since JSON numbers stop at 53 bits.

use shell_sprint_engine::Key;

const DIGITS: usize = 16;

pub(super) fn to_digits(luck: Key) -> [u8; DIGITS] {
    std::array::from_fn(|place| b"0123456789abcdef"[(luck.bits() >> (4 * (DIGITS - 1 - place))) as usize & 15])
}

pub(super) fn from_digits(text: &str) -> Option<Key> {
    u64::from_str_radix(text, 16).ok().filter(|_| text.len() == DIGITS).map(key_with_bits)
}

/// Keys are made from seeds, so this undoes the scrambling of [`Key::from_seed`].
fn key_with_bits(bits: u64) -> Key {
    let unscramble = |bits: u64| {
        let bits = (bits ^ bits >> 31 ^ bits >> 62).wrapping_mul(0x3196_42b2_d24d_8ec3);
        let bits = (bits ^ bits >> 27 ^ bits >> 54).wrapping_mul(0x96de_1b17_3f11_9089);
        bits ^ bits >> 30 ^ bits >> 60
    };
    Key::from_seed(unscramble(bits) ^ unscramble(Key::from_seed(0).bits()))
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
