//! Reads a workbook in another thread, so that the caller can cancel at once and can survive a
//! panic.

use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::error::Error;
use crate::cancel::Stop;

/// How often the caller is asked whether to stop. Nobody notices a wait this short.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The number of times that one reader may read the whole file. A normal sheet is read three times,
/// but a bad file could have a thousand sheets that all refer to the same part.
const MAX_PASSES: usize = 6;

/// The bytes of a file, and a flag that is set when the caller stops waiting for the result.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub bytes: &'a [u8],
    is_abandoned: &'a AtomicBool,
}

impl<'a> Input<'a> {
    pub fn reader(self) -> InputReader<'a> {
        InputReader {
            cursor: Cursor::new(self.bytes),
            is_abandoned: self.is_abandoned,
            bytes_left: self.bytes.len().saturating_mul(MAX_PASSES),
        }
    }
}

/// A reader over an [`Input`]. It fails once the caller has stopped waiting, or once it has read
/// the file more than [`MAX_PASSES`] times.
pub struct InputReader<'a> {
    cursor: Cursor<&'a [u8]>,
    is_abandoned: &'a AtomicBool,
    bytes_left: usize,
}

impl Read for InputReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_abandoned.load(Ordering::Relaxed) {
            return Err(io::Error::other(Error::Stopped));
        }
        let count = self.cursor.read(buffer)?;
        let left = self.bytes_left.checked_sub(count);
        self.bytes_left = left.ok_or_else(|| io::Error::other("its parts overlap"))?;
        Ok(count)
    }
}

impl Seek for InputReader<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.cursor.seek(position)
    }
}

/// Runs `work` in a new thread and waits for its result. If `stop` returns true first, this returns
/// at once, and the thread is left to end at its next read.
pub fn run<T: Send + 'static>(
    bytes: Vec<u8>,
    stop: Stop,
    work: fn(Input) -> Result<T, Error>,
) -> Result<T, Error> {
    let (sender, receiver) = mpsc::channel();
    let is_abandoned = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_abandoned);
    let worker = thread::Builder::new()
        .name("boardcheck workbook".into())
        .spawn(move || sender.send(work(Input { bytes: &bytes, is_abandoned: &flag })).is_ok())
        .map_err(|_| Error::NoThread)?;
    while !stop() {
        let result = match receiver.recv_timeout(POLL_INTERVAL) {
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => Err(Error::damaged("it holds a broken record")),
            Ok(result) => result,
        };
        // Join the thread so that it is gone if the process forks later. The outcome can be
        // ignored, because a panic has already been turned into an error in `result`.
        let _ = worker.join();
        return result;
    }
    is_abandoned.store(true, Ordering::Relaxed);
    Err(Error::Stopped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_damaged_file() {
        let result = run(Vec::new(), &|| false, |input| Ok(input.bytes[0]));
        assert!(matches!(result, Err(Error::Damaged(_))));
    }

    #[test]
    fn stopping_ends_the_wait_and_then_the_work() {
        static HAS_ENDED: AtomicBool = AtomicBool::new(false);
        let endless = |input: Input| {
            while input.reader().read(&mut [0]).is_ok() {}
            HAS_ENDED.store(true, Ordering::Relaxed);
            Ok(())
        };
        assert_eq!(run(vec![0], &|| true, endless), Err(Error::Stopped));
        while !HAS_ENDED.load(Ordering::Relaxed) {
            thread::yield_now();
        }
    }

    #[test]
    fn a_file_cannot_be_read_over_and_over() {
        let result = run(vec![0; 10], &|| false, |input| {
            let mut reader = input.reader();
            for _ in 0..=MAX_PASSES {
                reader.rewind()?;
                reader.read_exact(&mut [0; 10])?;
            }
            Ok(())
        });
        assert_eq!(result, Err(Error::damaged("its parts overlap")));
    }
}
