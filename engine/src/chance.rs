//! Randomness as a function of a key and a counter, so that any game can be played alone, in any order.
//!
//! These functions decide every seed's deals. Golden tests pin them.

use siphasher::sip::SipHasher24;

/// What a draw's counter is multiplied by: 2^32 over the golden ratio.
pub(crate) const STRIDE: u32 = 0x9e37_79b9;
pub(crate) const MIXERS: [u32; 2] = [0x21f0_aaad, 0x735a_2d97];

/// The name of one stream of random numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    /// The key of a seed. Seeds that are close give unrelated keys.
    pub const fn from_seed(seed: u64) -> Self {
        Self(scramble(seed ^ 0x7368_656c_6c73_7072))
    }

    /// The key of this one's `number`th sub-stream.
    #[inline]
    pub const fn child(self, number: u64) -> Self {
        Self(scramble(self.0.wrapping_add(number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15))))
    }

    /// The key whose [`Self::bits`] these are.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The key as a number, to store or to seed another generator with.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The stream's `counter`th number, below `bound`. No value is more than 2^-24 likelier than another.
    #[inline]
    pub const fn below(self, counter: u32, bound: u8) -> u8 {
        let (low, high) = self.halves(counter);
        // Words of 32 bits, since those are what a vector can multiply.
        let bits = (low ^ low >> 16).wrapping_mul(MIXERS[0]);
        let bits = (bits ^ bits >> 15 ^ high).wrapping_mul(MIXERS[1]);
        ((bits as u64 * bound as u64) >> 32) as u8
    }

    /// The low half, stepped on to the `counter`th number, and the high half.
    #[inline]
    pub(crate) const fn halves(self, counter: u32) -> (u32, u32) {
        ((self.0 as u32).wrapping_add(counter.wrapping_mul(STRIDE)), (self.0 >> 32) as u32)
    }
}

/// The SplitMix64 finaliser.
#[inline]
const fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A key's numbers, one after another.
#[derive(Clone, Debug)]
pub struct Stream {
    key: Key,
    used: u64,
}

impl Stream {
    /// Starts at the key's first number.
    pub const fn new(key: Key) -> Self {
        Self { key, used: 0 }
    }

    /// The next key, for a stream of its own or as 64 random bits.
    #[inline]
    pub fn key(&mut self) -> Key {
        self.used += 1;
        self.key.child(self.used)
    }

    /// A number in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.key().0) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        (self.key().0 >> 40) as f32 / (1 << 24) as f32
    }
}

/// What is added to a turn's number to draw each half of a four-digit number. No game is that long.
pub(crate) const SHARE_COUNTERS: [u32; 2] = [1 << 16, 1 << 17];
/// What is added to it to draw the finer digits of a weighted choice.
const FINE_COUNTER: u32 = 1 << 18;

/// A share as its hundredths, and the hundredths of one more.
#[inline]
pub(crate) fn hundredths(share: f64) -> [u8; 2] {
    let parts = (share.clamp(0.0, 1.0) * 10_000.0 + 0.5) as u16;
    [(parts / 100) as u8, (parts % 100) as u8]
}

/// A bot's randomness for one turn. It is apart from the cards', and does not reveal its key.
#[derive(Clone, Copy)]
pub struct Dice {
    luck: Key,
    turn: u32,
    /// Whether `luck` is itself the [seed](Self::seed), and so no secret.
    is_seed: bool,
}

impl Dice {
    /// The dice for a turn of the game whose players' randomness is `luck`.
    #[inline]
    pub fn new(luck: Key, turn: usize) -> Self {
        Self { luck, turn: turn as u32, is_seed: false }
    }

    /// The dice for a turn of which only the [seed](Self::seed) is known, as in the bot protocol.
    pub fn from_seed(seed: u64) -> Self {
        Self { luck: Key(seed), turn: 0, is_seed: true }
    }

    /// One of `choices`, each as likely as the others. The same turn and length give the same place.
    ///
    /// # Panics
    /// If there are no choices, or more than 255.
    #[inline]
    pub fn pick<T: Copy>(self, choices: &[T]) -> T {
        let count = u8::try_from(choices.len()).expect("at most 255 choices");
        choices[usize::from(self.luck.below(self.turn, count))]
    }

    /// The index of one of `weights`, each as likely as its share of their sum, to about one part in 65,000. It is
    /// independent of [`Self::bernoulli`]. No weight may be negative.
    #[inline]
    pub fn weighted(self, weights: &[f32]) -> usize {
        let point = self.fraction() * weights.iter().sum::<f32>();
        let (mut total, mut passed) = (0.0, 0);
        for weight in weights {
            total += weight;
            passed += usize::from(total < point);
        }
        passed
    }

    /// The share of the way through all the weights at which [`Self::weighted`] picks.
    #[doc(hidden)]
    #[inline(always)]
    pub fn fraction(self) -> f32 {
        let digit = |counter: u32| f32::from(self.luck.below(counter.wrapping_add(self.turn), u8::MAX));
        (255.0 * digit(0) + digit(FINE_COUNTER) + 0.5) * (1.0 / (255.0 * 255.0))
    }

    /// A Bernoulli trial that succeeds in this `share` of turns, to four decimals. It is independent of [`Self::pick`].
    #[inline]
    pub fn bernoulli(self, share: f64) -> bool {
        SHARE_COUNTERS.map(|counter| self.luck.below(counter + self.turn, 100)) < hundredths(share)
    }

    /// A seed below 2^53 for a bot that needs more numbers. A keyed hash makes it no way back to the deal.
    pub fn seed(self) -> u64 {
        if self.is_seed {
            return self.luck.0;
        }
        SipHasher24::new_with_keys(self.luck.0, 0).hash(&self.turn.to_le_bytes()) >> 11
    }
}
