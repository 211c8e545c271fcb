//! The differences in how each game's boards are written.
//!
//! The parsers, the file reader and the error messages never check which game they are handling.
//! They consult its [`Quirks`] instead, so a new game describes its notation by filling in one of
//! these.

#[derive(Debug)]
pub struct Quirks {
    /// The characters for an empty cell. A space that is not among them is only padding.
    pub empties: &'static [u8],
    pub ignores_case: bool,
    /// Whether a mark's number is also its character, as sudoku writes mark 5 as `5`.
    pub digits_are_marks: bool,
    /// Whether boards have solutions. A solution is a full board that keeps all the marks of its
    /// puzzle.
    pub has_solutions: bool,
    /// Whether a board with no marks is a real position of the game, rather than a blank template.
    pub starts_empty: bool,
    /// Whether a board may be written as a FEN.
    pub has_fen: bool,
    /// Whether the labels of rows count down to 1, as the ranks of a chessboard do.
    pub rows_count_down: bool,
    pub size_option: SizeOption,
    /// How error messages describe the marks, if a plain list of their symbols would be unclear.
    pub marks_in_words: Option<&'static str>,
}

/// The option with which a user specifies a different board size.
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
