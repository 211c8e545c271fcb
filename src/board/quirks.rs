//! What is peculiar to how each game is written down.
//!
//! The parsers, the file reader and the error messages never ask which game they serve. They look
//! here, so a new game is written down by filling in one [`Quirks`].

#[derive(Debug)]
pub struct Quirks {
    /// The characters for an empty cell. A space that is not among them is only padding.
    pub empties: &'static [u8],
    pub ignores_case: bool,
    /// Whether a mark's number is also its character.
    pub digits_are_marks: bool,
    /// Whether a full board that has all the marks of another is its solution.
    pub has_solutions: bool,
    /// Whether a board with no marks is a position of the game, and not just a form to fill in.
    pub starts_empty: bool,
    /// Whether a board may be written as a FEN.
    pub has_fen: bool,
    /// Whether the labels of rows count down to 1, as the ranks of a chessboard do.
    pub rows_count_down: bool,
    pub size_option: SizeOption,
    /// What an error calls the marks, if their symbols do not say it well.
    pub marks_in_words: Option<&'static str>,
}

/// How a user states that a board has another size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeOption {
    /// With `box`. Every board is square.
    Box,
    /// With `shape` and `k`.
    Shape,
    /// There is only one size.
    None,
}

impl Quirks {
    pub const SUDOKU: Self = Self {
        empties: b".0_",
        ignores_case: true,
        digits_are_marks: true,
        has_solutions: true,
        starts_empty: false,
        has_fen: false,
        rows_count_down: false,
        size_option: SizeOption::Box,
        marks_in_words: None,
    };

    pub const TIC_TAC_TOE: Self = Self {
        empties: b". _-",
        ignores_case: true,
        digits_are_marks: false,
        has_solutions: false,
        starts_empty: true,
        has_fen: false,
        rows_count_down: false,
        size_option: SizeOption::Shape,
        marks_in_words: Some("'X', 'O'"),
    };

    pub const CHESS: Self = Self {
        empties: b".",
        ignores_case: false,
        digits_are_marks: false,
        has_solutions: false,
        starts_empty: false,
        has_fen: true,
        rows_count_down: true,
        size_option: SizeOption::None,
        marks_in_words: Some("a piece, KQRBNP or kqrbnp"),
    };
}
