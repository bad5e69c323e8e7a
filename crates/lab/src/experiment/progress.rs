//! Tells a caller how far a run has got, and lets it cancel.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::external;
use crate::runner::{Directory, Watcher};

const TIME_BETWEEN_CALLS: Duration = Duration::from_millis(40);

/// How far a run has got.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, such as `playing` or `generation 7/50`.
    pub stage: String,
    /// The deals of this stage that are finished.
    pub done: u64,
    /// All the deals of this stage.
    pub total: u64,
    /// The run folder, once it holds a run that can be resumed.
    pub folder: Option<PathBuf>,
}

pub(super) type OnProgress<'a> = Box<dyn FnMut(&Progress) -> ControlFlow<()> + 'a>;
pub(super) type OnNote<'a> = Box<dyn FnMut(&str) + 'a>;
pub(super) type RandomnessCheck<'a> = Box<dyn FnMut() -> bool + 'a>;

/// The caller's callbacks, for one run.
pub(super) struct Callbacks<'r, 'a> {
    on_progress: RefCell<&'r mut OnProgress<'a>>,
    on_note: &'r mut OnNote<'a>,
    randomness_check: &'r mut RandomnessCheck<'a>,
    progress: Progress,
    done_before: u64,
    directory: Option<Directory>,
    stderr_target: Option<external::StderrTarget>,
    last_call: Cell<Option<Instant>>,
    is_cancelled: Cell<bool>,
}

impl<'r, 'a> Callbacks<'r, 'a> {
    pub(super) fn new(
        on_progress: &'r mut OnProgress<'a>,
        on_note: &'r mut OnNote<'a>,
        randomness_check: &'r mut RandomnessCheck<'a>,
    ) -> Self {
        Callbacks {
            on_progress: RefCell::new(on_progress),
            on_note,
            randomness_check,
            progress: Progress::default(),
            done_before: 0,
            directory: None,
            stderr_target: None,
            last_call: Cell::new(None),
            is_cancelled: Cell::new(false),
        }
    }

    /// Where the run's folder is now, if it has one.
    pub(super) fn folder(&self) -> Option<PathBuf> {
        self.directory.as_ref()?.location()
    }

    fn call(&self) {
        self.last_call.set(Some(Instant::now()));
        if self.on_progress.borrow_mut()(&self.progress).is_break() {
            self.is_cancelled.set(true);
        }
    }

    fn call_if_due(&self) {
        let is_due = |last: Instant| last.elapsed() >= TIME_BETWEEN_CALLS;
        if self.last_call.get().is_none_or(is_due) {
            self.call();
        }
    }
}

impl Watcher for Callbacks<'_, '_> {
    fn is_interrupted(&self) -> bool {
        self.call_if_due();
        self.is_cancelled.get()
    }

    fn begin(&mut self, stage: &str, done: u64, total: u64) {
        stage.clone_into(&mut self.progress.stage);
        (self.progress.done, self.progress.total) = (done, total);
        self.done_before = done;
        self.call();
    }

    fn progress(&mut self, played: u64) {
        let before = std::mem::replace(&mut self.progress.done, self.done_before + played);
        match before < self.progress.total && self.progress.done == self.progress.total {
            true => self.call(),
            false => self.call_if_due(),
        }
    }

    fn writing_to(&mut self, folder: &Directory) {
        self.progress.folder = folder.location();
        let folder = self.directory.insert(folder.clone()).clone();
        let open = move || folder.append_to(external::STDERR_FILE);
        self.stderr_target = Some(external::keep_stderr_in(open));
        self.call();
    }

    fn saw_outside_randomness(&mut self) -> bool {
        (self.randomness_check)()
    }

    fn note(&mut self, message: &str) {
        (self.on_note)(message);
    }
}
