//! Plain text, where each line is a row of a table, a row of a grid, or neither.

use std::io::BufRead;

use super::grids::Grids;
use super::lines::{Line, Lines};
use super::rows::{Class, classify};
use super::table::{Table, field};
use super::{Column, Entry, Found, Request, muddle};
use crate::fault::Fault;
use crate::notation::{Game, Notation};
use crate::spelling::grid::is_frame;

#[derive(Default)]
pub struct Text {
    table: Option<Table>,
    /// The last line that has been searched for a table.
    surveyed: usize,
    grids: Grids,
}

impl Text {
    /// Deals with one line, and says whether there was one.
    pub fn step(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        request: &Request,
        found: &mut Found,
    ) -> Result<bool, Fault> {
        let (notation, out) = (&request.notation, &mut found.entries);
        let Some(mut line) = lines.next() else {
            self.grids.finish(notation, out);
            return Ok(false);
        };
        if self.table.is_none() && line.number > self.surveyed {
            lines.put_back(line);
            self.survey(lines.early(), request, found)?;
            return Ok(true);
        } else if line.is_comment() {
            self.grids.push_comment();
            return Ok(true);
        }
        if let Some(table) = &self.table {
            table.complete(&mut line, lines, notation);
            line = match table.entry(line, notation) {
                Ok(entry) => {
                    self.grids.finish(notation, out);
                    out.push_back(entry);
                    return Ok(true);
                }
                Err(line) => line,
            };
        }
        let class = classify(&line.text, notation);
        // A line of 16 cells is a 4x4 or a row of a 16x16, which the lines after it will show.
        let is_long = !matches!(class, Class::Odd(..=25) | Class::Row { .. });
        if is_long && field::is_misfit(&line.text, false, notation) {
            self.grids.finish(notation, out);
            let board = field::read(&line.text, notation);
            out.push_back(Entry { line: line.number, text: line.text, board, givens: None });
            return Ok(true);
        }
        self.grids.push(line, class, notation, out)?;
        Ok(true)
    }

    fn survey(
        &mut self,
        early: &[Line],
        request: &Request,
        found: &mut Found,
    ) -> Result<(), Fault> {
        let candidates: Vec<_> =
            early.iter().filter(|line| may_hold_board(line, &request.notation)).collect();
        self.surveyed = early.last().map_or(0, |line| line.number);
        if let Some((table, unchecked)) = Table::survey(early, &candidates, request)? {
            (self.table, found.unchecked) = (Some(table), unchecked);
        } else if request.givens.is_some()
            || request.column.as_ref().is_some_and(|c| *c != Column::Numbered(0))
        {
            return Err(muddle("has no columns of boards to choose from"));
        }
        Ok(())
    }
}

/// Whether a line can speak for a table. `X   O   X` could be a board, but also a row.
fn may_hold_board(line: &Line, notation: &Notation) -> bool {
    let shape = notation.shape;
    let is_long =
        line.text.len() > shape.width().min(2 * shape.cells() / 3) || line.text.contains("E+");
    let is_row = || matches!(classify(&line.text, notation), Class::Row { is_exact: true });
    is_long
        && !line.says_nothing()
        && !is_frame(line.text.as_bytes())
        && (shape.rows() == 1
            || (notation.game == Game::TicTacToe && line.text.len() != shape.cells())
            || !is_row())
}
