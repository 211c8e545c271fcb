//! Shares work among threads. The threads are scoped to one call, so none is left running to cause
//! trouble if the process later forks.

use std::convert::Infallible;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use crate::cancel::Stop;

/// The minimum work per thread, in nanoseconds. It is several times the cost of starting a thread.
const WORTH_A_THREAD: usize = 400_000;

/// The maximum number of threads to use. `None` means as many as there are CPUs available.
#[derive(Clone, Copy, Debug)]
pub struct Threads(pub Option<NonZero<usize>>);

impl Threads {
    pub fn for_work(self, nanoseconds: usize) -> usize {
        match nanoseconds / WORTH_A_THREAD {
            0 | 1 => 1,
            useful => useful.min(self.0.map_or_else(available, NonZero::get)).min(1024),
        }
    }
}

/// The number of CPUs that the process may use, capped by `OMP_NUM_THREADS`. Dask and joblib set
/// that variable to limit the threads of their workers.
fn available() -> usize {
    let cap = std::env::var("OMP_NUM_THREADS").ok();
    let cap = cap.and_then(|cap| cap.split(',').next()?.trim().parse::<NonZero<usize>>().ok());
    let cpus = thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN);
    cap.map_or(cpus, |cap| cap.min(cpus)).get()
}

/// How many boards to give a thread at once, if each takes `nanoseconds`. The pieces are small
/// enough to share the work evenly and to stop promptly.
pub fn piece_len(nanoseconds: usize) -> usize {
    (WORTH_A_THREAD / 8 / nanoseconds).next_power_of_two()
}

/// Calls `work` with each piece and its number. If any pieces fail, this returns the error of the
/// one with the lowest number. It returns `Err(None)` if `stop` ended the work. `stop` is only ever
/// called on the calling thread.
pub fn try_for_each<P, E: Send>(
    pieces: impl Iterator<Item = P> + Send,
    threads: usize,
    stop: Stop,
    work: impl Fn(usize, P, Stop) -> Result<(), E> + Sync,
) -> Result<(), Option<E>> {
    let queue = Mutex::new(pieces.enumerate());
    let earliest = Mutex::new(None);
    // Pieces numbered `end` or higher are abandoned. The pieces before a failed one must still be
    // finished, since one of them may fail too.
    let end = AtomicUsize::new(usize::MAX);
    let drain = |poll: &dyn Fn()| {
        loop {
            let next = queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let Some((number, piece)) = next else { break };
            let unwanted = || {
                poll();
                number >= end.load(Relaxed)
            };
            if unwanted() {
                break;
            }
            if let Err(error) = work(number, piece, &unwanted) {
                let mut earliest = earliest.lock().unwrap_or_else(PoisonError::into_inner);
                if number + 1 < end.fetch_min(number + 1, Relaxed) {
                    *earliest = Some(error);
                }
            }
        }
    };
    let poll = || {
        if stop() {
            end.store(0, Relaxed);
        }
    };
    if threads == 1 {
        drain(&poll);
    } else {
        thread::scope(|scope| {
            let (working, all_done) = mpsc::channel::<()>();
            for _ in 1..threads {
                let (working, drain) = (working.clone(), &drain);
                // If a thread cannot be started, the other threads do its share of the work.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    drain(&|| {});
                    drop(working);
                });
            }
            drop(working);
            drain(&poll);
            while all_done.recv_timeout(Duration::from_millis(10))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                poll();
            }
        });
    }
    match earliest.into_inner().unwrap_or_else(PoisonError::into_inner) {
        _ if end.into_inner() == 0 => Err(None),
        Some(error) => Err(Some(error)),
        None => Ok(()),
    }
}

/// Applies `work` to each item, on as many threads as are worth starting, and keeps the order.
/// `nanoseconds` is roughly the time for one item. Returns `None` if it was stopped.
pub fn map<T: Sync, R: Send>(
    items: &[T],
    nanoseconds: usize,
    stop: Stop,
    work: impl Fn(&T, Stop) -> R + Sync,
) -> Option<Vec<R>> {
    let threads = Threads(None).for_work(items.len().saturating_mul(nanoseconds));
    let pieces = items.chunks(piece_len(nanoseconds));
    let mut results: Vec<Vec<R>> = pieces.clone().map(|_| Vec::new()).collect();
    let finished = try_for_each(pieces.zip(&mut results), threads, stop, |_, piece, stop| {
        let (items, results) = piece;
        results.extend(items.iter().map(|item| work(item, stop)));
        Ok::<(), Infallible>(())
    });
    finished.ok()?;
    Some(results.into_iter().flatten().collect())
}
