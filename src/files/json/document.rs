//! JSON values that are parsed only as far as they are looked at, so that no tree is built.
//!
//! One pass checks the syntax, and notes where each larger value ends. Stepping over a value is
//! then quick however deeply it is nested, and the notes take less room than the text.

use std::borrow::Cow;
use std::sync::OnceLock;

use jiter::{Jiter, JiterError, Peek};

use crate::board::fault::LayoutError;
use crate::cancel::Cancel;
use crate::files::judge::BoardMatch;
use crate::files::limits::MAX_LINE;
use crate::files::lines::Line;

/// The deepest nesting. It bounds the stack of the searches.
const MAX_JSON_DEPTH: usize = 200;
/// The most lists and objects in one document. Their index is then about as large as the most text.
const MAX_JSON_CONTAINERS: usize = 16_000_000;

/// A shorter list or object is as quickly parsed again as looked up.
const SHORTEST_NOTED: usize = 16;
/// The same for a string, which is stepped over more quickly.
const SHORTEST_NOTED_STRING: usize = 64;

/// A document, or else its text and why that is not JSON.
pub type Parsed = Result<Document, (Line, LayoutError)>;

/// Text that is one or more JSON values.
#[derive(Default)]
pub struct Document {
    pub text: String,
    pub first_line: usize,
    /// In the order in which they start.
    extents: Vec<Extent>,
}

struct Extent {
    start: u32,
    end: u32,
    /// The place of the first extent that is not within this one.
    next: u32,
    /// The best match for a board within it, once that is known.
    holds: OnceLock<BoardMatch>,
}

/// Where a value is in its document.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    /// The place of the first extent that starts no earlier.
    extent: usize,
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub document: &'a Document,
    pub cancel: &'a Cancel<'a>,
    pub span: Span,
}

/// What is left of the values of a document or a list, or of the members of an object.
#[derive(Clone, Copy)]
pub struct Cursor {
    rest: Span,
    has_keys: bool,
}

pub struct Member<'a> {
    pub key: Option<Value<'a>>,
    pub value: Value<'a>,
}

pub fn parser(text: &str) -> Jiter<'_> {
    Jiter::new(text.as_bytes()).with_allow_inf_nan()
}

impl Document {
    pub fn parse(line: Line, cancel: &Cancel) -> Parsed {
        let mut pass = Pass { parser: parser(&line.text), extents: Vec::with_capacity(16), cancel };
        // A line of JSON Lines may have been cut out of a list.
        let end = line.text.trim_ascii_end().trim_end_matches(',').len();
        let mut outcome = Ok(());
        while outcome.is_ok()
            && !cancel.is_requested(0)
            && !line.text[pass.parser.current_index().min(end)..end].trim_ascii_start().is_empty()
        {
            outcome =
                pass.parser.peek().map_err(Failure::from).and_then(|peek| pass.value(peek, 0));
        }
        let error = match outcome {
            Ok(()) => {
                let extents = pass.extents;
                return Ok(Self { text: line.text, first_line: line.number, extents });
            }
            Err(Failure::Limit(error)) => error,
            Err(Failure::Syntax(error)) => {
                let before = &line.text.as_bytes()[..error.index.min(line.text.len())];
                let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count() + 1;
                let line = line.number + before.iter().filter(|&&byte| byte == b'\n').count();
                LayoutError::InvalidJson { reason: error.error_type.to_string(), line, column }
            }
        };
        Err((line, error))
    }

    pub fn values<'a>(&'a self, cancel: &'a Cancel) -> impl Iterator<Item = Value<'a>> {
        let mut cursor = self.cursor();
        std::iter::from_fn(move || cursor.next(self, cancel)).map(|member| member.value)
    }

    pub fn cursor(&self) -> Cursor {
        Cursor { rest: Span { start: 0, end: self.text.len(), extent: 0 }, has_keys: false }
    }

    fn extent_of(&self, span: Span) -> Option<&Extent> {
        self.extents.get(span.extent).filter(|extent| extent.start as usize == span.start)
    }
}

enum Failure {
    Syntax(JiterError),
    Limit(LayoutError),
}

impl From<JiterError> for Failure {
    fn from(error: JiterError) -> Self {
        Self::Syntax(error)
    }
}

/// The pass that checks a document.
struct Pass<'a> {
    parser: Jiter<'a>,
    extents: Vec<Extent>,
    cancel: &'a Cancel<'a>,
}

impl Pass<'_> {
    #[inline(always)]
    fn value(&mut self, peek: Peek, depth: usize) -> Result<(), Failure> {
        let start = self.parser.current_index();
        match peek {
            Peek::Array | Peek::Object => return self.container(peek, depth),
            Peek::String => drop(self.parser.known_bytes()?),
            Peek::Null => self.parser.known_null()?,
            _ if peek.is_num() => drop(self.parser.known_number_bytes(peek)?),
            _ => self.parser.known_skip(peek)?,
        }
        // Nothing need part the values of a document, so where those end is always noted.
        if depth == 0 || self.parser.current_index() - start >= SHORTEST_NOTED_STRING {
            let place = self.open(start)?;
            self.close(place);
        }
        Ok(())
    }

    fn container(&mut self, peek: Peek, depth: usize) -> Result<(), Failure> {
        if depth > MAX_JSON_DEPTH {
            return Err(Failure::Limit(LayoutError::DeepJson { depth: MAX_JSON_DEPTH }));
        }
        let start = self.parser.current_index();
        let place = self.open(start)?;
        if peek == Peek::Array {
            let mut item = self.parser.known_array()?;
            while let Some(peek) = item.filter(|_| !self.cancel.is_requested(0)) {
                self.value(peek, depth + 1)?;
                item = self.parser.array_step()?;
            }
        } else {
            let mut has_key = self.parser.next_object_bytes()?.is_some();
            while has_key && !self.cancel.is_requested(0) {
                let peek = self.parser.peek()?;
                self.value(peek, depth + 1)?;
                has_key = self.parser.next_key_bytes()?.is_some();
            }
        }
        if depth > 0 && self.parser.current_index() - start < SHORTEST_NOTED {
            self.extents.truncate(place);
        } else {
            self.close(place);
        }
        Ok(())
    }

    /// Starts an extent, and gives its place.
    fn open(&mut self, start: usize) -> Result<usize, Failure> {
        if self.extents.len() >= MAX_JSON_CONTAINERS {
            let millions = MAX_JSON_CONTAINERS / 1_000_000;
            return Err(Failure::Limit(LayoutError::CrowdedJson { millions }));
        }
        self.extents.push(Extent { start: start as u32, end: 0, next: 0, holds: OnceLock::new() });
        Ok(self.extents.len() - 1)
    }

    fn close(&mut self, place: usize) {
        let (end, next) = (self.parser.current_index(), self.extents.len());
        (self.extents[place].end, self.extents[place].next) = (end as u32, next as u32);
    }
}

impl Cursor {
    #[inline]
    pub fn next<'a>(
        &mut self,
        document: &'a Document,
        cancel: &'a Cancel<'a>,
    ) -> Option<Member<'a>> {
        let value = |span| Value { document, cancel, span };
        let key = if self.has_keys { Some(value(self.step(document)?)) } else { None };
        let value = value(self.step(document)?);
        (!cancel.is_requested(0)).then_some(Member { key, value })
    }

    #[inline]
    fn step(&mut self, document: &Document) -> Option<Span> {
        let rest = &document.text.as_bytes()[self.rest.start..self.rest.end];
        let is_gap = |byte: &u8| matches!(byte, b',' | b':') || byte.is_ascii_whitespace();
        let gap = rest.iter().position(|byte| !is_gap(byte))?;
        let mut span = Span { start: self.rest.start + gap, ..self.rest };
        if let Some(extent) = document.extent_of(span) {
            (span.end, self.rest.extent) = (extent.end as usize, extent.next as usize);
        } else if rest[gap] == b'"'
            && let Some(length) = unescaped_length(&rest[gap + 1..])
        {
            span.end = span.start + length + 2;
        } else if matches!(rest[gap], b'"' | b'[' | b'{') {
            let mut parser = parser(&document.text[span.start..]);
            parser.next_skip().ok()?;
            span.end = span.start + parser.current_index();
        } else {
            span.end = span.start + rest[gap..].iter().take_while(|byte| !is_gap(byte)).count();
        }
        self.rest.start = span.end;
        Some(span)
    }
}

/// How far it is to the quote that ends a string, unless an escape comes first.
#[inline]
fn unescaped_length(inside: &[u8]) -> Option<usize> {
    inside.iter().position(|byte| matches!(byte, b'"' | b'\\')).filter(|&at| inside[at] == b'"')
}

impl<'a> Value<'a> {
    /// Another value of the same document.
    pub fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    pub fn text(self) -> &'a str {
        &self.document.text[self.span.start..self.span.end]
    }

    pub fn is_list(self) -> bool {
        self.text().starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.text().starts_with('{')
    }

    pub fn has_members(self) -> bool {
        self.is_list() || self.is_object()
    }

    pub fn is_string(self) -> bool {
        self.text().starts_with('"')
    }

    /// What a string says. Of one that is longer than any board's text, just the start is taken.
    pub fn string(self) -> Option<Cow<'a, str>> {
        let inside = self.text().strip_prefix('"')?.strip_suffix('"')?;
        self.cancel.is_requested(inside.len().min(MAX_LINE));
        if inside.len() > MAX_LINE {
            let end = (MAX_LINE + 1..).find(|&end| inside.is_char_boundary(end))?;
            Some(inside[..end].into())
        } else if inside.as_bytes().contains(&b'\\') {
            parser(self.text()).next_str().ok().map(|text| text.to_owned().into())
        } else {
            Some(inside.into())
        }
    }

    /// Empty, unless this is a list or an object.
    pub fn cursor(self) -> Cursor {
        let extent = self.span.extent + usize::from(self.document.extent_of(self.span).is_some());
        let inside = Span { start: self.span.start + 1, end: self.span.end - 1, extent };
        let rest = if self.has_members() { inside } else { Span::default() };
        Cursor { rest, has_keys: self.is_object() }
    }

    pub fn members(self) -> impl Iterator<Item = Member<'a>> + Clone {
        let mut cursor = self.cursor();
        std::iter::from_fn(move || cursor.next(self.document, self.cancel))
    }

    /// The value under a key of an object.
    pub fn get(self, key: &str) -> Option<Self> {
        self.members().find(|member| member.name() == key).map(|member| member.value)
    }

    /// Whether the key of every member is an id.
    pub fn is_keyed_by_ids(self) -> bool {
        self.members().all(|member| member.has_id())
    }

    pub fn values(self) -> impl Iterator<Item = Self> + Clone {
        self.members().map(|member| member.value)
    }

    /// The answer of `search`, which for all but the smallest values is asked only once.
    pub fn holds(self, search: impl FnOnce() -> BoardMatch) -> BoardMatch {
        match self.document.extent_of(self.span) {
            Some(extent) => *extent.holds.get_or_init(search),
            None => search(),
        }
    }
}

impl<'a> Member<'a> {
    /// Empty outside an object.
    #[inline]
    pub fn name(&self) -> Cow<'a, str> {
        self.key.and_then(Value::string).unwrap_or_default()
    }

    /// Whether its key has a digit, as `p1` and `17` have.
    pub fn has_id(&self) -> bool {
        self.name().contains(|c: char| c.is_ascii_digit())
    }
}
