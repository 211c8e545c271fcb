//! Checks whether a board is legal, and explains why if it is not.
//!
//! Data flows in one direction: [`parse`] turns the user's input into cells, and a game in
//! [`games`] checks the cells against its rules. [`batch`] does that for many boards at once. Only
//! `bindings` knows about Python.
//!
//! ```
//! use boardcheck::{games::tic_tac_toe::TicTacToe, parse};
//!
//! let game = TicTacToe::CLASSIC;
//! let cells = parse::read(&"XOXO OXOX".as_bytes(), game.notation())?;
//! assert!(game.is_reachable(&cells));
//! # Ok::<(), boardcheck::board::fault::Fault>(())
//! ```

pub mod batch;
#[cfg(feature = "python")]
mod bindings;
pub mod board;
pub mod cancel;
pub mod check;
pub mod files;
pub mod games;
pub mod parse;
pub mod replies;
pub mod simd;
pub mod vet;
pub mod words;
pub mod workbook;
