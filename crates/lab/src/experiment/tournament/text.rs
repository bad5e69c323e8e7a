//! A tournament's results as text.

use cardlab_core::words::{compact, counted, grouped, printable, wrap};

use super::settings::Settings;
use super::view::View;
use crate::experiment::differences::differences_table;
use crate::experiment::ranking::{Ranking, RankingRow};
use crate::experiment::results::Results;
use crate::game::Role;

/// The options that all entrants share, such as `rules draw3`. A fixed one is left out at its default.
pub(super) fn conditions(settings: &Settings, is_default: impl Fn(&str) -> bool) -> Vec<String> {
    let shared = settings.options.iter().filter_map(|setting| {
        let value = match setting.role {
            Role::Fixed if is_default(&setting.name) => return None,
            Role::Fixed => setting.values.join(","),
            Role::Swept | Role::Passive => {
                let mut values = settings
                    .entrants
                    .iter()
                    .map(|of| of.options.text(&setting.name));
                let first = values.next()??;
                values
                    .all(|value| value == Some(first))
                    .then(|| first.to_owned())?
            }
        };
        Some(printable(&format!("{} {value}", setting.name)))
    });
    shared.collect()
}

/// What all entrants had in common, their ranking, and the differences that matter.
pub(super) fn results(
    view: &View<'_>,
    conditions: Vec<String>,
    results: &Results,
    width: usize,
) -> String {
    let mut title = vec![counted(view.totals.deals, "deal")];
    title.extend(results.range_text().map(|seeds| format!("seeds {seeds}")));
    title.extend(conditions);
    let title = wrap(&title.join(", "), width).join("\n");
    let mut order: Vec<usize> = (0..view.settings.entrants.len()).collect();
    // Entrants that share their games tie in all but the costs.
    if let Some(cost) = view.settings.swept_cost() {
        view.sort_best_first(&mut order, cost);
    }
    view.sort_best_first(&mut order, view.settings.rank_index());
    format!(
        "{title}\n\n{}{}",
        ranking(view, &order, width),
        differences(view, &order, width)
    )
}

fn ranking(view: &View<'_>, order: &[usize], width: usize) -> String {
    let (settings, ranked) = (view.settings, view.settings.rank_index());
    let mut others: Vec<_> = settings
        .paired_metrics()
        .filter(|&(index, _)| index != ranked)
        .collect();
    // Costs come last, so that they stay together if the table is split.
    others.sort_by_key(|(_, metric)| metric.is_cost);
    let mut headings: Vec<&str> = others.iter().map(|(_, metric)| metric.heading()).collect();
    let unfinished = view.unfinished_games();
    headings.push("Games/s");
    headings.extend(unfinished.iter().map(|(heading, _)| *heading));
    let row = |(entrant, label): (usize, String)| {
        let mean = |&(index, metric): &(usize, &crate::game::Metric)| {
            let value = view.sample(entrant, index)?.value();
            Some(if metric.is_rate {
                compact(100.0 * value) + "%"
            } else {
                compact(value)
            })
        };
        let mut extras: Vec<Option<String>> = others.iter().map(mean).collect();
        extras.push(
            view.time(entrant)
                .per_game()
                .map(|seconds| compact(seconds.recip())),
        );
        extras.extend(
            unfinished
                .iter()
                .map(|(_, games)| Some(grouped(games[entrant]))),
        );
        let score = view.sample(entrant, ranked);
        RankingRow {
            label,
            score,
            extras,
        }
    };
    let ranking = Ranking {
        heading: settings.rank_metric().heading(),
        metric: &settings.rank_metric().name,
        extra_headings: &headings,
        rows: settings.labels().into_iter().enumerate().map(row).collect(),
        pairs: &view.pair_rows(),
        must_tie: &|a, b| settings.share_games(a, b) && !settings.rank_metric().is_cost,
    };
    ranking.to_text(order, width)
}

/// In the metric that ranks, and in the last cost between entrants that make the same moves.
fn differences(view: &View<'_>, order: &[usize], width: usize) -> String {
    let settings = view.settings;
    let cost = (settings.swept_cost()).filter(|_| !settings.rank_metric().is_cost);
    let metrics = std::iter::once(settings.rank_index()).chain(cost);
    let mut rows: Vec<_> = metrics
        .flat_map(|metric| view.contrasts(metric, true))
        .collect();
    // Where the table numbers the entrants, the numbers are their places in the ranking.
    let (mut place_of, labels) = (vec![0; order.len()], settings.labels());
    for (place, &entrant) in order.iter().enumerate() {
        place_of[entrant] = place;
    }
    for pair in rows.iter_mut().map(|row| &mut row.comparison) {
        (pair.a, pair.b) = (place_of[pair.a], place_of[pair.b]);
    }
    let labels: Vec<String> = order.iter().map(|&at| labels[at].clone()).collect();
    differences_table(&rows, &labels, width)
}
