//! Which of several columns is read. Tables and JSON records both choose here.

use super::judge::completes;
use super::request::{Column, Request};
use crate::board::fault::{Fault, LayoutError};
use crate::board::text::quote;

/// How many of a file's column names an error lists.
const SHOWN_COLUMN_NAMES: usize = 10;

const PUZZLE_WORDS: &str = "board givens grid problem puzzle question quiz quizzes sudoku";
const SOLUTION_WORDS: &str =
    "ans answer lösung sol soln solucion solución solução solution soluzione solved";
/// The last word in the name of a column of answers to be scored. `answer_time` is none.
const ANSWER_WORDS: &str = "answer attempt completion output prediction reply response";
/// The last word in the name of a column that says who answered, or when.
const FORM_WORDS: &str = "address email id name pupil student timestamp username";

/// Whether a list has this very word, in either case, or its singular.
pub fn lists(list: &str, word: &str) -> bool {
    let word = word.to_lowercase();
    list.split(' ').any(|known| known == word || Some(known) == word.strip_suffix('s'))
}

fn place_of(column: &Column, columns: &[Surveyed]) -> Result<usize, Fault> {
    let wanted = match column {
        &Column::Numbered(at) if at < columns.len() => return Ok(at),
        Column::Numbered(_) => {
            return Err(LayoutError::NoColumnNumbered { columns: columns.len() }.into());
        }
        Column::Named(wanted) => wanted,
    };
    let names = || columns.iter().map(|column| &column.name);
    let found = names().position(|name| name == wanted);
    found.or_else(|| names().position(|name| column.is_named(name))).ok_or_else(|| {
        let known = names().filter(|name| !name.is_empty()).take(SHOWN_COLUMN_NAMES);
        let known = known.map(|name| quote(name.as_bytes())).collect();
        LayoutError::NoColumnNamed { wanted: quote(wanted.as_bytes()), known }.into()
    })
}

/// What the early rows show of a column.
#[derive(Default)]
pub struct Surveyed {
    /// Empty if it has none.
    pub name: String,
    pub has_boards: bool,
    /// Its board in each early row, where that is sound.
    pub boards: Vec<Option<Vec<u8>>>,
}

impl Surveyed {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Whether, in most rows where both have a board, this one's solves the other's.
    fn solves(&self, puzzles: &Self) -> bool {
        let pairs =
            self.boards.iter().zip(&puzzles.boards).filter_map(|(a, b)| a.as_ref().zip(b.as_ref()));
        2 * pairs.clone().filter(|(board, puzzle)| completes(board, puzzle)).count() > pairs.count()
    }
}

/// The places of the columns that are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub board: Option<usize>,
    pub givens: Option<usize>,
    pub regions: Option<usize>,
    pub title: Option<usize>,
}

pub fn choose(columns: &[Surveyed], request: &Request) -> Result<Choice, Fault> {
    let find = |column: &Option<Column>| {
        column.as_ref().map(|column| place_of(column, columns)).transpose()
    };
    let (givens, regions) = (find(&request.givens)?, find(&request.regions)?);
    let title = match find(&request.title) {
        Err(_) if request.is_title_optional => None,
        title => title?,
    };
    let free = || (0..columns.len()).filter(|&at| ![givens, regions, title].contains(&Some(at)));
    let board = match find(&request.column)? {
        Some(board) => Some(board),
        None if request.expects_answers => answers(columns, free().collect(), givens, request)?,
        None => default(columns, free(), givens),
    };
    Ok(Choice { board, givens, regions, title })
}

/// The leftmost of the `free` columns that has boards, unless they are solutions to another.
fn default(
    columns: &[Surveyed],
    free: impl Iterator<Item = usize> + Clone,
    givens: Option<usize>,
) -> Option<usize> {
    let first = |is_wanted: &dyn Fn(usize) -> bool| free.clone().find(|&at| is_wanted(at));
    let Some(leftmost) = first(&|at| columns[at].has_boards) else {
        // A column named `answer` holds the answers to the givens, even if none of them is a board.
        return givens.and_then(|_| first(&|at| names_a_solution(&columns[at].name))).or(givens);
    };
    if givens.is_some() {
        return Some(leftmost);
    }
    let solutions = &columns[leftmost];
    // A solution never stands in for its puzzle, even if no early puzzle is sound.
    let earlier = first(&|at| at < leftmost && names_puzzles(&columns[at].name));
    let later = || first(&|at| at > leftmost && solutions.solves(&columns[at]));
    earlier.filter(|_| names_a_solution(&solutions.name)).or_else(later).or(Some(leftmost))
}

/// The leftmost of the `free` columns that holds answers, none of which need be a board. Neither a
/// puzzle nor its key may stand in for them, since it would be scored without a word.
fn answers(
    columns: &[Surveyed],
    mut free: Vec<usize>,
    givens: Option<usize>,
    request: &Request,
) -> Result<Option<usize>, Fault> {
    let is_named = |at: usize| names_answers(&columns[at].name);
    let repeats_puzzle = |at: usize| {
        let mut boards = columns[at].boards.iter().flatten().peekable();
        boards.peek().is_some() && boards.all(|board| Some(board) == request.puzzle.as_ref())
    };
    if free.iter().any(|&at| is_named(at) || (columns[at].has_boards && !repeats_puzzle(at))) {
        free.retain(|&at| is_named(at) || !repeats_puzzle(at));
    }
    let leftmost = free.iter().copied().find(|&at| columns[at].has_boards || is_named(at));
    let has_replies = |&at: &usize| is_named(at) && !columns[at].has_boards;
    match leftmost {
        Some(at) if !is_named(at) && free.iter().any(has_replies) => {
            Err(LayoutError::NoAnswers.into())
        }
        Some(at) => Ok(Some(at)),
        None => match (free.iter().find(|&&at| names_a_solution(&columns[at].name)), &free[..]) {
            (Some(&at), _) => Ok(Some(at)),
            (None, _) if givens.is_none() => Ok(None),
            (None, &[only]) => Ok(Some(only)),
            (None, _) => Err(LayoutError::NoAnswers.into()),
        },
    }
}

fn names_answers(name: &str) -> bool {
    words(name).last().is_some_and(|word| lists(ANSWER_WORDS, word))
}

/// Whether a name is one that a form gives a column: `Timestamp`, `Your answer`, `Q1`. But
/// `no answer` and `my answer` are what a pupil writes.
pub fn names_a_field_of_a_form(name: &str) -> bool {
    let is_numbered = name.ends_with(|c: char| c.is_ascii_digit());
    match &words(name)[..] {
        [word] if is_numbered => lists("q question answer", word),
        [word] => lists(FORM_WORDS, word) || lists(ANSWER_WORDS, word),
        [first, last] => {
            !lists("my no", first) && (lists(FORM_WORDS, last) || lists(ANSWER_WORDS, last))
        }
        _ => false,
    }
}

/// Whether one of the words of a name, such as `model_answer` or `solutionGrid`, is for a solution.
pub fn names_a_solution(name: &str) -> bool {
    words(name).iter().any(|word| lists(SOLUTION_WORDS, word))
}

fn words(name: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(name.len() + 4);
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let words = spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(String::from).collect()
}

/// Whether a name is just a word for a board. `puzzle_id` is not.
pub fn names_puzzles(name: &str) -> bool {
    lists(PUZZLE_WORDS, name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::sudoku;

    fn column(name: &str, board: &[u8]) -> Surveyed {
        let boards = vec![Some(board.to_vec()).filter(|board| !board.is_empty())];
        Surveyed { name: name.into(), has_boards: !board.is_empty(), boards }
    }

    fn chosen(columns: &[Surveyed], change: impl FnOnce(&mut Request)) -> Option<usize> {
        let mut request = Request::new(sudoku(2, 2));
        change(&mut request);
        choose(columns, &request).unwrap().board
    }

    #[test]
    fn solutions_are_passed_over_for_their_puzzles_unless_answers_are_expected() {
        let columns = [column("id", &[]), column("a", &[1, 2]), column("b", &[1, 0])];
        assert_eq!(chosen(&columns, |_| {}), Some(2));
        assert_eq!(chosen(&columns, |request| request.expects_answers = true), Some(1));
        assert_eq!(chosen(&columns, |request| request.givens = Some(Column::Numbered(2))), Some(1));
        assert_eq!(chosen(&[column("a", &[1, 2]), column("b", &[2, 0])], |_| {}), Some(0));
    }

    #[test]
    fn the_regions_are_never_the_default() {
        let columns = [column("map", &[1, 2]), column("b", &[2, 0])];
        assert_eq!(
            chosen(&columns, |request| request.regions = Some(Column::Named("MAP".into()))),
            Some(1)
        );
    }

    #[test]
    fn a_part_of_a_word_decides_nothing() {
        assert_eq!(["Solutions", "model_answer", "solvedGrid"].map(names_a_solution), [true; 3]);
        assert_eq!(["unsolved", "console", "solver"].map(names_a_solution), [false; 3]);
    }
}
