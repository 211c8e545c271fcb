//! JSON and JSON Lines, searched for boards one value at a time.

mod boards;
mod document;
mod ipuz;
mod opening;
mod place;
mod records;
mod walk;

use std::collections::VecDeque;
use std::io::BufRead;

use super::comments::{BoardCounter, comment};
use super::limits::{EARLY_BYTES, EARLY_LINES, MAX_HELD};
use super::lines::{Line, Lines};
use super::reading::Reading;
use crate::board::fault::{Fault, LayoutError};
use document::Parsed;
use opening::Form;
use records::Keys;
use walk::Walk;

#[derive(Default)]
pub struct Json {
    keys: Keys,
    /// The lines that were parsed to choose the keys, and are still to be read.
    early: VecDeque<Parsed>,
    walk: Walk,
    comments: BoardCounter,
}

impl Json {
    /// `None` if the file is not JSON.
    pub fn detect(
        lines: &mut Lines<impl BufRead>,
        reading: &mut Reading,
    ) -> Result<Option<Box<Self>>, Fault> {
        let mut json = Box::<Self>::default();
        let is_json = match opening::form(lines, reading.notation) {
            Form::Text => false,
            Form::Lines => json.open_lines(lines, reading).map(|()| true)?,
            Form::Document => json.open_document(lines, reading)?,
        };
        Ok(is_json.then_some(json))
    }

    fn open_lines(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        reading: &mut Reading,
    ) -> Result<(), Fault> {
        let mut bytes = 0;
        while self.early.len() < EARLY_LINES
            && bytes < EARLY_BYTES
            && let Some(line) = self.next_line(lines, reading)
        {
            bytes += line.text.len();
            self.early.push_back(opening::parse(line, &mut Vec::new(), reading.cancel));
        }
        let values = self.early.iter().flatten().flat_map(|line| line.values(reading.cancel));
        self.keys = Keys::survey(values, true, reading.request)?;
        Ok(())
    }

    /// Says whether the rest of the file is JSON, and not a program's code.
    fn open_document(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        reading: &mut Reading,
    ) -> Result<bool, Fault> {
        let Reading { request, notation, cancel, .. } = *reading;
        let mut comments = Vec::new();
        let text = lines.take_rest().ok_or(LayoutError::LongJson { mebibytes: MAX_HELD >> 20 })?;
        let document = match opening::parse(text, &mut comments, cancel) {
            Ok(document) => document,
            Err((rest, LayoutError::InvalidJson { .. }))
                if opening::is_code(&rest.text, notation) =>
            {
                lines.give_back(rest);
                return Ok(false);
            }
            Err((_, error)) => return Err(error.into()),
        };
        for comment in comments.iter().take_while(|comment| !cancel.is_requested(comment.len())) {
            self.comments.push(comment, reading);
        }
        let are_several = document.values(cancel).nth(1).is_some();
        self.keys = Keys::survey(document.values(cancel), are_several, request)?;
        self.walk.start(document, are_several);
        Ok(true)
    }

    /// Deals with one value, and says whether there was one.
    pub fn step(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        reading: &mut Reading,
    ) -> Result<bool, Fault> {
        if self.walk.step(&mut self.keys, reading)? {
            return Ok(true);
        }
        let cancel = reading.cancel;
        let parse = |line| opening::parse(line, &mut Vec::new(), cancel);
        match self.early.pop_front().or_else(|| self.next_line(lines, reading).map(parse)) {
            Some(Ok(document)) => self.walk.start(document, true),
            Some(Err((line, error))) => reading.add_error(line, error),
            None => return Ok(false),
        }
        Ok(true)
    }

    /// The next line that is neither blank nor a comment.
    fn next_line(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        reading: &mut Reading,
    ) -> Option<Line> {
        lines.find(|line| {
            let comment = comment(&line.text).map(|comment| self.comments.push(comment, reading));
            comment.is_none() && !line.text.trim_start().is_empty()
        })
    }
}
