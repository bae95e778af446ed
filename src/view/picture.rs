//! A user's picture, as the bytes of its file.

use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use crate::battle::{Battle, Id, Pictures};

/// The file of a picture. Two are compared by their keys.
#[derive(Clone)]
pub struct Picture {
    pub name: String,
    pub bytes: Arc<[u8]>,
    fingerprint: u64,
}

/// Of a file's length, and of stretches spread back from its end. Pictures are compressed, so an edit changes most of
/// what follows it, and a kilobyte tells as much as the whole.
fn fingerprint(bytes: &[u8]) -> u64 {
    const STRETCHES: usize = 32;
    const STRETCH_BYTES: usize = 32;
    let mut hasher = DefaultHasher::new();
    hasher.write_usize(bytes.len());
    for part in bytes.rchunks(bytes.len().div_ceil(STRETCHES).max(1)) {
        hasher.write(&part[part.len().saturating_sub(STRETCH_BYTES)..]);
    }
    hasher.finish()
}

impl Picture {
    pub(super) fn named(battle: &Battle, name: &str) -> Option<Self> {
        let bytes = battle.get::<Pictures>(Id::SCENE).0.get(name)?;
        Some(Self { name: name.into(), bytes: bytes.clone(), fingerprint: fingerprint(bytes) })
    }

    /// It tells apart two files of one name from different scenes.
    pub fn key(&self) -> (&str, u64) {
        (&self.name, self.fingerprint)
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.key().fmt(f)
    }
}
