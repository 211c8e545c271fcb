//! Cancelling long-running work when it times out or the user presses Ctrl-C.

use std::cell::Cell;
use std::time::Duration;

use crate::board::fault::Origin;

/// A callback that long-running work polls periodically. It returns true to cancel the work.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// Why work on a well-formed board was abandoned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    /// The timeout, which had this duration, expired.
    TimedOut(Duration),
    /// The caller cancelled the work through its [`Stop`] callback.
    Stopped,
}

impl Halt {
    pub fn message(self, origin: Origin) -> String {
        let (subject, option) = (origin.subject(&[], 2), origin.option("timeout=", "--timeout"));
        match self {
            Self::TimedOut(time) => {
                format!(
                    "{subject} is undecided after {} s; allow more time with {option}",
                    time.as_secs_f64()
                )
            }
            Self::Stopped => format!("{subject} was not checked, because the work was stopped"),
        }
    }
}

/// Limits how often a [`Stop`] is polled, for long loops whose steps are too short to poll it at
/// every one.
pub struct Cancel<'a> {
    stop: Stop<'a>,
    /// The number of bytes processed since `stop` was last polled.
    pub work: Cell<usize>,
    is_requested: Cell<bool>,
}

impl<'a> Cancel<'a> {
    /// How many bytes are processed between polls. That is a few milliseconds of work.
    pub const BYTES_BETWEEN_POLLS: usize = 1 << 16;
    /// A fixed cost in bytes that is added for every step, however few bytes the step handles.
    const STEP_BYTES: usize = 32;

    pub fn new(stop: Stop<'a>) -> Self {
        Self { stop, work: Cell::new(0), is_requested: Cell::new(false) }
    }

    /// Records a step that processed `bytes` bytes, and returns whether the work is cancelled. Any
    /// result is discarded after cancellation, so a loop may simply exit early.
    #[inline]
    pub fn is_requested(&self, bytes: usize) -> bool {
        self.work.set(self.work.get() + bytes + Self::STEP_BYTES);
        if self.work.get() >= Self::BYTES_BETWEEN_POLLS {
            self.work.set(0);
            self.is_requested.set(self.is_requested.get() || (self.stop)());
        }
        self.is_requested.get()
    }
}
