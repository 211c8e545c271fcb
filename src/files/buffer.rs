//! Reading a file as numbered lines. This allows looking ahead, and enforces the size limits.

use std::borrow::Cow;
use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memrchr};

use super::refusal::{
    MAX_HELD_BYTES, MAX_LINE_BYTES, MAX_WAITING_BYTES, MAX_WAITING_LINES, Refusal,
};

/// How many lines are used to detect a file's layout. It is enough to outvote a few damaged ones.
pub const EARLY_LINES: usize = 1000;
/// The limit on the bytes in those lines, which keeps the detection quick.
const EARLY_BYTES: usize = 1 << 20;
/// This is enough for several grids, and little enough not to matter if only one line is wanted.
const BYTES_IN_A_FEW_LINES: usize = 1024;
const CHUNK: usize = 1 << 16;

pub struct LineBuffer<R> {
    reader: R,
    buffer: Vec<u8>,
    /// Where the next line starts in the buffer, and its number.
    start: usize,
    line: usize,
    /// `Some` once the reader has ended. A failure is reported only after the lines before it.
    end: Option<io::Result<()>>,
    /// The line after the last entry, and the bytes that have been taken since then.
    first_waiting_line: usize,
    waiting_bytes: usize,
}

impl<R: Read> LineBuffer<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: Vec::new(),
            start: 0,
            line: 1,
            end: None,
            first_waiting_line: 1,
            waiting_bytes: 0,
        }
    }

    /// The number of the next line.
    pub fn line_number(&self) -> usize {
        self.line
    }

    /// What has been read, but not taken.
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub fn ahead_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..]
    }

    /// Reads ahead until there are this many lines or this many bytes, and gives those lines.
    pub fn look_ahead(&mut self, lines: usize, bytes: usize) -> Result<&[u8], Refusal> {
        let (mut found, mut len) = (0, 0);
        loop {
            for end in memchr_iter(b'\n', &self.ahead()[len..]) {
                found += 1;
                if found == lines {
                    return Ok(&self.ahead()[..=len + end]);
                }
            }
            len = self.ahead().len();
            if len >= bytes || !self.read_more()? {
                return Ok(self.ahead());
            }
        }
    }

    pub fn early_bytes(&mut self) -> Result<&[u8], Refusal> {
        self.look_ahead(EARLY_LINES, EARLY_BYTES)
    }

    /// All the rest of the file.
    pub fn look_at_all(&mut self) -> Result<&[u8], Refusal> {
        if self.look_ahead(usize::MAX, MAX_HELD_BYTES + 1)?.len() > MAX_HELD_BYTES {
            return Err(Refusal::LongPiece);
        }
        self.check_end().map(|()| self.ahead())
    }

    pub fn take_all(&mut self) -> Result<Vec<u8>, Refusal> {
        self.look_at_all()?;
        self.buffer.drain(..std::mem::take(&mut self.start));
        Ok(std::mem::take(&mut self.buffer))
    }

    /// The length of the next line without its ending, or `None` at the end. `most` is its limit.
    pub fn next_line_len(&mut self, most: usize) -> Result<Option<usize>, Refusal> {
        let ahead = self.look_ahead(1, most + 1)?;
        let (len, is_whole) = memchr(b'\n', ahead).map_or((ahead.len(), false), |len| (len, true));
        if len > most {
            return Err(if most == MAX_LINE_BYTES {
                Refusal::LongLine(self.line)
            } else {
                Refusal::LongPiece
            });
        } else if !is_whole {
            self.check_end()?;
        }
        if !is_whole && len == 0 {
            return Ok(None);
        }
        let waiting_lines = self.line - self.first_waiting_line;
        if waiting_lines >= MAX_WAITING_LINES || self.waiting_bytes > MAX_WAITING_BYTES {
            return Err(Refusal::LongWait(self.first_waiting_line));
        }
        Ok(Some(len))
    }

    /// The next `len` bytes as text.
    pub fn text(&self, len: usize) -> Cow<'_, str> {
        let bytes = &self.ahead()[..len];
        str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
    }

    /// Some whole lines that have been read already, without the last line ending. `None` if there
    /// are none, or if they are not UTF-8.
    pub fn buffered_lines(&self) -> Option<&str> {
        let near = &self.ahead()[..self.ahead().len().min(BYTES_IN_A_FEW_LINES)];
        str::from_utf8(&near[..memrchr(b'\n', near)?]).ok()
    }

    /// Takes this many lines, which with their endings have this many bytes.
    pub fn take(&mut self, lines: usize, bytes: usize) {
        self.start = (self.start + bytes).min(self.buffer.len());
        self.line += lines;
        self.waiting_bytes += bytes;
    }

    /// Records that the lines so far have given an entry, which resets the limit on waiting text.
    pub fn note_progress(&mut self) {
        (self.first_waiting_line, self.waiting_bytes) = (self.line, 0);
    }

    /// Fails, once, if the reader ended with an error.
    fn check_end(&mut self) -> Result<(), Refusal> {
        match &mut self.end {
            Some(end) => std::mem::replace(end, Ok(())).map_err(Refusal::Io),
            None => Ok(()),
        }
    }

    /// Reads more of the file into the buffer, and returns whether there was any.
    fn read_more(&mut self) -> Result<bool, Refusal> {
        if self.end.is_some() {
            return Ok(false);
        }
        self.buffer.drain(..std::mem::take(&mut self.start));
        let len = self.buffer.len();
        self.buffer.resize(len + CHUNK, 0);
        let read = self.reader.read(&mut self.buffer[len..]);
        self.buffer.truncate(len + read.as_ref().map_or(0, |&count| count));
        match read {
            Ok(1..) => return Ok(true),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                return Err(Refusal::Io(error));
            }
            end => self.end = Some(end.map(drop)),
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_line_needs_no_ending_and_a_long_line_is_refused() {
        let mut buffer = LineBuffer::new("one\nthree".as_bytes());
        assert_eq!(buffer.next_line_len(5).unwrap(), Some(3));
        buffer.take(1, 4);
        assert!(buffer.next_line_len(4).is_err());
        assert_eq!((buffer.next_line_len(5).unwrap(), buffer.line_number()), (Some(5), 2));
    }
}
