//! A verdict and its reason for each board of a batch, as `batch.explain_*` returns them.
//!
//! Sound boards go through the games' tuned paths. Only the others are explained and put into words.

use super::job::Findings;
use super::outcome::Complaint;
use super::verdict::Verdict;
use crate::board::cells::PackedCells;
use crate::board::fault::Origin;
use crate::board::notation::Notation;
use crate::cancel::{Halt, Stop};
use crate::check::{Answer, BatchCheck, Failure, UNSURE};
use crate::games::sudoku::Solved;
use crate::games::tic_tac_toe::Standing;
use crate::games::{rook, sudoku, tic_tac_toe};
use crate::words::{self, Worded};

/// What a batch says about one board.
#[derive(Clone)]
pub struct Reason<D> {
    pub verdict: Verdict,
    /// The first violation or the error, if there is one.
    pub fault: Option<Box<Complaint>>,
    /// What the game adds: whether a sudoku is solved, how a game stands, or a count of captures.
    pub detail: D,
}

impl<D: Answer> Answer for Reason<D> {
    const MASKED: Self = Self { verdict: Verdict::Malformed, fault: None, detail: D::MASKED };

    /// A tuned path answers only for boards that are fine, and its byte is their detail.
    fn from_verdict(detail: u8) -> Self {
        Self { verdict: Verdict::Fine, fault: None, detail: D::from_verdict(detail) }
    }
}

impl<D> Reason<D> {
    fn new(verdict: Verdict, violations: Vec<Worded>, detail: D) -> Self {
        let first = violations.into_iter().next();
        let fault = first.map(|(it, message)| Complaint { code: it.rule.name(), message }.into());
        Self { verdict, fault, detail }
    }
}

/// A check whose findings can be summed up as a [`Reason`].
pub trait GivesReasons<const N: usize>: BatchCheck<N> {
    type Detail: Answer;

    fn reason(&self, boards: [&[u8]; N], found: Self::Answer) -> Reason<Self::Detail>;

    /// The tuned path. It writes the detail of boards that are fine, and leaves the rest [`UNSURE`].
    fn pass_fine_boards(&self, boards: [PackedCells; N], details: &mut [u8]);
}

/// The check that gives each board its [`Reason`].
pub struct Reasons<C>(pub C);

impl<C: GivesReasons<N>, const N: usize> BatchCheck<N> for Reasons<C> {
    type Answer = Reason<C::Detail>;

    fn notation(&self) -> &Notation {
        self.0.notation()
    }

    fn nanoseconds(&self) -> usize {
        self.0.nanoseconds()
    }

    fn answer(&self, boards: [&[u8]; N], stop: Stop) -> Result<Self::Answer, Failure> {
        Ok(self.0.reason(boards, self.0.answer(boards, stop)?))
    }

    fn check_tuned(&self, boards: [PackedCells; N], details: &mut [u8]) {
        self.0.pass_fine_boards(boards, details);
    }

    /// The message is that of a single call, without the board's index, so that rows with the same
    /// fault can be grouped by it.
    fn answer_in_place_of(&self, failure: &Failure) -> Option<Self::Answer> {
        let notation = self.0.notation();
        let (verdict, code, message) = match failure {
            Failure::Halted(Halt::Stopped) => return None,
            Failure::Malformed(_, fault) if fault.was_read_as_a_number(notation) => return None,
            Failure::Halted(halt) => {
                (Verdict::Undecided, Complaint::TIMEOUT, halt.message(Origin::Argument("board")))
            }
            Failure::Malformed(input, fault) => {
                let name = ["board", "givens"][*input];
                let mut message = fault.without_cure(Origin::Argument(name), notation);
                // The advice is for a batch, which may be a whole table that was passed by mistake.
                if let Some(cure) = fault.cure(Origin::Batch(name, 0), notation) {
                    message = format!("{message}; {cure}");
                }
                (Verdict::Malformed, fault.code_in_a_batch(), message)
            }
        };
        let fault = Some(Complaint { code, message }.into());
        Some(Reason { verdict, fault, detail: Answer::MASKED })
    }
}

impl<const N: usize> GivesReasons<N> for sudoku::Explain {
    /// Whether the board is solved.
    type Detail = bool;

    fn reason(&self, boards: [&[u8]; N], mut found: sudoku::Findings) -> Reason<bool> {
        let (is_solved, is_a_puzzle) = (found.is_solved(), self.unique.is_some() && N == 1);
        // Only the first violation is reported, so the others need no words.
        found.repeats.truncate(1);
        found.changed_givens.truncate(1);
        let givens = boards.get(1).copied().unwrap_or_default();
        let violations = words::sudoku::violations(&self.sudoku, boards[0], givens, &found);
        if is_a_puzzle && is_solved {
            return Reason::new(Verdict::Invalid, vec![words::sudoku::full_grid()], is_solved);
        }
        Reason::new(Verdict::of(&Findings::Sudoku(found)), violations, is_solved)
    }

    fn pass_fine_boards(&self, boards: [PackedCells; N], are_solved: &mut [u8]) {
        if self.unique.is_some() {
            return;
        }
        Solved(&self.sudoku).check_tuned(boards, are_solved);
        // An answer is fine only if it is solved, but a puzzle only has to be valid.
        let mut are_fine = are_solved.to_vec();
        if N == 1 {
            self.sudoku.check_tuned([boards[0]], &mut are_fine);
        }
        for (is_solved, is_fine) in are_solved.iter_mut().zip(are_fine) {
            *is_solved = if is_fine == u8::from(true) { *is_solved } else { UNSURE };
        }
    }
}

impl GivesReasons<1> for tic_tac_toe::Explain {
    type Detail = Standing;

    fn reason(&self, [cells]: [&[u8]; 1], found: tic_tac_toe::Findings) -> Reason<Standing> {
        let violations = words::tic_tac_toe::violations(&self.0, cells, &found);
        let standing = found.standing;
        Reason::new(Verdict::of(&Findings::TicTacToe(found)), violations, standing)
    }

    fn pass_fine_boards(&self, [boards]: [PackedCells; 1], standings: &mut [u8]) {
        self.0.standings_tuned(boards, standings);
    }
}

impl GivesReasons<1> for rook::Rooks {
    /// The number of captures.
    type Detail = i64;

    fn reason(&self, _: [&[u8]; 1], count: i64) -> Reason<i64> {
        Reason::new(Verdict::Fine, Vec::new(), count)
    }

    fn pass_fine_boards(&self, boards: [PackedCells; 1], counts: &mut [u8]) {
        self.check_tuned(boards, counts);
    }
}
