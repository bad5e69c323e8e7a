//! The flags that say what the terminal can show.

use std::env;
use std::io::{self, IsTerminal};

use cardlab_klondike::render::TerminalStyle;
use clap::ColorChoice;

use super::console;

#[derive(clap::Args)]
pub(super) struct StyleArgs {
    /// Use no symbols beyond ASCII [default unless the output is a UTF-8 terminal]
    #[arg(long)]
    ascii: bool,

    /// When to use colour; auto means on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

impl StyleArgs {
    pub(super) fn style(&self) -> TerminalStyle {
        let is_terminal = is_capable_terminal();
        let width = if is_terminal { console::width() } else { 0 };
        TerminalStyle {
            has_colour: match self.color {
                ColorChoice::Auto => is_terminal && setting("NO_COLOR").is_none(),
                choice => choice == ColorChoice::Always,
            },
            is_ascii: self.ascii || !is_terminal || !is_utf8_locale(),
            width: width.max(TerminalStyle::MIN_WIDTH),
        }
    }
}

pub(super) fn is_capable_terminal() -> bool {
    io::stdout().is_terminal() && setting("TERM").is_none_or(|name| name != "dumb")
}

/// Windows has no such variables, and its console takes Unicode.
fn is_utf8_locale() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting);
    locale.map_or(cfg!(windows), |name| {
        name.to_lowercase().replace('-', "").contains("utf8")
    })
}

/// An empty variable counts as unset.
fn setting(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty());
    value.map(|value| value.to_string_lossy().into_owned())
}
