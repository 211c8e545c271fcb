//! Strings of one ASCII character, known by their address alone.
//!
//! CPython keeps one object for each, and a board of lists is made of those. Looking up an address
//! is quicker than checking an object's type, length and encoding.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyString;

const SLOTS: usize = 1024;

/// In the slot of each string, its address plus its character.
static KNOWN: OnceLock<[usize; SLOTS]> = OnceLock::new();

/// An object takes at least 16 bytes, so two that share a slot are many kilobytes apart.
fn slot(address: usize) -> usize {
    address / 16 % SLOTS
}

pub fn learn(py: Python) {
    let mut known = [0; SLOTS];
    for byte in b' '..=b'~' {
        // The string is never released, so its address cannot pass to another object.
        let address = PyString::new(py, &char::from(byte).to_string()).into_ptr().addr();
        known[slot(address)] = address + usize::from(byte);
    }
    KNOWN.get_or_init(|| known);
}

/// Copies the character of each item, and says whether all of them were known.
#[inline(always)]
pub fn copy(items: &[Bound<PyAny>], bytes: &mut [u8]) -> bool {
    let Some(known) = KNOWN.get() else { return false };
    let mut all = 0;
    for (item, byte) in items.iter().zip(bytes) {
        let address = item.as_ptr().addr();
        let character = known[slot(address)].wrapping_sub(address);
        (*byte, all) = (character as u8, all | character);
    }
    all < 128
}
