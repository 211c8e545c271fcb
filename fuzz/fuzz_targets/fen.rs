//! A FEN is read only if its placement is the standard way to write its squares.

#![no_main]

use boardcheck::board::cells::EMPTY;
use boardcheck::games::rook::NOTATION;
use boardcheck::parse::{self, fen};

fn placement(cells: &[u8]) -> String {
    let ranks = NOTATION.write_rows(cells).join("/");
    (1..=8).rfold(ranks, |ranks, gap| ranks.replace(&".".repeat(gap), &gap.to_string()))
}

/// Such a text is a plain grid, which may have slashes between its rows. It is not a FEN.
fn has_a_dot_for_each_empty_square(text: &[u8], cells: &[u8]) -> bool {
    let dots = text.iter().filter(|&&byte| byte == b'.').count();
    dots > 0 && dots >= cells.iter().filter(|&&cell| cell == EMPTY).count()
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if text.contains(&b'/') {
        let read = parse::read(&text, &NOTATION);
        if let Ok(cells) = &read
            && !has_a_dot_for_each_empty_square(text, cells)
        {
            let line = text.split(|byte| b"\r\n".contains(byte)).find(|line| line.contains(&b'/'));
            let mut written = fen::placement(line.unwrap()).to_vec();
            written.retain(|&byte| byte != b'~');
            assert_eq!(written, placement(cells).as_bytes());
        }
        // The quick reading skips the pieces, but must not pass what the full one refuses.
        if let Some(squares) = fen::expand(text)
            && squares.iter().all(|&piece| NOTATION.character(piece).is_some())
        {
            let spaced = parse::read(&&[b" ", text].concat()[..], &NOTATION);
            assert_eq!(NOTATION.write(&spaced.unwrap()).as_bytes(), squares);
        }
    }
    if let Some(bytes) = text.first_chunk::<64>() {
        let cells = bytes.map(|byte| (byte % 32).saturating_sub(19));
        assert_eq!(parse::read(&placement(&cells).as_bytes(), &NOTATION).unwrap(), cells);
    }
});
