//! Any reply gives a whole board or nothing, and a board that follows it is always what is found.

#![no_main]

use boardcheck::cancel::Cancel;
use boardcheck::games::sudoku::Sudoku;
use boardcheck::replies::find_sudoku;

/// A reply that has one of these may hide a board that follows it without a tag.
const MARKERS: [&str; 7] =
    ["answer", "solution", "boxed", "think", "thought", "reasoning", "<|channel"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, reply @ ..] = data else { return };
    let sudoku = match choice % 5 {
        0 | 1 => Sudoku::new(2, 2, None),
        2 => Sudoku::new(2, 2, Some(b"0abX")),
        3 => Sudoku::new(3, 3, None),
        _ => Sudoku::new(3, 4, None),
    };
    let sudoku = sudoku.unwrap();
    let (notation, side) = (sudoku.notation(), sudoku.side());
    let find = |text: &[u8]| find_sudoku(text, None, notation, &Cancel::new(&|| false));
    if let Some(cells) = find(reply) {
        assert_eq!(cells.len(), side * side);
        assert!(cells.iter().all(|&cell| usize::from(cell) <= side));
    }

    let answer: Vec<_> = (0..side * side).map(|at| ((at + at / side) % side + 1) as u8).collect();
    let spaced = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join(" ");
    let grid = notation.write_rows(&answer).iter().map(spaced).collect::<Vec<_>>().join("\n");
    let tagged = [reply, b"<answer>", grid.as_bytes(), b"</answer>"].concat();
    assert_eq!(find(&tagged).as_ref(), Some(&answer));
    // Other characters may turn into markers when the reply is normalised.
    let text = String::from_utf8_lossy(reply).to_ascii_lowercase();
    if text.is_ascii() && !MARKERS.iter().any(|marker| text.contains(marker)) {
        let untagged = [reply, b"\nThe answer is:\n", grid.as_bytes()].concat();
        assert_eq!(find(&untagged), Some(answer));
    }
});
