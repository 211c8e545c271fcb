//! Runs long work with the GIL released, while still responding to Ctrl-C.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::cancel::Stop;

/// How often to check for signals. Each check has to reacquire the GIL, which can mean waiting for
/// other threads.
pub const INTERVAL: Duration = Duration::from_millis(50);

/// Runs `work` without the GIL. If a signal handler raises, `work` is told to stop.
pub fn detached<R: Send>(py: Python, work: impl FnOnce(Stop) -> R + Send) -> PyResult<R> {
    py.detach(|| {
        let (checked, raised) = (Cell::new(Instant::now()), OnceCell::new());
        let result = work(&|| {
            if raised.get().is_none() && checked.get().elapsed() >= INTERVAL {
                if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                    raised.get_or_init(|| error);
                }
                checked.set(Instant::now());
            }
            raised.get().is_some()
        });
        raised.into_inner().map_or(Ok(result), Err)
    })
}
