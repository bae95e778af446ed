//! A scene written from nothing. Equal scenes give equal texts, so the texts show what has changed.

use toml_edit::{DocumentMut, Table};

use super::keys::{Keys, list, single};
use super::{creatures, terrain, walls, waters};
use crate::battle::{Effect, FogMode, Scene, Water};
use crate::files::scene::FORMAT;
use crate::files::{parse_scene, usual_rules};
use crate::space::{Colour, HexPair, Illusion, Light, Prop};

/// A scene with its fresh form.
pub(super) struct Version {
    pub scene: Scene,
    /// It has every section in order, even the empty ones.
    pub document: DocumentMut,
    pub text: String,
}

impl Version {
    pub fn of(scene: Scene) -> Self {
        let document = document(&scene);
        Self { text: document.to_string(), scene, document }
    }

    pub fn read(file: &str, text: &str) -> Option<Self> {
        parse_scene(file, text).ok().map(|loaded| Self::of(loaded.scene))
    }

    /// Whether a text opens as this scene.
    pub fn is_in(&self, file: &str, text: &str) -> bool {
        Self::read(file, text).is_some_and(|other| other.text == self.text)
    }
}

fn document(scene: &Scene) -> DocumentMut {
    let Scene { setup, rules, .. } = scene;
    let (seabed, usual) = (scene.terrain.seabed(), usual_rules(rules.name));
    let heading = Keys::default()
        .with("format", FORMAT)
        .with("name", setup.name.as_str())
        .with("rules", rules.name)
        .with_unless("fog", setup.fog, FogMode::default())
        .with_unless("notes", setup.notes.as_str(), "");
    let (currents, whirlpools) = waters::currents_and_whirlpools(seabed);
    let on_map: Vec<Prop> = seabed.props.iter().filter(|prop| seabed.column(prop.hex).is_some()).copied().collect();
    // The bundled effects come first and in order, though an older recording lacks some.
    let mut bundled = usual.library.effects.iter();
    let effects = rules.library.effects.iter().skip_while(|effect| bundled.any(|known| known.name == effect.name));
    let spells = rules.library.spells.iter().skip(usual.library.spells.len());
    let illusion = |illusion: &Illusion| Keys::unlike(illusion, &Illusion::default()).into_table();
    let sections = [
        ("overrides", single(Keys::unlike(&rules.numbers, &usual.numbers).into_table())),
        ("map", single(terrain::map(seabed))),
        ("picture", single(Keys::of(&seabed.backdrop).into_table())),
        ("water", single(Keys::unlike(&setup.water, &Water::default()).into_table())),
        ("terrain", list(terrain::tables(seabed))),
        ("current", list(currents)),
        ("whirlpool", list(whirlpools)),
        ("area", list(setup.areas.iter().map(|area| waters::area(area, seabed)))),
        ("wall", list(walls::tables(&walls::fixed_panels(seabed)))),
        ("door", list(seabed.doors.iter().map(|door| walls::door(door, &setup.open_doors)))),
        ("illusion", list(seabed.illusions.iter().map(illusion))),
        ("light", list(seabed.lights.iter().map(light))),
        ("prop", list(props(&on_map))),
        ("pin", list(seabed.pins.iter().map(|pin| Keys::of(pin).into_table()))),
        ("effect", list(effects.map(|effect| Keys::unlike(effect.as_ref(), &Effect::default()).into_table()))),
        ("spell", list(spells.map(|spell| creatures::power(spell).into_table()))),
        ("creature", list(creatures::tables(&scene.creatures))),
    ];
    let mut root = heading.into_table();
    root.extend(sections);
    root.into()
}

fn light(light: &Light) -> Table {
    let keys = Keys::default().with("at", light.at).with("radius", light.radius);
    keys.with_unless("color", light.colour, Colour::default()).into_table()
}

/// One table for each run of one kind.
pub(super) fn props(props: &[Prop]) -> Vec<Table> {
    let table = |run: &[Prop]| {
        let hexes: Vec<HexPair> = run.iter().map(|prop| HexPair(prop.hex)).collect();
        Keys::default().with("kind", run[0].kind).with("hexes", hexes).into_table()
    };
    props.chunk_by(|a, b| a.kind == b.kind).map(table).collect()
}
