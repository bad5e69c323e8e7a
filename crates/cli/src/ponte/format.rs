//! The value of `--format`.

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Csv,
}
