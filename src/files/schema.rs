//! A JSON Schema of the scene file for editors, derived from the types that read it.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

use super::map::{CurrentTable, MapTable, PropTable, TerrainTable};
use super::scene::Heading;
use super::walls::{DoorTable, WallTable};
use super::waters::{AreaTable, WhirlpoolTable};
use crate::battle::{Effect, Numbers, Power, Sheet, Water};
use crate::space::{Backdrop, Illusion, Light, Pin};

/// A place, its water and its creatures. `fathom check` finds the problems that a schema cannot.
#[derive(JsonSchema)]
#[schemars(title = "Fathom scene", deny_unknown_fields)]
#[allow(dead_code, reason = "the reader takes one table at a time, so that it can report every problem")]
struct SceneFile {
    #[schemars(flatten)]
    heading: Heading,
    /// Changes to the numbers and switches of the rule set.
    #[schemars(transform = require_nothing)]
    overrides: Option<Numbers>,
    map: Option<MapTable>,
    water: Option<Water>,
    terrain: Option<Vec<TerrainTable>>,
    current: Option<Vec<CurrentTable>>,
    wall: Option<Vec<WallTable>>,
    door: Option<Vec<DoorTable>>,
    light: Option<Vec<Light>>,
    prop: Option<Vec<PropTable>>,
    creature: Option<Vec<Sheet>>,
    effect: Option<Vec<Effect>>,
    spell: Option<Vec<Power>>,
    area: Option<Vec<AreaTable>>,
    whirlpool: Option<Vec<WhirlpoolTable>>,
    pin: Option<Vec<Pin>>,
    illusion: Option<Vec<Illusion>>,
    picture: Option<Backdrop>,
}

/// In draft 7 and with no references, which asks the least of an editor.
pub fn scene_schema() -> Schema {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.with_transform(RecursiveTransform(drop_null)).into_generator().into_root_schema_for::<SceneFile>()
}

fn require_nothing(schema: &mut Schema) {
    schema.remove("required");
}

/// TOML has no null, so an editor must not offer one for an `Option`.
fn drop_null(schema: &mut Schema) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|_, value| !value.is_null());
    for keyword in ["type", "enum", "anyOf"] {
        if let Some(Value::Array(choices)) = keywords.get_mut(keyword) {
            choices.retain(|choice| !choice.is_null() && *choice != "null" && choice["type"] != "null");
        }
    }
    if let Some(kind) = keywords.get_mut("type")
        && kind.as_array().is_some_and(|kinds| kinds.len() == 1)
    {
        *kind = kind[0].take();
    }
}
