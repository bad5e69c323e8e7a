//! An entrant of a Klondike tournament, with its options read.

use cardlab_core::catalog::{Attachments, StrategyError};
use cardlab_klondike::Setup;
use cardlab_lab::experiment::Results;
use cardlab_lab::experiment::kind::Played;
use cardlab_lab::experiment::tournament::{Entrant, TournamentRun};
use cardlab_lab::runner::Error;

/// All that is needed to play an entrant's games again.
#[derive(Clone, Debug)]
pub struct KlondikeEntrant {
    pub label: String,
    pub strategy: String,
    pub setup: Setup,
    pub arena: String,
    pub slots: Option<u8>,
    pub max_moves: u32,
    pub strategy_seed: u64,
}

impl KlondikeEntrant {
    /// The entrants of a tournament, and the files that their strategies name.
    pub fn all(results: &Results) -> Result<(Vec<KlondikeEntrant>, Attachments), Error> {
        let played = results.summary_as::<Played<TournamentRun>>();
        let Some(Played {
            kind: tournament, ..
        }) = played.filter(|played| played.kind.settings.game == "klondike")
        else {
            return Err(Error::refused(format!(
                "{} is not a tournament of Klondike",
                results.name()
            )));
        };
        let read = |entrant: &Entrant| {
            let options = tournament.settings.all_options(&entrant.options);
            Ok::<_, StrategyError>(KlondikeEntrant {
                label: entrant.label.clone(),
                strategy: entrant.strategy.clone(),
                setup: Setup::new(options.parse("rules")?, options.parse("sight")?),
                arena: options.parse("arena")?,
                slots: options.parse("slots").ok(),
                max_moves: options.parse("max-moves")?,
                strategy_seed: tournament.settings.strategy_seed,
            })
        };
        let entrants = tournament
            .settings
            .entrants
            .iter()
            .map(read)
            .collect::<Result<_, _>>()?;
        Ok((entrants, tournament.attachments.clone()))
    }

    /// Whether the two differ at most in their arena, and so make the same moves.
    pub fn plays_like(&self, other: &KlondikeEntrant) -> bool {
        self.setup == other.setup && self.strategy == other.strategy
    }
}
