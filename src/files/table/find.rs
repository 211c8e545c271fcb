//! Working out a table's header and columns from its early records.

use super::candidates::{self, Candidate};
use super::{Record, Slot, Table, choice, header, spans};
use crate::board::notation::Notation;
use crate::files::refusal::Refusal;
use crate::files::request::{Column, Reading, Request};
use crate::files::votes::{commonest, is_at_least_half};

/// The early records, divided into a header and the records that vote on the columns.
struct Outline<'a> {
    /// How many fields a record has.
    len: usize,
    header: Option<&'a Record<'a>>,
    names: Vec<String>,
    is_json: bool,
    /// The line of the first record that has cells, or 0 if none has.
    first_line_with_cells: usize,
    /// The records from that one on that have the usual number of fields.
    voters: Vec<&'a Record<'a>>,
}

/// The places of the columns that the user has named, other than that of the boards.
struct NamedColumns {
    givens: Option<Slot>,
    regions: Option<usize>,
    title: Option<usize>,
}

impl Table {
    /// The table that these early records make, if any. In JSON, `keys` name the columns.
    pub fn find(
        records: &[Record],
        keys: Option<&[String]>,
        reading: Reading,
    ) -> Result<Option<Self>, Refusal> {
        let (request, notation) = (reading.request, reading.notation);
        let Some(mut outline) = Outline::of(records, keys, reading) else { return Ok(None) };
        let candidates = candidates::all(&outline.voters, &outline.names, outline.len, reading);
        if !candidates.iter().any(|it| it.has_a_board) && !outline.names_a_wanted_column(request) {
            return Ok(None);
        }
        let named = NamedColumns::of(&outline, reading)?;
        let free: Vec<_> = candidates.iter().filter(|it| !named.include(it.slot.start)).collect();
        let Some(boards) = slot_of_boards(&outline, &named, &free, reading)? else {
            return Ok(None);
        };
        if !request.needs_columns() && outline.header.is_some_and(|it| is_only_a_title(it, &boards))
        {
            outline.header = None;
        }
        let is_named = outline.header.is_some() || request.column.is_some();
        if !is_named && may_be_grids_side_by_side(&outline.voters, &boards, notation) {
            return Ok(None);
        }
        let chosen = free.iter().copied().find(|candidate| candidate.slot == boards);
        let solutions = chosen.and_then(|puzzles| choice::solutions(puzzles, &free, reading));
        let slots = all_slots(&candidates, &outline, &boards, solutions.as_ref(), &named, request);
        let too_many_cells =
            if request.column.is_some() { None } else { chosen.and_then(|it| it.too_many_cells) };
        let mut own = outline.own_columns(&slots);
        // If it is unclear where the board starts, every field that may be one of its cells belongs
        // to the table. Otherwise a record with all its marks further right would count as blank.
        own.end = own.end.max(boards.start + too_many_cells.unwrap_or(0));
        let Outline { len, header, ref names, is_json, .. } = outline;
        let may_be_solutions =
            chosen.is_some_and(|it| choice::may_be_solutions(it, names, reading));
        Ok(Some(Self {
            len,
            header_line: header.map(|header| header.line),
            first_line: header.map_or(outline.first_line_with_cells, |header| header.line + 1),
            is_confirmed: outline.has_names() || outline.voters.len() > 1,
            own,
            order: header::order_of_squares(
                names.get(boards.clone()).unwrap_or_default(),
                notation,
            ),
            too_many_cells,
            name_of_solutions: solutions
                .as_ref()
                .map(|it| header::name_of(it, names, is_json).into()),
            chosen_full_grids: may_be_solutions.then(|| header::name_of(&boards, names, is_json)),
            names: outline.names,
            boards,
            slots,
            solutions,
            givens: named.givens,
            regions: named.regions,
            title: named.title,
        }))
    }
}

impl<'a> Outline<'a> {
    fn of(records: &'a [Record<'a>], keys: Option<&[String]>, reading: Reading) -> Option<Self> {
        let records: Vec<_> = records.iter().filter(|record| !record.fields.is_empty()).collect();
        let has_cells: Vec<_> = records.iter().map(|record| record.has_cells(reading)).collect();
        let first_with_cells = has_cells.iter().position(|&has| has).unwrap_or(records.len());
        let (above, below) = records.split_at(first_with_cells);
        let first_line_with_cells = below.first().map_or(0, |record| record.line);
        if let Some(keys) = keys {
            return Some(Self {
                len: keys.len(),
                header: None,
                names: keys.to_vec(),
                is_json: true,
                first_line_with_cells,
                voters: below.to_vec(),
            });
        }
        let len = usual_len(&records, &has_cells, reading.notation)?;
        let header = header::among(above, len, reading.request);
        Some(Self {
            len,
            header,
            names: header.map(header::names_in).unwrap_or_default(),
            is_json: false,
            first_line_with_cells,
            voters: below.iter().copied().filter(|record| record.len == len).collect(),
        })
    }

    /// If it does, the records are a table even if none of them has a sound board.
    fn names_a_wanted_column(&self, request: &Request) -> bool {
        self.names.iter().any(|name| {
            request.asks_for(name) || (request.expects_answers && choice::names_answers(name))
        })
    }

    fn has_names(&self) -> bool {
        self.header.is_some() || self.is_json
    }

    fn place_of(&self, column: Option<&Column>) -> Result<Option<usize>, Refusal> {
        column.map(|column| header::place_of(column, &self.names, self.len)).transpose()
    }

    fn slot_of(
        &self,
        column: Option<&Column>,
        notation: &Notation,
    ) -> Result<Option<Slot>, Refusal> {
        let start = self.place_of(column)?;
        Ok(start.map(|start| spans::slot_at(start, &self.voters, self.len, notation)))
    }

    /// The slots, and the used columns that follow on from them on either side.
    fn own_columns(&self, slots: &[Slot]) -> Slot {
        let mut start = slots.iter().map(|slot| slot.start).min().unwrap_or(0);
        let mut end = slots.iter().map(|slot| slot.end).max().unwrap_or(1);
        while start > 0 && self.is_used(start - 1) {
            start -= 1;
        }
        while end < self.len && self.is_used(end) {
            end += 1;
        }
        start..end
    }

    /// Whether a column has a name or, if there is no header, has anything in it. The first column
    /// needs no name, because pandas gives its index none.
    fn is_used(&self, column: usize) -> bool {
        match self.header {
            Some(header) if column > 0 => header.text_at(column).is_some(),
            _ => self.voters.iter().any(|record| record.text_at(column).is_some()),
        }
    }
}

/// The commonest number of fields among the records that have cells, or among all if none has. A
/// header wins a tie. If it names every cell, it has a vote of its own as well.
fn usual_len(records: &[&Record], has_cells: &[bool], notation: &Notation) -> Option<usize> {
    let with_cells = records.iter().zip(has_cells).filter(|&(_, &has)| has);
    let lens: Vec<_> = with_cells.map(|(record, _)| record.len).collect();
    let Some(usual) = commonest(lens.iter().copied()) else {
        return commonest(records.iter().map(|record| record.len));
    };
    let votes_for = |len: usize| lens.iter().filter(|&&it| it == len).count();
    for (header, _) in records.iter().zip(has_cells).take_while(|&(_, &has)| !has) {
        let own_vote = usize::from(spans::names_every_cell(&header::names_in(header), notation));
        if header.len > 1 && votes_for(header.len) + own_vote >= votes_for(usual) {
            return Some(header.len);
        }
    }
    Some(usual)
}

impl NamedColumns {
    fn of(outline: &Outline, reading: Reading) -> Result<Self, Refusal> {
        let request = reading.request;
        Ok(Self {
            givens: outline.slot_of(request.givens.as_ref(), reading.notation)?,
            regions: outline.place_of(request.regions.as_ref())?,
            title: match outline.place_of(request.title.as_ref()) {
                Err(_) if request.is_title_optional => None,
                place => place?,
            },
        })
    }

    fn include(&self, column: usize) -> bool {
        self.regions == Some(column)
            || self.title == Some(column)
            || self.givens.as_ref().is_some_and(|slot| slot.contains(&column))
    }
}

/// The slot to read: the one that the user named, or else that of the answers or of the puzzles.
fn slot_of_boards(
    outline: &Outline,
    named: &NamedColumns,
    free: &[&Candidate],
    reading: Reading,
) -> Result<Option<Slot>, Refusal> {
    if let Some(slot) = outline.slot_of(reading.request.column.as_ref(), reading.notation)? {
        return Ok(Some(slot));
    }
    if reading.request.expects_answers || named.givens.is_some() {
        let unused: Vec<_> = (0..outline.len).filter(|&column| !named.include(column)).collect();
        return choice::answers(free, &outline.names, &unused, reading);
    }
    Ok(choice::puzzles(free, reading))
}

/// A line such as `My puzzles,,` is not a header, since it has no name above the boards.
fn is_only_a_title(header: &Record, boards: &Slot) -> bool {
    !is_at_least_half(header.within(boards).len(), boards.len())
}

/// Whether records with a field for each cell, some of them blank, may instead be the rows of several
/// grids. They may if there are about as many records as a grid has rows, or if one column is blank
/// in all of them.
fn may_be_grids_side_by_side(records: &[&Record], slot: &Slot, notation: &Notation) -> bool {
    let height = notation.shape.rows();
    let with_blanks = records.iter().filter(|it| it.within(slot).len() < slot.len()).count();
    if slot.len() == 1 || records.len() < height || !is_at_least_half(with_blanks, records.len()) {
        return false;
    }
    records.len() <= 2 * height
        || slot.clone().any(|column| records.iter().all(|it| it.text_at(column).is_none()))
}

/// Every slot in which a board is expected. A board in any other field is an error.
fn all_slots(
    candidates: &[Candidate],
    outline: &Outline,
    boards: &Slot,
    solutions: Option<&Slot>,
    named: &NamedColumns,
    request: &Request,
) -> Vec<Slot> {
    let mut slots = Vec::new();
    for candidate @ Candidate { slot, .. } in candidates {
        let overlaps_the_boards = slot.start < boards.end && boards.start < slot.end;
        if is_a_column_of_boards(candidate, outline, request)
            && !overlaps_the_boards
            && Some(slot) != solutions
        {
            slots.push(slot.clone());
        }
    }
    slots.push(boards.clone());
    slots.extend(named.givens.clone());
    slots.extend(solutions.cloned());
    slots.extend(named.regions.map(|column| column..column + 1));
    slots
}

/// Whether the boards in a column that is not read may go unchecked. If only one record has one, it
/// may be there because two lines were joined. So that one must be sound, and either the table must
/// have a header or the user must have chosen another column.
fn is_a_column_of_boards(column: &Candidate, outline: &Outline, request: &Request) -> bool {
    if request.expects_answers || request.wants_every_column {
        return true;
    }
    let is_meant = column.has_a_board && (outline.has_names() || request.needs_columns());
    // The lines of JSON cannot be joined by mistake, since that would be a syntax error.
    column.is_usual && (column.is_repeated || is_meant || outline.is_json)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    fn table(text: &str) -> Option<Table> {
        Table::find(&records(text), None, sudoku()).unwrap()
    }

    #[test]
    fn a_table_has_a_header_puzzles_and_solutions() {
        let table = table(&format!("My list\nname,key,grid\nDawn,{SOLUTION},{PUZZLE}")).unwrap();
        assert_eq!((table.header_line, table.first_line), (Some(2), 3));
        assert_eq!((table.boards, table.solutions), (2..3, Some(1..2)));
    }

    #[test]
    fn a_header_of_cells_outvotes_one_record_that_has_lost_a_field() {
        let text = "id,c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15,c16\n\
                    1,1,2,.,.,.,.,1,.,.,1,.,3,4,.,.";
        assert_eq!(read(text, sudoku()), [Err(2)]);
        assert_eq!(read(&text[..text.len() - 4], sudoku()), [Err(2)]);
        assert!(read(&format!("{text}\n,3"), sudoku()).iter().all(Result::is_err));
    }

    #[test]
    fn a_header_wins_a_tie_between_a_damaged_record_and_a_sound_one() {
        let text = format!("id,puzzle,key\n1,,{PUZZLE},{SOLUTION}\n2,{PUZZLE},{SOLUTION}");
        assert_eq!(table(&text).unwrap().len, 3);
    }

    #[test]
    fn records_without_a_board_are_not_a_table() {
        assert!(table("name,mark\nAnn,3").is_none());
    }

    #[test]
    fn a_title_that_leaves_the_boards_unnamed_is_not_a_header() {
        assert_eq!(table(&format!("My list,\nDawn,{PUZZLE}")).unwrap().header_line, None);
    }

    #[test]
    fn one_record_does_not_make_a_second_column_of_boards() {
        let joined = format!("grid,name\n{PUZZLE},Dawn\n{PUZZLE},Dusk{OTHER_PUZZLE}");
        assert!(!table(&joined).unwrap().has_other_boards());
        assert!(table(&format!("easy,hard\n{PUZZLE},{OTHER_PUZZLE}")).unwrap().has_other_boards());
    }

    #[test]
    fn the_table_ends_at_a_column_without_a_name() {
        assert_eq!(table(&format!(",grid,,other\n7,{PUZZLE},,x")).unwrap().own, 0..2);
    }

    #[test]
    fn cells_after_a_long_run_of_blank_fields_are_an_error() {
        let text = format!("{}1,2,,,,,1,,,1,,3,4,,,", ",".repeat(20));
        assert_eq!(read(&text, sudoku()), [Err(1)]);
    }

    #[test]
    fn as_many_records_of_cells_as_a_grid_has_rows_may_be_grids() {
        let record = "1,2,,,,,1,,,1,,3,4,,,2\n";
        assert!(table(&record.repeat(3)).is_some());
        assert!(table(&record.repeat(4)).is_none());
    }
}
