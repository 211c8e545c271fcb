//! Recognises cells by the addresses of their Python objects.
//!
//! CPython keeps one shared object for each one-character string and each small integer, and a
//! board given as lists is made of those objects. Looking up an address is faster than checking a
//! type and a value.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};

use crate::board::shape::MAX_SIDE;

const SLOTS: usize = 1024;

/// A hash table from an object's address to its byte, which is below 128. The object's slot holds
/// the sum of the two, so subtracting the address gives the byte back.
pub struct AddressTable(OnceLock<[usize; SLOTS]>);

pub static CHARACTERS: AddressTable = AddressTable(OnceLock::new());
pub static NUMBERS: AddressTable = AddressTable(OnceLock::new());

/// The slot for an address. An object takes at least 16 bytes, so two objects that share a slot are
/// many kilobytes apart. Looking up an unknown object therefore never gives a value below 128.
fn slot(address: usize) -> usize {
    address / 16 % SLOTS
}

pub fn learn(py: Python) {
    let character = |byte| PyString::new(py, &char::from(byte).to_string()).into_any();
    CHARACTERS.learn((b' '..=b'~').map(|byte| (character(byte), byte)));
    NUMBERS.learn((0..=MAX_SIDE as u8).map(|byte| (PyInt::new(py, byte).into_any(), byte)));
}

impl AddressTable {
    fn learn<'py>(&self, objects: impl Iterator<Item = (Bound<'py, PyAny>, u8)>) {
        let mut known = [0; SLOTS];
        for (object, byte) in objects {
            // The reference is leaked, so this address can never be reused for another object.
            let address = object.into_ptr().addr();
            known[slot(address)] = address + usize::from(byte);
        }
        self.0.get_or_init(|| known);
    }

    /// Writes the byte for each item into `bytes`, and returns whether every item was in the table.
    #[inline(always)]
    pub fn copy(&self, items: &[Bound<PyAny>], bytes: &mut [u8]) -> bool {
        let Some(known) = self.0.get() else { return false };
        let mut all = 0;
        for (item, byte) in items.iter().zip(bytes) {
            let address = item.as_ptr().addr();
            let found = known[slot(address)].wrapping_sub(address);
            (*byte, all) = (found as u8, all | found);
        }
        all < 128
    }
}
