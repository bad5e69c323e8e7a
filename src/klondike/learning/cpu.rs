//! Chooses the processor's instructions at run time.
#![allow(unsafe_code)]

/// Runs `work`, compiled for AVX2 where the processor has it. Mark the closure `#[inline(always)]`.
///
/// Both paths come from the same source, and Rust neither reorders nor fuses float operations, so
/// they give the same answer.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the processor has just reported every feature that `with_avx2` enables.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
