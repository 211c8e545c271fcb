//! Records: objects whose keys are columns, of which one is read.

use super::boards::{holds_board, is_board};
use super::node::Node;
use crate::fault::Fault;
use crate::layout::{Column, Request, muddle};

/// The keys that are read in every record of a file.
#[derive(Default)]
pub struct Keys {
    pub board: Option<String>,
    pub givens: Option<String>,
}

/// Whether an object is a list in disguise.
pub fn is_keyed_by_ids(node: &Node) -> bool {
    node.members().all(|(key, _)| key.contains(|c: char| c.is_ascii_digit()))
}

impl Keys {
    /// The keys asked for, or else the leftmost that holds a board in any early record.
    pub fn survey(values: &[Node], are_listed: bool, request: &Request) -> Result<Self, Fault> {
        let (mut records, mut budget) = (Vec::new(), 2000);
        for value in values {
            Self::default().collect(value, are_listed, request, &mut records, &mut budget);
        }
        let mut names: Vec<String> = Vec::new();
        for (key, _) in records.iter().flat_map(|record| record.members().take(100)) {
            if !names.contains(&key) {
                names.push(key);
            }
        }
        let key = |column: &Option<Column>| match column {
            None => Ok(None),
            Some(Column::Numbered(0)) if names.is_empty() => Ok(None),
            Some(_) if names.is_empty() => Err(muddle("has no columns of boards to choose from")),
            Some(column) => Ok(Some(names[column.among(&names, names.len())?].clone())),
        };
        let mut keys = Self { board: key(&request.column)?, givens: key(&request.givens)? };
        let leftmost = || records.iter().filter_map(|record| keys.leftmost(record, request)).min();
        keys.board = keys.board.clone().or_else(|| leftmost().map(|(_, key)| key));
        Ok(keys)
    }

    fn collect(
        &self,
        node: &Node,
        is_listed: bool,
        request: &Request,
        records: &mut Vec<Node>,
        budget: &mut usize,
    ) {
        if self.is_record(node, is_listed, request) {
            records.push(node.clone());
        } else if !is_board(node, &request.notation) {
            let are_listed = is_keyed_by_ids(node) || node.is_list();
            for (_, member) in node.members() {
                let Some(left) = budget.checked_sub(1) else { return };
                *budget = left;
                self.collect(&member, are_listed, request, records, budget);
            }
        }
    }

    /// The place and the key of the first member that holds a board, other than the givens.
    pub fn leftmost(&self, record: &Node, request: &Request) -> Option<(usize, String)> {
        let mut members = record.members().enumerate();
        let found = members.find(|(_, (key, value))| {
            Some(key) != self.givens.as_ref() && holds_board(value, &request.notation)
        });
        found.map(|(at, (key, _))| (at, key))
    }

    /// An object is a record if it has a key that was asked for or a solution, or if it is one of
    /// several and has a board. Any other, such as `{"easy": ..., "hard": ...}`, is read whole.
    pub fn is_record(&self, node: &Node, is_listed: bool, request: &Request) -> bool {
        let is_asked = |key: &str| {
            let mut asked = request.column.iter().chain(&request.givens);
            asked.any(
                |column| matches!(column, Column::Named(name) if name.eq_ignore_ascii_case(key)),
            )
        };
        let is_solution =
            |key: &str| ["sol", "answer"].iter().any(|word| key.to_lowercase().contains(word));
        let is_column = |(key, value): (String, Node)| {
            (is_listed
                && (self.board.as_ref() == Some(&key) || is_board(&value, &request.notation)))
                || (is_solution(&key) && holds_board(&value, &request.notation))
        };
        node.is_object()
            && (node.members().any(|(key, _)| is_asked(&key))
                || (!is_keyed_by_ids(node) && node.members().any(is_column)))
    }
}
