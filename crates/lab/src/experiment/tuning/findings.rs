//! What a reader is shown of a tuning.

use cardlab_core::words::{counted, printable};

use super::files;
use super::scoring::{CENTRE, LABELS, START};
use super::steps::TuningSteps;
use crate::experiment::stepwise;
use crate::experiment::tournament::Tally;
use crate::findings::{File, Findings, Standing, Table};
use crate::game::Role;

pub(super) fn add(tuning: &TuningSteps, out: &mut Findings) {
    let (settings, scoring, history) = (&tuning.settings, &tuning.scoring, &tuning.history);
    let name = settings.strategy.split(':').next().unwrap_or_default();
    let (title, objective) = (format!("Tuning {name}"), scoring.objective());
    out.deals = counted(settings.deals, "new deal") + " per generation";
    if let Ok(playable) = &tuning.playable {
        files::add(playable, history, out);
        let tuner = &playable.tuner;
        let tournament = tuner.tournament(&[tuner.start.clone(), playable.centre()]);
        out.conditions = tournament.figure_conditions(objective.is_cost);
        if !settings.against.is_empty() {
            let against = format!("against {}", settings.against.join(" and "));
            out.conditions.push(printable(&against));
        }
        if history.test.is_some() || out.is_report() {
            let values = Vec::from_iter(tuner.axes.iter().zip(playable.optimiser.centre()));
            let table = Table::of(&values)
                .text("Parameter", |(axis, _)| &axis.path)
                .text("Start", |(axis, _)| &axis.start)
                .text("Tuned", |(_, tuned)| tuned);
            out.table(&title, table);
        }
    } else {
        let stored = tuning.stored_files.iter().cloned();
        (out.files).extend(stored.map(|(name, bytes)| (name, File::Bytes(bytes))));
        for option in &scoring.game.options {
            let (name, values) = (&*option.name, option.values.join(","));
            if option.role == Role::Swept || ["rules", "sight"].contains(&name) {
                out.conditions.push(printable(&format!("{name} {values}")));
            }
        }
        // Without the code of a Python strategy or policy, only its text is known.
        let policy = (scoring.game.with_role(Role::Passive).next()).filter(|_| objective.is_cost);
        let column = policy.map_or("strategy", |option| &option.name);
        if let Some(texts) = files::stored_cells(&tuning.stored_files, column) {
            let rows = Vec::from_iter(LABELS.iter().zip(texts));
            let table = Table::of(&rows)
                .text("", |(label, _)| label)
                .text("Parameters", |(_, text)| text);
            out.table(&title, table);
        }
    }
    let training_deals = out.deals.clone();
    if let Some(test) = &history.test {
        out.standings = [START, CENTRE].map(|at| tuning.standing(test, at)).into();
        out.pairs = scoring.gains(test);
        let (metrics, verdict) = (&scoring.game.metrics, tuning.verdict(out));
        stepwise::show_gain(
            out,
            &title,
            settings.test_deals,
            metrics,
            objective,
            &verdict,
        );
    }
    let mut points = Vec::new();
    for (generation, scores) in (1..).zip(&history.generations) {
        for (line, score) in ["start", "centre of the search"].into_iter().zip(scores) {
            points.extend(scoring.per_game(score).map(|mean| (line, generation, mean)));
        }
    }
    out.deals = training_deals;
    stepwise::show_curve(out, &title, "Generation", objective, &points);
}

impl TuningSteps {
    fn standing(&self, test: &Tally, entrant: usize) -> Standing {
        let (mut standing, totals) = (Standing::new(LABELS[entrant], &[]), &test.entrants[entrant]);
        for (index, metric) in self.scoring.each_metric() {
            let mean = metric.sample(totals.metrics[index].moments);
            standing.metrics.insert(metric.name.clone(), mean.into());
        }
        standing.failures = totals.failures;
        if let Ok(playable) = &self.playable {
            let (tuner, tuned) = (&playable.tuner, playable.centre());
            for (axis, tuned) in tuner.axes.iter().zip(playable.optimiser.centre()) {
                let value = [&axis.start, &tuned][entrant].to_string();
                standing.parameters.insert(axis.path.clone(), value);
            }
            let candidate = [&tuner.start, &tuned][entrant];
            standing.move_limits = self.scoring.game.move_limits(totals);
            standing.strategy = candidate.spec.to_string();
            standing.options.clone_from(&candidate.options.0);
        }
        standing
    }

    /// See [`stepwise::outcome`]. `None` before the test, or if the search had no signal.
    fn outcome(&self) -> Option<(bool, bool)> {
        let (scoring, test) = (&self.scoring, self.history.test.as_ref()?);
        let outcome = stepwise::outcome(
            &scoring.gains(test),
            &scoring.objective().name,
            scoring.minimise,
        );
        (scoring.has_signal(&self.history.generations)).then_some(outcome)
    }

    /// What to do with the tuned parameters, if they did better.
    pub(super) fn advice(&self) -> Option<&'static str> {
        let (is_better, is_told_apart) = self.outcome()?;
        is_better.then_some(if is_told_apart { "Use" } else { "Try" })
    }

    /// `out` has the standings.
    fn verdict(&self, out: &Findings) -> String {
        let objective = self.scoring.objective();
        let mut verdict = match self.outcome() {
            None => format!(
                "The search had no signal: in every generation, all candidates had the same total \
                 of {}. Give them more deals to differ on, with [`deals`].",
                objective.name
            ),
            Some((true, true)) => "The tuned parameters are better.".to_owned(),
            Some((false, true)) => {
                "The tuned parameters are worse. Noise probably led the search: \
                try more [`deals`], or a smaller [`step`]."
                    .to_owned()
            }
            Some((_, false)) => "These deals do not tell the two apart. Try more [`deals`], \
                [`generations`] or [`test_deals`]."
                .to_owned(),
        };
        // The parameters of a cost are in the game's options, and not in `parameters.toml`.
        if let Some(verb) = self.advice().filter(|_| objective.is_cost) {
            for (name, value) in &out.standings[CENTRE].options {
                if out.standings[START].options.get(name) != Some(value) {
                    let setting = printable(&format!("[`{name}={value}`]"));
                    verdict += &format!(" {verb} the tuned parameters with {setting}");
                }
            }
        }
        verdict
    }
}
