//! The entries of a file, as many at a time as are checked together.

use std::io::Read;

use super::pairing::Pairing;
use crate::board::fault::Origin;
use crate::board::shape::{MAX_SIDE, MIN_SIDE};
use crate::cancel::Stop;
use crate::files::{Entries, Entry, Refusal, Request};
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::jigsaw::JigsawMap;

/// Enough entries to share among threads, and few to hold.
const AT_A_TIME: usize = 2048;

pub struct Reader<R> {
    pub entries: Entries<R>,
    pairing: Option<Pairing>,
    /// `Some` once the file has ended. A refusal waits for the entries before it.
    end: Option<Result<(), Refusal>>,
}

impl<R: Read> Reader<R> {
    pub fn new(entries: Entries<R>) -> Self {
        Self {
            pairing: entries.request().wants_solutions.then(Pairing::default),
            entries,
            end: None,
        }
    }

    /// The next entries, and how many `unwanted` boards among them were only counted. There are
    /// none of either at the end of the file.
    pub fn next(
        &mut self,
        unwanted: impl Fn(&[u8]) -> bool,
        stop: Stop,
    ) -> Result<(Vec<Entry>, usize), Refusal> {
        let (mut entries, mut skipped) = (Vec::new(), 0);
        while entries.len() + skipped < AT_A_TIME {
            if let Some(entry) = self.pairing.as_mut().and_then(Pairing::pop) {
                entries.push(entry);
                continue;
            } else if self.end.is_some() {
                break;
            } else if self.pairing.is_none() {
                skipped += self.entries.skip_boards(&unwanted);
            }
            // Lines may be long, and are not printed.
            let next = self
                .entries
                .next_unless(stop)
                .map(|it| it.map(|it| Entry { text: String::new(), ..it }));
            match (next.transpose(), &mut self.pairing) {
                (Ok(Some(entry)), Some(pairing)) => pairing.push(entry),
                (Ok(Some(entry)), None) => entries.push(entry),
                (Err(refusal), _) if refusal.is_urgent() => return Err(refusal),
                (end, pairing) => {
                    pairing.iter_mut().for_each(|pairing| pairing.end(stop));
                    self.end = Some(end.map(drop));
                }
            }
        }
        match self.end.as_mut().filter(|_| entries.is_empty() && skipped == 0) {
            Some(end) => std::mem::replace(end, Ok(())).map(|()| (entries, 0)),
            None => Ok((entries, skipped)),
        }
    }
}

/// The board among the entries of the file of `--puzzle`, or why there is not exactly one.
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
        let notation = Sudoku::new(1, side, None).ok()?.notation().clone();
        let entries =
            Entries::new(start, Request { notation, ..request.clone() }).flatten().take(MOST_ROWS);
        let maps = entries.filter_map(|entry| JigsawMap::parse(entry.regions?.as_bytes()).ok());
        let sides: Vec<_> = maps.map(|map| map.side()).collect();
        sides.iter().rev().copied().max_by_key(|side| sides.iter().filter(|&it| it == side).count())
    })
}
