//! Chooses the processor's instructions at run time.

/// Runs `work`, compiled for AVX-512 or AVX2 where the processor has them. Mark the closure
/// `#[inline(always)]`.
///
/// All paths come from the same source, and Rust neither reorders nor fuses float operations, so
/// they give the same answer.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = crate::arena::Avx512::detect() {
        return avx512.enable(work);
    } else if let Some(avx2) = crate::arena::Avx2::detect() {
        return avx2.enable(work);
    }
    work()
}

/// Checks that `work` gives the same on each path of [`vectorised`] that this processor can take.
pub fn assert_paths_agree<T: PartialEq>(work: impl Fn() -> T + Copy) {
    let plain = work();
    assert!(vectorised(work) == plain, "the quickest path differs");
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = crate::arena::Avx2::detect() {
        assert!(avx2.enable(work) == plain, "the path for AVX2 differs");
    }
}

/// Starts to fetch `value` into the cache. It changes nothing else.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let address = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        #[allow(unsafe_code)]
        // SAFETY: every x86-64 processor has the instruction, and it accepts any address.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(address);
        }
    }
    let _ = value;
}
