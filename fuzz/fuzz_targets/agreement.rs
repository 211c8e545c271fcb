//! Pasted text and a file agree: where both read a board from the same text, it is the same one,
//! and a board that can be pasted is never passed over in a file without a word.

#![no_main]

use boardcheck::board::cells::EMPTY;
use boardcheck::board::notation::Notation;
use boardcheck::files::{Entries, Request};
use boardcheck::parse;
use boardcheck::parse::line::is_comment;

/// The pieces that grids are drawn with. Bytes below this many stand for them, so that the fuzzer
/// finds labels and frames quickly.
const PIECES: [&str; 9] =
    [" | ", "\n+-+-+\n", "R1: ", "R2: ", "R3: ", "R4: ", "],\n[", "·", "\n> "];

/// In a table, one sign comments out a whole record, even if its quotes take several lines.
fn may_comment_out_a_record(line: &str, notation: &Notation) -> bool {
    is_comment(line.as_bytes(), notation) && line.contains('"')
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [game, bytes @ ..] = data else { return };
    let notation = boardcheck_fuzz::notation(*game);
    let piece = |byte: &u8| match PIECES.get(usize::from(*byte)) {
        Some(piece) => piece.to_string(),
        // Python turns every line ending into `\n` before a file is read.
        _ if byte.is_ascii_graphic() || b" \t\n".contains(byte) => char::from(*byte).to_string(),
        _ => String::new(),
    };
    let text: String = bytes.iter().map(piece).collect();
    let Ok(pasted) = parse::read(&text.as_bytes(), &notation) else { return };
    // In a board of one row or column, any word may be a board of its own. A lone mark may be a
    // page number.
    if notation.shape.axes().contains(&1)
        || pasted.iter().filter(|&&cell| cell != EMPTY).count() < 2
    {
        return;
    }
    let mut entries = Entries::new(text.as_bytes(), Request::new(notation.clone()));
    let read: Vec<_> = entries.by_ref().map(|entry| entry.ok()?.board.ok()).collect();
    // A few short rows, with only spaces for empty cells, may be passed over as titles are.
    let marked_rows =
        pasted.chunks(notation.shape.width()).filter(|row| row.iter().any(|&cell| cell != EMPTY));
    let is_faint = marked_rows.count() <= 3
        && !text.contains(['|', '.', '0', '_', '·'])
        && pasted.contains(&EMPTY);
    // A file passes over a comment, although the same line alone may be pasted as a board.
    let is_commented_out = entries.account().boards_in_comments > 0
        || text.lines().any(|line| may_comment_out_a_record(line, &notation))
        || (text.trim().lines().count() == 1 && is_comment(text.trim().as_bytes(), &notation));
    assert!(!read.is_empty() || is_commented_out || is_faint, "lost: {text:?}");
    // In a file, a board may stand in a comment, or in one of the fields between tabs.
    let has_parts = text.contains('#') || (text.contains('\t') && text.contains('|'));
    if let ([Some(cells)], false) = (&read[..], has_parts) {
        assert_eq!(notation.write(cells), notation.write(&pasted), "{text:?}");
    }
});
