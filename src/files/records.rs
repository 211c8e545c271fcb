//! Lines as records: a quoted field may run over several lines, which are then one record.

use std::collections::VecDeque;
use std::io::BufRead;

use super::comments::comment;
use super::delimiter::Delimiter;
use super::judge;
use super::limits::{EARLY_BYTES, EARLY_LINES, MAX_LINE};
use super::lines::{Line, Lines, Refusal};
use super::request::Request;
use crate::board::fault::LayoutError;

/// The records that have been looked at, but not yet dealt with.
#[derive(Default)]
pub struct Records {
    ahead: VecDeque<Line>,
}

impl Records {
    #[inline]
    pub fn next(&mut self, lines: &mut Lines<impl BufRead>, request: &Request) -> Option<Line> {
        self.ahead.pop_front().or_else(|| read(lines, request))
    }

    pub fn is_empty(&self) -> bool {
        self.ahead.is_empty()
    }

    pub fn put_back(&mut self, record: Line) {
        self.ahead.push_front(record);
    }

    /// The record that is this many ahead, which stays to be read.
    pub fn peek(
        &mut self,
        ahead: usize,
        lines: &mut Lines<impl BufRead>,
        request: &Request,
    ) -> Option<&Line> {
        while self.ahead.len() <= ahead {
            self.ahead.push_back(read(lines, request)?);
        }
        self.ahead.get(ahead)
    }

    /// The records that come next, which stay to be read, and whether they are all that is left.
    pub fn early(&mut self, lines: &mut Lines<impl BufRead>, request: &Request) -> (&[Line], bool) {
        let mut bytes: usize = self.ahead.iter().map(|line| line.text.len()).sum();
        // The first record may be long, and a header, so it is never the only one.
        while self.ahead.len() < EARLY_LINES && (bytes < EARLY_BYTES || self.ahead.len() < 2) {
            let Some(record) = read(lines, request) else { break };
            bytes += record.text.len();
            self.ahead.push_back(record);
        }
        (self.ahead.make_contiguous(), lines.peek(0).is_none())
    }
}

#[inline]
fn read(lines: &mut Lines<impl BufRead>, request: &Request) -> Option<Line> {
    let mut line = lines.next()?;
    if line.text.len() > MAX_LINE {
        let error = LayoutError::LongLine { line: line.number, mebibytes: MAX_LINE >> 20 };
        lines.fail(Refusal::Layout(error.into()));
        lines.for_each(drop);
        return None;
    } else if has_open_quote(&line.text)
        && let Some((joined, count)) = join(&line.text, lines, request)
    {
        line.text = joined;
        lines.take(count).for_each(drop);
    }
    Some(line)
}

#[inline]
fn has_open_quote(text: &str) -> bool {
    text.as_bytes().contains(&b'"') && text.bytes().filter(|&byte| byte == b'"').count() % 2 == 1
}

/// A line joined to those that its quotes enclose, and how many those are.
fn join(
    first: &str,
    lines: &mut Lines<impl BufRead>,
    request: &Request,
) -> Option<(String, usize)> {
    let opens = |delimiter: &Delimiter| delimiter.leaves_open(first);
    Delimiter::ALL.iter().find(|delimiter| opens(delimiter))?;
    let mut joined = first.to_owned();
    for count in 1..=EARLY_LINES {
        let next =
            &lines.peek(count - 1).filter(|next| joined.len() + next.text.len() < MAX_LINE)?.text;
        joined.extend(["\n", next]);
        if has_open_quote(next) {
            let closes = |delimiter: &Delimiter| !delimiter.leaves_open(&joined);
            let mut readings = Delimiter::ALL.into_iter().filter(opens).filter(closes);
            let fits = readings.any(|delimiter| !hides_rows(&joined, delimiter, request));
            return fits.then_some((joined, count));
        }
    }
    None
}

/// Whether quotes enclose what are rows in their own right, so that they must be stray ones.
fn hides_rows(record: &str, delimiter: Delimiter, request: &Request) -> bool {
    let (fields, notation) = (delimiter.split(record), &request.notation);
    let is_board = |text: &&str| judge::is_board(text, notation);
    let is_row = |line: &str| match (fields.len(), delimiter.split(line)) {
        // An answer may say anything, so only a line as wide as its record is a row.
        (count, its) if request.expects_answers && (count == 1 || its.len() != count) => false,
        (1, _) => Delimiter::Loose.split(line).iter().any(is_board),
        (_, its) => its.len() > 1 && (its.iter().any(is_board) || is_board(&line)),
    };
    // A quote in a comment, as in `# sizes,"9 by 9`, makes no comment of the boards below it.
    let is_below_comment = |below: &str| {
        comment(record).is_some()
            && (judge::read(below, notation).is_ok() || judge::has_a_boards_worth(below, notation))
    };
    fields.iter().any(|field| match field.split_once('\n') {
        Some((_, below)) => field.lines().any(is_row) || is_below_comment(below),
        None => false,
    })
}
