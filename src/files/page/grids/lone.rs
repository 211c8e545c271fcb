//! The commonest page, which has one grid of plain rows and perhaps a title.
//!
//! Such a page leaves nothing to decide: no row can be a heading, a frame or a spacer, and there is one
//! way to divide the rows. Recognising it only saves time, and gives what the other steps would give.

use super::tiling::Tiling;
use crate::files::page::line::{Line, LineKind};

/// The tiling of a page that has just `height` rows, all plain and written alike, with at most a frame
/// between any two.
pub fn tiling(lines: &[Line], height: usize) -> Option<Tiling> {
    let (mut rows, mut separator) = (Vec::with_capacity(height), None);
    for (at, line) in lines.iter().enumerate() {
        match line.kind {
            LineKind::Row(row) => {
                let is_plain = row.is_plain && !row.is_vacant() && line.is_unread();
                let has_same_separator = *separator.get_or_insert(row.separator) == row.separator;
                let follows_the_last_row =
                    rows.last().is_none_or(|&last| are_adjacent(&lines[last..=at]));
                if !is_plain || !has_same_separator || !follows_the_last_row {
                    return None;
                }
                rows.push(at);
            }
            LineKind::NearRow | LineKind::Heading => return None,
            LineKind::Blank | LineKind::Comment | LineKind::Frame | LineKind::Text => {}
        }
    }
    (rows.len() == height).then(|| Tiling { rows, starts: vec![0], height })
}

/// Whether nothing, or just one frame, stands between the first of these lines and the last.
fn are_adjacent(lines: &[Line]) -> bool {
    match lines {
        [_, _] => true,
        [_, between, _] => between.kind == LineKind::Frame && between.is_unread(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::page::grids::tilings;
    use crate::files::testing::*;

    #[test]
    fn a_titled_or_framed_grid_is_recognised_but_one_with_a_heading_is_not() {
        let is_lone = |text: &str| tiling(&lines(text, sudoku()), 4).is_some();
        assert!(is_lone(&format!("Puzzle 7 (easy)\n{GRID}\n\n")));
        assert!(is_lone("12|..\n..|1.\n--+--\n.1|.3\n4.|.."));
        assert!(!is_lone("12 34\n12|..\n..|1.\n.1|.3"));
    }

    #[test]
    fn it_gives_what_the_other_steps_give() {
        let rows = ["12..", "1234", "1 2 3 4", "12|34", "0,1,2,3", "____", "0000"];
        let others = ["", "+--+", "|-|-|-|-|", "Dawn", "# 7", "123", "a b c d", ",,,"];
        let (mut rng, mut recognised) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let mut texts = vec![rng.choice(rows).unwrap(); 4];
            texts[rng.usize(..4)] = rng.choice(rows).unwrap();
            for _ in 0..rng.usize(..4) {
                texts.insert(rng.usize(..=texts.len()), rng.choice(others).unwrap());
            }
            let mut page = lines(&texts.join("\n"), sudoku());
            if let Some(lone) = tiling(&page, 4) {
                assert_eq!(tilings(&mut page, sudoku().notation), [lone], "{texts:?}");
                recognised += 1;
            }
        }
        assert!(recognised > 1000);
    }
}
