//! What a line looks like once its cells are masked. The rows of any grid look alike.

use std::borrow::Cow;

use crate::board::notation::Notation;
use crate::board::shape::MIN_SIDE;
use crate::files::delimiter::unwrapped;
use crate::files::titles::{is_date, is_index_entry, without_quoting};
use crate::parse::tally::Tally;
use crate::parse::tokens::is_cell;

/// What Python and YAML print for an empty cell.
const NULLS: [&str; 4] = ["None", "null", "''", "' '"];

pub struct Skeleton {
    /// What stands between each two cells, apart from spaces. It is `&` for `5 &   & 3 \\`, and
    /// `[]` for `[5][ ][3]`.
    pub between: String,
    /// How many cells the line has room for.
    pub places: usize,
    /// Whether any of them has a letter or a digit.
    pub is_filled: bool,
}

impl Skeleton {
    /// `None` for prose.
    pub fn of(line: &str, notation: &Notation) -> Option<Self> {
        let is_filled = line.contains(char::is_alphanumeric);
        let plain =
            places(line, notation).map(|places| Self { between: String::new(), places, is_filled });
        match plain {
            Some(row) if is_about(row.places, notation.shape.width()) => Some(row),
            other => decorated(line, notation).or(other),
        }
    }
}

/// Within a quarter. For the smallest grids that means exactly, or any short line would do.
pub fn is_about(count: usize, expected: usize) -> bool {
    count.abs_diff(expected) <= expected / 4
}

/// The skeleton of a line in which some sign comes with each cell, and always in the same way.
fn decorated(line: &str, notation: &Notation) -> Option<Skeleton> {
    let (width, cells) = (notation.shape.width(), notation.shape.cells());
    let is_masked =
        |word: &str| word.chars().nth(1).is_none() || is_cell(word.as_bytes(), notation);
    let is_sign = |c: char| {
        !c.is_alphanumeric() && !c.is_whitespace() && !is_cell(c.to_string().as_bytes(), notation)
    };
    let masked = |piece: &str| -> String {
        let words = piece.split(|c: char| !c.is_alphanumeric()).filter(|word| !is_masked(word));
        piece.chars().filter(|&c| is_sign(c)).chain(words.flat_map(str::chars)).collect()
    };
    let mut counts = std::collections::BTreeMap::new();
    line.chars().filter(|c| !c.is_alphanumeric()).for_each(|c| *counts.entry(c).or_insert(0) += 1);
    counts.into_iter().filter(|&(sign, _)| is_sign(sign)).find_map(|(sign, count)| {
        // A cell may have the sign on either side, as it has quotes. A line may be a whole board.
        let fits = |&places: &usize| (places - 1..=2 * places + 2).contains(&count);
        let places = [width, cells].into_iter().find(fits)?;
        let mut inner: Vec<_> = line.split(sign).skip(1).take(count - 1).map(masked).collect();
        inner.sort_unstable();
        let usual = inner.get(inner.len() / 2)?;
        let alike = inner.iter().filter(|piece| *piece == usual).count();
        let is_filled =
            |piece: &str| piece.contains(char::is_alphanumeric) && usual.contains(&masked(piece));
        // In `Ann, Bob, Cy` one piece is like itself, which shows nothing.
        let is_regular =
            3 * alike >= 2 * inner.len() && (alike > 1 || !usual.contains(char::is_alphanumeric));
        let (between, is_filled) = (format!("{sign}{usual}"), line.split(sign).any(is_filled));
        is_regular.then_some(Skeleton { between, places, is_filled })
    })
}

/// How many cells a line would have as a row with nothing but padding, whatever its characters.
fn places(line: &str, notation: &Notation) -> Option<usize> {
    let (width, tally) = (notation.shape.width(), Tally::of_text(line, notation));
    let is_cut = |c: char| c.is_whitespace() || c.is_control() || ",;|│\"[]{}".contains(c);
    let words: Vec<_> = line.split(is_cut).filter(|word| !word.is_empty()).collect();
    if words.is_empty() || is_index_entry(line) || words.iter().any(|word| is_date(word)) {
        return None;
    } else if words.iter().any(|word| is_prose(word)) {
        // A whole row may have a note or a label beside it.
        let (prose, rest): (Vec<_>, Vec<_>) =
            words.iter().copied().partition(|word| is_prose(word));
        let rest = Tally::of_text(&rest.join(" "), notation);
        // In `(5 nil nil 3)`, one word stands for each empty cell.
        let is_null = |word: &&str| {
            let word = unwrapped(word);
            word == unwrapped(prose[0]) && word.starts_with(char::is_lowercase)
        };
        let has_nulls = words.len() == width && rest.strays == 0 && prose.iter().all(is_null);
        return (has_nulls || (width..=width + 1).contains(&rest.longest_stretch.0))
            .then_some(width);
    }
    let (count, signs) = (words.len(), tally.total());
    let cells =
        if (count > 1 || notation.is_wide_sudoku()) && words.iter().all(|word| word.len() <= 2) {
            count
        } else {
            signs
        };
    let is_of_any_size =
        |c: char| is_cut(c) || matches!(c, '0'..='9' | 'A'..='P' | '.' | '_' | '*');
    let is_other_width = tally.strays == 0 && cells == 1
        || (cells >= MIN_SIDE
            && count != width
            && (tally.strays == 0 || line.chars().all(is_of_any_size)));
    let about = [count, signs].into_iter().find(|&found| is_about(found, width));
    let has_a_row = tally.longest_stretch.0 >= width;
    is_other_width.then_some(cells).or(about).or(has_a_row.then_some(width))
}

/// Whether a word is one of a language: letters, not all capitals, with punctuation only at its
/// ends.
fn is_prose(word: &str) -> bool {
    let word = word.strip_suffix(['.', ':', '!', '?']).unwrap_or(word);
    let word = word.trim_matches(['(', ')', '*', '\'']);
    let is_of_a_word = |c: char| c.is_alphabetic() || matches!(c, '\'' | '’' | '。' | '、' | '，');
    word.split('-').all(|part| !part.is_empty() && part.chars().all(is_of_a_word))
        && word.chars().nth(1).is_some()
        && word.chars().any(|c| !c.is_uppercase())
}

/// The name of the markup that a line seems to be in.
pub fn language(line: &str) -> Option<&'static str> {
    let is_latex = line.contains('\\') && line.contains(['&', '{']);
    line.contains("</").then_some("HTML or XML").or(is_latex.then_some("LaTeX"))
}

/// A line as it would be shown: `<td>5</td><td></td><td v="3"></td>` is `5 . 3`,
/// `\textbf{5} &` is `5 &`, and `[5, None]` is `[5, .]`.
pub fn without_markup(line: &str) -> Cow<'_, str> {
    let line = without_quoting(line);
    if line.contains("</") || line.trim_start().starts_with('<') {
        let mut shown = String::new();
        for (part, next) in line.split('<').zip(line.split('<').skip(1).chain([""])) {
            let (tag, text) = part.split_once('>').unwrap_or(("/", part));
            let is_empty_cell = !tag.starts_with('/')
                && next.starts_with('/')
                && matches!(text.trim(), "" | "&nbsp;");
            let value = tag.rsplit('"').nth(1).filter(|value| value.len() == 1);
            shown.extend([if is_empty_cell { value.unwrap_or(".") } else { text }, " "]);
        }
        shown.into()
    } else if line.contains('\\') {
        let mut parts = line.split('\\');
        let first = parts.next().into_iter();
        let rest = parts.map(|part| part.trim_start_matches(char::is_alphabetic));
        first.chain(rest).collect::<String>().replace(['{', '}'], " ").into()
    } else {
        let nulls = NULLS.iter().filter(|null| line.contains(*null));
        let with_dots =
            || nulls.fold(line.into(), |line: Cow<str>, null| line.replace(null, ".").into());
        list_item(line).map_or_else(with_dots, Cow::from)
    }
}

/// The cell in a line of a list, such as `- - 5` or ` ['5',`. It is `.` for `- null` or ` ' ',`.
pub fn list_item(line: &str) -> Option<&str> {
    let item = match line.trim_start().strip_prefix("- ") {
        Some(item) => item.trim_start_matches(['-', ' ']),
        None => line
            .strip_prefix([' ', '\t'])?
            .strip_suffix([',', ']'])?
            .trim_matches([' ', '\t', '[', ']']),
    };
    let is_empty = NULLS.contains(&item) || ["\"\"", "\" \"", "~"].contains(&item);
    if is_empty { Some(".") } else { (1..=3).contains(&item.len()).then_some(item) }
}
