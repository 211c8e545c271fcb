//! The rules of each game, applied to cells that have already been parsed.

pub mod rook;
pub mod sudoku;
pub mod tic_tac_toe;
