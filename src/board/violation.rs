//! Why a well-formed board is invalid.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Row,
    Column,
    Box,
    /// One of a jigsaw's irregular boxes.
    Region,
    Diagonal,
    Window,
    Given,
    /// Entries of an answer that differ from the solution.
    Wrong,
    /// An answer that cannot be read as a board.
    Malformed,
    NoSolution,
    SeveralSolutions,
    /// A board that has already appeared in the files given to this run of the command.
    Duplicate,
    /// The solution that a file gives for a puzzle is wrong or missing.
    Solution,
    /// A full grid, where the command expects a puzzle.
    Full,
    TurnOrder,
    TwoWinners,
    MoveAfterWin,
    Floating,
    MoveOrder,
}

impl Rule {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Box => "box",
            Self::Region => "region",
            Self::Diagonal => "diagonal",
            Self::Window => "window",
            Self::Given => "given",
            Self::Wrong => "wrong",
            Self::Malformed => "malformed",
            Self::NoSolution => "no_solution",
            Self::SeveralSolutions => "several_solutions",
            Self::Duplicate => "duplicate",
            Self::Solution => "solution",
            Self::Full => "full",
            Self::TurnOrder => "turn_order",
            Self::TwoWinners => "two_winners",
            Self::MoveAfterWin => "move_after_win",
            Self::Floating => "floating",
            Self::MoveOrder => "move_order",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub rule: Rule,
    /// The cells that show the violation, in reading order.
    pub cells: Vec<usize>,
}
