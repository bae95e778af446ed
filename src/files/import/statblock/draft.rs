//! A sheet as it is filled in, with the doubts that arise on the way.

use super::blocks::Block;
use super::fields::{Field, Label};
use super::phrases::{asides, clip, flatten, trim, without_asides};
use super::{Doubt, Reading};
use crate::battle::{Power, Sheet, Trigger};

/// In characters.
pub const LONGEST_NAME: usize = 80;
const LONGEST_NOTE: usize = 400;
const MOST_ABILITIES: usize = 100;
const MOST_DOUBTS: usize = 200;

pub struct Draft<'b> {
    pub sheet: Sheet,
    fields: &'b [Field],
    /// Where the block begins.
    line: usize,
    doubts: Vec<Doubt>,
}

impl<'b> Draft<'b> {
    pub fn new(block: &Block, fields: &'b [Field]) -> Self {
        let (name, line) = (clip(trim(block.name), LONGEST_NAME), block.line_number(0));
        let mut draft = Self { sheet: Sheet::default(), fields, line, doubts: Vec::new() };
        if name.is_empty() {
            draft.miss("name");
        } else if !block.is_titled {
            draft.doubt(line, &name, "no CR marks the name, so this line is taken for it");
        }
        draft.sheet.name = if name.is_empty() { "Creature".into() } else { name };
        for field in fields.iter().filter(|field| field.is_cut_short) {
            draft.doubt_field(field, "this is too long, so its end is left out");
        }
        draft
    }

    pub fn fields(&self, label: Label) -> Vec<&'b Field> {
        self.fields.iter().filter(|field| field.label == label).collect()
    }

    pub fn field(&self, label: Label) -> Option<&'b Field> {
        self.fields.iter().find(|field| field.label == label)
    }

    /// A field that every block should have.
    pub fn core(&mut self, label: Label, what: &str) -> Option<&'b Field> {
        let field = self.field(label);
        if field.is_none() {
            self.miss(what);
        }
        field
    }

    pub fn doubt(&mut self, line: usize, text: &str, reason: &str) {
        let doubt = Doubt { line, text: clip(text, LONGEST_NOTE), reason: reason.into() };
        if self.doubts.len() < MOST_DOUBTS {
            self.doubts.push(doubt);
        } else if self.doubts.len() == MOST_DOUBTS {
            self.doubts
                .push(Doubt { reason: "there are too many doubts to list; check the whole block".into(), ..doubt });
        }
    }

    pub fn doubt_field(&mut self, field: &Field, reason: &str) {
        self.doubt(field.line, &field.source(), reason);
    }

    pub fn doubt_block(&mut self, reason: &str) {
        self.doubt(self.line, "", reason);
    }

    pub fn miss(&mut self, what: &str) {
        self.doubt_block(&format!("no {what} was found, so the default stands"));
    }

    /// Owns up to what is left of a field once everything understood is taken out.
    pub fn leave(&mut self, field: &Field, rest: &str) {
        if rest.contains(char::is_alphanumeric) {
            let reason = format!("this part of `{}` was not understood, and is left out", field.name);
            self.doubt(field.line, trim(&flatten(rest)), &reason);
        }
    }

    pub fn remind(&mut self, field: &Field, name: &str, note: &str) {
        let name = clip(trim(name), LONGEST_NAME);
        if self.sheet.abilities.len() >= MOST_ABILITIES {
            self.doubt(field.line, &name, &format!("this is past the limit of {MOST_ABILITIES} abilities"));
        } else if !name.is_empty() {
            let note = clip(note, LONGEST_NOTE);
            self.sheet.abilities.push(Power { name, note, when: Trigger::Reminder, ..Power::default() });
        }
    }

    /// Of an item such as `constrict (1d6+4)`.
    pub fn remind_of(&mut self, field: &Field, item: &str) {
        self.remind(field, &without_asides(item), &flatten(&asides(item).join("; ")));
    }

    pub fn finish(mut self) -> Reading {
        self.doubts.sort_by_key(|doubt| doubt.line);
        Reading { sheet: self.sheet, doubts: self.doubts }
    }
}
