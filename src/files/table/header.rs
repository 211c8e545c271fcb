//! A table's header, and what its names say.

use super::record::{Record, Slot};
use crate::board::notation::Notation;
use crate::files::likeness::has_the_start_of_a_board;
use crate::files::refusal::Refusal;
use crate::files::request::{Column, Request};
use crate::files::solution::FieldName;

/// The header among the records above the first board. It is the first that names a column which was
/// asked for, or else the first of those with the most names.
pub fn among<'a, 'b>(
    above: &[&'a Record<'b>],
    len: usize,
    request: &Request,
) -> Option<&'a Record<'b>> {
    let fitting =
        above.iter().copied().filter(|record| record.len == len && !has_cells(record, request));
    // Of equal records, `max_by_key` returns the last, so they are searched from the bottom.
    fitting.rev().max_by_key(|record| {
        (record.fields.iter().any(|field| request.asks_for(&field.text)), record.fields.len())
    })
}

/// The first piece of a record that was broken in two has too few cells for a board, but is not a
/// header.
fn has_cells(record: &Record, request: &Request) -> bool {
    record.fields.iter().any(|field| has_the_start_of_a_board(&field.text, &request.notation))
}

pub fn names_in(header: &Record) -> Vec<String> {
    (0..header.len).map(|column| header.text_at(column).unwrap_or_default().trim().into()).collect()
}

/// The place of a column that the user has named. An exact match beats one in another letter case.
pub fn place_of(column: &Column, names: &[String], len: usize) -> Result<usize, Refusal> {
    match column {
        Column::Numbered(at) if *at < len => Ok(*at),
        Column::Numbered(_) => Err(Refusal::NoColumnNumbered { columns: len }),
        Column::Named(wanted) => {
            let exact = names.iter().position(|name| name == wanted);
            exact.or_else(|| names.iter().position(|name| column.is_named(name))).ok_or_else(|| {
                Refusal::NoColumnNamed { wanted: wanted.clone(), known: names.to_vec() }
            })
        }
    }
}

/// How a message refers to a slot.
pub fn name_of(slot: &Slot, names: &[String], is_json: bool) -> FieldName {
    match names.get(slot.start) {
        Some(name) if is_json => FieldName::Key(name.clone()),
        Some(name) if !name.is_empty() => FieldName::Column(name.clone()),
        _ => FieldName::ColumnNumber(slot.start + 1),
    }
}

/// For each cell, its place among names such as `a1` to `g6`, if they name every square. Rank 1 is
/// at the bottom. In a sudoku the letter of `A1` names the row, so there the cells keep their order.
pub fn order_of_squares(names: &[String], notation: &Notation) -> Option<Vec<usize>> {
    let &[height, width @ 1..=26] = notation.shape.axes() else { return None };
    if notation.quirks.digits_are_marks {
        return None;
    }
    let mut order = Vec::with_capacity(height * width);
    for rank in (1..=height).rev() {
        for file in ('a'..='z').take(width) {
            let square = format!("{file}{rank}");
            order.push(names.iter().position(|name| name.eq_ignore_ascii_case(&square))?);
        }
    }
    Some(order)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn the_header_is_the_fullest_record_unless_another_names_a_wanted_column() {
        let records = records("My list,,\nname,grid,level\nkey,,");
        let above: Vec<_> = records.iter().collect();
        assert_eq!(among(&above, 3, sudoku().request).unwrap().line, 2);
        let wants_key = sudoku_with(|request| request.column = Some(Column::Named("Key".into())));
        assert_eq!(among(&above, 3, wants_key.request).unwrap().line, 3);
    }

    #[test]
    fn squares_are_ordered_from_the_top_left() {
        let names = ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2", "c3"].map(String::from);
        let order = order_of_squares(&names, tic_tac_toe().notation);
        assert_eq!(order, Some(vec![2, 5, 8, 1, 4, 7, 0, 3, 6]));
    }
}
