//! What a run found, as typed tables and figures.
//!
//! Each kind of run fills in [`Findings`] from its tally. CSV files, terminal text, HTML and
//! Python's DataFrames are all rendered from them, each in one place.

mod figure;
mod format;
mod standing;
mod table;
mod text;

use cardlab_core::words::{counted, grouped};
pub use figure::{
    Bars, Caption, Curves, Histograms, Intervals, Panel, Plot, Point, Scale, Scatter,
};
pub use standing::{FailedGame, Standing};
pub use table::{Cell, Table, Unit, histograms_table, pairs_table};

use crate::experiment::Results;
use crate::runner::{Error, with_flags};
use crate::stats::{PairRow, PairedTest};

/// The files and figures of one run, and what a reader is shown of them.
#[derive(Default)]
pub struct Findings<'a> {
    /// The run that is being shown. `None` if no [`Block`] is wanted.
    pub run: Option<&'a Results>,
    /// All the runs of the report that is being made. Empty for the terminal, which shows less.
    pub report: &'a [&'a Results],
    /// The deals behind the next blocks, such as `200 deals`.
    pub deals: String,
    /// The game's options in the next blocks, such as `rules draw3`.
    pub conditions: Vec<String>,
    /// Spells the settings that a message mentions, if not as flags.
    pub spelling: Option<fn(&str) -> String>,

    /// Every file of the folder but the manifest, the checkpoint and the per-deal CSV.
    pub files: Vec<(&'static str, File)>,
    pub standings: Vec<Standing>,
    pub pairs: Vec<PairedTest>,
    pub blocks: Vec<Block>,
    /// Why no report can be made, if another run of it could not be read.
    pub error: Option<Error>,
}

pub enum File {
    Csv(Table),
    Bytes(Vec<u8>),
}

/// A part of what a reader is shown. Its text is as typed: each renderer escapes it.
pub enum Block {
    /// Left out if nothing is shown under it.
    Heading(String),
    Paragraph(String),
    Warning(String),
    /// Short statements, each on a line of its own.
    Sentences(Vec<String>),
    /// Short items in order, such as moves.
    Sequence(Vec<String>),
    /// A shell command, to be copied.
    Command(String),
    /// Only a report shows the title, as a line that folds the table away.
    Table {
        title: String,
        table: Table,
        is_folded: bool,
    },
    /// Only a report draws it.
    Figure(Caption, Plot),
    /// Paired tests, and the labels that they index. A report also plots them.
    Differences(Caption, Scale, Vec<PairRow>, Vec<String>),
}

impl Findings<'_> {
    pub fn is_report(&self) -> bool {
        !self.report.is_empty()
    }

    /// `message` with the settings that it mentions, as the reader would write them.
    pub fn spelled(&self, message: &str) -> String {
        self.spelling.unwrap_or(with_flags)(message)
    }

    /// Adds a CSV file.
    pub fn csv(&mut self, name: &'static str, table: impl Into<Table>) {
        self.files.push((name, File::Csv(table.into())));
    }

    /// Adds `pairs.csv`, and the same tests for [`Results::pairs`].
    pub fn pairs_csv(&mut self, rows: &[PairRow], labels: &[String]) {
        self.pairs = PairedTest::all(rows, labels);
        self.csv("pairs.csv", pairs_table(&self.pairs));
    }

    /// The bytes of each file.
    pub fn into_files(self) -> Vec<(&'static str, Vec<u8>)> {
        let bytes = |(name, file)| match file {
            File::Csv(table) => (name, table.to_csv()),
            File::Bytes(bytes) => (name, bytes),
        };
        self.files.into_iter().map(bytes).collect()
    }

    /// Sets [`Findings::deals`] and [`Findings::conditions`].
    pub fn set_conditions(&mut self, deals: u64, conditions: Vec<String>) {
        (self.deals, self.conditions) = (counted(deals, "deal"), conditions);
    }

    /// The deals and the conditions in one line.
    pub fn subtitle(&self) -> String {
        let parts = [std::slice::from_ref(&self.deals), &self.conditions];
        parts.concat().join(", ")
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub fn warning(&mut self, text: String) {
        self.blocks.push(Block::Warning(text));
    }

    pub fn command(&mut self, command: String) {
        self.blocks.push(Block::Command(command));
    }

    pub fn table(&mut self, title: &str, table: impl Into<Table>) {
        self.add_table(title, table.into(), false);
    }

    /// A table that a report folds away, since a figure shows the same.
    pub fn folded_table(&mut self, title: &str, table: impl Into<Table>) {
        self.add_table(title, table.into(), true);
    }

    fn add_table(&mut self, title: &str, table: Table, is_folded: bool) {
        let title = format!("{title}: {}", self.subtitle());
        self.blocks.push(Block::Table {
            title,
            table,
            is_folded,
        });
    }

    /// `file` names its SVG file.
    pub fn figure(&mut self, file: &str, title: &str, plot: Plot) {
        let caption = self.caption(file, title);
        self.blocks.push(Block::Figure(caption, plot));
    }

    /// The paired tests `rows`, unless there are none. Its SVG file is called `file`.
    pub fn differences(
        &mut self,
        (file, title): (&str, &str),
        scale: Scale,
        rows: Vec<PairRow>,
        labels: &[String],
    ) {
        if !rows.is_empty() {
            let (caption, labels) = (self.caption(file, title), labels.to_vec());
            (self.blocks).push(Block::Differences(caption, scale, rows, labels));
        }
    }

    fn caption(&self, file: &str, title: &str) -> Caption {
        Caption {
            file: file.to_owned(),
            title: title.to_owned(),
            subtitle: self.subtitle(),
        }
    }

    /// The blocks, without the headings that have nothing under them.
    pub(crate) fn into_blocks(mut self) -> Vec<Block> {
        let is_heading = |block: &Block| matches!(block, Block::Heading(_));
        self.blocks.reverse();
        (self.blocks).dedup_by(|block, next| is_heading(block) && is_heading(next));
        self.blocks.reverse();
        self.blocks.pop_if(|block| is_heading(block));
        self.blocks
    }
}

/// `rules draw3`, or `rules as labelled` if the rows of a figure differ in that option.
pub fn condition(option: &str, values: &[String]) -> String {
    match values {
        [first, rest @ ..] if rest.iter().all(|value| value == first) => {
            format!("{option} {first}")
        }
        _ => format!("{option} as labelled"),
    }
}

/// The number of deals in some tests: `200 deals`, or `180 to 200 deals`.
pub fn deals_of_pairs(rows: &[PairRow], noun: &str) -> String {
    let deals = || rows.iter().map(|row| row.pair.paired.deals());
    let (fewest, most) = (deals().min().unwrap_or(0), deals().max().unwrap_or(0));
    match fewest == most {
        true => counted(most, noun),
        false => format!("{} to {}", grouped(fewest), counted(most, noun)),
    }
}
