//! Finding a table's header and columns in its early records.

use std::collections::BTreeMap;

use super::{Field, Record, Slot, Table, choice, survey};
use crate::board::notation::Notation;
use crate::files::error::Refusal;
use crate::files::likeness::has_most_of_a_board;
use crate::files::request::{Column, Reading};
use crate::files::solution::FieldName;
use crate::parse::labels::count_up;
use crate::parse::tokens::{Tally, is_most_of};

impl Table {
    /// The table that these early records make, if any. `keys` name the columns of JSON.
    pub fn find(
        records: &[Record],
        keys: Option<&[String]>,
        reading: Reading,
    ) -> Result<Option<Self>, Refusal> {
        let (request, notation) = (reading.request, reading.notation);
        let records: Vec<_> = records.iter().filter(|record| !record.fields.is_empty()).collect();
        let has_cells: Vec<_> =
            records.iter().map(|record| Self::has_cells(record, reading)).collect();
        let first = has_cells.iter().position(|&has| has);
        let voters = records.iter().zip(&has_cells).filter(|&(_, &has)| has || first.is_none());
        let Some(len) = keys.map(<[_]>::len).or(commonest(voters.map(|(record, _)| record.len)))
        else {
            return Ok(None);
        };
        let (above, below) = records.split_at(first.unwrap_or(records.len()));
        let header = header(above, len, reading).filter(|_| keys.is_none());
        let names = keys
            .map_or_else(|| header.map(|it| names_in(it, len)).unwrap_or_default(), <[_]>::to_vec);
        let sample: Vec<_> =
            below.iter().copied().filter(|record| record.len == len || keys.is_some()).collect();

        let candidates = survey::candidates(&sample, &names, len, reading);
        let is_asked_for =
            |name: &String| request.needed_columns().any(|column| column.is_named(name));
        let has_answers =
            request.expects_answers && names.iter().any(|name| choice::names_answers(name));
        if !candidates.iter().any(|it| it.is_real)
            && !names.iter().any(is_asked_for)
            && !has_answers
        {
            return Ok(None);
        }
        let place = |column: &Option<Column>| {
            column.as_ref().map(|it| choice::place(it, &names, len)).transpose()
        };
        let slot_at = |start: usize| {
            let spans = [notation.shape.cells(), notation.shape.rows()]
                .into_iter()
                .filter(|&span| span > 1 && start + span <= len);
            let mut voted = spans.filter(|&span| {
                2 * survey::votes(&sample, span, len, notation)[start] >= sample.len().max(1)
            });
            start..start + voted.next().unwrap_or(1)
        };
        let (givens, regions) = (place(&request.givens)?.map(slot_at), place(&request.regions)?);
        let title = place(&request.title)
            .or_else(|refusal| if request.is_title_optional { Ok(None) } else { Err(refusal) })?;
        let is_unused = |column: &usize| {
            ![regions, title].contains(&Some(*column))
                && givens.as_ref().is_none_or(|it| !it.contains(column))
        };
        let free: Vec<_> = candidates.iter().filter(|it| is_unused(&it.slot.start)).collect();
        let boards = match place(&request.column)? {
            Some(start) => Some(slot_at(start)),
            None if request.expects_answers || givens.is_some() => choice::answers(
                &free,
                &names,
                &Vec::from_iter((0..len).filter(is_unused)),
                reading,
            )?,
            None => choice::puzzles(&free, reading),
        };
        let Some(boards) = boards else { return Ok(None) };
        // A title above a column is no header if it leaves the place of the boards blank.
        let header = header.filter(|header| {
            2 * header.within(&boards).len() >= boards.len() || request.needs_columns()
        });
        if header.is_none()
            && request.column.is_none()
            && may_be_grids_side_by_side(&sample, &boards, notation)
        {
            return Ok(None);
        }
        let chosen = free.iter().find(|candidate| candidate.slot == boards);
        let mut slots: Vec<_> = candidates
            .iter()
            .filter(|it| it.is_usual || request.expects_answers || request.wants_every_column)
            .map(|it| it.slot.clone())
            .collect();
        let solutions = chosen.and_then(|puzzles| choice::solutions(puzzles, &free, reading));
        slots.retain(|slot| slot.end <= boards.start || slot.start >= boards.end);
        slots.retain(|slot| Some(slot) != solutions.as_ref());
        slots.extend(
            [boards.clone()]
                .into_iter()
                .chain(givens.clone())
                .chain(solutions.clone())
                .chain(regions.map(|at| at..at + 1)),
        );
        let is_json = keys.is_some();
        let may_be_the_wrong_choice =
            chosen.is_some_and(|it| choice::may_be_solutions(it, &names, reading));
        Ok(Some(Self {
            name_of_solutions: solutions.as_ref().map(|it| name_of(it, &names, is_json).into()),
            chosen_full_grids: may_be_the_wrong_choice.then(|| name_of(&boards, &names, is_json)),
            header_line: header.map(|header| header.line),
            first_line: header.map_or_else(
                || below.first().map_or(0, |first| first.line),
                |header| header.line + 1,
            ),
            own: own_columns(&sample, header, &slots, len),
            order: survey::squares(names.get(boards.clone()).unwrap_or_default(), notation),
            rivals: chosen.and_then(|it| it.rivals).filter(|_| request.column.is_none()),
            len,
            names,
            boards,
            slots,
            givens,
            solutions,
            regions,
            title,
        }))
    }

    /// Whether a record has most of a board, in one field or across several.
    pub fn has_cells(record: &Record, reading: Reading) -> bool {
        let notation = reading.notation;
        let is_a_board = |field: &Field| {
            has_most_of_a_board(&field.text, notation)
                || (field.text.len() >= notation.shape.cells()
                    && record.board(&(field.column..field.column + 1), None, reading).is_ok())
        };
        let tallies = record.fields.iter().map(|it| Tally::of_line(it.text.as_bytes(), notation));
        let cells = tallies.filter(|it| it.strays == 0).map(Tally::total).sum();
        let line = record.joined(',');
        let counts = |fields: &[Field]| count_up(fields.iter().map(|it| it.text.as_bytes()));
        reading.goes_on(&line)
            && !record.fields.windows(2 * notation.shape.width()).any(counts)
            && (record.fields.iter().any(is_a_board)
                || has_most_of_a_board(&line, notation)
                || is_most_of(cells, notation.shape.cells()))
    }
}

fn name_of(slot: &Slot, names: &[String], is_json: bool) -> FieldName {
    match names.get(slot.start) {
        Some(name) if is_json => FieldName::Key(name.clone()),
        Some(name) if !name.is_empty() => FieldName::Column(name.clone()),
        _ => FieldName::ColumnNumber(slot.start + 1),
    }
}

/// Of two that are as common, the greater.
fn commonest(numbers: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    numbers.for_each(|number| *counts.entry(number).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(number, _)| number)
}

/// Among the records above the boards, the first that names a column which was asked for, or else
/// the first of the fullest.
fn header<'a, 'b>(
    above: &[&'a Record<'b>],
    len: usize,
    reading: Reading,
) -> Option<&'a Record<'b>> {
    let is_asked_for =
        |field: &Field| reading.request.needed_columns().any(|column| column.is_named(&field.text));
    let fitting = above.iter().copied().filter(|record| record.len == len);
    fitting.rev().max_by_key(|record| (record.fields.iter().any(is_asked_for), record.fields.len()))
}

fn names_in(header: &Record, len: usize) -> Vec<String> {
    (0..len).map(|column| header.text_at(column).unwrap_or_default().trim().into()).collect()
}

/// The columns round the slots that have a name or, without a header, anything in them.
fn own_columns(sample: &[&Record], header: Option<&Record>, slots: &[Slot], len: usize) -> Slot {
    let is_used = |column: &usize| match header {
        // pandas gives its index no name.
        Some(header) if *column > 0 => header.text_at(*column).is_some(),
        _ => sample.iter().any(|record| record.text_at(*column).is_some()),
    };
    let known = slots.iter().flat_map(|slot| [slot.start, slot.end - 1]);
    let (first, last) = (known.clone().min().unwrap_or(0), known.max().unwrap_or(0));
    first - (0..first).rev().take_while(is_used).count()
        ..last + 1 + (last + 1..len).take_while(is_used).count()
}

/// Whether a field for each cell, some of them blank, may as well be the rows of several grids. So
/// it may if there are about a grid's height of records, or a column is blank in them all.
fn may_be_grids_side_by_side(sample: &[&Record], slot: &Slot, notation: &Notation) -> bool {
    let (height, has_blanks) = (
        notation.shape.rows(),
        2 * sample.iter().filter(|it| it.within(slot).len() < slot.len()).count() >= sample.len(),
    );
    let has_gap =
        || slot.clone().any(|column| sample.iter().all(|record| record.text_at(column).is_none()));
    slot.len() > 1
        && has_blanks
        && sample.len() >= height
        && (sample.len() <= 2 * height || has_gap())
}
