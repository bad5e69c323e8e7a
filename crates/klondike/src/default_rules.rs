//! Where the default rules hold, and the error where they would be a guess.

use cardlab_core::words::printable;
use cardlab_lab::runner::Deals;

use super::{Rules, SettingError};

impl Rules {
    /// The rules for `deals` if none were chosen: [`Rules::PACIENCIA`] for seeds, plain deck files
    /// and CSV files of deals.
    ///
    /// ```
    /// use cardlab::klondike::Rules;
    ///
    /// assert_eq!(Rules::default_for(&"0..10".parse()?), Ok(Rules::PACIENCIA));
    /// assert!(Rules::default_for(&"pysol:1".parse()?).is_err());
    /// # Ok::<(), cardlab::experiment::Error>(())
    /// ```
    ///
    /// # Errors
    /// If any is a position, or another program's deal by its number or its format. The error
    /// names the likely rules.
    pub fn default_for(deals: &Deals) -> Result<Rules, SettingError> {
        match deals.likely_rules() {
            Some((name, likely)) if deals.are_positions() => {
                Err(missing_rules(&name, "a position", likely))
            }
            Some((name, likely)) => Err(missing_rules(&name, "another program's deal", likely)),
            None => Ok(Rules::default()),
        }
    }
}

pub(super) fn missing_rules(name: &str, what: &str, likely: &str) -> SettingError {
    SettingError(format!(
        "{}: {what} has no default rules; choose them with [`rules`], most likely {likely}",
        printable(name)
    ))
}
