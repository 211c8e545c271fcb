//! Why a well-formed board is not legal.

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
    /// Entries of an answer that are not the solution's.
    Wrong,
    /// An answer that is no board.
    Malformed,
    NoSolution,
    SeveralSolutions,
    /// A board that came before, among the files of one run of the command.
    Duplicate,
    /// The solution that a file has for a puzzle does not solve it, or the file has none.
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
    /// The cells that show it, in reading order.
    pub cells: Vec<usize>,
}
