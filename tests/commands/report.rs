//! `report`: what the page holds, and what it leaves alone.

use super::support::Lab;

/// The words of a plot, in the order drawn.
fn words(svg: &str) -> String {
    let lines = svg.lines().filter(|line| !line.starts_with('<'));
    lines.collect::<Vec<_>>().join(" ")
}

/// Asserts that each plot of the run's report says `expected`.
fn assert_plots_say(lab: &Lab, run: &str, expected: &str) {
    lab.ok(&format!("report {run} --out page"));
    let files = lab.files("page");
    assert!(files.len() > 1, "{run}");
    for (name, bytes) in files {
        let svg = String::from_utf8(bytes).unwrap();
        let said = words(&svg);
        assert!(
            !svg.starts_with("<svg") || said.contains(expected),
            "{name:?} of {run}: {said}"
        );
    }
}

#[test]
fn each_plot_of_klondike_names_its_deals_rules_and_sight() {
    let lab = Lab::new();
    lab.ok("run -s 'heuristic:home=0|30' --rules draw1,draw3 --seeds 0..10 --out sweep");
    assert_plots_say(&lab, "sweep", "10 deals, rules as labelled, sight table");
    let plot = |name| words(&lab.read(&format!("page/{name}.svg")));
    assert!(plot("sweep-home-won").contains("heuristic:home=* draw3"));
    assert!(plot("arena-collisions").contains("arena garwick, slots 60. Bars are 95% intervals."));
    assert!(!plot("ranking").contains("arena"));

    lab.ok("solve --rules draw3 --seeds 0..3 --max-nodes 1 --out solved");
    assert_plots_say(&lab, "solved", "3 deals, rules draw3, every card known");
    assert!(plot("winnable").contains(" undecided)"));

    lab.ok("solve --rules draw3,vegas3 --seeds 0..20 --max-nodes 500 --out two");
    lab.ok("report two --out page");
    let verdicts = lab.column("two/verdicts.csv", "verdict");
    let decided = verdicts
        .chunks(2)
        .filter(|pair| pair.iter().all(|of| of != "unknown"))
        .count();
    assert!((2..20).contains(&decided));
    assert!(plot("differences-winnable").contains(&format!(" {decided} deals decided under both")));

    lab.ok("run -s greedy --sight stock --seed 0 --max-moves 5 --out short");
    lab.ok("review short --max-nodes 100 --out reviewed");
    let page = lab.ok("report reviewed --out -").out;
    assert!(page.contains("1 deal, rules paciencia, sight stock"));
}

#[test]
fn each_plot_of_ponte_names_its_deals_and_rules() {
    let lab = Lab::new();
    lab.ok("ponte run -s lowest -s cheap --seeds 0..4 --out run");
    assert_plots_say(&lab, "run", "4 deals, rules ponte,ponte++, sight hand");
    let plot = lab.read("page/differences-tricks-ponte-plus-plus.svg");
    assert!(plot.contains("Difference in tricks in Ponte++"));
    lab.ok("ponte compare --seeds 0..9 --tricks 5 --out compared");
    assert_plots_say(&lab, "compared", "9 deals, rules ponte,ponte++, tricks 5");
}

#[test]
fn a_tuning_shows_its_values_and_its_gain() {
    let lab = Lab::new();
    let tune = "tune -s heuristic --only home --generations 2 --deals 5 --test-deals 30";
    let text = lab.ok(&format!("{tune} --rules draw1 --out a")).out;
    assert_plots_say(&lab, "a", "rules draw1, sight table");
    let page = lab.read("page/index.html").replace("<span>", "");
    let cells = |label: &str| -> Vec<&str> {
        let row = text.lines().find(|line| line.starts_with(label)).unwrap();
        let cells = row.split("  ").map(str::trim);
        cells.filter(|cell| !cell.is_empty()).collect()
    };
    assert!(page.contains(&cells("home").join("</td><td>")));
    assert!(page.contains(&cells("gain")[..2].join("</td><td>")));
    assert!(words(&lab.read("page/gain.svg")).contains("30 deals"));
    assert!(
        lab.read("page/curve.svg")
            .contains("5 new deals per generation")
    );
}

#[test]
fn the_costs_of_the_arena_are_in_an_open_table() {
    let lab = Lab::new();
    lab.ok("run -s greedy --slots 52..=100 --seed 0 --out a");
    let page = lab.ok("report a --out -").out;
    let (_, table) = (page.split_once("<details open><summary>Costs of the arena")).unwrap();
    let collisions: f64 = lab.column("a/summary.csv", "collisions_mean")[0]
        .parse()
        .unwrap();
    assert!(table.contains(&format!("garwick/52</td><td>{collisions}")));

    lab.ok("run -s greedy --arena none --seed 0 --out b");
    assert!(!lab.ok("report b --out -").out.contains("Collisions"));
}

#[test]
fn a_phone_gets_each_plot_at_its_own_width() {
    let lab = Lab::new();
    lab.ok("run -s greedy -s random --seeds 0..9 --out a");
    let page = lab.ok("report a --out -").out;
    let copies: Vec<&str> = page.split("<div class=\"narrow\">").skip(1).collect();
    assert_eq!(copies.len(), page.matches("<figure>").count());
    for copy in copies {
        let (svg, _) = copy.split_once("</svg>").unwrap();
        assert!(svg.starts_with("<svg width=\"356\""));
        assert!(words(svg).contains("9 deals, rules paciencia, sight table"));
        for text in svg.split("<text x=\"").skip(1) {
            let x: i32 = text.split('"').next().unwrap().parse().unwrap();
            assert!((0..356).contains(&x), "{text}");
        }
    }
}

#[test]
fn the_page_holds_each_plot_and_loads_nothing() {
    let lab = Lab::new();
    lab.ok(
        "run -s 'heuristic:home=0|30' --arena garwick,tuned --slots 55,60 --seeds 0..50 --out a",
    );
    lab.ok("report a");
    let (page, files) = (lab.read("a/report/index.html"), lab.files("a/report"));
    for plot in [
        "ranking",
        "differences-won",
        "foundation",
        "time",
        "sweep-home-won",
        "arena-collisions",
    ] {
        assert!(
            page.contains(&lab.read(&format!("a/report/{plot}.svg"))),
            "{plot}"
        );
    }
    assert_eq!(page.matches("<figure>").count(), files.len() - 1);
    assert!(page.contains("cardlab run <span>-s</span> 'heuristic:home=0|30'"));
    assert!(!page.contains("src=") && !page.contains("<script") && !page.contains("NaN"));
    lab.ok("verify a");
}

#[test]
fn users_text_stays_text() {
    let lab = Lab::new();
    lab.ok("run -s '<script>&\"=greedy' -s random --seed 0 --out a");
    lab.ok("report a --title '<script>' --out page");
    for (name, bytes) in lab.files("page") {
        let text = String::from_utf8(bytes).unwrap();
        assert!(
            !text.contains("<script") && !text.contains("NaN"),
            "{name:?}"
        );
    }
    assert!(lab.read("page/ranking.svg").contains("&lt;script&gt;&amp;"));
}

#[test]
fn only_an_earlier_report_is_replaced() {
    let lab = Lab::new();
    lab.ok("run --seeds 0..9 --out a");
    lab.ok("ponte compare --seeds 0..9 --out b");
    lab.write("page/mine.svg", "mine");
    lab.ok("report a --out page");
    lab.ok("report b --out page");
    assert!(lab.path("page/seats.svg").exists() && !lab.path("page/ranking.svg").exists());
    lab.write("page/ranking.svg", "mine");
    lab.write("site/index.html", "mine");
    for out in ["page", "site"] {
        lab.run(&format!("report a --out {out}"))
            .expect(2, "not part of an earlier report");
    }
    for name in ["page/mine.svg", "page/ranking.svg", "site/index.html"] {
        assert_eq!(lab.read(name), "mine");
    }
}

#[test]
fn shares_count_the_deals_that_both_runs_hold() {
    let lab = Lab::new();
    let solve = "solve --rules vegas1,draw3 --max-nodes 2000";
    lab.ok(&format!("{solve} --seeds 20..60 --out solved"));
    lab.ok("run -s heuristic --rules draw3 --seeds 20..60 --out same");
    let count = |file, name| {
        lab.column(file, name)
            .pop()
            .unwrap()
            .parse::<u64>()
            .unwrap()
    };
    let winnable = 40 - count("solved/summary.csv", "unwinnable");
    let wins = count("same/summary.csv", "wins");
    let cells = format!("<td>40</td><td>{winnable}</td><td>{wins}</td>");

    lab.ok("run -s heuristic --rules draw3 --seeds 0..100 --out more");
    lab.ok("run -s heuristic --rules draw3 --seeds 20..60 --summary-only --out bare");
    lab.write(
        "seeds.txt",
        String::from_iter((20..60).rev().map(|seed| format!("{seed}\n"))),
    );
    lab.ok(&format!("{solve} --seeds-file seeds.txt --out listed"));
    for runs in ["same solved", "more solved", "solved bare", "more listed"] {
        let page = lab.ok(&format!("report {runs} --out -"));
        assert!(page.out.contains(&cells) && page.err.is_empty(), "{runs}");
        let subtitle = format!("{winnable} winnable of 40 solved deals, rules draw3, sight table");
        assert!(page.out.contains(&subtitle), "{runs}");
    }
    assert!(
        lab.ok("report bare listed --out -")
            .out
            .contains("No solve here")
    );
}

#[test]
fn a_shard_is_called_one() {
    let lab = Lab::new();
    lab.ok("run --seeds 0..1 --shard 0/2 --out empty");
    lab.run("report empty").expect(0, "only shard 0/2");
    lab.run("report missing").expect(2, "there is no folder");
}
