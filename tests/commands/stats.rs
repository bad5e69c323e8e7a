//! The statistics for a loop of one's own.

use cardlab::Registry;
use cardlab::experiment::{Deals, Runner, Tournament};
use cardlab::game::Metric;
use cardlab::stats::Tally;

#[test]
fn a_tally_has_the_means_and_tests_of_a_tournament() {
    let labels = ["greedy", "heuristic", "random"];
    let tournament = Tournament::new("klondike", Deals::seeds(0..150).unwrap())
        .with_strategies(labels)
        .with_option("rules", ["draw3"])
        .with_option("arena", ["none"]);
    let results = Runner::new(Registry::builtin()).run(&tournament).unwrap();
    let foundation = Registry::builtin().metric("klondike", "foundation");
    for (name, metric) in [
        ("won", Metric::rate("won", "Wins")),
        ("foundation", foundation.unwrap()),
    ] {
        let rows = results.rows().unwrap();
        let values = Vec::from_iter(rows.map(|row| row.unwrap().get(name).unwrap().unwrap()));
        let mut tally = Tally::new(metric, labels);
        values.chunks(3).for_each(|deal| tally.add(deal).unwrap());
        let means = results.standings().into_iter().map(|of| of.metrics[name]);
        assert_eq!(tally.means(), Vec::from_iter(means));
        let tests = results.pairs().into_iter().filter(|of| of.metric == name);
        assert_eq!(tally.pairs(), Vec::from_iter(tests));
        assert!(tally.pairs().iter().any(|of| of.p_adjusted > of.p_value));
    }
}

#[test]
fn a_tally_refuses_a_deal_that_does_not_fit() {
    let mut tally = Tally::new(Metric::rate("won", "Wins"), ["a", "b"]);
    for (values, cause) in [
        (&[1][..], "2 strategies, not 1"),
        (&[1, 2], "0 to 1, not 2"),
    ] {
        assert!(tally.add(values).unwrap_err().to_string().contains(cause));
    }
    assert!(tally.means().is_empty() && tally.pairs().is_empty());
    let unknown = Registry::builtin().metric("klondike", "fundation");
    assert!(unknown.unwrap_err().to_string().contains("foundation"));
}
