//! Making the GM's list of tables say something new, while keeping as many of them as still hold.

use std::collections::{BTreeSet, HashMap};
use std::mem::take;

use toml_edit::Table;

use super::comments;
use super::patch::patch_table;

/// A list in which a discarded table's comments pass to the next table.
#[derive(Default)]
pub(super) struct List {
    pub tables: Vec<Table>,
    /// Comments that no table has taken yet.
    pub loose: Vec<String>,
}

impl List {
    pub fn push(&mut self, mut table: Table) {
        comments::put_above(&mut table, &take(&mut self.loose));
        self.tables.push(table);
    }

    pub fn push_all(&mut self, tables: Vec<Table>) {
        tables.into_iter().for_each(|table| self.push(table));
    }

    pub fn discard(&mut self, table: &Table) {
        self.loose.extend(comments::in_table(table));
    }
}

/// For tables that are one thing each. `old` is the fresh form of `own`.
pub(super) fn by_pairs(own: &[Table], old: &[Table], new: Vec<Table>, is_in_order: bool) -> List {
    let sources: Vec<Option<usize>> = if own.len() != old.len() {
        vec![None; new.len()]
    } else if is_in_order && old.len() == new.len() {
        (0..new.len()).map(Some).collect()
    } else {
        sources(old, &new)
    };
    let kept: BTreeSet<usize> = sources.iter().flatten().copied().collect();
    let mut gone: BTreeSet<usize> = (0..own.len()).filter(|index| !kept.contains(index)).collect();
    let (mut list, mut next) = (List::default(), 0);
    for (index, (wanted, source)) in new.into_iter().zip(sources).enumerate() {
        while gone.remove(&next) {
            list.discard(&own[next]);
            next += 1;
        }
        let Some(source) = source else {
            list.push(wanted);
            continue;
        };
        let (mut table, mut was) = (own[source].clone(), old[source].clone());
        // With no name to make it from, an id that is left out comes from the table's place in the list.
        if source != index && !table.contains_key("id") && !table.contains_key("name") {
            was.remove("id");
        }
        patch_table(&mut table, &was, &wanted);
        list.push(table);
        next = source + 1;
    }
    gone.into_iter().for_each(|index| list.discard(&own[index]));
    list
}

/// Which old table each new one comes from: the one with its id, or else an equal one, or else the one in its place.
fn sources(old: &[Table], new: &[Table]) -> Vec<Option<usize>> {
    let identity = |table: &Table| table.get("id").map_or_else(|| table.to_string(), ToString::to_string);
    let mut unmatched: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, table) in old.iter().enumerate().rev() {
        unmatched.entry(identity(table)).or_default().push(index);
    }
    let mut sources: Vec<Option<usize>> = new.iter().map(|table| unmatched.get_mut(&identity(table))?.pop()).collect();
    let mut free: BTreeSet<usize> = unmatched.into_values().flatten().collect();
    let mut next = 0;
    for (source, table) in sources.iter_mut().zip(new) {
        if source.is_none() && !table.contains_key("id") {
            *source = free.take(&next);
        }
        next = source.map_or(next, |index| index + 1);
    }
    sources
}

/// For tables that are each a run of things. One stays if its whole run does, and `write` gives tables for the rest.
pub(super) fn by_runs<T: PartialEq>(
    own: Vec<Table>,
    run_of: impl Fn(&Table) -> Vec<T>,
    things: &[T],
    write: impl Fn(&[T]) -> Vec<Table>,
) -> List {
    let (mut list, mut rest) = (List::default(), things);
    for table in own {
        let run = run_of(&table);
        let whole = (0..=rest.len()).find(|&start| rest[start..].starts_with(&run));
        // What is left of a broken run starts a table of its own, which takes the comments.
        let start = whole.or_else(|| rest.iter().position(|thing| run.first() == Some(thing))).unwrap_or(0);
        list.push_all(write(&rest[..start]));
        rest = &rest[start..];
        if whole.is_some() {
            list.push(table);
            rest = &rest[run.len()..];
        } else {
            list.discard(&table);
        }
    }
    list.push_all(write(rest));
    list
}
