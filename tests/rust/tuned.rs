//! Every tuned path, vector and scalar, gives the general rule's verdict on every plain board.

use std::array::from_fn;

use boardcheck::board::cells::{Coding, PackedCells};
use boardcheck::board::notation::Notation;
use boardcheck::board::symbols::Symbols;
use boardcheck::check::{BatchCheck, UNSURE};
use boardcheck::games::rook::{self, Rooks};
use boardcheck::games::sudoku::{self, Sudoku};
use boardcheck::games::tic_tac_toe::{self, TicTacToe};
use boardcheck::parse::{self, fen};
use boardcheck::simd::{self, LANES};
use fastrand::Rng;

const CODINGS: [Coding; 4] = [Coding::Text, Coding::Unsigned, Coding::Signed, Coding::Cells];

/// One game's ways to judge a plain board.
pub struct Paths<'a> {
    pub notation: &'a Notation,
    pub random: &'a dyn Fn(&mut Rng) -> Vec<u8>,
    pub general: &'a dyn Fn(&[u8]) -> Option<u8>,
    pub singles: &'a dyn Fn(PackedCells) -> Vec<Option<u8>>,
    pub check_tuned: &'a dyn Fn(PackedCells, &mut [u8]),
}

impl Paths<'_> {
    /// Random boards, each cell in a random one of its spellings.
    fn boards(&self, rng: &mut Rng, count: usize, coding: Coding) -> Vec<u8> {
        let spellings: Vec<Vec<u8>> = (0..=12)
            .map(|cell| {
                (0..=255).filter(|&b| self.notation.byte(b, coding) == Some(cell)).collect()
            })
            .collect();
        let cells: Vec<u8> = (0..count).flat_map(|_| (self.random)(rng)).collect();
        cells
            .iter()
            .map(|&cell| *rng.choice(&spellings[usize::from(cell)]).unwrap_or(&cell))
            .collect()
    }

    fn agree_on(&self, bytes: &[u8], coding: Coding) {
        let (boards, size) = (PackedCells { bytes, coding }, self.notation.shape.cells());
        let mut verdicts = vec![UNSURE; bytes.len() / size];
        (self.check_tuned)(boards, &mut verdicts);
        let mut cells = Vec::new();
        for (board, verdict) in boards.boards(size).zip(verdicts) {
            let is_board = self.notation.decode(board, &mut cells);
            let expected = is_board.then(|| (self.general)(&cells)).flatten();
            assert_eq!(verdict, expected.unwrap_or(UNSURE), "{board:?}");
            for single in (self.singles)(board) {
                assert_eq!(single, expected, "{board:?}");
            }
        }
    }

    pub fn agree(&self) {
        let (mut rng, size) = (Rng::with_seed(1), self.notation.shape.cells());
        // Chess is always packed as text.
        for coding in
            CODINGS.into_iter().filter(|&it| it != Coding::Cells || !self.notation.quirks.has_fen)
        {
            for count in (0..=3 * LANES + 1).chain([20_000]) {
                self.agree_on(&self.boards(&mut rng, count, coding), coding);
            }
            // Every byte in every cell, and then a bad byte in every cell of every lane.
            for cell in 0..size {
                let mut bytes = self.boards(&mut rng, 257, coding);
                (0..=255).for_each(|byte| bytes[usize::from(byte) * size + cell] = byte);
                self.agree_on(&bytes, coding);
            }
            let clean = self.boards(&mut rng, LANES + 1, coding);
            for at in 0..clean.len() {
                let mut bytes = clean.clone();
                bytes[at] = b'?';
                self.agree_on(&bytes, coding);
            }
        }
    }
}

/// A board as the plain rules take it.
fn rows<const N: usize>(cells: &[u8], notation: &Notation) -> [[char; N]; N] {
    from_fn(|row| from_fn(|column| notation.symbol(cells[row * N + column]).into()))
}

fn random_sudoku(rng: &mut Rng) -> Vec<u8> {
    let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    rng.shuffle(&mut digits);
    let mut cells: Vec<u8> = (0..81).map(|at| digits[(at / 9 * 3 + at / 27 + at) % 9]).collect();
    for _ in 0..[0, 1, 40, 200][rng.usize(..4)] {
        cells[rng.usize(..81)] = 0;
    }
    let digit = rng.u8(1..=9);
    for _ in 0..[0, 0, 1, 2, 300][rng.usize(..5)] {
        cells[rng.usize(..81)] = digit;
    }
    cells
}

fn sudoku_paths_agree<const FULL: bool>() {
    use sudoku::classic::{check, check_tuned, scalar};
    Paths {
        notation: &boardcheck::games::sudoku::CLASSIC_NOTATION,
        random: &random_sudoku,
        general: &|cells| {
            let is_valid = sudoku::is_valid_sudoku(&rows(cells, &sudoku::CLASSIC_NOTATION));
            assert_eq!(is_valid, Sudoku::CLASSIC.is_valid(cells));
            Some((is_valid && !(FULL && cells.contains(&0))).into())
        },
        singles: &|PackedCells { bytes, coding }| {
            let paths = [check::<FULL>, scalar::check::<FULL>];
            paths.map(|path| path(bytes.try_into().unwrap(), coding).map(u8::from)).into()
        },
        check_tuned: &check_tuned::<FULL>,
    }
    .agree();
}

#[test]
fn valid_sudoku() {
    sudoku_paths_agree::<false>();
}

#[test]
fn full_sudoku() {
    sudoku_paths_agree::<true>();
}

#[test]
fn kept_givens() {
    use sudoku::classic::givens::{check_tuned, keeps_scalar};
    const BOARD: [u8; 81] =
        *b"123456789456789123789123456234567891567891234891234567345678912678912345912345678";
    let answer = BOARD.map(|digit| digit - b'0');
    Paths {
        notation: &boardcheck::games::sudoku::CLASSIC_NOTATION,
        random: &|rng| {
            let mut givens = BOARD.map(|digit| (digit - b'0') * u8::from(rng.bool()));
            givens[rng.usize(..81)] = rng.u8(..=18).saturating_sub(9);
            givens.into()
        },
        general: &|givens| Some(Sudoku::CLASSIC.is_solved(&answer, Some(givens)).into()),
        singles: &|PackedCells { bytes, coding }| {
            vec![keeps_scalar(&BOARD, bytes.try_into().unwrap(), coding).map(u8::from)]
        },
        check_tuned: &|givens, verdicts| {
            verdicts.fill(1);
            let bytes = &BOARD.repeat(verdicts.len());
            check_tuned(PackedCells { bytes, coding: Coding::Text }, givens, verdicts);
        },
    }
    .agree();
}

#[test]
fn tic_tac_toe() {
    use tic_tac_toe::classic::{check, check_spelled};
    let numbers = [[1, -1, 0], [0, 1, 2], [255, 128, -128], [17, 33, 1]].map(Symbols::Numbers);
    let characters = [['r', 'Y', '.'], ['O', 'X', '×']].map(Symbols::Characters);
    for stated in numbers.into_iter().chain(characters).map(Some).chain([None]) {
        let game = stated.into_iter().fold(TicTacToe::CLASSIC, TicTacToe::with_symbols);
        Paths {
            notation: game.notation(),
            random: &|rng| (0..9).map(|_| rng.u8(..3)).collect(),
            general: &|cells| {
                let is_valid =
                    tic_tac_toe::valid_tic_tac_toe(&rows(cells, TicTacToe::CLASSIC.notation()));
                assert_eq!(is_valid, game.is_reachable(cells));
                Some(is_valid.into())
            },
            singles: &|PackedCells { bytes, coding }| {
                let board = bytes.try_into().unwrap();
                match stated {
                    None if coding == Coding::Text => vec![check(board).map(u8::from)],
                    Some(symbols) => {
                        vec![check_spelled(board, symbols.bytes(coding), coding).map(u8::from)]
                    }
                    _ => Vec::new(),
                }
            },
            check_tuned: &|boards, verdicts| game.check_tuned([boards], verdicts),
        }
        .agree();
    }
}

#[test]
fn rook() {
    use rook::bitboards::{count, count_scalar};
    let named = ["white", "black", "a8", "d4", "h1"].map(|name| Rooks::named(name.as_bytes()));
    for rooks in named.into_iter().map(Result::unwrap).chain([Rooks::OnlyWhite]) {
        Paths {
            notation: &rook::NOTATION,
            random: &|rng| (0..64).map(|_| rng.u8(..48).saturating_sub(35)).collect(),
            general: &|cells| {
                let captures = rooks.reach(cells).ok()?.captures.len();
                if matches!(rooks, Rooks::OnlyWhite) {
                    assert_eq!(captures, rook::num_rook_captures(&rows(cells, &rook::NOTATION)));
                }
                Some(captures as u8)
            },
            singles: &|board| {
                [count, count_scalar]
                    .map(|path| path(board.bytes.try_into().unwrap(), rooks))
                    .into_iter()
                    .filter(|_| board.coding == Coding::Text)
                    .collect()
            },
            check_tuned: &|boards, verdicts| rooks.check_tuned([boards], verdicts),
        }
        .agree();
    }
}

#[test]
fn fens() {
    let (mut rng, notation) = (Rng::with_seed(1), &rook::NOTATION);
    for _ in 0..20_000 {
        let crowd = rng.u8(13..80);
        let cells: Vec<_> = (0..64).map(|_| rng.u8(..crowd).saturating_sub(crowd - 13)).collect();
        let ranks = notation.write_rows(&cells).join("/");
        let placement =
            (1..=8).rfold(ranks, |ranks, gap| ranks.replace(&".".repeat(gap), &gap.to_string()));
        let mut text =
            format!("{placement}{}", rng.choice(["", " w KQ - 0 1"]).unwrap()).into_bytes();
        let is_served = placement.len() < 64 && simd::name() != "scalar";
        assert_eq!(fen::expand(&text).is_some(), is_served, "{placement}");

        let (at, slip) = (rng.usize(..text.len()), *rng.choice(b"012789/ .p~\n\0\xff").unwrap());
        text.splice(at..at + rng.usize(..2), rng.bool().then_some(slip));
        let is_sound =
            |squares: &[u8; 64]| squares.iter().all(|&it| notation.character(it).is_some());
        if let Some(squares) = fen::expand(&text).filter(is_sound) {
            // After a space, only the general way reads it.
            let general = parse::read(&&[b" ", &text[..]].concat()[..], notation).unwrap();
            assert_eq!(notation.write(&general).as_bytes(), squares);
        }
    }
}
