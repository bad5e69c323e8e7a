//! The progress bar, the notes and the signals of a running study.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use super::exit::note;
use super::signals;
use crate::external;
use crate::runner::{Directory, Watcher};
use crate::words::printable;

const BAR: &str = "{msg} {wide_bar} {human_pos}/{human_len} deals, {eta} left";
const WIDTH_OF_A_FILE: usize = 100;

/// One for the whole command. Dropping it ends the strategies' programs that are still running.
pub(super) struct Console {
    bar: ProgressBar,
    done_before: u64,
    folder: Option<Directory>,
    shows_bar: bool,
}

impl Console {
    pub(super) fn new() -> Console {
        signals::catch();
        Console {
            bar: ProgressBar::hidden(),
            done_before: 0,
            folder: None,
            shows_bar: true,
        }
    }

    /// Where the run's folder is now, if the run got as far as one that can be resumed.
    pub(super) fn folder(&self) -> Option<PathBuf> {
        self.folder.as_ref()?.location()
    }

    /// Shows no bar if rows are about to be written to the same terminal.
    pub(super) fn make_way_for_output(&mut self) {
        self.shows_bar = !io::stdout().is_terminal();
    }

    /// Takes the bar off the screen, before results are printed.
    pub(super) fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Watcher for Console {
    fn is_interrupted(&self) -> bool {
        signals::is_interrupted()
    }

    fn begin(&mut self, stage: &str, done: u64, total: u64) {
        if !self.shows_bar {
            return;
        }
        self.clear();
        let style = ProgressStyle::with_template(BAR).expect("the template is well formed");
        self.bar = ProgressBar::new(total)
            .with_style(style)
            .with_message(stage.to_owned());
        self.bar.set_position(done);
        self.bar.reset_eta();
        self.done_before = done;
    }

    fn progress(&mut self, played: u64) {
        self.bar.set_position(self.done_before + played);
    }

    fn writing_to(&mut self, folder: &Directory) {
        let folder = self.folder.insert(folder.clone()).clone();
        external::keep_stderr_in(move || folder.append_to(external::STDERR_FILE));
    }

    fn note(&mut self, message: &str) {
        self.bar
            .suspend(|| note(format_args!("note: {}", printable(message))));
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
