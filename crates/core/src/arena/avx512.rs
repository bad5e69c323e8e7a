//! Whether the processor has AVX-512.

#![allow(unsafe_code)]

use std::sync::LazyLock;

use super::avx2::Avx2;

/// Proof that this processor has AVX-512 with its byte and bit permutations, as Intel's have since
/// Ice Lake and AMD's since Zen 4.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    #[inline]
    pub fn detect() -> Option<Avx512> {
        static HAS_ALL: LazyLock<bool> = LazyLock::new(|| {
            Avx2::detect().is_some()
                && is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512vbmi")
                && is_x86_feature_detected!("avx512bitalg")
        });
        HAS_ALL.then_some(Avx512(()))
    }

    /// Runs `work`. Whatever is inlined into it is compiled for these instructions.
    #[inline(always)]
    pub fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512vl,avx512vbmi,avx512bitalg,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only if `detect` found the features that the callee needs.
        unsafe { enabled(work) }
    }
}
