//! What is peculiar to how each game is written down.
//!
//! The parsers, the file reader and the error messages never ask which game they serve. They look
//! here, so a new game is written down by filling in one [`Quirks`].

#[derive(Debug)]
pub struct Quirks {
    /// The characters for an empty cell. A space that is not among them is only padding.
    pub empties: &'static [u8],
    /// The further words for an empty cell that files may use. Each counts only if it is the
    /// board's one word for that and repeats, since otherwise it is more likely a slip.
    pub file_empties: &'static [&'static str],
    /// The one of those that need not repeat, if it has a field to itself.
    pub lone_file_empty: Option<&'static str>,
    pub ignores_case: bool,
    /// Whether a mark's number is also its character.
    pub digits_are_marks: bool,
    /// Whether a full board that has all the marks of another is its solution.
    pub has_solutions: bool,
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
        file_empties: &["x", "X", "*", "?", "-", "-1", "00", "null"],
        lone_file_empty: None,
        ignores_case: true,
        digits_are_marks: true,
        has_solutions: true,
        has_fen: false,
        rows_count_down: false,
        size_option: SizeOption::Box,
        marks_in_words: None,
    };

    pub const TIC_TAC_TOE: Self = Self {
        empties: b". _-",
        file_empties: &["b", "B", "*", "?", "00", "null"],
        // Data sets of endgames write `b` for blank, and an endgame may have just one.
        lone_file_empty: Some("b"),
        ignores_case: true,
        digits_are_marks: false,
        has_solutions: false,
        has_fen: false,
        rows_count_down: false,
        size_option: SizeOption::Shape,
        marks_in_words: Some("'X', 'O'"),
    };

    pub const CHESS: Self = Self {
        empties: b".",
        file_empties: &["x", "X", "*", "?", "-", "-1", "00", "null"],
        lone_file_empty: None,
        ignores_case: false,
        digits_are_marks: false,
        has_solutions: false,
        has_fen: true,
        rows_count_down: true,
        size_option: SizeOption::None,
        marks_in_words: Some("a piece, KQRBNP or kqrbnp"),
    };
}
