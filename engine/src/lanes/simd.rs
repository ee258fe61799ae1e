//! The instruction sets, chosen at run time. All of this crate's `unsafe` is here.
//!
//! The vector types are private, and only `Simd::dispatch` names one, after the CPU has said that it has the
//! instructions. So wherever a method of one runs, its intrinsics are safe to run.
#![allow(unsafe_code)]

use std::fmt;
use std::str::FromStr;

use super::BATCH;
use super::vector::Kernel;
use crate::table::Page;
use crate::{RulesError, suggestion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Avx512,
    Avx2,
    Neon,
    Off,
}

/// An instruction set that this CPU has, or none. It changes the speed and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Set);

impl Set {
    const WIDEST_FIRST: [Self; 4] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Off];

    fn name(self) -> &'static str {
        ["avx512", "avx2", "neon", "off"][self as usize]
    }

    fn is_available(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_available()
                    && is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512dq")
                    && is_x86_feature_detected!("avx512vl")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("popcnt")
            }
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            other => other == Self::Off,
        }
    }
}

impl Simd {
    /// No vectors: the reference engine plays.
    pub const OFF: Self = Self(Set::Off);

    /// What this CPU has, the widest first and [`Self::OFF`] last.
    pub fn available() -> impl Iterator<Item = Self> {
        Set::WIDEST_FIRST.into_iter().filter(|set| set.is_available()).map(Self)
    }

    /// Whether this is AVX-512, with its F, BW, DQ and VL parts.
    #[inline]
    pub fn is_avx512(self) -> bool {
        self.0 == Set::Avx512
    }

    /// Whether this is AVX2.
    #[inline]
    pub fn is_avx2(self) -> bool {
        self.0 == Set::Avx2
    }

    /// Runs plain code compiled for this set, so that its loops use the wider registers. Only what is inlined gains.
    #[inline]
    pub fn accelerate<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            // SAFETY: a `Simd` only ever holds a set that the CPU has.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { x86::with_avx512(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { x86::with_avx2(work) },
            _ => work(),
        }
    }

    pub(crate) fn dispatch(self, kernel: impl Kernel) {
        match self.0 {
            // SAFETY: a `Simd` only ever holds a set that the CPU has.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { x86::run_avx512(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { x86::run_avx2(kernel) },
            #[cfg(target_arch = "aarch64")]
            Set::Neon => kernel.run::<arm::Neon>(),
            _ => unreachable!("without vectors, the reference engine plays"),
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

impl FromStr for Simd {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, RulesError> {
        let usable = || ["auto"].into_iter().chain(Self::available().map(|simd| simd.0.name()));
        match Set::WIDEST_FIRST.into_iter().find(|set| set.name() == name) {
            Some(set) if set.is_available() => Ok(Self(set)),
            Some(_) => Err(format!("this CPU lacks {name}. Choose from: {}.", usable().collect::<Vec<_>>().join(", "))),
            None if name == "auto" => Ok(Self::best()),
            None => Err(format!("there is no instruction set `{name}`. {}", suggestion(name, usable()))),
        }
        .map_err(RulesError)
    }
}

/// A page for each lane. The indices are limited all at once, so that none has to be checked when its page is read.
pub(super) struct PagesByLane<'a> {
    pages: &'a [Page],
    /// In half pages, by which the CPU can multiply as it reads.
    offsets: [u32; BATCH],
}

impl<'a> PagesByLane<'a> {
    /// An index beyond the pages stands for the last.
    #[inline(always)]
    pub fn new(pages: &'a [Page], mut indices: [u32; BATCH]) -> Self {
        let last = pages.len().checked_sub(1).expect("there is a page").min(u32::MAX as usize / 2) as u32;
        for index in &mut indices {
            *index = (*index).min(last).wrapping_mul(2);
        }
        Self { pages, offsets: indices }
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> &'a Page {
        // SAFETY: each offset is that of one of the pages, by how `new` made it.
        unsafe { &*self.pages.as_ptr().byte_add(self.offsets[place] as usize * (size_of::<Page>() / 2)) }
    }
}

/// Writes methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name($($arguments)*) $(-> $result)? {
            // SAFETY: the CPU has the instructions (see the top of this file), and every pointer comes from a slice
            // or array that is at least as long as the access.
            unsafe { $body }
        }
    )*};
}

macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {
        impl Default for $vector {
            intrinsics! { fn default() -> Self { Self::splat(0) } }
        }

        $(impl std::ops::$operator for $vector {
            type Output = Self;
            intrinsics! { fn $method(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) } }
        })*
    };
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use crate::TURTLES;
    use crate::lanes::vector::{Kernel, Mask, Vector};
    use crate::table::Page;

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
    pub fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run_avx2(kernel: impl Kernel) {
        kernel.run::<Avx2>();
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
    pub fn run_avx512(kernel: impl Kernel) {
        kernel.run::<Avx512>();
    }

    intrinsics! {
        fn page(page: &Page) -> __m128i { _mm_loadu_si128(page.as_ptr().cast()) }
    }

    /// Also its own mask, with all bits of a lane set for yes.
    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    operators!(Avx2: Add add _mm256_add_epi8, Sub sub _mm256_sub_epi8, BitAnd bitand _mm256_and_si256,
        BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

    impl Mask for Avx2 {
        intrinsics! {
            fn unless(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
            fn any(self) -> bool { _mm256_movemask_epi8(self.0) != 0 }
            fn bits(self) -> u64 { _mm256_movemask_epi8(self.0).cast_unsigned().into() }
        }
    }

    impl Vector for Avx2 {
        type Mask = Self;
        const LANES: usize = 32;

        intrinsics! {
            fn splat(byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
            fn load(bytes: &[u8]) -> Self { Self(_mm256_loadu_si256(bytes[..32].as_ptr().cast())) }
            fn store(self, bytes: &mut [u8]) { _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0) }
            fn load_pages(pages: [&Page; 4]) -> Self { Self(_mm256_set_m128i(page(pages[1]), page(pages[0]))) }
            fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi8(self.0, other.0)) }
            fn above(self, other: Self) -> Self { Self(_mm256_cmpgt_epi8(self.0, other.0)) }
            fn min(self, other: Self) -> Self { Self(_mm256_min_epi8(self.0, other.0)) }
            fn max(self, other: Self) -> Self { Self(_mm256_max_epi8(self.0, other.0)) }
            fn saturating_add(self, other: Self) -> Self { Self(_mm256_adds_epi8(self.0, other.0)) }
            fn shift_right_3(self) -> Self { Self(_mm256_srli_epi16::<3>(self.0)) & Self::splat(31) }
            fn look_up(self, table: &Page) -> Self {
                Self(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(page(table)), self.0))
            }
            fn interleave(self, other: Self) -> (Self, Self) {
                (Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0)))
            }
            fn shuffle(self, pattern: &Page) -> Self {
                Self(_mm256_shuffle_epi8(self.0, _mm256_broadcastsi128_si256(page(pattern))))
            }
            fn splat_word(word: u32) -> Self { Self(_mm256_set1_epi32(word as i32)) }
            fn plus_words(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
            fn times_words(self, other: Self) -> Self { Self(_mm256_mullo_epi32(self.0, other.0)) }
            fn shift_words_right_16(self) -> Self { Self(_mm256_srli_epi32::<16>(self.0)) }
            fn shift_words_right_15(self) -> Self { Self(_mm256_srli_epi32::<15>(self.0)) }
            fn times_halves(self, other: Self) -> (Self, Self) {
                (Self(_mm256_mullo_epi16(self.0, other.0)), Self(_mm256_mulhi_epu16(self.0, other.0)))
            }
            fn into_mask(self) -> Self { self }
            fn select(mask: Self, yes: Self, no: Self) -> Self { Self(_mm256_blendv_epi8(no.0, yes.0, mask.0)) }
            fn only(self, mask: Self) -> Self { self & mask }
            fn except(self, mask: Self) -> Self { self.unless(mask) }
            fn plus_one(self, mask: Self) -> Self { self - mask }
            fn minus_one(self, mask: Self) -> Self { self + mask }
            fn set_of(masks: [Self; TURTLES]) -> Self {
                // An average moves the bits down, and takes in a mask as the top one.
                let mut set = _mm256_setzero_si256();
                for mask in masks {
                    set = _mm256_avg_epu8(set, mask.0);
                }
                Self(_mm256_srli_epi16::<3>(set))
            }
        }
    }

    /// Needs no VBMI, so that Skylake has it too.
    #[derive(Clone, Copy)]
    struct Avx512(__m512i);

    operators!(Avx512: Add add _mm512_add_epi8, Sub sub _mm512_sub_epi8, BitAnd bitand _mm512_and_si512,
        BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

    /// Adds within a mask in one instruction, where the compiler takes two to add 1.
    #[target_feature(enable = "avx512bw")]
    #[inline]
    fn masked_sum(mut sums: __m512i, mask: __mmask64, terms: __m512i) -> __m512i {
        // SAFETY: it changes only its output register, and the caller has the instruction.
        unsafe {
            std::arch::asm!(
                "vpaddb {0}{{{1}}}, {0}, {2}",
                inout(zmm_reg) sums, in(kreg) mask, in(zmm_reg) terms,
                options(pure, nomem, nostack, preserves_flags)
            );
        }
        sums
    }

    impl Mask for __mmask64 {
        #[inline(always)]
        fn unless(self, other: Self) -> Self {
            self & !other
        }

        #[inline(always)]
        fn any(self) -> bool {
            self != 0
        }

        #[inline(always)]
        fn bits(self) -> u64 {
            self
        }
    }

    impl Vector for Avx512 {
        type Mask = __mmask64;
        const LANES: usize = 64;

        intrinsics! {
            fn splat(byte: u8) -> Self { Self(_mm512_set1_epi8(byte as i8)) }
            fn load(bytes: &[u8]) -> Self { Self(_mm512_loadu_si512(bytes[..64].as_ptr().cast())) }
            fn store(self, bytes: &mut [u8]) { _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), self.0) }
            fn load_pages(pages: [&Page; 4]) -> Self {
                let low = _mm256_set_m128i(page(pages[1]), page(pages[0]));
                let high = _mm256_set_m128i(page(pages[3]), page(pages[2]));
                Self(_mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high))
            }
            fn equals(self, other: Self) -> __mmask64 { _mm512_cmpeq_epi8_mask(self.0, other.0) }
            fn above(self, other: Self) -> __mmask64 { _mm512_cmpgt_epi8_mask(self.0, other.0) }
            fn min(self, other: Self) -> Self { Self(_mm512_min_epi8(self.0, other.0)) }
            fn max(self, other: Self) -> Self { Self(_mm512_max_epi8(self.0, other.0)) }
            fn saturating_add(self, other: Self) -> Self { Self(_mm512_adds_epi8(self.0, other.0)) }
            fn shift_right_3(self) -> Self { Self(_mm512_srli_epi16::<3>(self.0)) & Self::splat(31) }
            fn look_up(self, table: &Page) -> Self {
                Self(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(page(table)), self.0))
            }
            fn interleave(self, other: Self) -> (Self, Self) {
                (Self(_mm512_unpacklo_epi8(self.0, other.0)), Self(_mm512_unpackhi_epi8(self.0, other.0)))
            }
            fn shuffle(self, pattern: &Page) -> Self {
                Self(_mm512_shuffle_epi8(self.0, _mm512_broadcast_i32x4(page(pattern))))
            }
            fn splat_word(word: u32) -> Self { Self(_mm512_set1_epi32(word as i32)) }
            fn plus_words(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
            fn times_words(self, other: Self) -> Self { Self(_mm512_mullo_epi32(self.0, other.0)) }
            fn shift_words_right_16(self) -> Self { Self(_mm512_srli_epi32::<16>(self.0)) }
            fn shift_words_right_15(self) -> Self { Self(_mm512_srli_epi32::<15>(self.0)) }
            fn times_halves(self, other: Self) -> (Self, Self) {
                (Self(_mm512_mullo_epi16(self.0, other.0)), Self(_mm512_mulhi_epu16(self.0, other.0)))
            }
            fn into_mask(self) -> __mmask64 { _mm512_movepi8_mask(self.0) }
            fn select(mask: __mmask64, yes: Self, no: Self) -> Self { Self(_mm512_mask_blend_epi8(mask, no.0, yes.0)) }
            fn only(self, mask: __mmask64) -> Self { Self(_mm512_maskz_mov_epi8(mask, self.0)) }
            fn except(self, mask: __mmask64) -> Self { Self::select(mask, Self::splat(0), self) }
            fn plus_one(self, mask: __mmask64) -> Self { Self(masked_sum(self.0, mask, Self::splat(1).0)) }
            fn minus_one(self, mask: __mmask64) -> Self { Self(masked_sum(self.0, mask, Self::splat(u8::MAX).0)) }
            fn plus_where(self, mask: __mmask64, other: Self) -> Self { Self(masked_sum(self.0, mask, other.0)) }
            fn set_of([first, second, third, fourth, fifth]: [__mmask64; TURTLES]) -> Self {
                // Two short chains of steps take half as long as one.
                let low = Self::splat(1).only(first).plus_where(second, Self::splat(2));
                let high = Self::splat(4).only(third).plus_where(fourth, Self::splat(8));
                (low | high).plus_where(fifth, Self::splat(16))
            }
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use crate::lanes::vector::{Mask, Vector};
    use crate::table::Page;

    /// Also its own mask, with all bits of a lane set for yes.
    #[derive(Clone, Copy)]
    pub(super) struct Neon(uint8x16_t);

    operators!(Neon: Add add vaddq_u8, Sub sub vsubq_u8, BitAnd bitand vandq_u8, BitOr bitor vorrq_u8,
        BitXor bitxor veorq_u8);

    impl Neon {
        intrinsics! {
            fn signed(self) -> int8x16_t { vreinterpretq_s8_u8(self.0) }
            fn words(self) -> uint32x4_t { vreinterpretq_u32_u8(self.0) }
            fn from_words(words: uint32x4_t) -> Self { Self(vreinterpretq_u8_u32(words)) }
            fn from_signed(bytes: int8x16_t) -> Self { Self(vreinterpretq_u8_s8(bytes)) }
        }
    }

    impl Mask for Neon {
        intrinsics! {
            fn unless(self, other: Self) -> Self { Self(vbicq_u8(self.0, other.0)) }
            fn any(self) -> bool { vmaxvq_u32(self.words()) != 0 }
            fn bits(self) -> u64 {
                let bits = (self & Self::load(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128])).0;
                u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
            }
        }
    }

    impl Vector for Neon {
        type Mask = Self;
        const LANES: usize = 16;

        intrinsics! {
            fn splat(byte: u8) -> Self { Self(vdupq_n_u8(byte)) }
            fn load(bytes: &[u8]) -> Self { Self(vld1q_u8(bytes[..16].as_ptr())) }
            fn store(self, bytes: &mut [u8]) { vst1q_u8(bytes[..16].as_mut_ptr(), self.0) }
            fn load_pages(pages: [&Page; 4]) -> Self { Self::load(pages[0]) }
            fn equals(self, other: Self) -> Self { Self(vceqq_u8(self.0, other.0)) }
            fn above(self, other: Self) -> Self { Self(vcgtq_s8(self.signed(), other.signed())) }
            fn min(self, other: Self) -> Self { Self::from_signed(vminq_s8(self.signed(), other.signed())) }
            fn max(self, other: Self) -> Self { Self::from_signed(vmaxq_s8(self.signed(), other.signed())) }
            fn saturating_add(self, other: Self) -> Self { Self::from_signed(vqaddq_s8(self.signed(), other.signed())) }
            fn shift_right_3(self) -> Self { Self(vshrq_n_u8::<3>(self.0)) }
            fn look_up(self, table: &Page) -> Self { Self(vqtbl1q_u8(Self::load(table).0, (self & Self::splat(15)).0)) }
            fn interleave(self, other: Self) -> (Self, Self) {
                (Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0)))
            }
            fn shuffle(self, pattern: &Page) -> Self { Self(vqtbl1q_u8(self.0, Self::load(pattern).0)) }
            fn splat_word(word: u32) -> Self { Self::from_words(vdupq_n_u32(word)) }
            fn plus_words(self, other: Self) -> Self { Self::from_words(vaddq_u32(self.words(), other.words())) }
            fn times_words(self, other: Self) -> Self { Self::from_words(vmulq_u32(self.words(), other.words())) }
            fn shift_words_right_16(self) -> Self { Self::from_words(vshrq_n_u32::<16>(self.words())) }
            fn shift_words_right_15(self) -> Self { Self::from_words(vshrq_n_u32::<15>(self.words())) }
            fn times_halves(self, other: Self) -> (Self, Self) {
                let ours = vreinterpretq_u16_u8(self.0);
                let theirs = vreinterpretq_u16_u8(other.0);
                let first = vreinterpretq_u16_u32(vmull_u16(vget_low_u16(ours), vget_low_u16(theirs)));
                let second = vreinterpretq_u16_u32(vmull_high_u16(ours, theirs));
                let low = vuzp1q_u16(first, second);
                let high = vuzp2q_u16(first, second);
                (Self(vreinterpretq_u8_u16(low)), Self(vreinterpretq_u8_u16(high)))
            }
            fn into_mask(self) -> Self { self }
            fn select(mask: Self, yes: Self, no: Self) -> Self { Self(vbslq_u8(mask.0, yes.0, no.0)) }
            fn only(self, mask: Self) -> Self { self & mask }
            fn except(self, mask: Self) -> Self { self.unless(mask) }
            fn plus_one(self, mask: Self) -> Self { self - mask }
            fn minus_one(self, mask: Self) -> Self { self + mask }
        }
    }
}
