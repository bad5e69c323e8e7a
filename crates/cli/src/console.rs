//! The progress bar, the notes and the signals of a running experiment.

use std::cell::{Cell, RefCell};
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Arc;

use cardlab_core::words::printable;
use cardlab_lab::experiment::{Progress, Runner};
use cardlab_lab::runner::with_flags;
use cardlab_lab::{Registry, external};
use indicatif::{ProgressBar, ProgressStyle};

use super::exit::note;
use super::signals;

const BAR: &str = "{msg} {wide_bar} {human_pos}/{human_len} deals, {eta} left";
const WIDTH_OF_A_FILE: usize = 80;

/// One for the whole command. Dropping it ends the strategies' programs that are still running.
pub(super) struct Console {
    bar: RefCell<ProgressBar>,
    shows_bar: Cell<bool>,
}

impl Console {
    pub(super) fn new() -> Console {
        signals::catch();
        Console {
            bar: RefCell::new(ProgressBar::hidden()),
            shows_bar: Cell::new(true),
        }
    }

    /// A runner that reports here, and that a signal cancels.
    pub(super) fn runner(&self, registry: &Arc<Registry>) -> Runner<'_> {
        let on_progress = |progress: &Progress| {
            self.show(progress);
            match signals::is_interrupted() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        let on_note = |message: &str| {
            let message = printable(&with_flags(message));
            (self.bar.borrow()).suspend(|| note(format_args!("note: {message}")));
        };
        Runner::sharing(registry.clone())
            .on_progress(on_progress)
            .on_note(on_note)
    }

    fn show(&self, progress: &Progress) {
        let mut bar = self.bar.borrow_mut();
        let is_new = bar.message() != progress.stage || bar.length() != Some(progress.total);
        if is_new && self.shows_bar.get() && !progress.stage.is_empty() {
            bar.finish_and_clear();
            let style = ProgressStyle::with_template(BAR).expect("the template is well formed");
            *bar = ProgressBar::new(progress.total)
                .with_style(style)
                .with_message(progress.stage.clone())
                .with_position(progress.done);
            bar.reset_eta();
        }
        bar.set_position(progress.done);
    }

    /// Shows no bar if rows are about to be written to the same terminal.
    pub(super) fn make_way_for_output(&self) {
        self.shows_bar.set(!io::stdout().is_terminal());
    }

    /// Takes the bar off the screen, before results are printed.
    pub(super) fn clear(&self) {
        self.bar.borrow().finish_and_clear();
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.clear();
        external::end_children();
    }
}

/// The columns that results on standard output may take.
pub(super) fn width() -> usize {
    let size = io::stdout()
        .is_terminal()
        .then(ratatui::crossterm::terminal::size);
    match size {
        Some(Ok((columns @ 1.., _))) => columns.into(),
        _ => WIDTH_OF_A_FILE,
    }
}
