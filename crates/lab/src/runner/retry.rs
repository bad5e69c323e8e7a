//! Waits out another program that has a file open for a moment.

use std::io::{self, ErrorKind};
use std::time::Duration;

/// The pauses double, and come to about five seconds.
const FIRST_PAUSE: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 10 });
const PAUSES: u32 = 9;

/// Repeats a `rename` that is blocked, as by a virus scanner on Windows or on a Windows share.
pub fn retry_if_blocked(mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in 0..PAUSES {
        match rename() {
            Err(error) if is_blocked(&error) => std::thread::sleep(FIRST_PAUSE * (1 << pause)),
            outcome => return outcome,
        }
    }
    rename()
}

fn is_blocked(error: &io::Error) -> bool {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    (cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33)))
        || error.kind() == ErrorKind::ResourceBusy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_blocked_rename_is_repeated_and_not_for_ever() {
        for (kind, failures, succeeds) in [
            (ErrorKind::ResourceBusy, 3, true),
            (ErrorKind::ResourceBusy, usize::MAX, false),
            (ErrorKind::PermissionDenied, 1, false),
        ] {
            let mut errors = std::iter::repeat_n(kind, failures);
            let renamed =
                retry_if_blocked(|| errors.next().map_or(Ok(()), |kind| Err(kind.into())));
            assert_eq!(renamed.is_ok(), succeeds, "{kind} {failures}");
        }
    }
}
