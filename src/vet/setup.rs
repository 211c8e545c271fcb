//! What the command must learn from a file before it can start on its job.

use crate::board::fault::Origin;
use crate::board::shape::{MAX_SIDE, MIN_SIDE};
use crate::cancel::Stop;
use crate::files::{Entries, Entry, Request};
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::jigsaw::JigsawMap;

/// Returns the only board in the file given to `--puzzle`, or a message if it has none or several.
pub fn only_board(entries: &[Entry], request: &Request) -> Result<Vec<u8>, String> {
    match entries {
        [] => Err("the file has no sudoku; --puzzle needs exactly one".into()),
        [only] => only.board.clone().map_err(|error| {
            format!(
                "{} (line {})",
                error.message(Origin::Shell("puzzle"), &request.notation),
                only.line
            )
        }),
        [first, second, ..] => Err(format!(
            "the file has a board at line {} and another at line {}; --puzzle needs exactly one",
            first.line, second.line
        )),
    }
}

/// The commonest side in the column of maps, given the start of a file.
///
/// A table is found by its boards, whose size is not known yet. So each size is tried in turn.
pub fn side_of_maps(start: &[u8], request: &Request, stop: Stop) -> Option<usize> {
    /// Enough to outvote a few maps of another size.
    const MOST_ROWS: usize = 100;
    [9].into_iter().chain(MIN_SIDE..=MAX_SIDE).take_while(|_| !stop()).find_map(|side| {
        // The maps replace the boxes, so any box of the right size will do.
        let notation = Sudoku::new(1, side, None).ok()?.notation().clone();
        let entries =
            Entries::new(start, Request { notation, ..request.clone() }).flatten().take(MOST_ROWS);
        let maps = entries.filter_map(|entry| JigsawMap::parse(entry.regions?.as_bytes()).ok());
        let sides: Vec<_> = maps.map(|map| map.side()).collect();
        sides.iter().rev().copied().max_by_key(|side| sides.iter().filter(|&it| it == side).count())
    })
}
