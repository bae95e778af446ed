//! Creatures to add to any scene: the bestiary, the GM's own, and the saved party.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::save::creatures_text_over;
use super::{Home, Problems, picture_of, read_picture, read_text};
use crate::battle::{Pictures, RuleSetName, Sheet, id_from, is_same_name};
use crate::space::Cell;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Creatures {
    creature: Vec<Sheet>,
}

fn bundled(text: &str) -> Vec<Sheet> {
    toml::from_str::<Creatures>(text).unwrap_or_else(|error| unreachable!("the bestiary is tested: {error}")).creature
}

pub static BESTIARY: LazyLock<Vec<Sheet>> = LazyLock::new(|| bundled(include_str!("../../assets/bestiary/sea.toml")));
pub static ADVENTURERS: LazyLock<Vec<Sheet>> =
    LazyLock::new(|| bundled(include_str!("../../assets/bestiary/adventurers.toml")));

static THREE_ACTION: LazyLock<Vec<Sheet>> =
    LazyLock::new(|| bundled(include_str!("../../assets/bestiary/three-action.toml")));
static SEGMENTS: LazyLock<Vec<Sheet>> = LazyLock::new(|| bundled(include_str!("../../assets/bestiary/segments.toml")));
static CLASSIC: LazyLock<Vec<Sheet>> = LazyLock::new(|| bundled(include_str!("../../assets/bestiary/classic.toml")));

/// The bundled creatures whose numbers were written for this game.
pub fn made_for(rules: RuleSetName) -> &'static [Sheet] {
    match rules {
        RuleSetName::House | RuleSetName::Book => BESTIARY.as_slice(),
        RuleSetName::ThreeAction => THREE_ACTION.as_slice(),
        RuleSetName::Segments => SEGMENTS.as_slice(),
        RuleSetName::Classic => CLASSIC.as_slice(),
    }
}

/// One of the GM's two files of creatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Library,
    Party,
}

impl Shelf {
    const fn file(self) -> &'static str {
        match self {
            Self::Library => "library.toml",
            Self::Party => "party.toml",
        }
    }

    pub fn read(self, home: &Home) -> Result<Vec<Sheet>, Problems> {
        Ok(home.load::<Creatures>(self.file())?.creature)
    }

    /// Adds these to the library, in place of any of the same name; or makes them the whole party. A damaged file is left as it is.
    pub fn keep(self, home: &Home, mut sheets: Vec<Sheet>, pictures: &Pictures) -> Result<(), Problems> {
        let mut all = self.read(home)?;
        all.retain(|old| self == Self::Library && !sheets.iter().any(|new| is_same_name(new.name(), old.name())));
        for name in sheets.iter_mut().filter_map(|sheet| sheet.picture.as_mut()) {
            // It is renamed by its content, as two scenes may use one name for different pictures.
            if let Some(picture) = pictures.0.get(name.as_str()).and_then(|bytes| picture_of(bytes.to_vec()).ok()) {
                home.write(&picture_path(&picture.name), &picture.bytes)?;
                *name = picture.name;
            }
        }
        all.extend(sheets.into_iter().map(|sheet| Sheet { at: Cell::default(), ..sheet }));
        let original = read_text(&home.0.join(self.file())).unwrap_or_default();
        home.write(Path::new(self.file()), creatures_text_over(&original, &all).as_bytes())
    }
}

/// The name may be a stranger's, so only its letters and digits are used.
fn picture_path(name: &str) -> PathBuf {
    Path::new("pictures").join(id_from(name))
}

/// The picture of a creature from one of the shelves.
pub fn shelved_picture(home: &Home, sheet: &Sheet) -> Option<(String, Arc<[u8]>)> {
    let name = sheet.picture.as_ref()?;
    Some((name.clone(), read_picture(&home.0.join(picture_path(name))).ok()?.bytes))
}

/// The creature that someone means by a name, singular or plural: one of their own, or else a bundled one.
pub fn called<'a>(own: &'a [Sheet], rules: RuleSetName, name: &str) -> Option<&'a Sheet> {
    let shelves =
        [own, made_for(rules), &BESTIARY[..], &ADVENTURERS[..], &THREE_ACTION[..], &SEGMENTS[..], &CLASSIC[..]];
    let all = || shelves.into_iter().flatten();
    let exactly = |word: &str| all().find(|sheet| is_same_name(sheet.name(), word) || is_same_name(&sheet.id, word));
    let ending_in = |word: &str| all().find(|sheet| id_from(sheet.name()).ends_with(&format!("-{}", id_from(word))));
    let name = name.trim().to_lowercase();
    let forms = [Some(name.as_str()), name.strip_suffix('s'), name.strip_suffix("es")];
    forms
        .iter()
        .flatten()
        .find_map(|word| exactly(word))
        .or_else(|| forms.iter().flatten().find_map(|word| ending_in(word)))
}
