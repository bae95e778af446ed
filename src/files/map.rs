//! The place in a scene file: its outline, terrain, currents, lights and props.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use toml::de::DeTable;

use super::reader::{Entry, Reader};
use super::walls;
use super::waters::{AreaTable, WhirlpoolTable};
use crate::battle::{Area, Library, Scene};
use crate::space::{
    Backdrop, Column, Current, Feet, Ground, Hex, HexPair, Illusion, Light, MapShape, Outline, Pin, Prop, PropKind,
    Seabed, Solid, Span, Step, Tops,
};

const MOST_TABLES: usize = 50_000;
pub(super) const MOST_WHIRLPOOLS: usize = 20;
/// The hexes of all terrain and current tables together.
const MOST_PAINTED: usize = 2_000_000;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct MapTable {
    radius: Option<u16>,
    width: Option<u16>,
    height: Option<u16>,
    tops: Tops,
    floor: Option<Feet>,
    ground: Ground,
    floors: Option<String>,
    grounds: Option<String>,
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TerrainTable {
    pub hexes: Option<Vec<HexPair>>,
    pub around: Option<HexPair>,
    pub radius: Option<u8>,
    pub floor: Option<Feet>,
    pub ground: Option<Ground>,
    pub solid: Option<Span>,
    pub solid_ground: Option<Ground>,
    pub air: Option<Span>,
    pub shallows: Option<bool>,
}

impl TerrainTable {
    pub fn as_solid(&self) -> Option<Solid> {
        self.solid.map(|span| Solid { span, ground: self.solid_ground.unwrap_or(Ground::Rock) })
    }

    pub fn paint(&self, column: &mut Column) {
        column.floor = self.floor.map_or(column.floor, Feet::cells);
        column.ground = self.ground.unwrap_or(column.ground);
        column.shallows = self.shallows.unwrap_or(column.shallows);
        column.solids.extend(self.as_solid());
        column.pockets.extend(self.air);
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CurrentTable {
    hexes: Option<Vec<HexPair>>,
    around: Option<HexPair>,
    radius: Option<u8>,
    depth: Option<Span>,
    toward: Step,
    speed: Option<u16>,
    dc: Option<u8>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PropTable {
    kind: PropKind,
    hexes: Vec<HexPair>,
}

/// The seabed, which of its doors start open, and its areas.
pub(super) fn read(reader: &mut Reader, root: &mut DeTable, library: &Library) -> (Seabed, Vec<String>, Vec<Area>) {
    let map = root.remove("map").and_then(|node| reader.table::<MapTable>(node));
    let mut place = Place { seabed: outline(reader, map.as_ref()), painted: 0 };
    if let Some(map) = &map {
        place.paint_rows(reader, map);
    }
    for entry in reader.tables(root, "terrain", MOST_TABLES) {
        place.paint(reader, entry);
    }
    for entry in reader.tables(root, "current", Seabed::MOST_CURRENTS) {
        let current = place.current(reader, &entry);
        place.seabed.currents.push(current);
    }
    for entry in reader.tables::<WhirlpoolTable>(root, "whirlpool", MOST_WHIRLPOOLS) {
        entry.value.fault().into_iter().for_each(|fault| reader.warn(entry.at("radius"), fault));
        let currents: Vec<Current> = entry.value.currents(|hex| place.is_on_map(hex)).collect();
        place.seabed.currents.extend(currents);
    }
    let lights = reader.tables::<Light>(root, "light", Seabed::MOST_LIGHTS);
    place.seabed.lights = lights.into_iter().map(|entry| entry.value).collect();
    place.seabed.pins = reader.tables::<Pin>(root, "pin", MOST_TABLES).into_iter().map(|entry| entry.value).collect();
    for mut entry in reader.tables::<Illusion>(root, "illusion", Seabed::MOST_ILLUSIONS) {
        let added = place.seabed.add_illusion(std::mem::take(&mut entry.value));
        reader.require(entry.at("id"), added);
    }
    if let Some(entry) = root.remove("picture").and_then(|node| reader.table::<Backdrop>(node)) {
        if entry.value.left == entry.value.right {
            reader.error(entry.at("right"), "the picture's corners `left` and `right` are the same point");
        }
        place.seabed.backdrop = Some(entry.value);
    }
    for entry in reader.tables::<PropTable>(root, "prop", MOST_TABLES) {
        let hexes = place.on_map(reader, entry.at("hexes"), &entry.value.hexes);
        place.seabed.props.extend(hexes.into_iter().map(|hex| Prop { hex, kind: entry.value.kind }));
    }
    let open_doors = walls::read(reader, root, &mut place.seabed);
    let areas = reader
        .tables(root, "area", Scene::MOST_AREAS)
        .into_iter()
        .filter_map(|entry| place.special_area(reader, &entry, library))
        .collect();
    (place.seabed, open_doors, areas)
}

fn outline(reader: &mut Reader, map: Option<&Entry<MapTable>>) -> Seabed {
    let (usual_shape, usual_floor) = (MapShape::round(12), Feet(60));
    let Some(entry) = map else { return Seabed::flat(usual_shape, usual_floor.cells()) };
    let MapTable { radius, width, height, tops, floor, ground, .. } = entry.value;
    let outline = match (radius.map(i32::from), width.map(i32::from), height.map(i32::from)) {
        (None, None, None) => Ok(usual_shape.outline),
        (Some(radius), None, None) => Ok(Outline::Round { radius }),
        (None, Some(width), Some(height)) => Ok(Outline::Oblong { width, height }),
        _ => Err("give the map either a radius, or both a width and a height".to_owned()),
    };
    let shape =
        outline.map(|outline| MapShape { outline, tops }).and_then(|shape| shape.fault().map_or(Ok(shape), Err));
    // After an error, the largest map keeps everything else from being reported as off it or in rock.
    let shape = reader
        .require(entry.at(if radius.is_some() { "radius" } else { "width" }), shape)
        .filter(|_| !entry.is_partial);
    let floor = reader.require(entry.at("floor"), floor.unwrap_or(usual_floor).layer()).filter(|_| !entry.is_partial);
    let shape = shape.unwrap_or(MapShape::round(MapShape::WIDEST_RADIUS));
    let mut seabed = Seabed::flat(shape, floor.unwrap_or(Span::ALL.bottom));
    for hex in shape.hexes() {
        seabed.column_mut(hex).into_iter().for_each(|column| column.ground = ground);
    }
    seabed
}

/// In a `grounds` block each ground is its first letter.
fn ground_of(letter: &str) -> Result<Ground, String> {
    let is_named = |ground: &&Ground| <&str>::from(**ground).starts_with(&letter.to_lowercase());
    let names = || Ground::VARIANTS.iter().map(|&ground| <&str>::from(ground)).collect::<Vec<_>>().join(", ");
    Ground::VARIANTS
        .iter()
        .find(is_named)
        .copied()
        .ok_or_else(|| format!("`{letter}` is not the first letter of {}", names()))
}

struct Place {
    seabed: Seabed,
    painted: usize,
}

impl Place {
    fn paint_rows(&mut self, reader: &mut Reader, map: &Entry<MapTable>) {
        let floor = |word: &str, column: &mut Column| {
            column.floor = Feet(word.parse().map_err(|_| format!("`{word}` is not a depth in feet"))?).layer()?;
            Ok(())
        };
        let ground = |word: &str, column: &mut Column| ground_of(word).map(|ground| column.ground = ground);
        if let Some(block) = &map.value.floors {
            reader.require(map.at("floors"), self.fill(block, floor).map_err(|problem| format!("floors: {problem}")));
        }
        if let Some(block) = &map.value.grounds {
            reader
                .require(map.at("grounds"), self.fill(block, ground).map_err(|problem| format!("grounds: {problem}")));
        }
    }

    /// Applies a block with one line for each row of the map and one word for each hex.
    fn fill(&mut self, block: &str, apply: impl Fn(&str, &mut Column) -> Result<(), String>) -> Result<(), String> {
        let (rows, lines) = (self.seabed.shape.rows(), block.lines().filter(|line| !line.trim().is_empty()));
        if lines.clone().count() != rows.len() {
            return Err(format!("there are {} rows, and the map has {}", lines.count(), rows.len()));
        }
        for (number, (row, line)) in (1..).zip(rows.iter().zip(lines)) {
            if line.split_whitespace().count() != row.len() {
                return Err(format!(
                    "row {number} has {} entries, and needs {}",
                    line.split_whitespace().count(),
                    row.len()
                ));
            }
            for (&hex, word) in row.iter().zip(line.split_whitespace()) {
                let applied = self.seabed.column_mut(hex).map_or(Ok(()), |column| apply(word, column));
                applied.map_err(|problem| format!("row {number}: {problem}"))?;
            }
        }
        Ok(())
    }

    fn is_on_map(&self, hex: Hex) -> bool {
        self.seabed.column(hex).is_some()
    }

    fn on_map(&self, reader: &mut Reader, offset: usize, hexes: &[HexPair]) -> Vec<Hex> {
        let (on, off): (Vec<Hex>, Vec<Hex>) = hexes.iter().map(|pair| pair.0).partition(|&hex| self.is_on_map(hex));
        if let Some(hex) = off.first() {
            reader.warn(
                offset,
                format!("hex [{}, {}] is off the map and does nothing; remove it or widen the map", hex.x, hex.y),
            );
        }
        on
    }

    /// The hexes that a table names. `None` if it names none, and so means the whole map.
    fn area<T>(
        &mut self,
        reader: &mut Reader,
        entry: &Entry<T>,
        area: (&Option<Vec<HexPair>>, Option<HexPair>, Option<u8>),
    ) -> Option<Vec<Hex>> {
        let hexes = match area {
            _ if self.painted > MOST_PAINTED || entry.is_partial => return Some(Vec::new()),
            (None, None, None) => None,
            (Some(hexes), None, None) => Some(self.on_map(reader, entry.at("hexes"), hexes)),
            (None, Some(HexPair(centre)), Some(radius)) => {
                self.painted += Hex::range_count(radius.into()) as usize;
                Some(centre.range(radius.into()).filter(|&hex| self.is_on_map(hex)).collect())
            }
            _ => {
                reader.error(entry.at("around"), "give either `hexes`, or both `around` and `radius`");
                Some(Vec::new())
            }
        };
        self.painted += hexes.as_ref().map_or_else(|| self.seabed.shape.hexes().count(), Vec::len);
        if self.painted > MOST_PAINTED {
            reader.error(
                entry.at("hexes"),
                format!("the tables so far cover more than the limit of {MOST_PAINTED} hexes"),
            );
        }
        hexes
    }

    fn paint(&mut self, reader: &mut Reader, mut entry: Entry<TerrainTable>) {
        let floor_at = entry.at("floor");
        entry.value.floor = entry.value.floor.filter(|floor| reader.require(floor_at, floor.layer()).is_some());
        let table = &entry.value;
        let hexes = self.area(reader, &entry, (&table.hexes, table.around, table.radius));
        for hex in hexes.unwrap_or_else(|| self.seabed.shape.hexes().collect()) {
            let Some(column) = self.seabed.column_mut(hex) else { continue };
            table.paint(column);
            if column.solids.len() + column.pockets.len() > Column::MOST_SPANS {
                let limit = format!("a hex holds at most {} solids and air pockets", Column::MOST_SPANS);
                self.painted = usize::MAX / 2;
                return reader.error(entry.at("hexes"), limit);
            }
        }
    }

    fn special_area(&mut self, reader: &mut Reader, entry: &Entry<AreaTable>, library: &Library) -> Option<Area> {
        let table = &entry.value;
        let hexes = self.area(reader, entry, (&table.hexes, table.around, table.radius));
        let area = reader
            .require(entry.at("power"), table.area(hexes.unwrap_or_else(|| self.seabed.shape.hexes().collect())))?;
        // Format 1 allows these, and an unknown effect plays as a plain marker.
        area.fault(library).into_iter().for_each(|fault| reader.warn(entry.at("power"), fault));
        Some(area)
    }

    fn current(&mut self, reader: &mut Reader, entry: &Entry<CurrentTable>) -> Current {
        let table = &entry.value;
        let speed = Feet(table.speed.unwrap_or(10).into());
        if speed > Current::FASTEST {
            reader.error(entry.at("speed"), format!("speed is at most {} a round", Current::FASTEST));
        }
        Current {
            hexes: self.area(reader, entry, (&table.hexes, table.around, table.radius)).map(FromIterator::from_iter),
            span: table.depth.unwrap_or(Span::ALL),
            toward: table.toward,
            speed,
            dc: table.dc.map_or(Current::usual_dc(speed), i32::from),
        }
    }
}
