//! Long work that Ctrl-C can stop.
//!
//! Python handles signals only on its main thread, and only while that holds the GIL. So the work runs on another
//! thread, and the caller's looks for signals. It also runs any Python that the work needs, so that a bot sees the
//! caller's own context, and a debugger works in it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use quadrille::Error;

use crate::errors::Raise;

const POLL_INTERVAL: Duration = Duration::from_millis(30);
/// As large as a main thread's usually is.
const STACK_BYTES: usize = 8 << 20;

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The work's link to the thread that waits for it.
#[derive(Clone)]
pub(crate) struct Caller {
    /// It is set once an exception is on its way.
    pub(crate) stop: Arc<AtomicBool>,
    /// `None` says that the work has ended.
    errands: mpsc::Sender<Option<Errand>>,
}

struct Ending(mpsc::Sender<Option<Errand>>);

impl Drop for Ending {
    fn drop(&mut self) {
        let _ = self.0.send(None);
    }
}

impl Caller {
    /// Runs Python on the caller's thread. An exception stops the work, and is raised once that has ended.
    pub(crate) fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> quadrille::Result<T> {
        let (reply, answer) = mpsc::channel();
        let _ = self.errands.send(Some(Box::new(move |py| errand(py).map(|value| drop(reply.send(value))))));
        answer.recv().map_err(|_| Error::system("Python has stopped"))
    }

    pub(crate) fn watch(&self) -> std::ops::ControlFlow<()> {
        if self.stop.load(Ordering::Relaxed) {
            std::ops::ControlFlow::Break(())
        } else {
            std::ops::ControlFlow::Continue(())
        }
    }
}

pub(crate) fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(Caller) -> quadrille::Result<T> + Send,
) -> PyResult<T> {
    let (stop, (errands, mut inbox)) = (Arc::<AtomicBool>::default(), mpsc::channel());
    let (ending, caller) = (Ending(errands.clone()), Caller { stop: Arc::clone(&stop), errands });
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            let _ending = ending;
            work(caller)
        })?;
        let mut raised = Ok(());
        loop {
            let inbox = &mut inbox;
            match py.detach(move || inbox.recv_timeout(POLL_INTERVAL)) {
                Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
                Ok(Some(errand)) => raised = raised.and_then(|()| errand(py)),
                Err(RecvTimeoutError::Timeout) => raised = raised.and_then(|()| py.check_signals()),
            }
            stop.store(raised.is_err(), Ordering::Relaxed);
        }
        drop(inbox);
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        raised.and_then(|()| result.or_raise())
    })
}
