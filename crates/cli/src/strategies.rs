//! `cardlab strategies`: what `-s` can name.

use std::io::Write;

use cardlab_core::catalog::{AnyCatalog, Listing};
use cardlab_core::text;
use cardlab_core::words::hanging;
use cardlab_klondike::priorities::Fact;
use cardlab_klondike::{Klondike, Rules, Setup, Sight};
use cardlab_lab::Registry;

use super::console;
use super::exit::{CommandResult, Stop};

/// List the strategies, with their parameters, and the facts of priority lists
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cardlab strategies
  cardlab strategies heuristic
  cardlab strategies facts   only the facts that a priority list can name
  cardlab strategies best    what it stands for under each rule set and sight")]
pub(super) struct Args {
    /// Show only this strategy, in more detail
    name: Option<String>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> CommandResult {
    let name = args.name.as_deref();
    let mut text = String::new();
    let games = registry
        .games()
        .iter()
        .map(|game| (&*game.description().name, game.catalog()));
    let mut catalogs: Vec<_> = games
        .map(|(game, catalog)| (game, catalog.listings()))
        .collect();
    catalogs.push((
        "arena policies, for --arena",
        AnyCatalog::listings(Klondike::arenas(registry)),
    ));
    for (game, listings) in &catalogs {
        text += &section(game, listings, name);
        if let ("klondike", Some(Ok(entry))) = (
            *game,
            name.map(|name| registry.catalog::<Klondike>().entry(name)),
        ) {
            text += &alias_targets(entry);
        }
    }
    match name {
        None => {
            text += &facts();
            text += "\nUse one as -s NAME or -s NAME:key=value,key=value,\n\
                and a list as -s FILE.priorities.\n\
                'key=1|2|3' makes one entrant per value.\n";
        }
        Some("facts") if text.is_empty() => text = facts(),
        Some(name) if text.is_empty() => {
            let listings = catalogs.iter().flat_map(|(_, listings)| listings);
            let mut known: Vec<&str> = listings.map(|listing| listing.name).collect();
            known.sort_unstable();
            known.dedup();
            return Err(Stop::bad_input(text::unknown("strategy", name, known)));
        }
        Some(_) => {}
    }
    Ok(std::io::stdout().write_all(text.trim_start().as_bytes())?)
}

fn section(game: &str, listings: &[Listing<'_>], only: Option<&str>) -> String {
    let is_shown = |entry: &&Listing| only.is_none_or(|name| name == entry.name);
    let shown: Vec<&Listing> = listings.iter().filter(is_shown).collect();
    let Some(width) = shown.iter().map(|entry| entry.name.len()).max() else {
        return String::new();
    };
    let mut text = format!("\n{}{}\n", game[..1].to_uppercase(), &game[1..]);
    let screen = console::width();
    for entry in shown {
        text += &hanging(&format!("  {:width$}  ", entry.name), entry.summary, screen);
        let settings: Vec<String> = (entry.parameters.iter())
            .map(|parameter| {
                format!(
                    "{}={}",
                    parameter.name(),
                    parameter.default_text().unwrap_or("FILE")
                )
            })
            .collect();
        let setting_width = settings.iter().map(String::len).max().unwrap_or(0);
        for (setting, parameter) in settings.iter().zip(entry.parameters) {
            let lead = format!("      {setting:setting_width$}  ");
            text += &hanging(&lead, parameter.help(), screen);
            if only.is_some() {
                let domain = format!("({})", parameter.domain());
                text += &hanging(&" ".repeat(lead.len()), &domain, screen);
            }
        }
        for metric in entry.metrics {
            let lead = format!("      metric {}: ", metric.name());
            text += &hanging(&lead, metric.description(), screen);
        }
    }
    text
}

fn facts() -> String {
    let width = Fact::ALL
        .iter()
        .map(|fact| fact.name().len())
        .max()
        .unwrap_or(0);
    let line = |fact: &Fact| {
        hanging(
            &format!("  {:width$}  ", fact.name()),
            fact.meaning(),
            console::width(),
        )
    };
    let lines: String = Fact::ALL.iter().map(line).collect();
    format!("\nFacts of a Klondike move, for priority lists\n{lines}")
}

fn alias_targets(entry: &cardlab_klondike::Entry) -> String {
    let setups = (Rules::PRESETS.iter()).flat_map(|&rules| {
        Sight::ALL
            .iter()
            .map(move |&sight| Setup::new(rules, sight))
    });
    let line = |setup: Setup| {
        let target = entry.alias_target(setup)?;
        let lead = format!("      {:9}  {:5}  ", setup.rules, setup.sight);
        Some(hanging(&lead, &target, console::width()))
    };
    setups.filter_map(line).collect()
}
