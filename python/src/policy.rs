//! A Python function, object or class as an arena policy.

use std::sync::{Arc, Weak};

use cardlab::arena::{self, ArenaPolicy, Entry};
use cardlab_core::catalog::guard;
use cardlab_lab::external::parameters::values;
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::BUILTIN;
use crate::function::{Entrant, cause_of, not_a_choice, upgrade};
use crate::interrupt::{ExitGuard, Interrupt};

/// The built-in policies.
#[pyfunction]
pub fn policy_names() -> Vec<&'static str> {
    BUILTIN.arena().entries().iter().map(Entry::name).collect()
}

pub fn entry(entrant: &Entrant, interrupt: &Interrupt) -> Entry {
    let (make, interrupt) = (Arc::downgrade(&entrant.start), interrupt.clone());
    let entry = Entry::new(&entrant.name, "A policy in Python", move |settings| {
        Ok(Policy {
            make: make.clone(),
            values: values(settings.spec()).to_string().into(),
            interrupt: interrupt.clone(),
            started: None,
            make_room: None,
        })
    });
    entrant.parameters.add_to(entry)
}

#[derive(Clone)]
struct Policy {
    /// From the parameters' values, as JSON, to the user's policy.
    make: Weak<Py<PyAny>>,
    values: Arc<str>,
    interrupt: Interrupt,
    /// The policy as its `start` left it.
    started: Option<Arc<Held>>,
    /// That of this game's copy, from the first collision on.
    make_room: Option<Arc<Held>>,
}

/// The guard is last, so that it is dropped after the object.
struct Held(Py<PyAny>, ExitGuard);

fn held(object: Bound<'_, PyAny>) -> Arc<Held> {
    Arc::new(Held(object.unbind(), ExitGuard::new()))
}

/// With a shared object, a game's counters could depend on the games before it.
fn copy<'py>(policy: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    (policy.py().import("copy")?).call_method1("deepcopy", (policy,))
}

/// Lets `work` change `layout`. An exception unwinds, and the arena reports it as the policy's.
fn change(
    interrupt: &Interrupt,
    layout: &mut arena::Layout,
    work: impl for<'py> FnOnce(&Bound<'py, Layout>) -> PyResult<Bound<'py, PyAny>>,
) {
    let changed = interrupt.attach(|py| {
        let call = || {
            let shown = Bound::new(py, Layout(layout.clone()))?;
            match work(&shown)? {
                result if result.is_none() || result.is(&shown) => {
                    Ok(shown.try_borrow()?.0.clone())
                }
                other => Err(PyTypeError::new_err(not_a_choice(
                    &other,
                    "None; change the layout that is passed in",
                )?)),
            }
        };
        call().map_err(|error| cause_of(py, error, interrupt))
    });
    *layout = changed.unwrap_or_else(|cause| guard::throw(cause));
}

impl ArenaPolicy for Policy {
    fn start(&mut self, layout: &mut arena::Layout) {
        change(&self.interrupt, layout, |layout| {
            let py = layout.py();
            let policy = copy(&upgrade(&self.make)?.bind(py).call1((&*self.values,))?)?;
            self.started = Some(held(policy.clone()));
            match policy.getattr_opt("start")? {
                Some(start) => start.call1((layout,)),
                None => Ok(py.None().into_bound(py)),
            }
        });
    }

    fn make_room(&mut self, layout: &mut arena::Layout, collision: arena::Collision) {
        change(&self.interrupt, layout, |layout| {
            let py = layout.py();
            let make_room = match &mut self.make_room {
                Some(make_room) => make_room,
                empty => {
                    let started = self
                        .started
                        .as_ref()
                        .expect("the arena calls `start` first");
                    let policy = copy(started.0.bind(py))?;
                    empty.insert(held(policy.getattr_opt("make_room")?.unwrap_or(policy)))
                }
            };
            let (pile, pending) = (collision.pile, collision.pending);
            (make_room.0.bind(py)).call1((layout, Collision { pile, pending }))
        });
    }
}

/// A push that found no room.
#[pyclass(frozen, get_all, module = "cardlab._native")]
pub struct Collision {
    /// The pile that is full.
    pile: usize,
    /// The cards that wait to land on it, the one that collided included.
    pending: usize,
}

/// Where each pile lies in the vector. The arena checks it once the policy has returned.
#[pyclass(module = "cardlab._native")]
pub struct Layout(arena::Layout);

impl Layout {
    fn pile(&self, pile: i64) -> PyResult<usize> {
        let last = self.0.pile_count() - 1;
        (usize::try_from(pile).ok().filter(|&pile| pile <= last))
            .ok_or_else(|| PyIndexError::new_err(format!("the piles are 0 to {last}, not {pile}")))
    }
}

#[pymethods]
impl Layout {
    /// The cells in the vector.
    #[getter]
    fn slots(&self) -> usize {
        self.0.slots()
    }

    /// How many piles there are.
    #[getter]
    fn pile_count(&self) -> usize {
        self.0.pile_count()
    }

    /// The cells that hold no card.
    #[getter]
    fn free_cells(&self) -> usize {
        self.0.free_cells()
    }

    /// The piles from the start of the vector to its end.
    #[getter]
    fn order<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.order())
    }

    /// The cards stored in a pile.
    fn len(&self, pile: i64) -> PyResult<usize> {
        Ok(self.0.len(self.pile(pile)?))
    }

    /// The address from which a pile grows.
    fn base(&self, pile: i64) -> PyResult<usize> {
        Ok(self.0.base(self.pile(pile)?))
    }

    /// Whether a pile grows toward cell 0.
    fn grows_down(&self, pile: i64) -> PyResult<bool> {
        Ok(self.0.grows_down(self.pile(pile)?))
    }

    /// The cards that a pile can take before it collides.
    fn room(&self, pile: i64) -> PyResult<usize> {
        Ok(self.0.room(self.pile(pile)?))
    }

    /// Gives a pile a new base.
    fn set_base(&mut self, pile: i64, base: usize) -> PyResult<()> {
        self.0.set_base(self.pile(pile)?, base);
        Ok(())
    }

    /// Sets the way that a pile grows. Its base stays, so set that or `pack` next.
    fn set_grows_down(&mut self, pile: i64, grows_down: bool) -> PyResult<()> {
        self.0.set_grows_down(self.pile(pile)?, grows_down);
        Ok(())
    }

    /// Sets the order of the piles. Their bases stay, so set those or `pack` next.
    fn set_order(&mut self, order: Vec<i64>) -> PyResult<()> {
        let order: PyResult<Vec<usize>> = order.into_iter().map(|pile| self.pile(pile)).collect();
        self.0.set_order(&order?);
        Ok(())
    }

    /// Lays the piles out in order from cell 0, with `gap_after(pile)` free cells after each.
    fn pack(slf: &Bound<'_, Self>, gap_after: &Bound<'_, PyAny>) -> PyResult<()> {
        // `gap_after` may read the layout, so that changes only afterwards.
        let (mut gaps, order) = (Vec::new(), slf.try_borrow()?.0.order().to_vec());
        for &pile in &order {
            gaps.push(gap_after.call1((pile,))?.extract::<usize>()?);
        }
        let mut gaps = gaps.into_iter();
        slf.try_borrow_mut()?.0.pack(|_| gaps.next().unwrap_or(0));
        Ok(())
    }
}
