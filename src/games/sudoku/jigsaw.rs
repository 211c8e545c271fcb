//! The map of a jigsaw sudoku, in which a letter or digit names the region of each cell.

use std::fmt;

use crate::board::fault::BadMap;
use crate::board::shape::is_sudoku_side;
use crate::board::text::characters;

/// A square grid of region labels. In a grid of side `n`, each label occurs exactly `n` times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JigsawMap {
    labels: Vec<u8>,
}

impl JigsawMap {
    /// Parses a map written as one flat string, or as rows separated by line breaks or slashes.
    /// Spaces are ignored.
    ///
    /// ```
    /// use boardcheck::board::fault::BadMap;
    /// use boardcheck::games::sudoku::jigsaw::JigsawMap;
    ///
    /// assert_eq!(JigsawMap::parse(b"AAAB/CABB/CCDB/CDDD")?.side(), 4);
    /// assert_eq!(JigsawMap::parse(b"AABB"), Err(BadMap::Length(4)));
    /// # Ok::<(), BadMap>(())
    /// ```
    pub fn parse(text: &[u8]) -> Result<Self, BadMap> {
        let is_label = |byte: &u8| byte.is_ascii_alphanumeric();
        let is_known = |byte: &u8| is_label(byte) || byte.is_ascii_whitespace() || *byte == b'/';
        if let Some(at) = text.iter().position(|byte| !is_known(byte)) {
            return Err(BadMap::Label(characters(&text[at..]).next().unwrap_or_default().to_vec()));
        }
        let mut map = Self { labels: text.to_vec() };
        map.labels.retain(is_label);
        let side = map.side();
        if side * side != map.labels.len() || !is_sudoku_side(side) {
            return Err(BadMap::Length(map.labels.len()));
        }

        let rows = text.split(|byte| matches!(byte, b'\n' | b'\r' | b'/'));
        let widths = rows.map(|row| row.iter().copied().filter(is_label).count());
        for (row, cells) in widths.filter(|&cells| cells > 0).enumerate() {
            if cells != side && cells != side * side {
                return Err(BadMap::Row { row, cells, side });
            }
        }
        let mut sizes = [0u16; 128];
        map.labels.iter().for_each(|&label| sizes[usize::from(label)] += 1);
        for &label in &map.labels {
            let cells = usize::from(sizes[usize::from(label)]);
            if cells != side {
                return Err(BadMap::RegionSize { label: label.into(), cells, side });
            }
        }
        Ok(map)
    }

    pub fn side(&self) -> usize {
        self.labels.len().isqrt()
    }

    /// The label of each cell.
    pub fn labels(&self) -> &[u8] {
        &self.labels
    }

    /// Returns each label once, in order of first appearance.
    pub(super) fn distinct_labels(&self) -> Vec<u8> {
        let mut is_seen = [false; 128];
        let is_new = |&label: &u8| !std::mem::replace(&mut is_seen[usize::from(label)], true);
        self.labels.iter().copied().filter(is_new).collect()
    }

    pub(super) fn cells_labelled(&self, label: u8) -> impl Iterator<Item = usize> {
        (0..self.labels.len()).filter(move |&cell| self.labels[cell] == label)
    }
}

/// Formats the map as one flat string.
impl fmt::Display for JigsawMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.labels))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn complaint(text: &str) -> String {
        JigsawMap::parse(text.as_bytes()).unwrap_err().to_string()
    }

    #[test]
    fn every_way_to_write_a_map_gives_the_same_one() {
        let flat = JigsawMap::parse(b"AAABCABBCCDBCDDD").unwrap();
        for text in ["AAAB\r\nCABB\r\nCCDB\r\nCDDD\r\n", "A A A B/C A B B/C C D B/C D D D"] {
            assert_eq!(JigsawMap::parse(text.as_bytes()).unwrap(), flat);
        }
    }

    #[test]
    fn a_region_of_the_wrong_size_is_named() {
        assert_eq!(complaint("AAABCABBCCDBCDDB"), "has 5 cells in region B; expected 4");
    }

    #[test]
    fn a_long_row_does_not_make_up_for_a_short_one() {
        assert_eq!(complaint("AAAB\nCAB\nBCCDB\nCDDD"), "has 3 cells in row 2; expected 4");
    }

    #[test]
    fn only_letters_and_digits_are_labels() {
        assert!(complaint("...BC.BBCCDBCDDD").starts_with("has '.';"));
    }
}
