//! The vector paths against the general, scalar rules, and the tuned solver against the general.

#![no_main]

use boardcheck::board::cells::{Coding, PackedCells};
use boardcheck::check::{Answer, BatchCheck, UNSURE};
use boardcheck::games::rook::{self, Rooks};
use boardcheck::games::sudoku::{Minlex, Solved, Sudoku, classic, solver::Limits};
use boardcheck::games::tic_tac_toe::TicTacToe;
use boardcheck::simd::LANES;

/// A block and a bit of copies of `board`, with bytes overwritten as `edits` say.
fn boards(board: &[u8], coding: Coding, edits: &[u8]) -> Vec<u8> {
    let cell = |&byte: &u8| if coding == Coding::Text { byte } else { (byte & 15) % 14 };
    let mut bytes = board.iter().map(cell).collect::<Vec<_>>().repeat(LANES + 2);
    for &[lane, cell, byte] in edits.as_chunks().0 {
        bytes[usize::from(lane) % (LANES + 2) * board.len() + usize::from(cell) % board.len()] =
            byte;
    }
    bytes
}

fn agree<Q: BatchCheck<N, Answer: Answer + PartialEq>, const N: usize>(
    question: &Q,
    boards: [PackedCells; N],
    general: impl Fn([&[u8]; N]) -> Option<Q::Answer>,
) {
    let size = question.notation().shape.cells();
    let mut verdicts = [UNSURE; LANES + 2];
    question.check_tuned(boards, &mut verdicts);
    for (at, verdict) in verdicts.into_iter().enumerate() {
        let mut cells = [const { Vec::new() }; N];
        let are_boards = (0..N)
            .all(|n| question.notation().decode(boards[n].slice(at * size, size), &mut cells[n]));
        let expected = are_boards.then(|| general(cells.each_ref().map(Vec::as_slice))).flatten();
        assert!((verdict != UNSURE).then(|| Answer::from_verdict(verdict)) == expected);
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    const FULL: &[u8] =
        b"123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let [choice, edits @ ..] = data else { return };
    let coding = [Coding::Text, Coding::Unsigned, Coding::Signed][usize::from(choice % 3)];
    let sudoku = Sudoku::CLASSIC;
    let (full, sparse) =
        (boards(FULL, coding, &edits[edits.len() / 2..]), boards(&[b'.'; 81], coding, edits));
    let [full, sparse] = [&full, &sparse].map(|bytes| PackedCells { bytes, coding });
    match choice / 3 % 4 {
        0 => {
            for plain in [full, sparse] {
                agree(&sudoku, [plain], |[cells]| Some(sudoku.is_valid(cells)));
                for board in plain.bytes.as_chunks().0 {
                    assert_eq!(
                        classic::check::<false>(board, coding),
                        classic::scalar::check::<false>(board, coding)
                    );
                }
            }
            agree(&Solved(&sudoku), [full, sparse], |[cells, givens]| {
                Some(sudoku.is_solved(cells, Some(givens)))
            });
        }
        1 => {
            let (game, bytes) = (TicTacToe::CLASSIC, &boards(&[b'.'; 9], coding, edits));
            agree(&game, [PackedCells { bytes, coding }], |[cells]| Some(game.is_reachable(cells)));
        }
        2 => {
            let bytes = &boards(&[b'.'; rook::bitboards::CELLS], coding, edits);
            for rooks in
                [Rooks::OnlyWhite, Rooks::AllWhite, Rooks::AllBlack, Rooks::named(b"d4").unwrap()]
            {
                agree(&rooks, [PackedCells { bytes, coding }], |[cells]| {
                    Some(rooks.reach(cells).ok()?.captures.len() as i64)
                });
            }
        }
        _ => {
            let mut cells = [0; 81];
            edits
                .as_chunks()
                .0
                .iter()
                .for_each(|&[cell, digit]| cells[usize::from(cell) % 81] = digit % 10);
            let limits = Limits { solutions: 4, timeout: None };
            let tuned = sudoku.solve(&cells, limits, &|| false).unwrap();
            assert_eq!(tuned.count, sudoku.solve_generally(&cells, limits).unwrap().count);
            assert!(tuned.first.iter().all(|solution| sudoku.is_solved(solution, Some(&cells))));
            if let Some(solution) = tuned.first.first() {
                let minlex = Minlex::new(&sudoku).unwrap();
                assert_eq!(minlex.form(solution), minlex.form_generally(solution));
            }
        }
    }
});
