//! Is this board legal, and if not, why?
//!
//! A board travels one way: [`spelling`] turns what the user holds into cells, and a game
//! ([`sudoku`], [`tic_tac_toe`], [`rook`]) judges the cells. [`batch`] does that for many boards
//! at once. Only `bindings` knows about Python.
//!
//! ```
//! use boardcheck::{spelling, tic_tac_toe::TicTacToe};
//!
//! let game = TicTacToe::CLASSIC;
//! let cells = spelling::read(&"XOXO OXOX".as_bytes(), game.notation())?;
//! assert!(game.is_reachable(&cells));
//! # Ok::<(), boardcheck::fault::Fault>(())
//! ```

pub mod batch;
#[cfg(feature = "python")]
mod bindings;
pub mod fault;
pub mod layout;
pub mod notation;
pub mod rook;
pub mod shape;
pub mod simd;
pub mod spelling;
pub mod sudoku;
pub mod text;
pub mod tic_tac_toe;
pub mod vet;
pub mod violation;
