//! Runs an experiment without the interpreter's lock, and stops it for Ctrl-C.

use std::ops::ControlFlow;
use std::path::PathBuf;

use cardlab::experiment::{self, Error, Progress, Shard};
use cardlab_core::catalog::guard;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::deals::Deals;
use super::description::Experiment;
use super::generation::generation;
use super::results::Results;
use crate::convert::{parse, plain, python_error, with_keywords};
use crate::function::{Entrant, registry};
use crate::interrupt::Interrupt;
use crate::keywords::Keywords;

#[pyclass(frozen, module = "cardlab._native")]
pub struct Runner {
    entrants: Vec<Entrant>,
    /// A `cardlab._console.Console`.
    console: Py<PyAny>,
    /// A `cardlab._random.GlobalGenerators`.
    generators: Py<PyAny>,
    /// The command's [`Keywords`].
    keywords: Py<PyDict>,
    threads: Option<usize>,
    shard: Option<Shard>,
    is_summary_only: bool,
    allows_exec: bool,
}

impl Runner {
    fn launch<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut experiment::Runner<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let interrupt = Interrupt::new();
        let registry = registry(&self.entrants, &interrupt);
        let (mut stopped_by, mut partial) = (None, None);
        let outcome = py.detach(|| {
            let on_progress = |progress: &Progress| {
                let show = |py: Python<'_>| {
                    let state = (
                        &progress.stage,
                        progress.done,
                        progress.total,
                        &progress.folder,
                    );
                    self.console.call_method1(py, "show", state)?;
                    interrupt.check(py)
                };
                if stopped_by.is_none() {
                    stopped_by = interrupt.attach(show).err();
                }
                match stopped_by {
                    Some(_) => ControlFlow::Break(()),
                    None => ControlFlow::Continue(()),
                }
            };
            let on_note = |note: &str| {
                if let Err(error) = interrupt.attach(|py| {
                    self.console
                        .call_method1(py, "note", (with_keywords(note),))
                }) {
                    interrupt.request(error);
                }
            };
            let has_used_global_generator = || {
                let ask =
                    |py: Python<'_>| self.generators.call_method0(py, "were_used")?.extract(py);
                interrupt.attach(ask).unwrap_or_else(|error| {
                    interrupt.request(error);
                    true
                })
            };
            let mut runner = experiment::Runner::new(registry)
                .on_progress(on_progress)
                .on_note(on_note)
                .with_randomness_check(has_used_global_generator);
            if let Some(threads) = self.threads {
                runner = runner.with_threads(threads);
            }
            if let Some(shard) = self.shard {
                runner = runner.with_shard(shard);
            }
            if self.is_summary_only {
                runner = runner.summary_only();
            }
            if self.allows_exec {
                runner = runner.allow_exec();
            }
            // A game in Python unwinds if Ctrl-C meets it while a strategy is being built.
            let outcome = guard::catch(|| work(&mut runner))
                .unwrap_or_else(|panic| Err(Error::Failed(panic)));
            if let Err(Error::Failed(_)) = outcome {
                partial = runner.take_partial_results();
            }
            outcome
        });
        let ended = interrupt.end_run(py);
        stopped_by.map_or(ended, Err)?;
        outcome.or_else(|error| {
            let error = Keywords(self.keywords.bind(py).clone()).error(error);
            // `cardlab._experiments.Session` makes it a `RunError`.
            if let Some(partial) = partial {
                error.value(py).setattr("partial", Results(partial))?;
            }
            Err(error)
        })
    }
}

#[pymethods]
impl Runner {
    /// Takes its own keywords out of `keywords`.
    #[new]
    fn new(
        entrants: Vec<Entrant>,
        console: Py<PyAny>,
        generators: Py<PyAny>,
        keywords: Keywords<'_>,
    ) -> PyResult<Runner> {
        Ok(Runner {
            entrants,
            console,
            generators,
            threads: keywords.integer("threads")?,
            shard: keywords.text("shard")?.as_deref().map(parse).transpose()?,
            is_summary_only: keywords.flag("summary_only")?,
            allows_exec: keywords.flag("allow_exec")?,
            keywords: keywords.0.unbind(),
        })
    }

    fn run(
        &self,
        py: Python<'_>,
        experiment: &Experiment,
        out: Option<PathBuf>,
    ) -> PyResult<Results> {
        let results = self.launch(py, |runner| match out {
            Some(folder) => runner.run_into(&*experiment.0, folder),
            None => runner.run(&*experiment.0),
        });
        results.map(Results)
    }

    /// Writes Ponte's trick files, and returns their number.
    fn generate(&self, deals: &Deals, out: PathBuf, keywords: Keywords<'_>) -> PyResult<u64> {
        let (py, generation) = (keywords.0.py(), generation(out, keywords)?);
        self.launch(py, |runner| generation.write(&deals.0, runner))
    }

    /// The name of the first Python strategy without which the run in `folder` can be played.
    fn unused_entrant(&self, folder: PathBuf) -> PyResult<Option<&str>> {
        for entrant in self.entrants.iter().filter(|entrant| entrant.is_strategy()) {
            let others = (self.entrants.iter()).filter(|other| !std::ptr::eq(*other, entrant));
            let runner = experiment::Runner::new(registry(others, &Interrupt::new()));
            if runner.can_play(&folder).map_err(python_error)? {
                return Ok(Some(&entrant.name));
            }
        }
        Ok(None)
    }

    fn resume(&self, py: Python<'_>, folder: PathBuf, seeds: Option<&Deals>) -> PyResult<Results> {
        let results = self.launch(py, |runner| match seeds {
            Some(seeds) => runner.extend(folder, &seeds.0),
            None => runner.resume(folder),
        });
        results.map(Results)
    }

    fn merge(&self, py: Python<'_>, shards: Vec<PathBuf>, out: PathBuf) -> PyResult<Results> {
        self.launch(py, |runner| runner.merge(&shards, out))
            .map(Results)
    }

    /// Returns the deals that were played again.
    fn verify(
        &self,
        py: Python<'_>,
        folder: PathBuf,
        #[pyo3(from_py_with = plain)] sample: Option<i128>,
    ) -> PyResult<u64> {
        let sample = sample
            .map(|deals| crate::convert::integer("sample", deals))
            .transpose()?;
        Ok(self
            .launch(py, |runner| runner.verify(folder, sample))?
            .replayed_deals)
    }
}
