//! Ctrl-C and SIGTERM, as a flag that long work looks at.

use std::sync::Once;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// Wrappers such as `timeout` deliver one signal twice. So a second signal forces an exit only
/// after this long.
const IMPATIENCE: Duration = Duration::from_secs(1);
const GRACE_FOR_A_STREAM: Duration = Duration::from_millis(500);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static MAY_BE_BLOCKED: AtomicBool = AtomicBool::new(false);

/// From now on a signal only sets the flag, unless it is repeated.
pub(super) fn catch() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let mut first: Option<Instant> = None;
        let handler = move || {
            IS_INTERRUPTED.store(true, Relaxed);
            if MAY_BE_BLOCKED.load(Relaxed) {
                std::thread::sleep(GRACE_FOR_A_STREAM);
            } else if first.get_or_insert_with(Instant::now).elapsed() < IMPATIENCE {
                return;
            }
            cardlab_lab::external::end_children();
            std::process::exit(130);
        };
        // If a user's `main` has set a handler, a signal is as safe as `kill -9`.
        with_quiet_signals(|| drop(ctrlc::set_handler(handler)));
    });
}

pub(super) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Relaxed)
}

/// For work that has nothing to save, and may be stuck in a write to a full pipe.
pub(super) fn exit_even_if_blocked() {
    MAY_BE_BLOCKED.store(true, Relaxed);
}

/// `ctrlc` takes SIGHUP over, which would undo `nohup`. And a file size limit is to be a write
/// error like a full disk, rather than a core dump.
#[cfg(unix)]
#[expect(unsafe_code)]
fn with_quiet_signals(install: impl FnOnce()) {
    use nix::sys::signal::{SigHandler, Signal, signal};

    // SAFETY: ignoring a signal installs no handler, and the old one is never called.
    let ignore = |which| unsafe { signal(which, SigHandler::SigIgn) };
    let _ = ignore(Signal::SIGXFSZ);
    let was_ignored = matches!(ignore(Signal::SIGHUP), Ok(SigHandler::SigIgn));
    install();
    if was_ignored {
        let _ = ignore(Signal::SIGHUP);
    }
}

#[cfg(not(unix))]
fn with_quiet_signals(install: impl FnOnce()) {
    install();
}
