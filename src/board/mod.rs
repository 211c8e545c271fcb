//! What all games share: a board's shape and notation, and the two ways in which it can be wrong.

pub mod cells;
pub mod fault;
pub mod notation;
pub mod quirks;
pub mod shape;
pub mod symbols;
pub mod text;
pub mod violation;
