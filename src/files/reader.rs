//! Reads TOML table by table, so that one pass finds every problem and each has its line.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::text::line_at;
use crate::battle::explain;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    /// The file still opens.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    pub file: String,
    /// From 1.
    pub line: Option<usize>,
    pub severity: Severity,
    /// The cause, and how to mend it.
    pub message: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}: {}", self.file, self.severity, self.message)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn one(file: &str, line: Option<usize>, message: String) -> Self {
        Self(vec![Problem { file: file.into(), line, severity: Severity::Error, message }])
    }

    pub fn warn(&mut self, file: &str, line: Option<usize>, message: String) {
        self.0.push(Problem { file: file.into(), line, severity: Severity::Warning, message });
    }
}

pub(super) type Node<'a> = Spanned<DeValue<'a>>;

/// A table's value, with where it and its keys are in the text.
pub(super) struct Entry<T> {
    pub value: T,
    start: usize,
    keys: Vec<(String, usize)>,
    /// Some of its keys were wrong and have been left out.
    pub is_partial: bool,
}

impl<T> Entry<T> {
    /// The offset of a key, or of the table if it lacks the key.
    pub fn at(&self, key: &str) -> usize {
        self.keys.iter().find(|(known, _)| known == key).map_or(self.start, |(_, offset)| *offset)
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|(known, _)| known == key)
    }
}

pub(super) struct Reader<'a> {
    file: &'a str,
    text: &'a str,
    problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    /// Beyond this many, a file is more likely the wrong file than a faulty one.
    const MOST_PROBLEMS: usize = 50;

    pub fn parse(file: &'a str, text: &'a str) -> Result<(Self, DeTable<'a>), Problems> {
        let mut reader = Self { file, text, problems: Vec::new() };
        match DeTable::parse(text) {
            Ok(root) => Ok((reader, root.into_inner())),
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                let line = text.lines().nth(line_at(text, offset) - 1).unwrap_or_default();
                let hint = match line {
                    _ if line.contains(['“', '”', '‘', '’']) => "; use straight quotes, not curly ones",
                    _ if line.contains(['–', '—', '−']) => "; use a plain hyphen as the minus sign",
                    _ if line.contains('\u{a0}') => "; use plain spaces, not no-break ones",
                    _ if !line.contains(['=', '[']) => "; start the line with # if it is a title or a remark",
                    _ => "",
                };
                reader.error(offset, format!("{}{hint}", error.message()));
                Err(Problems(reader.problems))
            }
        }
    }

    fn report(&mut self, offset: usize, severity: Severity, message: String) {
        if self.count(severity) < Self::MOST_PROBLEMS {
            let line = Some(line_at(self.text, offset));
            self.problems.push(Problem { file: self.file.into(), line, severity, message });
        }
    }

    fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).count()
    }

    pub fn error(&mut self, offset: usize, message: impl Into<String>) {
        self.report(offset, Severity::Error, message.into());
    }

    pub fn warn(&mut self, offset: usize, message: impl Into<String>) {
        self.report(offset, Severity::Warning, message.into());
    }

    /// The value, with the problem reported if there is none.
    pub fn require<T>(&mut self, offset: usize, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.error(offset, message)).ok()
    }

    /// The warnings, or everything if there were errors.
    pub fn finish(mut self) -> Result<Problems, Problems> {
        self.problems.sort_by_key(|problem| problem.line);
        if self.count(Severity::Error) > 0 { Err(Problems(self.problems)) } else { Ok(Problems(self.problems)) }
    }

    /// Reads one table. A wrong key is reported and left out, and the rest is tried again.
    pub fn table<T: DeserializeOwned>(&mut self, mut node: Node) -> Option<Entry<T>> {
        let start = node.span().start;
        let Some(table) = node.get_ref().as_table() else {
            self.error(start, format!("{} does not fit here; write a table of keys", node.get_ref().type_str()));
            return None;
        };
        let keys = table.keys().map(|key| (key.get_ref().to_string(), key.span().start)).collect();
        let mut is_partial = false;
        while self.count(Severity::Error) < Self::MOST_PROBLEMS {
            let error = match T::deserialize(ValueDeserializer::from(node.clone())) {
                Ok(value) => return Some(Entry { value, start, keys, is_partial }),
                Err(error) => error,
            };
            let offset = error.span().map_or(start, |span| span.start);
            let DeValue::Table(table) = node.get_mut() else { return None };
            let holds = |(key, value): &(&Spanned<_>, &Node)| key.span().contains(&offset) || has_inside(value, offset);
            let Some(key) = table.iter().find(holds).map(|(key, _)| key.get_ref().to_string()) else {
                // A key that was left out for being wrong is not missing as well.
                if !is_partial {
                    self.error(offset, explain(error.message()));
                }
                return None;
            };
            let problem = explain(error.message());
            self.error(
                offset,
                if problem.contains(&format!("`{key}`")) { problem } else { format!("{key}: {problem}") },
            );
            table.remove(key.as_str());
            is_partial = true;
        }
        None
    }

    /// Reads `[[name]]` tables, of which there may be at most `most`.
    pub fn tables<T: DeserializeOwned>(&mut self, root: &mut DeTable, name: &str, most: usize) -> Vec<Entry<T>> {
        let Some(node) = root.remove(name) else { return Vec::new() };
        let start = node.span().start;
        match node.into_inner() {
            DeValue::Array(nodes) if nodes.len() <= most => {
                return nodes.into_iter().filter_map(|node| self.table(node)).collect();
            }
            DeValue::Array(_) => self.error(start, format!("a scene holds at most {most} [[{name}]] tables")),
            _ => self.error(start, format!("write each {name} as a [[{name}]] table, with double brackets")),
        }
        Vec::new()
    }
}

/// A table under its own header has a span that covers only the header, so look inside as well.
fn has_inside(node: &Node, offset: usize) -> bool {
    node.span().contains(&offset)
        || match node.get_ref() {
            DeValue::Table(table) => {
                table.iter().any(|(key, value)| key.span().contains(&offset) || has_inside(value, offset))
            }
            DeValue::Array(nodes) => nodes.iter().any(|node| has_inside(node, offset)),
            _ => false,
        }
}
