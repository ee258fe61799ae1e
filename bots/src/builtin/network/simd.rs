//! The integer arithmetic that a network needs, for each instruction set. All of this crate's `unsafe` is here.
//!
//! The vector types are private, and only `NetworkKernel::dispatch` names one, for a `Simd` with its instruction set. A
//! `Simd` only holds a set that the CPU has, so wherever a method of one runs, its intrinsics are safe to run.
#![allow(unsafe_code)]

use std::array::from_fn;

use shell_sprint_engine::Simd;

/// The lanes of the narrowest vector.
pub const LANES: usize = 16;

/// A vector of 16-bit integers, which takes the first entries of a slice. Every instruction set gives the same digits.
pub trait I16Vector: Copy {
    const LANES: usize = LANES;

    /// A vector of half as many 32-bit integers.
    type Wide: Copy;

    fn load(numbers: &[i16]) -> Self;
    fn store(self, numbers: &mut [i16]);
    fn saturating_add(self, other: Self) -> Self;
    fn relu(self) -> Self;
    /// The upper 16 bits of each number's square.
    fn high_squares(self) -> Self;
    /// Gives each lane's two weights times the low and the high byte of `inputs`, summed. An input must be below 128.
    fn dot_pairs(weights: &[[i8; 2]], inputs: u16) -> Self;
    /// The products of the lanes, with each two neighbours summed.
    fn paired_products(self, other: Self) -> Self::Wide;
    fn wide_sum(one: Self::Wide, other: Self::Wide) -> Self::Wide;
    /// The sum of the lanes, which wraps.
    fn total(wide: Self::Wide) -> i32;
}

/// Work that is written once, for any vector. `run` and all that it calls must be inlined, so that they are compiled
/// for the instruction set.
pub trait NetworkKernel: Sized {
    fn run<V: I16Vector>(self);

    /// Runs the kernel on the vectors of this instruction set.
    #[inline]
    fn dispatch(self, simd: Simd) {
        match simd {
            // SAFETY: the CPU has AVX-512, or `simd` would not hold it.
            #[cfg(target_arch = "x86_64")]
            _ if simd.is_avx512() => unsafe { x86::run_avx512(self) },
            // SAFETY: the CPU has AVX2, or `simd` would not hold it.
            #[cfg(target_arch = "x86_64")]
            _ if simd.is_avx2() => unsafe { x86::run_avx2(self) },
            #[cfg(target_arch = "aarch64")]
            _ if simd != Simd::OFF => self.run::<arm::NeonI16>(),
            _ => run_plainly(self),
        }
    }
}

#[inline(never)]
fn run_plainly(kernel: impl NetworkKernel) {
    kernel.run::<PlainI16>();
}

/// This defines each operation in plain arithmetic. The other vectors are tested to equal it.
#[derive(Clone, Copy)]
struct PlainI16([i16; LANES]);

impl I16Vector for PlainI16 {
    type Wide = [i32; LANES / 2];

    fn load(numbers: &[i16]) -> Self {
        Self(from_fn(|lane| numbers[lane]))
    }

    fn store(self, numbers: &mut [i16]) {
        numbers[..LANES].copy_from_slice(&self.0);
    }

    fn saturating_add(self, other: Self) -> Self {
        Self(from_fn(|lane| self.0[lane].saturating_add(other.0[lane])))
    }

    fn relu(self) -> Self {
        Self(self.0.map(|number| number.max(0)))
    }

    fn high_squares(self) -> Self {
        Self(self.0.map(|number| (i32::from(number).wrapping_mul(number.into()) >> 16) as i16))
    }

    fn dot_pairs(weights: &[[i8; 2]], inputs: u16) -> Self {
        let term = |weight: i8, input: u8| i16::from(weight).wrapping_mul(input.into());
        let sum = |[first, second]: [i8; 2]| term(first, inputs as u8).wrapping_add(term(second, (inputs >> 8) as u8));
        Self(from_fn(|lane| sum(weights[lane])))
    }

    fn paired_products(self, other: Self) -> Self::Wide {
        let product = |lane: usize| i32::from(self.0[lane]).wrapping_mul(other.0[lane].into());
        from_fn(|pair| product(2 * pair).wrapping_add(product(2 * pair + 1)))
    }

    fn wide_sum(one: Self::Wide, other: Self::Wide) -> Self::Wide {
        from_fn(|lane| one[lane].wrapping_add(other[lane]))
    }

    #[inline(always)]
    fn total(wide: Self::Wide) -> i32 {
        wide.into_iter().fold(0, i32::wrapping_add)
    }
}

/// Writes methods whose bodies are intrinsics.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident($($arguments:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($arguments)*) $(-> $result)? {
            // SAFETY: the CPU has the instructions (see the top of this file). Each load and store is of a slice
            // that was just cut to the vector's length.
            unsafe { $body }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{I16Vector, LANES, NetworkKernel};

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run_avx2(kernel: impl NetworkKernel) {
        kernel.run::<Avx2I16>();
    }

    #[target_feature(enable = "avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
    pub fn run_avx512(kernel: impl NetworkKernel) {
        kernel.run::<Avx512I16>();
    }

    #[derive(Clone, Copy)]
    struct Avx512I16(__m512i);

    impl I16Vector for Avx512I16 {
        const LANES: usize = 2 * LANES;

        type Wide = __m512i;

        intrinsics! {
            fn load(numbers: &[i16]) -> Self { Self(_mm512_loadu_si512(numbers[..Self::LANES].as_ptr().cast())) }
            fn store(self, numbers: &mut [i16]) {
                _mm512_storeu_si512(numbers[..Self::LANES].as_mut_ptr().cast(), self.0)
            }
            fn saturating_add(self, other: Self) -> Self { Self(_mm512_adds_epi16(self.0, other.0)) }
            fn relu(self) -> Self { Self(_mm512_max_epi16(self.0, _mm512_setzero_si512())) }
            fn high_squares(self) -> Self { Self(_mm512_mulhi_epi16(self.0, self.0)) }
            fn dot_pairs(weights: &[[i8; 2]], inputs: u16) -> Self {
                let inputs = _mm512_set1_epi16(inputs as i16);
                Self(_mm512_maddubs_epi16(inputs, _mm512_loadu_si512(weights[..Self::LANES].as_ptr().cast())))
            }
            fn paired_products(self, other: Self) -> __m512i { _mm512_madd_epi16(self.0, other.0) }
            fn wide_sum(one: __m512i, other: __m512i) -> __m512i { _mm512_add_epi32(one, other) }
            fn total(wide: __m512i) -> i32 { _mm512_reduce_add_epi32(wide) }
        }
    }

    #[derive(Clone, Copy)]
    struct Avx2I16(__m256i);

    impl I16Vector for Avx2I16 {
        type Wide = __m256i;

        intrinsics! {
            fn load(numbers: &[i16]) -> Self { Self(_mm256_loadu_si256(numbers[..LANES].as_ptr().cast())) }
            fn store(self, numbers: &mut [i16]) { _mm256_storeu_si256(numbers[..LANES].as_mut_ptr().cast(), self.0) }
            fn saturating_add(self, other: Self) -> Self { Self(_mm256_adds_epi16(self.0, other.0)) }
            fn relu(self) -> Self { Self(_mm256_max_epi16(self.0, _mm256_setzero_si256())) }
            fn high_squares(self) -> Self { Self(_mm256_mulhi_epi16(self.0, self.0)) }
            fn dot_pairs(weights: &[[i8; 2]], inputs: u16) -> Self {
                let inputs = _mm256_set1_epi16(inputs as i16);
                Self(_mm256_maddubs_epi16(inputs, _mm256_loadu_si256(weights[..LANES].as_ptr().cast())))
            }
            fn paired_products(self, other: Self) -> __m256i { _mm256_madd_epi16(self.0, other.0) }
            fn wide_sum(one: __m256i, other: __m256i) -> __m256i { _mm256_add_epi32(one, other) }
            fn total(wide: __m256i) -> i32 {
                let four = _mm_add_epi32(_mm256_castsi256_si128(wide), _mm256_extracti128_si256(wide, 1));
                let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)))
            }
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use super::{I16Vector, LANES};

    #[derive(Clone, Copy)]
    pub(super) struct NeonI16([int16x8_t; 2]);

    intrinsics! {
        fn products(one: int16x8_t, other: int16x8_t) -> [int32x4_t; 2] {
            [vmull_s16(vget_low_s16(one), vget_low_s16(other)), vmull_high_s16(one, other)]
        }
        fn high_squares(half: int16x8_t) -> int16x8_t {
            let [low, high] = products(half, half);
            vuzp2q_s16(vreinterpretq_s16_s32(low), vreinterpretq_s16_s32(high))
        }
        fn paired_products(one: int16x8_t, other: int16x8_t) -> int32x4_t {
            let [low, high] = products(one, other);
            vpaddq_s32(low, high)
        }
    }

    impl I16Vector for NeonI16 {
        type Wide = [int32x4_t; 2];

        intrinsics! {
            fn load(numbers: &[i16]) -> Self {
                let int16x8x2_t(low, high) = vld1q_s16_x2(numbers[..LANES].as_ptr());
                Self([low, high])
            }
            fn store(self, numbers: &mut [i16]) {
                vst1q_s16_x2(numbers[..LANES].as_mut_ptr(), int16x8x2_t(self.0[0], self.0[1]))
            }
            fn saturating_add(self, other: Self) -> Self {
                Self([vqaddq_s16(self.0[0], other.0[0]), vqaddq_s16(self.0[1], other.0[1])])
            }
            fn relu(self) -> Self {
                Self([vmaxq_s16(self.0[0], vdupq_n_s16(0)), vmaxq_s16(self.0[1], vdupq_n_s16(0))])
            }
            fn dot_pairs(weights: &[[i8; 2]], inputs: u16) -> Self {
                let int8x16x2_t(firsts, seconds) = vld2q_s8(weights[..LANES].as_ptr().cast());
                let first = vdupq_n_s8(inputs as i8);
                let second = vdupq_n_s8((inputs >> 8) as i8);
                let low = vmull_s8(vget_low_s8(firsts), vget_low_s8(first));
                let low = vmlal_s8(low, vget_low_s8(seconds), vget_low_s8(second));
                Self([low, vmlal_high_s8(vmull_high_s8(firsts, first), seconds, second)])
            }
            fn wide_sum(one: Self::Wide, other: Self::Wide) -> Self::Wide {
                [vaddq_s32(one[0], other[0]), vaddq_s32(one[1], other[1])]
            }
            fn total(wide: Self::Wide) -> i32 { vaddvq_s32(vaddq_s32(wide[0], wide[1])) }
        }

        #[inline(always)]
        fn high_squares(self) -> Self {
            Self([high_squares(self.0[0]), high_squares(self.0[1])])
        }

        #[inline(always)]
        fn paired_products(self, other: Self) -> Self::Wide {
            [paired_products(self.0[0], other.0[0]), paired_products(self.0[1], other.0[1])]
        }
    }
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Key, Stream};

    use super::*;

    /// The lanes of the widest vector.
    const NUMBERS: usize = 2 * LANES;

    /// Writes the results of every operation on random numbers from a key.
    struct EveryOperation<'a>(Key, &'a mut ([[i16; NUMBERS]; 4], i32));

    impl NetworkKernel for EveryOperation<'_> {
        #[inline(always)]
        fn run<V: I16Vector>(self) {
            let mut stream = Stream::new(self.0);
            let mut number = || [i16::MIN, i16::MAX, stream.key().bits() as i16][stream.below(6).min(2)];
            let [ones, others]: [[i16; NUMBERS]; 2] = from_fn(|_| from_fn(|_| number()));
            let weights: [_; NUMBERS] = from_fn(|_| [(number() >> 8) as i8, (number() >> 8) as i8]);
            let inputs = number() as u16 >> 1 & 0x7f7f;
            let mut narrow = [[0; NUMBERS]; 4];
            let mut total = 0_i32;
            for first in (0..NUMBERS).step_by(V::LANES) {
                let (one, other) = (V::load(&ones[first..]), V::load(&others[first..]));
                let results = [
                    one.saturating_add(other),
                    one.relu(),
                    one.high_squares(),
                    V::dot_pairs(&weights[first..], inputs),
                ];
                results.into_iter().zip(&mut narrow).for_each(|(result, numbers)| result.store(&mut numbers[first..]));
                total = total.wrapping_add(V::total(V::wide_sum(one.paired_products(other), one.paired_products(one))));
            }
            *self.1 = (narrow, total);
        }
    }

    #[test]
    fn this_cpu_equals_plain_arithmetic_even_at_the_extremes() {
        for (simd, key) in Simd::available().flat_map(|simd| (0..2000).map(move |seed| (simd, Key::from_seed(seed)))) {
            let [mut vector, mut plain] = Default::default();
            EveryOperation(key, &mut vector).dispatch(simd);
            run_plainly(EveryOperation(key, &mut plain));
            assert_eq!(vector, plain, "{simd}");
        }
    }
}
