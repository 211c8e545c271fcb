//! What all games share: a board's shape and notation, and the two ways in which a board can be
//! wrong. A malformed board has a [`fault`], and an invalid one has a [`violation`].

pub mod cells;
pub mod fault;
pub mod notation;
pub mod quirks;
pub mod shape;
pub mod symbols;
pub mod text;
pub mod violation;
