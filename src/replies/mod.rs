//! Finding the final answer in free text, such as a language model's reply.
//!
//! First the part of the text that counts is chosen. That part is then read from its end, a line at
//! a time, until something is nearly a board. Its cells are always read by [`crate::parse`].
//!
//! | module | job |
//! |---|---|
//! | `markers` | finds tags such as `<think>` and `<answer>` |
//! | `reasoning` | leaves out the model's reasoning |
//! | `announcements`, `boxed` | leave out what comes before an announced answer |
//! | `markup` | takes tags, Markdown and LaTeX off a line |
//! | `pieces`, `runs` | find the cells among the words of a line |
//! | `line`, `several`, `labels`, `empties` | decide whether a line is a row, a board or something else |
//! | `pasted` | reads a grid that has no words or markup, as it would be read if it were pasted |
//! | `paragraph`, `search` | gather the other rows into groups, from the bottom up |
//! | `group`, `reading` | decide whether a group is nearly a board, and read it |

mod announcements;
mod boxed;
mod empties;
mod group;
mod labels;
mod line;
mod markers;
mod markup;
mod paragraph;
mod pasted;
mod pieces;
mod reading;
mod reasoning;
mod row;
mod runs;
mod search;
mod several;
#[cfg(test)]
mod testing;

use icu_normalizer::ComposingNormalizer;

use crate::board::notation::Notation;
use crate::board::text::without_line_ending;
use crate::cancel::Cancel;
use announcements::Announcements;
use reasoning::Parts;
use search::Search;

/// What every step needs besides its text.
#[derive(Clone, Copy)]
struct Context<'a> {
    notation: &'a Notation,
    cancel: &'a Cancel<'a>,
}

/// The cells of the final answer, or `None` if there is none or it cannot be read. A board that only
/// restates the `givens`, or that is another puzzle, is passed over.
///
/// ```
/// use boardcheck::{cancel::Cancel, games::sudoku::Sudoku, replies::find_sudoku};
///
/// let (sudoku, cancel) = (Sudoku::new(2, 2, None).unwrap(), Cancel::new(&|| false));
/// let find = |text: &str| find_sudoku(text.as_bytes(), None, sudoku.notation(), &cancel);
/// let draft = "Perhaps 1234/3412/2143/4321.";
/// assert_eq!(find(draft).unwrap()[..5], [1, 2, 3, 4, 3]);
/// assert_eq!(find(&format!("{draft} No, it is:\n4321\n2143\n3412")), None);
/// ```
pub fn find_sudoku(
    text: &[u8],
    givens: Option<&[u8]>,
    notation: &Notation,
    cancel: &Cancel,
) -> Option<Vec<u8>> {
    let context = Context { notation, cancel };
    // This turns thin and wide spaces, and full-width digits and punctuation, into plain ones.
    let text = ComposingNormalizer::new_nfkc().normalize_utf8(text);
    let text = markup::without_special_tokens(part_that_counts(text.as_bytes(), context));
    Search::new(pasted::lines(&text, context), givens, notation).answer()
}

/// The text to search: the reply without its reasoning, or only its last announced answer.
fn part_that_counts<'a>(text: &'a [u8], context: Context<'a>) -> &'a [u8] {
    let markers = markers::all_in(text);
    let parts = Parts::of(text, &markers);
    // In unfinished reasoning, and before reasoning that ends the reply, only a closed answer counts.
    for part in [parts.unfinished_reasoning, parts.spoken_earlier] {
        if let Some(it) = Announcements::within(part, text, &markers, context).last_closed_answer()
        {
            return it;
        }
    }
    let announcements = Announcements::within(parts.spoken.clone(), text, &markers, context);
    announcements.last_answer().unwrap_or(&text[parts.spoken])
}

fn lines_from_the_bottom(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.rsplit(|&byte| byte == b'\n')
        .flat_map(|line| without_line_ending(line).rsplit(|&byte| byte == b'\r'))
}
