//! Making errors of the suspect lines. The lines of one unreadable grid share one error.

use super::is_unread_content;
use crate::board::notation::Notation;
use crate::files::account::Fate;
use crate::files::board_text::with_likely_cause;
use crate::files::entry::Entry;
use crate::files::error::Error;
use crate::files::likeness::longest_stretch;
use crate::files::page::line::{Line, LineKind, Suspicion};
use crate::files::request::Reading;
use crate::files::titles;
use crate::parse::loose;
use crate::parse::tokens::Tally;

pub fn make_errors(lines: &mut [Line], reading: Reading) {
    let mut at = 0;
    while at < lines.len() {
        if lines[at].is_unread() && lines[at].suspicion.is_some() {
            if reading.is_cancelled_after(&lines[at].text) {
                return;
            }
            let len = lines_in_the_error(&lines[at..]);
            make_one_error(&mut lines[at..at + len], reading.notation);
            at += len;
        } else {
            at += 1;
        }
    }
}

/// How many lines share the error of the first.
fn lines_in_the_error(lines: &[Line]) -> usize {
    let unread = lines.iter().take_while(|line| line.is_unread());
    match &lines[0].suspicion {
        // An attachment has many lines of encoded data.
        Some(Suspicion::Alone(error)) if **error == Error::Encoded => {
            unread.take_while(|line| line.suspicion == lines[0].suspicion).count()
        }
        Some(Suspicion::Alone(_)) => 1,
        _ => len_of_the_suspect_run(unread),
    }
}

/// How many lines share the error of some unreadable rows, which may be those of several grids. The
/// run goes on over frames and comments. It ends at text, or at a new grid below a blank line.
fn len_of_the_suspect_run<'a>(unread: impl Iterator<Item = &'a Line>) -> usize {
    let (mut len, mut is_below_a_blank) = (0, false);
    for (at, line) in unread.enumerate() {
        match line.suspicion {
            Some(Suspicion::Alone(_)) => break,
            Some(Suspicion::PartOfAGrid) if is_below_a_blank => break,
            Some(Suspicion::PartOfAGrid | Suspicion::SameGridAsAbove) => {
                (len, is_below_a_blank) = (at + 1, false);
            }
            None if is_unread_content(line) => break,
            None => is_below_a_blank |= line.kind == LineKind::Blank,
        }
    }
    len
}

fn make_one_error(lines: &mut [Line], notation: &Notation) {
    let error = match &lines[0].suspicion {
        Some(Suspicion::Alone(error)) => (**error).clone(),
        _ => error_of_a_grid(lines, notation),
    };
    for line in lines.iter_mut() {
        if !matches!(line.kind, LineKind::Blank | LineKind::Comment) {
            line.fate = Some(Fate::Error);
        }
    }
    let title = match lines {
        [only] => titles::cleaned(&only.text[..longest_stretch(&only.text, notation).span.start]),
        _ => None,
    };
    let first = &mut lines[0];
    first.entries = vec![Entry::new(first.number, &first.text, Err(error)).with_title(title)];
}

/// What is wrong with some lines as a grid. If possible, it is what pasting them would give.
fn error_of_a_grid(lines: &[Line], notation: &Notation) -> Error {
    let (first_line, last_line) = (lines[0].number, lines[lines.len() - 1].number);
    let rows = lines.iter().filter(|line| line.is_row()).count();
    let is_nearer_to_two_grids_than_one = 2 * rows > 3 * notation.shape.rows();
    if is_nearer_to_two_grids_than_one {
        return Error::WhichRows { rows, last_line };
    }
    let text = lines.iter().map(|line| &line.text[..]).collect::<Vec<_>>().join("\n");
    let pasted = loose::board(&text.as_bytes(), notation)
        .map_err(|fault| with_likely_cause(fault.into(), &text, notation));
    match pasted {
        Err(size @ Error::OtherSize(_)) => size,
        // The rows read well on their own, so it was their place in the file that was unclear.
        Ok(_) if rows > 1 => Error::WhichRows { rows, last_line },
        _ if lines.len() == 1 => Error::UnreadCells,
        Err(error) if rows > 0 || !lines.iter().any(|line| has_words(line, notation)) => error,
        _ => Error::UnreadGrid { first_line, last_line },
    }
}

fn has_words(line: &Line, notation: &Notation) -> bool {
    line.kind == LineKind::Text && Tally::of_line(line.bare(notation), notation).strays > 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn each_damaged_grid_is_one_error() {
        let damaged = "12..\n+--+\n..1\n.1.3\n4...";
        assert_eq!(read(&format!("{damaged}\n\n\n{damaged}"), sudoku()), [Err(1), Err(8)]);
    }

    #[test]
    fn a_long_run_of_rows_is_not_called_one_tall_grid() {
        let error = |text: &str| error_of_a_grid(&lines(text, sudoku()), sudoku().notation);
        assert!(matches!(error(&format!("{GRID}\n12..")), Error::Board(_)));
        let two_grids_less_a_row = format!("{GRID}\n{}", &GRID[5..]);
        assert_eq!(error(&two_grids_less_a_row), Error::WhichRows { rows: 7, last_line: 7 });
    }
}
