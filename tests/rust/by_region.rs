//! The batch kernel over regions gives the general rule's verdict on every plain board.

use boardcheck::board::cells::{Coding, PackedCells};
use boardcheck::check::{BatchCheck, UNSURE};
use boardcheck::games::sudoku::{Solved, Sudoku};
use boardcheck::simd::{self, LANES};
use fastrand::Rng;

use crate::sudokus;
use crate::tuned::Paths;

/// Compares `kernel` with `general` on damaged copies of a solution.
fn agree(
    sudoku: &Sudoku,
    solution: &[u8],
    general: &dyn Fn(&[u8]) -> bool,
    kernel: &dyn Fn(PackedCells, &mut [u8]),
) {
    // Without vector instructions there is no kernel, and every board goes to the general rule.
    if simd::name() == "scalar" {
        return;
    }
    Paths {
        notation: sudoku.notation(),
        random: &|rng| sudokus::damaged(solution, rng),
        general: &|cells| Some(general(cells).into()),
        singles: &|_| Vec::new(),
        // The kernel leaves a last, partial block to the general rule, so that is filled up.
        check_tuned: &|boards, verdicts| {
            let mut padded = vec![UNSURE; verdicts.len().next_multiple_of(LANES)];
            let mut bytes = boards.bytes.to_vec();
            bytes.resize(padded.len() * solution.len(), PackedCells::UNFIT);
            kernel(PackedCells { bytes: &bytes, ..boards }, &mut padded);
            verdicts.copy_from_slice(&padded[..verdicts.len()]);
        },
    }
    .agree();
}

fn with_solutions() -> impl Iterator<Item = (Sudoku, Vec<u8>)> {
    let mut rng = Rng::with_seed(1);
    sudokus::up_to_nine().into_iter().map(move |sudoku| {
        let solution = sudokus::solution(&sudoku, &mut rng);
        (sudoku, solution)
    })
}

#[test]
fn valid() {
    for (sudoku, solution) in with_solutions() {
        agree(&sudoku, &solution, &|cells| sudoku.is_valid(cells), &|boards, verdicts| {
            sudoku.check_tuned([boards], verdicts);
        });
    }
}

#[test]
fn solved() {
    for (sudoku, solution) in with_solutions() {
        agree(&sudoku, &solution, &|cells| sudoku.is_solved(cells, None), &|boards, verdicts| {
            Solved(&sudoku).check_tuned([boards], verdicts);
        });
    }
}

#[test]
fn kept_givens() {
    for (sudoku, solution) in with_solutions() {
        let general = |givens: &[u8]| sudoku.is_solved(&solution, Some(givens));
        agree(&sudoku, &solution, &general, &|givens, verdicts| {
            let bytes = &solution.repeat(verdicts.len());
            let answers = PackedCells { bytes, coding: Coding::Unsigned };
            Solved(&sudoku).check_tuned([answers, givens], verdicts);
        });
    }
}

#[test]
fn other_symbols_are_left_to_the_general_rule() {
    let sudoku = Sudoku::new(2, 2, Some(b"0123")).unwrap();
    let (bytes, mut verdicts) = (&[b'0'; 16 * LANES], [UNSURE; LANES]);
    sudoku.check_tuned([PackedCells { bytes, coding: Coding::Text }], &mut verdicts);
    assert_eq!(verdicts, [UNSURE; LANES]);
}

#[test]
fn larger_boards() {
    let mut rng = Rng::with_seed(1);
    for (rows, columns) in [(2, 5), (3, 4), (4, 4), (1, 17), (4, 6), (5, 5)] {
        let sudoku = Sudoku::new(rows, columns, None).unwrap();
        let (notation, side) = (sudoku.notation(), rows * columns);
        let symbol = |at: usize| (at / side % rows * columns + at / side / rows + at) % side + 1;
        let solution: Vec<_> = (0..side * side).map(|at| symbol(at) as u8).collect();
        for (coding, odd_byte) in [Coding::Text, Coding::Unsigned]
            .into_iter()
            .flat_map(|it| (0..=255).map(move |byte| (it, byte)))
        {
            let cells: Vec<_> =
                (0..LANES).flat_map(|_| sudokus::damaged(&solution, &mut rng)).collect();
            let mut bytes =
                if coding == Coding::Text { notation.write(&cells).into_bytes() } else { cells };
            bytes[rng.usize(..solution.len())] = odd_byte;
            let (boards, mut valid, mut solved) =
                (PackedCells { bytes: &bytes, coding }, [UNSURE; LANES], [UNSURE; LANES]);
            sudoku.check_tuned([boards], &mut valid);
            Solved(&sudoku).check_tuned([boards], &mut solved);
            for (lane, board) in boards.boards(solution.len()).enumerate() {
                let mut cells = Vec::new();
                let is_left = simd::name() == "scalar"
                    || (coding == Coding::Text && board.bytes.contains(&b'0'));
                let expected = match notation.decode(board, &mut cells) && !is_left {
                    true => [sudoku.is_valid(&cells), sudoku.is_solved(&cells, None)].map(u8::from),
                    false => [UNSURE; 2],
                };
                assert_eq!([valid[lane], solved[lane]], expected, "{board:?}");
            }
        }
    }
}
