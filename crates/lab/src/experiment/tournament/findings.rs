//! What a reader is shown of a tournament of any game.

use cardlab_core::words::printable;

use super::run::TournamentRun;
use super::scoreboard::Scoreboard;
use super::settings::TournamentSettings;
use super::tally::Tally;
use super::verdict::Ranking;
use super::{files, sweeps};
use crate::findings::{Bars, Block, Findings, Plot, Scale, Scatter, Table, Unit};
use crate::game::{Metric, Role};
use crate::runner::Totals;
use crate::stats::PairRow;

const ABOUT_DIFFERENCES: &str = "Both sides of a pair played the same deals, so their \
    difference is known more closely than their own intervals suggest. A pair is told apart if \
    it differs at 95% confidence, after Holm's correction for the number of pairs.";

const BY_PAIRS: &str = "The order goes by head-to-head results (Ranked Pairs), and may differ from \
    that of the means against all rivals.";

/// The options that all entrants share, such as `rules draw3`. A fixed one is left out at its default.
pub(super) fn conditions(
    settings: &TournamentSettings,
    is_default: impl Fn(&str) -> bool,
) -> Vec<String> {
    let shared = settings.options.iter().filter_map(|setting| {
        let value = match setting.role {
            Role::Fixed if is_default(&setting.name) => return None,
            Role::Fixed => setting.values.join(","),
            Role::Swept | Role::Passive => {
                let mut values =
                    (settings.entrants.iter()).map(|entrant| entrant.options.text(&setting.name));
                let first = values.next()??;
                (values.all(|value| value == Some(first))).then(|| first.to_owned())?
            }
        };
        Some(printable(&format!("{} {value}", setting.name)))
    });
    let against = (!settings.against.is_empty())
        .then(|| printable(&format!("against {}", settings.against.join(" and "))));
    // Such a game does its own seating, so the number of games in a deal is not known.
    let totals = (settings.multiplayer && settings.seating.is_none())
        .then(|| "totals for each deal".to_owned());
    let unswept = settings
        .modifiers
        .iter()
        .filter(|setting| !setting.varies());
    let unswept = unswept.map(|it| printable(&format!("{} {}", it.name, it.values.concat())));
    unswept.chain(shared).chain(against).chain(totals).collect()
}

pub(super) fn add(tournament: &TournamentRun, totals: &Totals<Tally>, out: &mut Findings) {
    let board = &tournament.scoreboard(totals);
    files::add(board, tournament.description(), out);
    let Some(run) = out.run else { return };
    if out.is_report() {
        return add_report(tournament, board, out);
    }
    let seeds = run.range_text().map(|seeds| format!("seeds {seeds}"));
    let conditions = seeds.into_iter().chain(tournament.conditions()).collect();
    out.set_conditions(totals.deals, conditions);
    out.paragraph(out.subtitle());
    let order = board.best_first();
    add_ranking(board, &order, out);
    add_own(tournament, board, &order, out);
}

/// What only some games have. Returns a level that no entrant can pass.
fn add_own(
    tournament: &TournamentRun,
    board: &Scoreboard<'_>,
    order: &[usize],
    out: &mut Findings,
) -> Option<(String, f64)> {
    if let Some(seated) = board.seat_figures() {
        seated.add_findings(order, out);
    }
    tournament.game()?.add_findings(board, out)
}

/// For the terminal: the entrants in this `order`, the neighbours that are not told apart,
/// and the differences that matter.
fn add_ranking(board: &Scoreboard<'_>, order: &[usize], out: &mut Findings) {
    let (settings, ranked) = (board.settings, board.settings.rank_index());
    let (labels, metric) = (settings.labels(), settings.rank_metric());
    let mut place_of = vec![0; order.len()];
    for (place, &entrant) in order.iter().enumerate() {
        place_of[entrant] = place;
    }
    let ranks = board.ranks();
    let mut metrics = Vec::from_iter(settings.paired_metrics());
    // Costs come last, so that they stay together if the table is split.
    metrics.sort_by_key(|&(index, metric)| (index != ranked, metric.is_cost));
    let table = Table::of(order)
        .text("#", |&at| ranks[at])
        .text("Entrant", |&at| &labels[at])
        .end_names()
        .and(means(board, order, &metrics, false))
        .number("Games/s", Unit::Plain, |&at| board.time(at).per_second());
    out.table("Ranking", table.and(unfinished_games(board, order)));

    let meetings = board.ranked_by_pairs().map(|seated| seated.meetings(order));
    let sentences = match &meetings {
        Some(meetings) => verdicts_by_table(board, &ranks, meetings),
        None => {
            let ranking = Ranking {
                place_of: &place_of,
                labels: &labels,
                must_tie: &|a, b| settings.share_games(a, b) && !metric.is_cost,
            };
            let tests = board.pair_rows();
            ranking.verdict(Vec::from_iter(
                tests.iter().filter(|row| row.pair.metric == metric.name),
            ))
        }
    };
    out.blocks.push(Block::Sentences(sentences));

    // In the metric that ranks, and in the last cost between entrants that make the same moves.
    let cost = settings.swept_cost().filter(|_| !metric.is_cost);
    let metrics = std::iter::once(ranked).chain(cost);
    let is_shown = |row: &PairRow| {
        settings.baseline.is_some() || place_of[row.pair.a] + 1 == place_of[row.pair.b]
    };
    let mut rows = match meetings {
        Some(meetings) => Vec::from_iter(meetings.into_iter().filter(is_shown)),
        None => Vec::from_iter(metrics.flat_map(|metric| board.contrasts(metric, true))),
    };
    // Where the terminal numbers the entrants, the numbers are then their places.
    for pair in rows.iter_mut().map(|row| &mut row.pair) {
        (pair.a, pair.b) = (place_of[pair.a], place_of[pair.b]);
    }
    let labels = Vec::from_iter(order.iter().map(|&at| labels[at].clone()));
    let scale = match settings.seating {
        Some(_) => metric.difference_scale(),
        None => Scale::new("", Unit::Plain),
    };
    out.differences(("", ""), scale, rows, &labels);
}

/// What the head-to-head `meetings` leave open. Each table has a ranking of its own.
fn verdicts_by_table(board: &Scoreboard<'_>, ranks: &[u64], meetings: &[PairRow]) -> Vec<String> {
    let (tables, labels, mut sentences) = (
        board.settings.tables(),
        board.settings.labels(),
        vec![BY_PAIRS.to_owned()],
    );
    for table in &tables {
        let mut tests = meetings.to_vec();
        tests.retain(|row| table.contains(&row.pair.a));
        for pair in tests.iter_mut().map(|row| &mut row.pair) {
            (pair.a, pair.b) = (pair.a - table.start, pair.b - table.start);
        }
        let ranking = Ranking {
            place_of: &Vec::from_iter(ranks[table.clone()].iter().map(|&rank| rank as usize - 1)),
            labels: &labels[table.clone()],
            must_tie: &|_, _| false,
        };
        let options = board.settings.entrants[table.start]
            .options
            .label(&board.settings.varying());
        let start = if options.is_empty() {
            String::new()
        } else {
            format!("With {}: ", options.join(" "))
        };
        let verdict = ranking.verdict(tests.iter().collect());
        sentences.extend(
            verdict
                .into_iter()
                .map(|sentence| start.clone() + &sentence),
        );
    }
    sentences
}

/// A column for each metric. The one that ranks has intervals, and in a report so has each rate.
fn means(
    board: &Scoreboard<'_>,
    rows: &[usize],
    metrics: &[(usize, &Metric)],
    is_report: bool,
) -> Table {
    let mut table = Table::of(rows);
    for &(index, metric) in metrics {
        let (mean, unit) = (|&at: &usize| board.mean(at, index), metric.scale().unit);
        let name = if is_report {
            &metric.title
        } else {
            metric.heading()
        };
        table = match index == board.settings.rank_index() || (is_report && metric.is_rate) {
            true => table.estimate(name, unit, mean),
            false => table.number(name, unit, |at| mean(at).map(|mean| mean.value)),
        };
    }
    table.into()
}

fn unfinished_games(board: &Scoreboard<'_>, rows: &[usize]) -> Table {
    let mut table = Table::of(rows);
    for (heading, games) in board.unfinished_games() {
        table = table.count(heading, |&at| games[at]);
    }
    table.into()
}

fn add_report(tournament: &TournamentRun, board: &Scoreboard<'_>, out: &mut Findings) {
    let (settings, ranked) = (board.settings, board.settings.rank_index());
    let (labels, metric) = (settings.labels(), settings.rank_metric());
    let set_conditions = |out: &mut Findings, is_cost| {
        out.set_conditions(board.totals.deals, tournament.figure_conditions(is_cost));
    };
    // Entrants that make the same moves are shown as one, except in their costs.
    let everyone = Vec::from_iter(0..labels.len());
    let (mut names, mut players) = (labels.clone(), everyone.clone());
    if !metric.is_cost {
        players.clear();
        for (entrant, name) in board.players() {
            names[entrant] = name;
            players.push(entrant);
        }
    }
    let mut order = board.best_first();
    order.retain(|at| players.binary_search(at).is_ok());
    let (costs, scores): (Vec<_>, Vec<_>) =
        settings.paired_metrics().partition(|pair| pair.1.is_cost);
    let table = |rows: &[usize], names: &[String], metrics: &[(usize, &Metric)]| {
        let time = |at: usize, is_wall_time| {
            let time = Some(board.time(at)).filter(|time| time.is_wall_time == is_wall_time);
            time?.per_game()
        };
        let table = Table::of(rows)
            .text("Entrant", |&at| &names[at])
            .and(means(board, rows, metrics, true))
            .number("Time per game", Unit::Seconds, |&at| time(at, false))
            .number("Wall time per game", Unit::Seconds, |&at| time(at, true));
        Table::from(table.and(unfinished_games(board, rows)))
    };

    set_conditions(out, metric.is_cost);
    out.heading("Ranking");
    if board.ranked_by_pairs().is_some() {
        out.paragraph(BY_PAIRS);
    }
    let score = |&at: &usize| Some((names[at].clone(), board.mean(at, ranked)?));
    let rows = order.iter().filter_map(score).collect();
    let plot = Plot::intervals(metric.scale(), None, rows);
    out.figure("ranking", &metric.title, plot);
    out.table("Means", table(&order, &names, &scores));
    let has_cost =
        |&(cost, _): &(usize, _)| everyone.iter().any(|&at| board.mean(at, cost).is_some());
    let passive = settings.with_role(Role::Passive).next();
    let passive = passive.filter(|_| costs.iter().any(has_cost));
    if let Some(option) = passive {
        set_conditions(out, true);
        let title = format!("Costs of the {}", option.name);
        out.table(&title, table(&everyone, &labels, &costs));
        set_conditions(out, metric.is_cost);
    }

    out.heading("Paired differences");
    let mut about = Some(ABOUT_DIFFERENCES);
    for &(index, metric) in &scores {
        let rows = board.contrasts(index, false);
        if let Some(about) = about.take_if(|_| !rows.is_empty()) {
            out.paragraph(about);
        }
        add_differences(metric, rows, &names, out);
    }
    for &(index, metric) in scores.iter().filter(|(_, metric)| metric.has_histogram) {
        let panel = |&at: &usize| {
            let counts = board.totals.tally.entrants[at].metrics[index]
                .histogram
                .iter();
            (names[at].clone(), vec![Bars::new(counts.collect(), vec![])])
        };
        let plot = Plot::histograms(&metric.title, vec![], order.iter().map(panel).collect());
        let title = format!("Share of games by {}", mid_sentence(&metric.title));
        out.heading(&metric.title);
        out.figure(&metric.name, &title, plot);
    }
    let ceiling = add_own(tournament, board, &order, out).filter(|_| ranked == 0);

    set_conditions(out, metric.is_cost);
    let point = |at: &usize| {
        let (name, score) = score(at)?;
        Some((name, board.time(*at).per_game()?, score))
    };
    let scatter = Scatter {
        x: Scale::new("Time per game", Unit::Seconds),
        y: metric.scale(),
        points: order.iter().filter_map(point).collect(),
        ceiling,
    };
    if order.len() > 1 && !scatter.points.is_empty() {
        out.heading("Strength against time");
        let title = format!("{} against time per game", metric.title);
        out.figure("time", &title, Plot::Scatter(scatter));
    }
    sweeps::add_scores(board, &players, &names, &scores, out);
    if let Some(option) = passive {
        set_conditions(out, true);
        out.heading(format!("Costs of the {}", option.name));
        for &cost in costs.iter().filter(|cost| has_cost(cost)) {
            sweeps::add_cost(board, &option.name, cost, out);
        }
    }
}

pub(super) fn add_differences(
    metric: &Metric,
    rows: Vec<PairRow>,
    names: &[String],
    out: &mut Findings,
) {
    let file = format!("differences-{}", metric.name.replace('+', " plus "));
    let title = format!("Difference in {}", mid_sentence(&metric.title));
    out.differences((&file, &title), metric.difference_scale(), rows, names);
}

/// A metric's title within a sentence. Names in it, such as Ponte, keep their capitals.
pub(super) fn mid_sentence(title: &str) -> String {
    let mut letters = title.chars();
    let first = letters.next().into_iter().flat_map(char::to_lowercase);
    match letters.as_str().starts_with(char::is_lowercase) {
        true => first.chain(letters).collect(),
        false => title.to_owned(),
    }
}
