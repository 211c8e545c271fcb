use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;

use boardcheck::batch::parallel::try_for_each;

#[test]
fn the_earliest_failure_wins_even_when_it_comes_last() {
    let later_failed = AtomicBool::new(false);
    let outcome = try_for_each(0..100, 2, &|| false, |number, _, _| match number {
        3 => {
            while !later_failed.load(SeqCst) {
                thread::yield_now();
            }
            Err(number)
        }
        50 => {
            later_failed.store(true, SeqCst);
            Err(number)
        }
        _ => Ok(()),
    });
    assert_eq!(outcome, Err(Some(3)));
}

#[test]
fn a_stop_reaches_every_thread() {
    let started = AtomicUsize::new(0);
    let outcome = try_for_each(0..100, 3, &|| started.load(SeqCst) == 3, |_, _, stop| {
        started.fetch_add(1, SeqCst);
        while !stop() {
            thread::yield_now();
        }
        Err(())
    });
    assert_eq!((outcome, started.into_inner()), (Err(None), 3));
}
