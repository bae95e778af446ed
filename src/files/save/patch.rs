//! Carries the differences between two fresh texts over to the GM's own, and touches nothing else.

use serde::Deserialize;
use toml_edit::{DocumentMut, Item, Table, Value};

use super::fresh::{self, Version};
use super::keys::{self, tables_in};
use super::lists::{self, List};
use super::{comments, region, terrain, walls};
use crate::space::{Prop, PropKind, Seabed};

/// Keys that say one thing in different ways. The GM may have chosen another way, so they change together.
const RIVALS: [&[&str]; 4] =
    [&["hexes", "around", "radius"], &["between", "points"], &["floor", "floors"], &["ground", "grounds"]];

/// `old` is what the text says now. `is_in_order` means that its tables already stand where the new ones do.
pub(super) fn patch(text: &str, old: &Version, new: &Version, is_in_order: bool) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let (old_seabed, seabed) = (old.scene.terrain.seabed(), new.scene.terrain.seabed());
    patch_keys(document.as_table_mut(), old.document.as_table(), new.document.as_table());
    // Where the sections so far end, which is where one that the text lacks goes.
    let mut end = 0;
    for (name, section) in new.document.iter().filter(|(_, section)| !section.is_value()) {
        let mut own = tables_in(&document, name);
        let (was, wanted) = (tables_in(&old.document, name), tables_in(&new.document, name));
        let start = own.first().and_then(Table::position).unwrap_or(end);
        end = own.last().and_then(Table::position).unwrap_or(end);
        let is_same = match name {
            // The GM's tables may paint floors and grounds as well.
            "terrain" => old_seabed.columns == seabed.columns,
            _ => was.iter().map(Table::to_string).eq(wanted.iter().map(Table::to_string)),
        };
        if is_same {
            continue;
        }
        if section.is_table() {
            let mut table = own.pop().unwrap_or_default();
            patch_table(&mut table, was.first()?, wanted.first()?);
            place(&mut table, start);
            document.insert(name, keys::single(table));
            continue;
        }
        let List { mut tables, loose } = match name {
            "terrain" => {
                let map = keys::seabed_of("map", document.get("map").cloned().unwrap_or_default())?;
                terrain::repainted(own, map, old_seabed, seabed)
            }
            "wall" => {
                let panels = walls::fixed_panels(seabed);
                lists::by_runs(own, |table| walls::panels_of(table, &seabed.doors), &panels, walls::tables)
            }
            "prop" => lists::by_runs(own, |table| props_of(table, seabed), &seabed.props, fresh::props),
            _ => lists::by_pairs(&own, &was, wanted, is_in_order),
        };
        let mut position = start;
        for table in &mut tables {
            position = position.max(table.position().unwrap_or(start));
            place(table, position);
        }
        document.insert(name, keys::list(tables));
        // A whirlpool that is no longer last among the currents is written as currents, after the old ones.
        let heir = (name == "whirlpool").then(|| tables_in(&old.document, "current").len());
        keep_comments(&mut document, &loose, heir);
    }
    Some(document.to_string())
}

/// Puts them above the current of this index if there is one, and otherwise at the end of the file.
fn keep_comments(document: &mut DocumentMut, loose: &[String], current: Option<usize>) {
    let currents = document.get_mut("current").and_then(Item::as_array_of_tables_mut);
    if let Some(table) = currents.zip(current).and_then(|(currents, index)| currents.get_mut(index)) {
        comments::put_above(table, loose);
    } else if !loose.is_empty() {
        let trailing = format!("{}\n{}", document.trailing().as_str().unwrap_or_default(), loose.concat());
        document.set_trailing(trailing);
    }
}

/// Tables are written by position, and those that share one in the order of their list.
pub(super) fn place(table: &mut Table, position: isize) {
    table.set_position(Some(position));
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => place(inner, position),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(|inner| place(inner, position)),
            Item::None | Item::Value(_) => {}
        }
    }
}

fn props_of(table: &Table, seabed: &Seabed) -> Vec<Prop> {
    #[derive(Deserialize)]
    struct Kind {
        kind: PropKind,
    }
    let Some(Kind { kind }) = keys::read(table) else { return Vec::new() };
    region::hexes_of(table, seabed).into_iter().map(|hex| Prop { hex, kind }).collect()
}

/// The comments of any keys that go move to above the table.
pub(super) fn patch_table(table: &mut Table, was: &Table, wanted: &Table) {
    let before = comments::in_table(table);
    patch_keys(table, was, wanted);
    if !before.is_empty() {
        let lost = comments::lost(before, comments::in_table(table));
        comments::put_above(table, &lost);
    }
}

fn patch_keys(table: &mut Table, was: &Table, wanted: &Table) {
    let dropped = was.iter().filter(|(key, _)| !wanted.contains_key(key));
    for (changed, _) in wanted.iter().chain(dropped) {
        if value_at(was, changed).map(Value::to_string) == value_at(wanted, changed).map(Value::to_string) {
            continue;
        }
        let alone = [changed];
        for &key in RIVALS.into_iter().find(|rivals| rivals.contains(&changed)).unwrap_or(&alone) {
            let Some(value) = value_at(wanted, key) else {
                table.remove(key);
                continue;
            };
            match table.get_mut(key).and_then(Item::as_value_mut) {
                Some(own) => patch_value(own, value_at(was, key), value),
                None => _ = table.insert(key, Item::Value(value.clone())),
            }
        }
    }
}

fn value_at<'a>(table: &'a Table, key: &str) -> Option<&'a Value> {
    table.get(key)?.as_value()
}

/// It keeps the spaces and comments around the value, and in a list of attacks or spells the unchanged lines.
fn patch_value(own: &mut Value, was: Option<&Value>, wanted: &Value) {
    if let (Some(own), Some(Value::Array(was)), Value::Array(wanted)) = (own.as_array_mut(), was, wanted)
        && [own.len(), was.len()] == [wanted.len(); 2]
        && wanted.iter().all(Value::is_inline_table)
    {
        let pairs = was.iter().zip(wanted.iter()).enumerate();
        for (index, (_, new)) in pairs.filter(|(_, (old, new))| old.to_string() != new.to_string()) {
            own.replace(index, new.clone());
        }
        return;
    }
    let decor = own.decor().clone();
    *own = wanted.clone();
    *own.decor_mut() = decor;
}
