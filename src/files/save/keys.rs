//! Tables of keys: building them, laying them out, and reading them back.

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::ser::ValueSerializer;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value};

use crate::battle::Library;
use crate::files::map;
use crate::files::reader::Reader;
use crate::space::Seabed;

const WIDEST_LINE: usize = 110;
const INDENT: &str = "    ";

#[derive(Default)]
pub(super) struct Keys(InlineTable);

impl Keys {
    /// A struct's fields, but for those that are `None`.
    pub fn of(thing: &impl Serialize) -> Self {
        match thing.serialize(ValueSerializer::new()) {
            Ok(Value::InlineTable(table)) => Self(table),
            _ => Self::default(),
        }
    }

    /// The fields in which a struct differs from the usual one.
    pub fn unlike<T: Serialize>(thing: &T, usual: &T) -> Self {
        Self::of(thing).beyond(&Self::of(usual))
    }

    pub fn beyond(mut self, usual: &Self) -> Self {
        self.0.retain(|key, value| usual.0.get(key).map(Value::to_string) != Some(value.to_string()));
        self
    }

    /// `None` is left out.
    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.0.extend(value.serialize(ValueSerializer::new()).ok().map(|value| (key, value)));
        self
    }

    pub fn with_unless<T: Serialize + PartialEq>(self, key: &str, value: T, usual: T) -> Self {
        if value == usual { self } else { self.with(key, value) }
    }

    pub fn without(mut self, keys: &[&str]) -> Self {
        self.0.retain(|key, _| !keys.contains(&key));
        self
    }

    /// Puts a shorter form in the place of a key's value, if the key is there.
    pub fn shortened(mut self, key: &str, shorter: impl Into<Value>) -> Self {
        if let Some(value) = self.0.get_mut(key) {
            *value = shorter.into();
        }
        self
    }

    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    pub fn into_table(self) -> Table {
        let mut table = self.0.into_table();
        for (key, item) in table.iter_mut() {
            if let Some(array) = item.as_array_mut() {
                wrap(array, key.get().len() + " = ".len());
            }
        }
        table
    }

    /// Each key, with its value as TOML.
    pub fn into_pairs(self) -> impl Iterator<Item = (String, String)> {
        self.0.into_iter().map(|(key, value)| (key.to_string(), value.to_string()))
    }
}

impl From<Keys> for Value {
    fn from(keys: Keys) -> Self {
        Self::InlineTable(keys.0)
    }
}

/// Tables go one to a line, and anything else fills the lines.
fn wrap(array: &mut Array, first_column: usize) {
    let has_tables = array.iter().any(Value::is_inline_table);
    if first_column + array.to_string().len() <= WIDEST_LINE && (!has_tables || array.len() == 1) {
        return;
    }
    let mut column = WIDEST_LINE;
    for value in array.iter_mut() {
        let width = value.to_string().len() + ", ".len();
        if has_tables || column + width > WIDEST_LINE {
            value.decor_mut().set_prefix(format!("\n{INDENT}"));
            column = INDENT.len();
        }
        column += width;
    }
    array.set_trailing_comma(true);
    array.set_trailing("\n");
}

/// `[[name]]` tables.
pub(super) fn list(tables: impl IntoIterator<Item = Table>) -> Item {
    Item::ArrayOfTables(tables.into_iter().collect())
}

/// A `[name]` table, which is not written if it is empty.
pub(super) fn single(mut table: Table) -> Item {
    table.set_implicit(table.is_empty());
    Item::Table(table)
}

/// The one table or the list of tables under a name, however they were written.
pub(super) fn tables_in(root: &Table, name: &str) -> Vec<Table> {
    match root.get(name).cloned().unwrap_or_default().into_table() {
        Ok(table) => vec![table],
        Err(item) => item.into_array_of_tables().into_iter().flatten().collect(),
    }
}

/// A file that has only this section.
pub(super) fn section_text(name: &str, section: Item) -> String {
    let mut document = DocumentMut::new();
    document.insert(name, section);
    document.to_string()
}

/// What the reader makes of this section alone.
pub(super) fn seabed_of(name: &str, section: Item) -> Option<Seabed> {
    let text = section_text(name, section);
    let (mut reader, mut root) = Reader::parse(name, &text).ok()?;
    Some(map::read(&mut reader, &mut root, &Library::default()).0)
}

pub(super) fn read<T: DeserializeOwned>(table: &Table) -> Option<T> {
    toml_edit::de::from_document(DocumentMut::from(table.clone())).ok()
}
