//! The rules that an ipuz file declares. A variant must not be judged as a plain sudoku.

use std::borrow::Cow;

use crate::files::error::Refusal;
use crate::files::json_value::Value;
use crate::files::request::Request;

/// The kinds of sudoku that boardcheck has rules for, with the `variant` that names them.
const VARIANTS: [(&str, &str); 2] = [("diagonalsudoku", "diagonal"), ("hypersudoku", "windoku")];

fn kinds(object: Value) -> impl Iterator<Item = String> {
    let addresses = object.get("kind").into_iter().flat_map(|kind| kind.values().chain([kind]));
    // `http://ipuz.org/sudoku/killersudoku#1` is the kind `killersudoku`.
    addresses.filter_map(|address| {
        let address = address.string()?;
        Some(address.split_once("ipuz.org/sudoku")?.1.split('#').next()?.trim_matches('/').into())
    })
}

pub fn is_ipuz(value: Value) -> bool {
    value.is_object() && kinds(value).next().is_some()
}

/// Refuses a file whose rules are not those in force.
pub fn check_rules(object: Value, request: &Request) -> Result<(), Refusal> {
    let (rules, notation) = (&request.rules, &request.notation);
    let refusal = |what: &str, option| Err(Refusal::Variant { kind: what.into(), option });
    for kind in kinds(object) {
        let option = VARIANTS.iter().find(|(known, _)| *known == kind).map(|(_, option)| *option);
        let is_asked = (option.is_some() && option == rules.variant)
            || (kind == "jigsawsudoku" && rules.map.is_some());
        // A wordoku changes the symbols, but not the rules.
        if !is_asked && !["", "wordoku"].contains(&kind.as_str()) {
            return refusal(&kind, option);
        }
    }
    let (side, zones) =
        (notation.shape.width(), object.get("zones").into_iter().flat_map(Value::values));
    let is_in_force =
        |zone, first| cells(zone, first, side).is_some_and(|it| rules.regions.contains(&it));
    let is_line = |cells: &Vec<usize>| cells.iter().all(|cell| cell / side == cells[0] / side);
    let has_own_regions =
        zones.clone().count() >= side || kinds(object).any(|kind| kind == "jigsawsudoku");
    let may_lack_boxes =
        rules.map.is_some() && (has_own_regions || rules.regions.iter().take(side).all(is_line));
    let is_foreign = |charset: Cow<str>| {
        let has = |symbol: &u8| charset.bytes().any(|its| its.eq_ignore_ascii_case(symbol));
        charset.len() != side || !notation.symbols().iter().all(has)
    };
    if object.get("cages").is_some_and(|cages| cages.values().next().is_some()) {
        refusal("cages", None)
    // Programs differ on whether the first cell is [0, 0] or [1, 1].
    } else if !(0..=1).any(|first| zones.clone().all(|zone| is_in_force(zone, first))) {
        refusal("zones", None)
    } else if object.get("boxes").is_some_and(|boxes| boxes.text == "false") && !may_lack_boxes {
        refusal("boxes: false", None)
    } else if object.get("charset").and_then(Value::string).is_some_and(is_foreign) {
        refusal("charset", None)
    } else {
        Ok(())
    }
}

/// The sorted cells of `{"cells": [[column, row], ...]}` or `{"rect": [left, top, right, bottom]}`.
fn cells(zone: Value, first: usize, side: usize) -> Option<Vec<usize>> {
    let number =
        |it: Value| it.text.parse::<usize>().ok()?.checked_sub(first).filter(|&at| at < side);
    let numbers = |list: Value| list.values().map(number).collect::<Option<Vec<_>>>();
    let mut cells = Vec::new();
    for cell in zone.get("cells").into_iter().flat_map(Value::values) {
        let [column, row] = numbers(cell)?[..] else { return None };
        cells.push(row * side + column);
    }
    if let Some(rect) = zone.get("rect") {
        let [left, top, right, bottom] = numbers(rect)?[..] else { return None };
        cells.extend((top..=bottom).flat_map(|row| row * side + left..=row * side + right));
    }
    cells.sort_unstable();
    Some(cells)
}
