//! Stops work on other threads for Ctrl-C, or for a strategy that raises `SystemExit`.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::seat::lock;

const POLL: Duration = Duration::from_millis(5);
/// How long the interpreter's exit waits for a strategy that is blocked outside Python code.
const EXIT_GRACE: Duration = Duration::from_secs(5);
/// Searches recurse. Only the pages that are used cost memory.
const STACK_BYTES: usize = 16 << 20;

static IS_EXITING: AtomicBool = AtomicBool::new(false);
/// The number of [`ExitGuard`]s.
static EXIT_GUARDS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static IS_ATTACHED: Cell<bool> = const { Cell::new(false) };
}

/// Shared by the caller of a run and its threads.
#[derive(Clone)]
pub struct Interrupt(Arc<State>);

#[derive(Default)]
struct State {
    error: Mutex<Option<PyErr>>,
    has_run_ended: AtomicBool,
    /// Python's identifiers of the threads that are in [`Interrupt::attach`].
    attached: Mutex<Vec<u64>>,
    /// An exit handler may still start a run.
    began_during_exit: bool,
}

impl Interrupt {
    pub fn new() -> Interrupt {
        Interrupt(Arc::new(State {
            began_during_exit: IS_EXITING.load(SeqCst),
            ..State::default()
        }))
    }

    /// For the caller's thread, now and then: the reason to stop, if there is one.
    pub fn check(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        lock(&self.0.error).take().map_or(Ok(()), Err)
    }

    /// Makes the next [`Interrupt::check`] return `error`.
    pub fn request(&self, error: PyErr) {
        if !self.has_run_ended() {
            lock(&self.0.error).get_or_insert(error);
        }
    }

    /// Tells strategies that nothing they do will be recorded any more, and raises `SystemExit` in
    /// those that are still deciding. Returns the last [`Interrupt::check`].
    pub fn end_run(&self, py: Python<'_>) -> PyResult<()> {
        self.0.has_run_ended.store(true, SeqCst);
        let threads = lock(&self.0.attached).clone();
        if !threads.is_empty() {
            (py.import("cardlab._threads")?).call_method1("stop", (threads,))?;
        }
        self.check(py)
    }

    pub fn has_run_ended(&self) -> bool {
        self.0.has_run_ended.load(SeqCst)
    }

    /// For a strategy's thread: passes `error` to the caller. It returns only after the run has
    /// ended, so that the game which was cut short is not recorded as lost.
    pub fn raise(&self, py: Python<'_>, error: PyErr) {
        self.request(error);
        py.detach(|| {
            while !self.has_run_ended() {
                thread::sleep(POLL);
            }
        });
    }

    /// The only way for a run's threads into Python. Once the interpreter is exiting, it blocks.
    pub fn attach<T>(&self, work: impl FnOnce(Python<'_>) -> T) -> T {
        static GET_IDENT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if IS_ATTACHED.get() {
            return Python::attach(work);
        }
        let mut attachment = Attachment::new(&self.0);
        Python::attach(|py| {
            let get_ident = GET_IDENT.import(py, "_thread", "get_ident");
            attachment.thread = get_ident.and_then(|get| get.call0()?.extract()).ok();
            lock(&self.0.attached).extend(attachment.thread);
            work(py)
        })
    }

    /// Does `work` on each of `threads` new threads, and ends the run. After Ctrl-C or an error it
    /// does not wait for them, so `work` should stop soon after the run has ended.
    pub fn on_threads<T: Send + 'static>(
        &self,
        py: Python<'_>,
        threads: usize,
        work: impl FnOnce() -> PyResult<T> + Clone + Send + 'static,
    ) -> PyResult<Vec<T>> {
        let outcome = py.detach(|| {
            let (sender, receiver) = mpsc::channel();
            let mut handles = Vec::new();
            for (sender, work) in vec![(sender, work); threads] {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                handles.push(builder.spawn(move || drop(sender.send(work())))?);
            }
            let mut results = Vec::new();
            while results.len() < threads {
                match receiver.recv_timeout(10 * POLL) {
                    Ok(result) => results.push(result?),
                    Err(RecvTimeoutError::Timeout) => self.attach(|py| self.check(py))?,
                    Err(RecvTimeoutError::Disconnected) => {
                        let panic = handles.into_iter().find_map(|handle| handle.join().err());
                        std::panic::resume_unwind(panic.expect("a thread gave no result"));
                    }
                }
            }
            Ok(results)
        });
        let ended = self.end_run(py);
        outcome.and_then(|results| ended.map(|()| results))
    }
}

/// Does `work` without the interpreter's lock, and returns at once for Ctrl-C.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Interrupt) -> PyResult<T> + Clone + Send + 'static,
) -> PyResult<T> {
    let interrupt = Interrupt::new();
    let for_thread = interrupt.clone();
    let mut results = interrupt.on_threads(py, 1, move || work(&for_thread))?;
    Ok(results.remove(0))
}

/// Marks a thread as being in Python, until it is dropped.
struct Attachment<'a> {
    state: &'a State,
    thread: Option<u64>,
    _guard: ExitGuard,
}

impl Attachment<'_> {
    fn new(state: &State) -> Attachment<'_> {
        let guard = ExitGuard::new();
        if IS_EXITING.load(SeqCst) && !state.began_during_exit {
            drop(guard);
            loop {
                thread::park();
            }
        }
        IS_ATTACHED.set(true);
        Attachment {
            state,
            thread: None,
            _guard: guard,
        }
    }
}

impl Drop for Attachment<'_> {
    fn drop(&mut self) {
        lock(&self.state.attached).retain(|&thread| Some(thread) != self.thread);
        IS_ATTACHED.set(false);
    }
}

/// Makes the interpreter's exit wait, for either of two reasons. It kills any thread that is in
/// Python, which aborts the process if the thread has Rust frames. And while Rust holds a script's
/// function, the script's globals are not freed, so its files are not flushed.
pub struct ExitGuard(());

impl ExitGuard {
    pub fn new() -> ExitGuard {
        EXIT_GUARDS.fetch_add(1, SeqCst);
        ExitGuard(())
    }
}

impl Drop for ExitGuard {
    fn drop(&mut self) {
        EXIT_GUARDS.fetch_sub(1, SeqCst);
    }
}

/// For `atexit`.
#[pyfunction]
pub fn wait_for_threads(py: Python<'_>) {
    IS_EXITING.store(true, SeqCst);
    let deadline = Instant::now() + EXIT_GRACE;
    py.detach(|| {
        while EXIT_GUARDS.load(SeqCst) > 0 && Instant::now() < deadline {
            thread::sleep(POLL);
        }
    });
}
