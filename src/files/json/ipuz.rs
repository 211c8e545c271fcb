//! The rules that an ipuz file declares. A variant must not be judged as a plain sudoku.

use super::value::Value;
use crate::board::notation::Notation;
use crate::files::refusal::Refusal;
use crate::files::request::{Request, RulesInForce};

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

/// Refuses a file that declares other rules than those that the user has stated.
pub fn check_rules(object: Value, request: &Request) -> Result<(), Refusal> {
    let (rules, side) = (&request.rules, request.notation.shape.width());
    if let Some(kind) = kinds(object).find(|kind| !is_in_force(kind, rules)) {
        return Err(Refusal::Variant { option: variant_named(&kind), kind });
    }
    let unstated = if items_of(object, "cages").next().is_some() {
        "cages"
    } else if !are_zones_in_force(object, rules, side) {
        "zones"
    } else if object.get("boxes").is_some_and(|it| it.text == "false")
        && !may_lack_boxes(object, rules, side)
    {
        "boxes: false"
    } else if has_another_charset(object, &request.notation) {
        "charset"
    } else {
        return Ok(());
    };
    Err(Refusal::Variant { kind: unstated.into(), option: None })
}

fn variant_named(kind: &str) -> Option<&'static str> {
    VARIANTS.iter().find(|(known, _)| *known == kind).map(|(_, variant)| *variant)
}

fn is_in_force(kind: &str, rules: &RulesInForce) -> bool {
    match kind {
        // A wordoku changes the symbols, but not the rules.
        "" | "wordoku" => true,
        "jigsawsudoku" => rules.map.is_some(),
        _ => rules.variant.is_some() && rules.variant == variant_named(kind),
    }
}

fn items_of<'a>(object: Value<'a>, key: &str) -> impl Iterator<Item = Value<'a>> + use<'a> {
    object.get(key).into_iter().flat_map(Value::values)
}

/// Whether each zone is a region of the stated rules. Programs differ on whether the first cell is
/// `[0, 0]` or `[1, 1]`, so both are tried.
fn are_zones_in_force(object: Value, rules: &RulesInForce, side: usize) -> bool {
    [0, 1].into_iter().any(|first| {
        let mut zones = items_of(object, "zones").map(|zone| cells_of(zone, first, side));
        zones.all(|cells| cells.is_some_and(|cells| rules.regions.contains(&cells)))
    })
}

/// A file without boxes needs a stated map. That map must stand for regions that the file has, or
/// else just repeat the rows, which makes the puzzle a Latin square.
fn may_lack_boxes(object: Value, rules: &RulesInForce, side: usize) -> bool {
    let has_own_regions = items_of(object, "zones").count() >= side
        || kinds(object).any(|kind| kind == "jigsawsudoku");
    let mut regions = rules.regions.iter().take(side);
    let are_rows = regions.all(|cells| cells.iter().all(|cell| cell / side == cells[0] / side));
    rules.map.is_some() && (has_own_regions || are_rows)
}

fn has_another_charset(object: Value, notation: &Notation) -> bool {
    let Some(charset) = object.get("charset").and_then(Value::string) else { return false };
    let mut symbols = notation.symbols().iter();
    charset.len() != notation.shape.width()
        || !symbols.all(|symbol| charset.bytes().any(|its| its.eq_ignore_ascii_case(symbol)))
}

/// The sorted cells of `{"cells": [[column, row], ...]}` or `{"rect": [left, top, right, bottom]}`.
fn cells_of(zone: Value, first: usize, side: usize) -> Option<Vec<usize>> {
    let mut cells = Vec::new();
    for cell in items_of(zone, "cells") {
        let [column, row] = coordinates(cell, first, side)?[..] else { return None };
        cells.push(row * side + column);
    }
    if let Some(rect) = zone.get("rect") {
        let [left, top, right, bottom] = coordinates(rect, first, side)?[..] else { return None };
        cells.extend((top..=bottom).flat_map(|row| row * side + left..=row * side + right));
    }
    cells.sort_unstable();
    Some(cells)
}

/// The numbers of a list, counted from 0 instead of from `first`. `None` if one is off the board.
fn coordinates(list: Value, first: usize, side: usize) -> Option<Vec<usize>> {
    let numbers = list.values().map(|it| it.text.parse::<usize>().ok()?.checked_sub(first));
    numbers.map(|number| number.filter(|&number| number < side)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    fn is_accepted(fields: &str, request: &Request) -> bool {
        let text = format!(r#"{{"kind": ["http://ipuz.org/sudoku#1"], {fields}}}"#);
        check_rules(Value::of(&text).unwrap(), request).is_ok()
    }

    #[test]
    fn extra_rules_are_refused_unless_they_were_stated() {
        assert!(is_accepted(r#""cages": [], "charset": "4321""#, sudoku().request));
        let zone = r#""zones": [{"rect": [2, 2, 3, 3]}]"#;
        for fields in [zone, r#""cages": [{}]"#, r#""boxes": false"#, r#""charset": "ABCD""#] {
            assert!(!is_accepted(fields, sudoku().request), "{fields}");
        }
        let stated = sudoku_with(|request| request.rules.regions = vec![vec![5, 6, 9, 10]]);
        assert!(is_accepted(zone, stated.request));
    }
}
