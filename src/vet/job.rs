//! What the command can do with each board.

use std::sync::{Arc, Mutex, PoisonError};

use crate::board::fault::{BadMap, Problem};
use crate::board::notation::{EMPTY, Notation};
use crate::cancel::{Halt, Stop};
use crate::check::{Answer, BatchCheck, Failure};
use crate::games::sudoku::audit::{Audit, AuditFindings};
use crate::games::sudoku::jigsaw::JigsawMap;
use crate::games::sudoku::solver::Limits;
use crate::games::sudoku::{self, Score, Scorer, Sudoku, Uniqueness, Variant};
use crate::games::{rook, tic_tac_toe};

pub enum Job {
    Sudoku(sudoku::Explain),
    Audit(Audit),
    Score(Scorer),
    TicTacToe(tic_tac_toe::Explain),
    Rook(rook::Explain),
}

/// What each job finds.
#[derive(Clone)]
pub enum Findings {
    Sudoku(sudoku::Findings),
    Audit(AuditFindings),
    Score(Score),
    TicTacToe(tic_tac_toe::Findings),
    Rook(rook::Reach),
}

impl Job {
    pub fn notation(&self) -> &Notation {
        match self {
            Self::TicTacToe(explain) => explain.notation(),
            Self::Rook(explain) => explain.notation(),
            Self::Sudoku(sudoku::Explain { sudoku, .. })
            | Self::Audit(Audit { sudoku, .. })
            | Self::Score(Scorer { sudoku, .. }) => sudoku.notation(),
        }
    }

    pub fn sudoku(&self) -> Option<&Sudoku> {
        match self {
            Self::Sudoku(sudoku::Explain { sudoku, .. })
            | Self::Audit(Audit { sudoku, .. })
            | Self::Score(Scorer { sudoku, .. }) => Some(sudoku),
            Self::TicTacToe(_) | Self::Rook(_) => None,
        }
    }

    /// The limits of its search, if it asks whether each puzzle has just one solution.
    pub fn uniqueness(&self) -> Option<Limits> {
        match self {
            Self::Sudoku(explain) => explain.unique,
            Self::Audit(audit) => Some(Limits::for_uniqueness(audit.timeout)),
            _ => None,
        }
    }

    /// Whether a board is fine, if that is quickly seen. A search that asks whether to stop is
    /// given up.
    pub(super) fn is_plainly_fine(&self, cells: &[u8]) -> bool {
        match self {
            Self::Sudoku(sudoku::Explain { sudoku, unique: None }) => {
                sudoku.is_quickly_valid(cells)
            }
            Self::TicTacToe(explain) => explain.0.try_is_reachable(cells, &|| true) == Ok(true),
            _ => false,
        }
    }

    fn find(&self, cells: &[u8], givens: &[u8], stop: Stop) -> Result<Findings, Failure> {
        match (self, givens) {
            (Self::Sudoku(check), []) => check.answer([cells], stop).map(Findings::Sudoku),
            (Self::Sudoku(check), _) => check.answer([cells, givens], stop).map(Findings::Sudoku),
            // A full grid is no puzzle, and so gets no rating.
            (Self::Audit(check), _) if !cells.contains(&EMPTY) => {
                let found = check.answer([cells], stop)?;
                Ok(Findings::Audit(AuditFindings {
                    difficulty: None,
                    redundant: Vec::new(),
                    repairs: Vec::new(),
                    ..found
                }))
            }
            (Self::Audit(check), _) => check.answer([cells], stop).map(Findings::Audit),
            (Self::Score(check), _) => check.answer([cells, givens], stop).map(Findings::Score),
            (Self::TicTacToe(check), _) => check.answer([cells], stop).map(Findings::TicTacToe),
            (Self::Rook(check), _) => check.answer([cells], stop).map(Findings::Rook),
        }
    }

    /// The same job for a jigsaw, whose map replaces the boxes.
    fn with_map(&self, map: &[u8]) -> Result<Self, BadMap> {
        let usual = self.sudoku().filter(|_| !map.is_empty()).ok_or(BadMap::Missing)?;
        let map = JigsawMap::parse(map)?;
        let other_size = BadMap::OtherSize { side: map.side(), expected: usual.side() };
        let sudoku = usual.with_map(map).ok_or(other_size)?;
        Ok(match *self {
            Self::Audit(Audit { timeout, .. }) => Self::Audit(Audit { sudoku, timeout }),
            Self::Score(Scorer { timeout, .. }) => Self::Score(Scorer::new(sudoku, timeout)),
            _ => Self::Sudoku(sudoku::Explain { sudoku, unique: self.uniqueness() }),
        })
    }

    /// The variants as which a classic puzzle has exactly one solution.
    fn variants_that_suit(&self, puzzle: &[u8], stop: Stop) -> Vec<Variant> {
        let classic = self.sudoku().filter(|sudoku| sudoku.has_classic_rules());
        let Some((classic, limits)) = classic.zip(self.uniqueness()) else { return Vec::new() };
        let suits = |&variant: &Variant| {
            let sudoku = classic.clone().with_variant(variant);
            sudoku.is_ok_and(|sudoku| sudoku.count_solutions(puzzle, limits, stop) == Ok(1))
        };
        Variant::ALL.into_iter().filter(suits).collect()
    }
}

impl Findings {
    pub fn uniqueness(&self) -> Option<&Uniqueness> {
        match self {
            Self::Sudoku(findings) | Self::Audit(AuditFindings { findings, .. }) => {
                findings.uniqueness.as_ref()
            }
            _ => None,
        }
    }
}

/// What came of one entry's check.
#[derive(Clone)]
pub struct Checked {
    /// The job, with the entry's own map if it has one.
    pub job: Arc<Job>,
    /// `None` if there was no board to check.
    pub findings: Option<Result<Findings, Failure>>,
    pub suitable_variants: Vec<Variant>,
}

impl Answer for Option<Checked> {
    const MASKED: Self = None;
}

/// A job as a check of a board, its givens and its map, any of which may be empty.
pub struct Checker<'a> {
    job: &'a Arc<Job>,
    has_maps: bool,
    /// The last map and its job, so that a run of answers to one jigsaw solves it only once.
    latest: Mutex<Option<(Vec<u8>, Arc<Job>)>>,
}

impl<'a> Checker<'a> {
    /// Which of the three the map is.
    const MAP: usize = 2;

    pub fn new(job: &'a Arc<Job>, has_maps: bool) -> Self {
        Self { job, has_maps, latest: Mutex::default() }
    }

    fn job_for(&self, map: &[u8]) -> Result<Arc<Job>, BadMap> {
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.has_maps {
            return Ok(self.job.clone());
        } else if let Some((_, job)) = latest().as_ref().filter(|(known, _)| known == map) {
            return Ok(job.clone());
        }
        let job = Arc::new(self.job.with_map(map)?);
        *latest() = Some((map.to_vec(), job.clone()));
        Ok(job)
    }
}

impl BatchCheck<3> for Checker<'_> {
    type Answer = Option<Checked>;

    fn notation(&self) -> &Notation {
        self.job.notation()
    }

    fn nanoseconds(&self) -> usize {
        const FOR_A_MAP: usize = 10_000;
        let for_a_board = match &**self.job {
            Job::Sudoku(check) => BatchCheck::<1>::nanoseconds(check),
            Job::Audit(check) => check.nanoseconds(),
            Job::Score(check) => check.nanoseconds(),
            Job::TicTacToe(check) => check.nanoseconds(),
            Job::Rook(check) => check.nanoseconds(),
        };
        for_a_board + if self.has_maps { FOR_A_MAP } else { 0 }
    }

    fn answer(
        &self,
        [cells, givens, map]: [&[u8]; 3],
        stop: Stop,
    ) -> Result<Self::Answer, Failure> {
        let (job, findings) = match self.job_for(map) {
            Err(bad) => (
                self.job.clone(),
                Some(Err(Failure::Malformed(Self::MAP, Problem::Map(bad).into()))),
            ),
            Ok(job) => {
                // An answer that is no board is scored all the same.
                let is_due = !if matches!(*job, Job::Score(_)) { givens } else { cells }.is_empty();
                let findings = is_due.then(|| job.find(cells, givens, stop));
                (job, findings)
            }
        };
        let suitable_variants = match &findings {
            Some(Err(Failure::Halted(Halt::Stopped))) => return Err(Halt::Stopped.into()),
            Some(Ok(found)) if matches!(found.uniqueness(), Some(Uniqueness::Several(_))) => {
                job.variants_that_suit(if givens.is_empty() { cells } else { givens }, stop)
            }
            _ => Vec::new(),
        };
        Ok(Some(Checked { job, findings, suitable_variants }))
    }
}
