//! Turns a strategy's panic into a message, without printing it.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `work`. If it panics, returns the message and the place.
///
/// A million games that all panic must not print a million messages, so the panic hook is silent
/// inside the guard, except for one backtrace if `RUST_BACKTRACE` asks for it.
#[inline]
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    result.map_err(|_| LAST_PANIC.take().unwrap_or_else(|| "panicked".to_owned()))
}

/// Unwinds to the nearest [`catch`], which returns `message` as it is. This is for code in another
/// language, whose own traceback says more than a place in Rust.
pub fn throw(message: String) -> ! {
    LAST_PANIC.set(Some(message));
    panic::resume_unwind(Box::new(()))
}

fn install_hook() {
    let wants_backtrace = std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
    let owes_backtrace = AtomicBool::new(wants_backtrace);
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_GUARDED.get() {
            LAST_PANIC.set(Some(info.to_string().replace('\n', " ")));
        }
        if !IS_GUARDED.get() || owes_backtrace.swap(false, Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
}
