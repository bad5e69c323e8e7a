//! What a tuning has found.

use std::cmp::Ordering;

use cardlab_core::words::{counted, printable};

use super::files;
use super::scoring::{CENTRE, LABELS, START};
use super::steps::TuningSteps;
use crate::experiment::stepwise::{Curve, FinalTest, Findings};
use crate::experiment::tournament::Tally;
use crate::experiment::{PairedTest, Standing};
use crate::runner::shell_word;

pub(super) fn of(tuning: &TuningSteps) -> Findings {
    let (settings, scoring) = (&tuning.settings, &tuning.scoring);
    let mut points = Vec::new();
    for (generation, scores) in (1..).zip(&tuning.history.generations) {
        for (line, score) in ["start", "centre of the search"].into_iter().zip(scores) {
            points.extend(scoring.per_game(score).map(|mean| (line, generation, mean)));
        }
    }
    let tally = scoring.test_tally(tuning.history.test.clone());
    let name = settings.strategy.split(':').next().unwrap_or_default();
    let mut findings = Findings {
        title: format!("Tuning {name}"),
        conditions: Vec::new(),
        objective: scoring.objective().clone(),
        files: tuning.stored_files.clone(),
        curve: Curve {
            x_title: "Generation",
            deals: counted(settings.deals, "new deal") + " per generation",
            points,
        },
        table: Vec::new(),
        test: tally.as_ref().map(|tally| final_test(tuning, tally)),
    };
    let Ok(playable) = &tuning.playable else {
        for option in ["rules", "sight"] {
            if let values @ [_, ..] = scoring.game.values(option) {
                findings
                    .conditions
                    .push(format!("{option} {}", values.join(",")));
            }
        }
        return findings;
    };
    let tuner = &playable.tuner;
    let study = tuner.tournament(&[tuner.start.clone(), playable.centre()]);
    findings.conditions = study.figure_conditions(scoring.objective().is_cost);
    if !settings.against.is_empty() {
        let against = format!("against {}", settings.against.join(" and "));
        findings.conditions.push(printable(&against));
    }
    findings.files = files::files(playable, tally.as_ref());
    findings.table = vec![["Parameter", "Start", "Tuned"].map(String::from).into()];
    for (axis, tuned) in tuner.axes.iter().zip(playable.optimiser.centre()) {
        let row = vec![axis.path.clone(), axis.start.to_string(), tuned.to_string()];
        findings.table.push(row);
    }
    findings
}

fn standing(tuning: &TuningSteps, tally: &Tally, entrant: usize) -> Standing {
    let (mut standing, totals) = (
        Standing::new(LABELS[entrant], &[]),
        &tally.entrants[entrant],
    );
    for (index, metric) in tuning.scoring.each_metric() {
        let mean = metric.sample(totals.metrics[index].moments);
        standing.metrics.insert(metric.name.clone(), mean.into());
    }
    standing.failures = totals.failures;
    if let Ok(playable) = &tuning.playable {
        let tuner = &playable.tuner;
        let (candidate, values) = match entrant {
            START => (
                tuner.start.clone(),
                tuner.axes.iter().map(|axis| axis.start.clone()).collect(),
            ),
            _ => (playable.centre(), playable.optimiser.centre()),
        };
        let paths = tuner.axes.iter().map(|axis| axis.path.clone());
        standing.parameters = paths.zip(values.iter().map(ToString::to_string)).collect();
        standing.move_limits = tuner.game.extension().move_limits(totals);
        standing.strategy = candidate.spec.to_string();
        standing.options = candidate.options.0;
    }
    standing
}

fn final_test(tuning: &TuningSteps, tally: &Tally) -> FinalTest {
    let (scoring, objective) = (&tuning.scoring, tuning.scoring.objective());
    let mut test = FinalTest {
        deals: tuning.settings.test_deals,
        metrics: scoring.game.metrics.clone(),
        standings: [START, CENTRE].map(|at| standing(tuning, tally, at)).into(),
        pairs: PairedTest::all(&scoring.gains(tally), &LABELS.map(String::from)),
        verdict: String::new(),
        hint: None,
    };
    if !scoring.has_signal(&tuning.history.generations) {
        test.verdict = format!(
            "The search had no signal: in every generation, all candidates had the same total \
             of {}. Give them more deals to differ on, with --deals.",
            objective.name
        );
        return test;
    }
    let (change, is_told_apart) = test.outcome(&objective.name);
    let is_better = change
        == if scoring.minimise {
            Ordering::Less
        } else {
            Ordering::Greater
        };
    test.verdict += match (is_told_apart, is_better) {
        (true, true) => "The tuned parameters are better.",
        (true, false) => {
            "The tuned parameters are worse. Noise probably led the search: try more --deals, or a smaller --step."
        }
        (false, _) => {
            "These deals do not tell the two apart. More --deals, --generations or --test-deals might."
        }
    };
    let verb = if is_told_apart { "Use" } else { "Try" };
    if is_better && objective.is_cost {
        // The parameters of a cost are in the game's options.
        for (name, value) in &test.standings[CENTRE].options {
            if test.standings[START].options.get(name) != Some(value) {
                let flag = printable(&format!("--{name} {}", shell_word(value)));
                test.verdict += &format!(" {verb} the tuned parameters with {flag}");
            }
        }
    } else if is_better {
        test.hint = Some(Box::new(|folder| {
            format!(
                "{} them with {}",
                verb.to_lowercase(),
                files::parameters_flag(folder)
            )
        }));
    }
    test
}
