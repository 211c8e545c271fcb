//! Parses the rows of a grid, with or without labels.
//!
//! Every row must be split into cells by the same method. Otherwise a row with a missing cell could
//! be accepted because a different method happens to fit it.

use super::cells::OtherSign;
use super::characters::{DELIMITERS, ascii_form, count_bars, is_bar, is_space};
use super::cut::{Cut, Method};
use super::labels::{Heading, Labelled, first_out_of_order};
use super::line::is_table_rule;
use super::tokens::{Tally, cell, is_sign};
use super::{Reader, aligned, plain};
use crate::board::cells::EMPTY;
use crate::board::fault::{Fault, Problem, Unit};
use crate::board::notation::Notation;
use crate::board::text::characters;

/// Describes how a line is written, for a line that could be a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowStyle {
    /// `|` if the line has a bar, or else the first of [`DELIMITERS`] that the line contains.
    pub separator: Option<u8>,
    /// A bit set of the ways in which the row writes its empty cells, indexed by the first
    /// character of each. A blank counts as a space.
    pub empties: u128,
    pub has_marks: bool,
    pub has_label: bool,
    /// Whether every cell is written out in one of the symbols that the user has stated.
    pub is_in_stated_symbols: bool,
    /// Whether the line is known to have nothing but cells, padding and delimiters.
    pub is_plain: bool,
}

impl RowStyle {
    pub const BLANK: u128 = 1 << b' ';

    pub fn has_sign(self, sign: u8) -> bool {
        self.empties & 1 << sign != 0
    }

    /// The tuned path of [`Self::of`], for sudoku rows such as `53..7....`, `5 3 . | . 7` or
    /// `5,3,,,7`. Returns `None` if it declines, in which case the line may still be a row.
    pub fn of_plain(line: &[u8], notation: &Notation) -> Option<Self> {
        if !notation.numbered || notation.is_wide_sudoku() {
            None
        } else if plain::is_row(line, notation) {
            Self::of_plain_characters(line, 0)
        } else if plain::is_row_of_fields(line, notation) {
            // A row without marks, such as `,,,`, may be a spacer. The general path decides that.
            Self::of_plain_characters(line, Self::BLANK).filter(|row| row.has_marks)
        } else {
            None
        }
    }

    /// The style of a plain row. `blank` is [`Self::BLANK`] if it has blank fields, and otherwise 0.
    #[inline]
    fn of_plain_characters(line: &[u8], blank: u128) -> Option<Self> {
        const SIGNS: u128 = bits_of(b".0_");
        const MARKS: u128 = bits_of(b"123456789");
        let present = bits_of(line);
        let empties = present & SIGNS | blank;
        let mut separators = [b'|'].into_iter().chain(DELIMITERS);
        (empties.count_ones() < 2).then(|| Self {
            separator: separators.find(|&it| present & 1 << it != 0),
            empties,
            has_marks: present & MARKS != 0,
            has_label: false,
            is_in_stated_symbols: false,
            is_plain: true,
        })
    }

    /// Returns the style of a [bare](super::line::bare) line, or `None` unless it can be split into
    /// exactly one row of cells, each a mark or a sign for empty. `heading` is the line above that
    /// labels the columns.
    pub fn of(line: &[u8], heading: Option<&[u8]>, notation: &Notation) -> Option<Self> {
        let (width, labelled) = (notation.shape.width(), Labelled::of(line, notation));
        let are_cells = |words: &Vec<&[u8]>| {
            words.iter().all(|word| cell(word, notation).is_some() || is_sign(word, notation))
        };
        // `--- 1 ---` is a title. As a row it would use both dashes and spaces for empty cells, but
        // a real row writes them in only one way.
        let are_unmixed = |words: &Vec<&[u8]>| {
            notation.spaces_are_cells()
                || words.iter().all(|word| {
                    is_space(word) || cell(word, notation).is_some_and(|it| it != EMPTY)
                })
        };
        let cells_of = |text| {
            let cuts = Method::all_for(text).map(|method| method.cut(text, width, notation));
            let mut fitting = cuts.filter(|cut| cut.fits(width)).map(|cut| cut.cells);
            fitting
                .find(are_cells)
                .or_else(|| aligned::row(text, width).filter(are_cells).filter(are_unmixed))
        };
        let whole = labelled.is_none_or(|it| !it.is_certain).then(|| cells_of(line)).flatten();
        let has_label = whole.is_none();
        let cells = whole
            .or_else(|| cells_of(labelled?.cells))
            .or_else(|| cells_of(labelled?.past_the_bar()?))
            .or_else(|| aligned::under(labelled.and(heading)?, line, width).filter(are_cells))?;
        let is_mark = |word: &&&[u8]| cell(word, notation).is_some_and(|cell| cell != EMPTY);
        let bit = |word: &&[u8]| {
            1 << ascii_form(word, notation).or(word.first().copied()).unwrap_or(b' ').min(127)
        };
        Some(Self {
            separator: separator(line),
            empties: cells
                .iter()
                .filter(|word| !is_mark(word))
                .map(bit)
                .fold(0, |all, bit: u128| all | bit),
            has_marks: cells.iter().any(|word| is_mark(&word)),
            has_label,
            is_in_stated_symbols: is_in_stated_symbols(line, &cells, notation),
            is_plain: false,
        })
    }
}

/// A bit set of the ASCII characters in a text. Looking each bit up in a table is faster than
/// computing it with a shift.
const fn bits_of(mut text: &[u8]) -> u128 {
    const BITS: &[u128; 256] = &{
        let (mut bits, mut byte) = ([0; 256], 0);
        while byte < 128 {
            bits[byte] = 1 << byte;
            byte += 1;
        }
        bits
    };
    let mut bits = 0;
    while let [byte, rest @ ..] = text {
        (bits, text) = (bits | BITS[*byte as usize], rest);
    }
    bits
}

/// Whether the user gave `symbols` and every cell of a row is one of them. With `symbols`, any
/// other cell is blank, so only blanks are checked for. The `|-|-|-|` below a Markdown header does
/// not count, because if it were accepted as a row it could make up for a missing one.
fn is_in_stated_symbols(line: &[u8], cells: &[&[u8]], notation: &Notation) -> bool {
    notation.stated.is_some()
        && cells.iter().all(|word| !word.trim_ascii().is_empty())
        && !is_table_rule(line, notation)
}

fn separator(line: &[u8]) -> Option<u8> {
    let bar = (count_bars(line) > 0).then_some(b'|');
    bar.or_else(|| DELIMITERS.into_iter().find(|delimiter| line.contains(delimiter)))
}

/// Whether a line is the column heading of the grid whose first row is `below`. A line such as
/// `1 2 3` could also be a row, so it is a heading only if `below` has a label, or if `below` has
/// bars and the line has neither bars nor delimiters. `0,1,2` is also a heading if
/// `is_whole_without`, which means that the grid has all its rows without this line.
pub fn is_heading(line: &[u8], below: &[u8], is_whole_without: bool, notation: &Notation) -> bool {
    Heading::of(line, notation).is_some_and(|heading| {
        heading == Heading::Certain
            || (heading == Heading::FromZero && is_whole_without)
            || RowStyle::of(below, Some(line), notation).is_some_and(|row| {
                let is_a_row = RowStyle::of(line, None, notation)
                    .is_some_and(|own| own.empties & RowStyle::BLANK != 0);
                !is_a_row
                    && (row.has_label || (row.separator == Some(b'|') && separator(line).is_none()))
            })
    })
}

/// The first row that cannot be split like the others. `at` is its index, `found` is its number of
/// cells, and `fitting` is the number of rows that do fit.
struct Misfit {
    at: usize,
    found: usize,
    fitting: usize,
}

impl Reader<'_> {
    /// Reads [bare](super::line::bare) rows. If the first column counts up but could also be cells,
    /// it is treated as row labels only if the grid has a heading, or if the grid cannot be parsed
    /// with that column as cells.
    pub(super) fn rows(&mut self, rows: &[&[u8]], heading: Option<&[u8]>) -> Result<(), Fault> {
        let notation = self.notation;
        let labelled: Vec<_> = rows.iter().map_while(|row| Labelled::of(row, notation)).collect();
        let labels: Vec<_> = labelled.iter().map(|row| row.label).collect();
        let are_certain = labelled.iter().all(|row| row.is_certain);
        match first_out_of_order(&labels, notation) {
            _ if labelled.len() < rows.len() => return self.unlabelled(rows),
            Some(at) if are_certain => return Err(self.row_fault(at, Problem::LabelOrder)),
            Some(_) => return self.unlabelled(rows),
            None => {}
        }
        let as_cells = |reader: &mut Self| reader.attempt(|reader| reader.unlabelled(rows));
        if !are_certain && heading.is_none() && as_cells(self).is_ok() {
            return Ok(());
        }
        // With rows such as `1 3 4 2 1` and `2 1 3 4 2`, the labels could be on either side.
        let ends_as_it_starts = |row: &&[u8]| {
            row.trim_ascii().first() == row.trim_ascii().last().filter(|it| it.is_ascii_digit())
        };
        // With rows such as `1,,3,,` and `2,4,,,`, the extra column could be the blank last one.
        let ends_blank = |row: &&[u8]| row.last().is_some_and(|last| DELIMITERS.contains(last));
        let may_be_cells = !are_certain
            && heading.is_none()
            && !labels[0].is_letter
            && notation.quirks.digits_are_marks;
        if may_be_cells && (rows.iter().all(ends_as_it_starts) || rows.iter().all(ends_blank)) {
            return Err(Problem::WhichColumns.into());
        }
        let without_labels = self.attempt(|reader| reader.labelled(rows, &labelled, heading));
        without_labels
            .or_else(|fault| if are_certain { Err(fault) } else { as_cells(self).or(Err(fault)) })
    }

    fn labelled(
        &mut self,
        rows: &[&[u8]],
        labelled: &[Labelled],
        heading: Option<&[u8]>,
    ) -> Result<(), Fault> {
        let has_border = characters(rows[0].trim_ascii_start()).next().is_some_and(is_bar);
        let past_the_bar: Option<Vec<_>> = labelled.iter().map(|row| row.past_the_bar()).collect();
        if past_the_bar
            .is_some_and(|rows| !has_border && self.attempt(|it| it.unlabelled(&rows)).is_ok())
        {
            return Ok(());
        }
        let cells: Vec<_> = labelled.iter().map(|row| row.cells).collect();
        self.attempt(|reader| reader.unlabelled(&cells)).or_else(|fault| {
            // If the empty cells are written as spaces, the heading shows where the columns are.
            let under =
                rows.iter().map(|row| aligned::under(heading?, row, self.notation.shape.width()));
            let cells = under.collect::<Option<Vec<_>>>().unwrap_or_default().concat();
            let has_signs =
                cells.iter().any(|it| !is_space(it) && cell(it, self.notation) == Some(EMPTY));
            // A single space in the whole grid is more likely to be a missing cell than an empty
            // one.
            let is_lone = cells.iter().filter(|it| is_space(it)).count() == 1;
            if self.takes_spaces(&cells) && !has_signs && !is_lone {
                self.words(&cells)
            } else {
                Err(fault)
            }
        })
    }

    fn unlabelled(&mut self, rows: &[&[u8]]) -> Result<(), Fault> {
        let (notation, width) = (self.notation, self.notation.shape.width());
        let mut best: Option<Misfit> = None;
        for method in Method::all_for(rows[0]) {
            match joined(rows.iter().map(|row| method.cut(row, width, notation)).collect(), width) {
                Ok(cells) => return self.words(&cells),
                // Report the fault from the method that fits the most rows.
                Err(misfit)
                    if best.as_ref().is_none_or(|best| misfit.fitting >= best.fitting.max(1)) =>
                {
                    best = Some(misfit)
                }
                Err(_) => {}
            }
            if method == Method::Visible
                && let Some(cells) = aligned::rows(rows, width).map(|rows| rows.concat())
                && self.takes_spaces(&cells)
            {
                return self.words(&cells);
            }
        }
        let Misfit { at, found, .. } = best.expect("every line can be cut into what is visible");
        let problem = Problem::Count { unit: Unit::Cell, found, expected: width };
        Err(self.row_fault(at, if found == width { Problem::UnlikeRow } else { problem }))
    }

    /// Whether to accept `cells`, in which spaces stand for empty cells. In a game where a space is
    /// normally padding, there must be at least two, and no other sign for an empty cell.
    fn takes_spaces(&self, cells: &[&[u8]]) -> bool {
        let spaces = cells.iter().filter(|cell| is_space(cell)).count();
        let written = cells.iter().filter(|cell| !is_space(cell));
        let tally: Tally = written.map(|cell| Tally::of_word(cell, self.notation)).sum();
        let has_fields = cells.iter().any(|cell| DELIMITERS.contains(&cell[0]));
        !cells.is_empty()
            && !has_fields
            && !self.notation.refuses_spaces()
            && match self.notation.spaces_are_cells() {
                // Files and replies may not mix spaces with another sign for empty, because there
                // `- X` is more likely to be a bullet point.
                true => {
                    matches!(self.other_sign, OtherSign::Refused)
                        || spaces == 0
                        || tally.empties == 0
                }
                false => spaces > 1 && tally.empties + tally.signs == 0,
            }
    }

    /// A fault in the row that is `ahead` rows after the cells that have been read.
    fn row_fault(&self, ahead: usize, problem: Problem) -> Fault {
        let shape = self.notation.shape;
        let mut position = shape.position(self.cells.len() + ahead * shape.width());
        position.pop();
        Fault { position, problem }
    }
}

/// Concatenates the cells of all the rows. Fails unless every row has `width` cells, and has its
/// blank padding fields in the same positions as the others.
fn joined(rows: Vec<Cut<'_>>, width: usize) -> Result<Vec<&[u8]>, Misfit> {
    let usual_blanks = rows.iter().find(|row| row.fits(width)).map(|row| row.blanks);
    let fits = |row: &Cut| row.fits(width) && Some(row.blanks) == usual_blanks;
    match rows.iter().position(|row| !fits(row)) {
        Some(at) => Err(Misfit {
            at,
            found: rows[at].cells.len(),
            fitting: rows.iter().filter(|row| fits(row)).count(),
        }),
        None => Ok(rows.into_iter().flat_map(|row| row.cells).collect()),
    }
}
