//! Finds everything that is wrong with a sudoku.

use super::check::{changed_givens, repeated};
use super::solver::{Count, Limits};
use super::{Sudoku, classic};
use crate::board::cells::{Coding, EMPTY};
use crate::board::notation::Notation;
use crate::cancel::{Halt, Stop};
use crate::check::{BatchCheck, Failure};

#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    /// The repeated symbols, sorted by region and then by symbol.
    pub repeats: Vec<Repeat>,
    /// The cells whose givens were changed or erased.
    pub changed_givens: Vec<usize>,
    pub is_full: bool,
    /// Whether the board was checked as an answer to givens.
    pub is_answer: bool,
    /// Whether the puzzle has exactly one solution, or `None` if [`Explain`] did not search for
    /// any.
    pub uniqueness: Option<Uniqueness>,
}

/// A symbol that occurs more than once in a region.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// The region's index in [`Sudoku::regions`].
    pub region: usize,
    pub cells: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Uniqueness {
    NoSolution,
    Unique(Vec<u8>),
    /// Two of the solutions.
    Several([Vec<u8>; 2]),
}

impl Findings {
    pub fn is_valid(&self) -> bool {
        self.keeps_the_rules() && matches!(self.uniqueness, None | Some(Uniqueness::Unique(_)))
    }

    pub fn is_solved(&self) -> bool {
        self.keeps_the_rules() && self.is_full
    }

    fn keeps_the_rules(&self) -> bool {
        self.repeats.is_empty() && self.changed_givens.is_empty()
    }
}

impl Uniqueness {
    /// The solutions that were found: none, one or two.
    pub fn solutions(&self) -> &[Vec<u8>] {
        match self {
            Self::NoSolution => &[],
            Self::Unique(solution) => std::slice::from_ref(solution),
            Self::Several(solutions) => solutions,
        }
    }
}

/// The check that finds everything wrong with each board. If givens are supplied, the board is
/// checked as an answer to them.
pub struct Explain {
    pub sudoku: Sudoku,
    /// If this is set, the puzzle must also have exactly one solution, and the search for solutions
    /// uses these limits.
    pub unique: Option<Limits>,
}

impl<const N: usize> BatchCheck<N> for Explain {
    type Answer = Findings;

    fn notation(&self) -> &Notation {
        self.sudoku.notation()
    }

    fn nanoseconds(&self) -> usize {
        let search = self.unique.map(|limits| Count(&self.sudoku, limits).nanoseconds());
        search.unwrap_or(self.sudoku.notation().shape.cells())
    }

    fn answer(&self, boards: [&[u8]; N], stop: Stop) -> Result<Findings, Failure> {
        let (cells, givens) = (boards[0], boards.get(1).copied());
        let mut findings = self.sudoku.explain(cells, givens);
        if let Some(limits) = self.unique {
            self.sudoku.require_unique(givens.unwrap_or(cells), &mut findings, limits, stop)?;
        }
        Ok(findings)
    }
}

impl Sudoku {
    /// ```
    /// use boardcheck::games::sudoku::{Repeat, Sudoku};
    ///
    /// let mut cells = [0; 81];
    /// (cells[9], cells[17]) = (4, 4);
    /// let found = Sudoku::CLASSIC.explain(&cells, None);
    /// assert_eq!(found.repeats, [Repeat { region: 1, cells: vec![9, 17] }]);
    /// ```
    pub fn explain(&self, cells: &[u8], givens: Option<&[u8]>) -> Findings {
        Findings {
            repeats: if self.passes_the_tuned_check(cells) {
                Vec::new()
            } else {
                self.repeats(cells)
            },
            changed_givens: changed_givens(cells, givens).collect(),
            is_full: !cells.contains(&EMPTY),
            is_answer: givens.is_some(),
            uniqueness: None,
        }
    }

    /// Gives the same result as [`Self::is_valid`], but uses the tuned path if there is one.
    pub fn passes_the_tuned_check(&self, cells: &[u8]) -> bool {
        let classic = cells.try_into().ok().filter(|_| self.has_classic_rules());
        let tuned = classic.and_then(|cells| classic::check::<false>(cells, Coding::Unsigned));
        tuned.unwrap_or_else(|| self.is_valid(cells))
    }

    /// Records in `findings` whether `puzzle` has exactly one solution. Does nothing if the
    /// findings already show a broken rule.
    fn require_unique(
        &self,
        puzzle: &[u8],
        findings: &mut Findings,
        limits: Limits,
        stop: Stop,
    ) -> Result<(), Halt> {
        if findings.keeps_the_rules() {
            let mut solutions = self.solve(puzzle, limits, stop)?.first.into_iter();
            findings.uniqueness = Some(match (solutions.next(), solutions.next()) {
                (None, _) => Uniqueness::NoSolution,
                (Some(only), None) => Uniqueness::Unique(only),
                (Some(one), Some(other)) => Uniqueness::Several([one, other]),
            });
        }
        Ok(())
    }

    fn repeats(&self, cells: &[u8]) -> Vec<Repeat> {
        let mut repeats = Vec::new();
        for (index, region) in self.regions().list().iter().enumerate() {
            let symbols = repeated(cells, region);
            for symbol in (1..=self.side() as u8).filter(|symbol| symbols >> symbol & 1 == 1) {
                let holders = region.cells.iter().copied().filter(|&cell| cells[cell] == symbol);
                repeats.push(Repeat { region: index, cells: holders.collect() });
            }
        }
        repeats
    }
}
