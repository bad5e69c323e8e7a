//! The section of a report about a tournament of any game.

use cardlab_core::words::{compact, duration, grouped};

use super::view::View;
use crate::game::{Metric, Role};
use crate::report::plot::{Bars, Histograms, Panel, Scale, Unit};
use crate::report::{Contender, MAX_PANELS, MAX_ROWS, Page, Swept, parts, sweeps};
use crate::runner::Error;
use crate::stats::Estimate;

pub fn scale_of(metric: &Metric) -> Scale {
    Scale::new(
        &metric.title,
        if metric.is_rate {
            Unit::Percent
        } else {
            Unit::Plain
        },
    )
}

pub fn difference_scale_of(metric: &Metric) -> Scale {
    match metric.is_rate {
        true => Scale::new("Percentage points", Unit::Points),
        false => scale_of(metric),
    }
}

/// A metric's title within a sentence. Names in it, such as Ponte, keep their capitals.
fn mid_sentence(metric: &Metric) -> String {
    let mut letters = metric.title.chars();
    let first = letters.next().into_iter().flat_map(char::to_lowercase);
    match letters.as_str().starts_with(char::is_lowercase) {
        true => first.chain(letters).collect(),
        false => metric.title.clone(),
    }
}

/// `conditions` gives those of a cost, or of any other metric. `add_own` adds the game's own
/// sections, and returns a level that no entrant can pass.
pub(super) fn add(
    view: &View<'_>,
    page: &mut Page,
    conditions: impl Fn(bool) -> Vec<String>,
    add_own: impl FnOnce(&mut Page) -> Result<Option<(String, f64)>, Error>,
) -> Result<(), Error> {
    let (settings, ranked) = (view.settings, view.settings.rank_index());
    let metric = settings.rank_metric();
    let (mut names, mut players) = (settings.labels(), Vec::new());
    match metric.is_cost {
        true => players.extend(0..names.len()),
        false => view.players().into_iter().for_each(|(entrant, name)| {
            names[entrant] = name;
            players.push(entrant);
        }),
    }
    let in_given_order = players.clone();
    view.sort_best_first(&mut players, ranked);
    let contender = |&entrant: &usize| {
        Some(Contender {
            name: names[entrant].clone(),
            score: view.sample(entrant, ranked)?.into(),
            seconds: view.time(entrant).per_game().unwrap_or(0.0),
        })
    };
    let contenders: Vec<Contender> = players.iter().filter_map(contender).collect();

    let set_conditions =
        |page: &mut Page, is_cost| page.set_conditions(view.totals.deals, &conditions(is_cost));
    set_conditions(page, metric.is_cost);
    page.heading("Ranking");
    parts::intervals(
        page,
        ("ranking", &metric.title),
        scale_of(metric),
        None,
        parts::scores(&contenders),
    );
    add_table(view, page, &players, &names, false);
    set_conditions(page, true);
    add_table(
        view,
        page,
        &Vec::from_iter(0..names.len()),
        &settings.labels(),
        true,
    );
    set_conditions(page, metric.is_cost);
    add_differences(view, page, &names);
    add_histograms(view, page, &players, &names);
    let ceiling = add_own(page)?.filter(|_| ranked == 0);
    if contenders.len() > 1 {
        page.heading("Strength against time");
        let title = format!("{} against time per game", metric.title);
        parts::against_time(
            page,
            ("time", &title),
            scale_of(metric),
            &contenders,
            ceiling,
        );
    }
    add_sweeps(view, page, &in_given_order, &names);
    set_conditions(page, true);
    add_costs(view, page);
    Ok(())
}

/// The metrics that say how well a strategy plays.
fn scores<'a>(view: &'a View<'_>) -> impl Iterator<Item = (usize, &'a Metric)> {
    view.settings
        .paired_metrics()
        .filter(|(_, metric)| !metric.is_cost)
}

/// The means of some entrants' costs, or of their other metrics.
fn add_table(
    view: &View<'_>,
    page: &mut Page,
    entrants: &[usize],
    names: &[String],
    is_cost: bool,
) {
    let settings = view.settings;
    let mut columns: Vec<(&str, Vec<String>)> = Vec::new();
    for (index, metric) in settings.paired_metrics() {
        let mean = |&entrant: &usize| view.sample(entrant, index).map(Estimate::from);
        let known: Vec<Estimate> = entrants.iter().filter_map(mean).collect();
        if metric.is_cost != is_cost || known.is_empty() {
            continue;
        }
        let mut figures = match index == settings.rank_index() || metric.is_rate {
            true => scale_of(metric).unit.estimates(&known).into_iter(),
            false => Vec::from_iter(known.iter().map(|of| compact(of.value))).into_iter(),
        };
        let cell = |entrant| {
            mean(entrant)
                .and_then(|_| figures.next())
                .unwrap_or("-".to_owned())
        };
        columns.push((&metric.title, entrants.iter().map(cell).collect()));
    }
    if is_cost && columns.is_empty() {
        return;
    }
    // Entrants that make the same moves have a row each, and so a time, only among the costs.
    if !is_cost || view.players().len() < entrants.len() {
        let time = |&entrant: &usize| {
            let time = view.time(entrant);
            let clock = if time.is_wall_time { " (wall)" } else { "" };
            duration(time.per_game().unwrap_or(0.0)) + clock
        };
        columns.push(("Time per game", entrants.iter().map(time).collect()));
    }
    for (heading, games) in view.unfinished_games() {
        columns.push((
            heading,
            entrants.iter().map(|&at| grouped(games[at])).collect(),
        ));
    }
    columns.insert(
        0,
        (
            "Entrant",
            entrants.iter().map(|&at| names[at].clone()).collect(),
        ),
    );

    let headings: Vec<&str> = columns.iter().map(|(heading, _)| *heading).collect();
    let row = |at: usize| columns.iter().map(|(_, cells)| cells[at].clone()).collect();
    let rows: Vec<Vec<String>> = (0..entrants.len()).map(row).collect();
    let title = match settings.with_role(Role::Passive).next() {
        Some(option) if is_cost => format!("Costs of the {}", option.name),
        _ => "Means".to_owned(),
    };
    page.open_table(
        &format!("{title}: {}", page.subtitle()),
        &headings,
        1,
        &rows,
    );
}

fn add_difference(
    page: &mut Page,
    metric: &Metric,
    pairs: &[crate::stats::PairRow],
    names: &[String],
) {
    let scale = difference_scale_of(metric);
    let file = format!("differences-{}", metric.name.replace('+', " plus "));
    let title = format!("Difference in {}", mid_sentence(metric));
    parts::differences(page, (&file, &title), scale, pairs.iter().collect(), names);
}

fn add_differences(view: &View<'_>, page: &mut Page, names: &[String]) {
    let contrasts = scores(view).map(|(index, metric)| (metric, view.contrasts(index, false)));
    let contrasts: Vec<_> = contrasts.filter(|(_, pairs)| !pairs.is_empty()).collect();
    if !contrasts.is_empty() {
        page.heading("Paired differences");
        page.paragraph(parts::ABOUT_DIFFERENCES);
    }
    for (metric, pairs) in contrasts {
        add_difference(page, metric, &pairs, names);
    }
}

fn add_histograms(view: &View<'_>, page: &mut Page, players: &[usize], names: &[String]) {
    for (index, metric) in scores(view).filter(|(_, metric)| metric.has_histogram) {
        let histogram =
            |entrant: usize| &view.totals.tally.entrants[entrant].metrics[index].histogram;
        let panel = |&entrant: &usize| Panel {
            name: names[entrant].clone(),
            series: vec![Bars::of(histogram(entrant).iter())],
        };
        let values = players
            .iter()
            .flat_map(|&entrant| histogram(entrant).iter());
        page.heading(&metric.title);
        let histograms = Histograms {
            x_title: metric.title.clone(),
            x_end: values.map(|(value, _)| value).max().unwrap_or(0).max(1) as f64,
            series_names: Vec::new(),
            panels: page.at_most(MAX_PANELS, "entrants", players.iter().map(panel).collect()),
        };
        let title = format!("Share of games by {}", mid_sentence(metric));
        page.plot(&metric.name, &title, |frame| histograms.to_svg(frame));
    }
}

fn add_sweeps(view: &View<'_>, page: &mut Page, players: &[usize], names: &[String]) {
    let settings = view.settings;
    let swept = |&index: &usize| {
        let entrant = &settings.entrants[index];
        let varying = settings
            .with_role(Role::Swept)
            .filter(|setting| setting.varies());
        let options = varying.filter_map(|of| entrant.options.0.get_key_value(&of.name));
        let values = entrant.swept.iter().chain(options);
        let mean = |(metric, _)| view.sample(index, metric).map(Into::into);
        Swept {
            label: &names[index],
            strategy: &entrant.strategy,
            values: values
                .map(|(key, value)| (key.clone(), value.clone()))
                .collect(),
            scores: scores(view).map(mean).collect(),
        }
    };
    let measures: Vec<_> = scores(view)
        .map(|(_, of)| (&*of.name, scale_of(of)))
        .collect();
    sweeps::add(
        page,
        &players.iter().map(swept).collect::<Vec<_>>(),
        &measures,
    );
}

/// The costs of each entrant, as curves if a numeric passive option varies.
fn add_costs(view: &View<'_>, page: &mut Page) {
    let settings = view.settings;
    let Some(first) = settings.with_role(Role::Passive).next() else {
        return;
    };
    let is_numeric = |values: &[String]| values.iter().all(|value| value.parse::<u32>().is_ok());
    let axis = settings
        .with_role(Role::Passive)
        .find(|of| of.varies() && is_numeric(&of.values));
    let players = view.players();
    // The name of an entrant's curve: its player and its first option.
    let curve_of = |entrant: usize| {
        let (_, player) = &players[players.partition_point(|&(first, _)| first <= entrant) - 1];
        let value = settings.entrants[entrant]
            .options
            .text(&first.name)
            .unwrap_or_default();
        format!("{player} {value}")
    };
    let (labels, mut has_heading) = (settings.labels(), false);
    for (index, metric) in settings
        .paired_metrics()
        .filter(|(_, metric)| metric.is_cost)
    {
        let mean = |entrant| Some((entrant, Estimate::from(view.sample(entrant, index)?)));
        let means: Vec<(usize, Estimate)> = (0..labels.len()).filter_map(mean).collect();
        if means.is_empty() {
            continue;
        }
        if !std::mem::replace(&mut has_heading, true) {
            page.heading(&format!("Costs of the {}", first.name));
        }
        let file = format!("{}-{}", first.name, metric.name);
        match axis {
            Some(axis) => {
                let point = |(entrant, mean): (usize, Estimate)| {
                    let x = settings.entrants[entrant].options.parse(&axis.name).ok()?;
                    Some((curve_of(entrant), x, mean))
                };
                let scales = (Scale::new(&axis.name, Unit::Count), scale_of(metric));
                let title = format!("{}, by {}", metric.title, axis.name);
                parts::curves(
                    page,
                    (&file, &title),
                    scales,
                    means.into_iter().filter_map(point),
                );
            }
            None => {
                let rows = means
                    .into_iter()
                    .map(|(entrant, mean)| (labels[entrant].clone(), mean));
                parts::intervals(
                    page,
                    (&file, &metric.title),
                    scale_of(metric),
                    Some(0.0),
                    rows,
                );
            }
        }
        let pairs = view.contrasts(index, false);
        if pairs.len() <= MAX_ROWS / 2 {
            add_difference(page, metric, &pairs, &labels);
        }
    }
}
