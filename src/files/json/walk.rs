//! The search of one document, which can pause after any value.

use std::borrow::Cow;

use super::boards::{self, holds, holds_board, is_board, key_board};
use super::document::{Cursor, Document, Member, Span, Value};
use super::ipuz;
use super::place::Place;
use super::records::{Keys, is_listing, is_text};
use crate::board::fault::Fault;
use crate::files::columns::names_puzzles;
use crate::files::judge::{BoardMatch, completes};
use crate::files::reading::{CellsOrFault, Entry, Reading};
use crate::files::request::Request;
use crate::files::titles;

#[derive(Default)]
pub struct Walk {
    document: Document,
    place: Place,
    /// The lists and objects that are being read, outermost first.
    open: Vec<Open>,
}

struct Open {
    members: Cursor,
    role: Role,
    givens: Companion,
    regions: Companion,
    title: Companion,
    /// Whether a member's key is a better title than that one.
    are_keys_titles: bool,
}

/// What a value is expected to be.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It may be anything.
    Free,
    /// It stands beside an object's one board, so any text in it is a note.
    Beside,
    /// It is one of several, of which some have boards. So it must have one too.
    Listed,
    /// It is in the column that is read.
    Chosen,
}

/// What goes with the members of a list or an object.
#[derive(Clone, Copy)]
enum Companion {
    /// The same for all of them.
    Shared(Option<Span>),
    /// One for each, from another column.
    Each(Cursor),
}

impl Companion {
    fn of(value: Option<Value>, is_single: impl FnOnce(Value) -> bool) -> Self {
        match value {
            Some(value) if value.has_members() && !is_single(value) => Self::Each(value.cursor()),
            _ => Self::Shared(value.map(|value| value.span)),
        }
    }

    fn next<'a>(&mut self, member: &Member<'a>) -> Option<Value<'a>> {
        match self {
            Self::Shared(span) => span.map(|span| member.value.at(span)),
            Self::Each(cursor) => {
                let its = cursor.next(member.value.document, member.value.cancel)?;
                (its.name() == member.name()).then_some(its.value)
            }
        }
    }
}

/// A value, and what goes with it.
#[derive(Clone, Copy)]
struct Item<'a> {
    value: Value<'a>,
    role: Role,
    givens: Option<Value<'a>>,
    regions: Option<Value<'a>>,
    title: Option<Value<'a>>,
}

enum Outcome<'a> {
    Nothing,
    Board(Item<'a>, CellsOrFault),
    Members(Open),
}

impl Walk {
    /// `are_listed` says that each value of the document is one of several.
    pub fn start(&mut self, document: Document, are_listed: bool) {
        let (members, role) =
            (document.cursor(), if are_listed { Role::Listed } else { Role::Free });
        let [givens, regions, title] = [Companion::Shared(None); 3];
        self.open.push(Open { members, role, givens, regions, title, are_keys_titles: false });
        (self.place, self.document) = (Place::new(&document), document);
    }

    /// Deals with one value, and says whether there was one.
    pub fn step(&mut self, keys: &mut Keys, reading: &mut Reading) -> Result<bool, Fault> {
        let Reading { notation, cancel, .. } = *reading;
        let Some(open) = self.open.last_mut() else { return Ok(false) };
        let Some(member) = open.members.next(&self.document, cancel) else {
            self.open.pop();
            return Ok(true);
        };
        let (givens, regions, title) =
            (open.givens.next(&member), open.regions.next(&member), open.title.next(&member));
        let key = member.key.filter(|_| {
            (open.are_keys_titles || title.is_none()) && !names_puzzles(&member.name())
        });
        let mut item =
            Item { value: member.value, role: open.role, givens, regions, title: key.or(title) };
        if let Some((key, cells)) = member.key.zip(key_board(&member, notation)) {
            let is_solved = boards::sound(member.value, notation)
                .is_some_and(|board| completes(&board, &cells));
            item = Item { role: Role::Beside, title, ..item };
            reading.add(entry(Item { value: key, ..item }, Ok(cells), &mut self.place, reading));
            if is_solved {
                reading.add_unchecked("the solutions that the keys map to");
                return Ok(true);
            }
        }
        match visit(item, keys, reading)? {
            Outcome::Nothing => {}
            Outcome::Board(item, board) => {
                reading.add(entry(item, board, &mut self.place, reading))
            }
            Outcome::Members(open) => self.open.push(open),
        }
        Ok(true)
    }
}

fn visit<'a>(item: Item<'a>, keys: &mut Keys, reading: &mut Reading) -> Result<Outcome<'a>, Fault> {
    let (Item { value, role, .. }, request, notation) = (item, reading.request, reading.notation);
    if let Some(cells) = boards::sound(value, notation) {
        return Ok(Outcome::Board(item, Ok(cells)));
    } else if role != Role::Chosen && ipuz::is_ipuz(value) {
        ipuz::check_rules(value, request)?;
        if let Some(puzzle) = value.get("puzzle").filter(|_| !request.has_columns()) {
            let others = value.members().filter(|other| other.name() != "puzzle");
            for other in others.filter(|other| is_board(other.value, notation)) {
                reading.add_unchecked(&other.name());
            }
            let item = Item { value: puzzle, title: value.get("title").or(item.title), ..item };
            return Ok(Outcome::Board(item, boards::read(puzzle, notation)));
        }
    }
    if role != Role::Chosen && keys.is_record(value, role == Role::Listed, request) {
        let picked = keys.pick(value, reading);
        let item = Item {
            value: picked.board.unwrap_or(value),
            role: Role::Chosen,
            givens: picked.givens,
            regions: picked.regions,
            title: picked.title.or(item.title),
        };
        return match picked.error {
            Some(error) => Ok(Outcome::Board(item, Err(error.into()))),
            None => visit(item, keys, reading),
        };
    }
    Ok(visit_unsound(item, request))
}

/// Deals with a value that is neither a sound board nor a record.
fn visit_unsound<'a>(item: Item<'a>, request: &Request) -> Outcome<'a> {
    let (Item { value, role, .. }, notation) = (item, &request.notation);
    let found = boards::judge_unsound(value, notation);
    let is_free = matches!(role, Role::Free | Role::Beside);
    if value.has_members() && found < BoardMatch::Damaged {
        // Beside a list of puzzles, a list holds their answers, even if none of them is a board.
        let are_puzzles = |givens| !is_board(givens, notation) && holds_board(givens, notation);
        let has_boards = holds_board(value, notation) || item.givens.is_some_and(are_puzzles);
        let has_scraps = || value.values().any(|it| holds(it, notation) > BoardMatch::None);
        let is_worth_a_look =
            || found == BoardMatch::None && (request.has_columns() || has_scraps());
        if has_boards || (is_free && is_worth_a_look()) {
            return Outcome::Members(members(item, has_boards, request));
        }
    }
    let is_a_note = found == BoardMatch::Scrap && role == Role::Beside && value.is_string();
    if is_a_note || (is_free && found == BoardMatch::None) {
        return Outcome::Nothing;
    }
    let own_text = value.values().find(|&member| value.is_object() && is_text(member));
    Outcome::Board(Item { title: own_text.or(item.title), ..item }, boards::read(value, notation))
}

/// Opens a list or an object.
fn members(item: Item, has_boards: bool, request: &Request) -> Open {
    let (value, notation) = (item.value, &request.notation);
    let is_listing = is_listing(value);
    let mut holders = value.members().filter(|member| holds_board(member.value, notation));
    let lone = (!is_listing).then(|| holders.next().filter(|_| holders.next().is_none())).flatten();
    // An object with one board and a word for it as the key is about that board.
    let is_about_one =
        lone.is_some_and(|it| names_puzzles(&it.name()) || !is_board(it.value, notation));
    let is_title = |&member: &Value| is_text(member) && holds(member, notation) == BoardMatch::None;
    let title = is_about_one.then(|| value.values().find(is_title)).flatten().or(item.title);
    let role = match item.role {
        _ if is_about_one => Role::Beside,
        // Every pupil in an object of answers must have one.
        _ if !(is_listing || request.expects_answers) || !has_boards => Role::Free,
        Role::Chosen => Role::Chosen,
        _ => Role::Listed,
    };
    let is_square = |rows: Value| {
        rows.values().all(|row| row.string().is_some_and(|row| row.len() == notation.shape.width()))
    };
    Open {
        members: value.cursor(),
        role,
        givens: Companion::of(item.givens, |givens| is_board(givens, notation)),
        regions: Companion::of(item.regions, is_square),
        title: Companion::of(title, |_| false),
        are_keys_titles: !is_about_one && !title.is_some_and(Value::is_object),
    }
}

fn entry(item: Item, board: CellsOrFault, place: &mut Place, reading: &Reading) -> Entry {
    let givens = item.givens.map(|givens| boards::read(givens, reading.notation));
    let board = board.or_else(|fault| {
        let puzzle = givens.as_ref().and_then(|givens| givens.as_deref().ok());
        let find = |text: Cow<str>| reading.request.find_answer(&text, puzzle, reading.cancel);
        item.value.string().and_then(find).ok_or(fault)
    });
    let number =
        |title: Value| titles::is_number(title.text()).then(|| title.text().to_owned().into());
    let title = item.title.and_then(|title| title.string().or_else(|| number(title)));
    Entry {
        givens,
        regions: item.regions.and_then(regions),
        title: title.and_then(|title| titles::shortened(&title)),
        ..Entry::at(place.of(item.value), board)
    }
}

/// A map of regions as text: a string, or a list of rows or cells.
fn regions(map: Value) -> Option<String> {
    let text = |value: Value| value.string().map_or_else(|| value.text().to_owned(), String::from);
    let row = |row: Value| if row.is_list() { row.values().map(text).collect() } else { text(row) };
    let rows: Vec<String> =
        if map.is_list() { map.values().map(row).collect() } else { vec![map.string()?.into()] };
    let is_flat = rows.iter().all(|row| row.len() == 1);
    Some(rows.join(if is_flat { "" } else { "\n" })).filter(|map| !map.trim().is_empty())
}
