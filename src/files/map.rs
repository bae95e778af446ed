//! The place in a scene file: its outline, terrain, currents, lights and props.

use serde::Deserialize;
use strum::VariantArray;
use toml::de::DeTable;

use super::reader::{Entry, Reader};
use super::walls;
use super::waters::{AreaTable, WhirlpoolTable};
use crate::battle::Area;
use crate::space::{
    Cell, Column, Current, Feet, Ground, Hex, Light, MapShape, Prop, PropKind, STEPS, Seabed, Solid, Span, Step,
};

const WIDEST_RADIUS: u8 = 100;
const LONGEST_SIDE: u8 = 200;
const MOST_TABLES: usize = 50_000;
const MOST_CURRENTS: usize = 200;
const MOST_WHIRLPOOLS: usize = 20;
const MOST_LIGHTS: usize = 1_000;
const MOST_SPANS_IN_A_COLUMN: usize = 16;
/// The hexes of all terrain and current tables together.
const MOST_PAINTED: usize = 2_000_000;
const FASTEST_CURRENT: u16 = 1_000;
/// From this speed up, a current's DC is 20 unless the scene says otherwise.
const STRONG_CURRENT: u16 = 60;

/// `[q, r]`. An array type would let a third number pass unnoticed.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<i16>")]
pub(super) struct HexPair(pub Hex);

impl TryFrom<Vec<i16>> for HexPair {
    type Error = &'static str;

    fn try_from(numbers: Vec<i16>) -> Result<Self, Self::Error> {
        let [q, r] = numbers[..] else { return Err("a hex is two numbers: q and r") };
        Ok(Self(Hex::new(q.into(), r.into())))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct MapTable {
    radius: Option<u32>,
    width: Option<u32>,
    height: Option<u32>,
    floor: Option<Feet>,
    ground: Ground,
    floors: Option<String>,
    grounds: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TerrainTable {
    hexes: Option<Vec<HexPair>>,
    around: Option<HexPair>,
    radius: Option<u8>,
    floor: Option<Feet>,
    ground: Option<Ground>,
    solid: Option<Span>,
    solid_ground: Option<Ground>,
    air: Option<Span>,
    shallows: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CurrentTable {
    hexes: Option<Vec<HexPair>>,
    around: Option<HexPair>,
    radius: Option<u8>,
    depth: Option<Span>,
    toward: Vec<i8>,
    speed: Option<u16>,
    dc: Option<u8>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LightTable {
    at: Cell,
    radius: Option<u8>,
    color: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropTable {
    kind: PropKind,
    hexes: Vec<HexPair>,
}

/// The seabed, which of its doors start open, and its areas.
pub(super) fn read(reader: &mut Reader, root: &mut DeTable) -> (Seabed, Vec<usize>, Vec<Area>) {
    let map = root.remove("map").and_then(|node| reader.table::<MapTable>(node));
    let mut place = Place { seabed: outline(reader, map.as_ref()), painted: 0 };
    if let Some(map) = &map {
        place.paint_rows(reader, map);
    }
    for entry in reader.tables(root, "terrain", MOST_TABLES) {
        place.paint(reader, &entry);
    }
    for entry in reader.tables(root, "current", MOST_CURRENTS) {
        let current = place.current(reader, &entry);
        place.seabed.currents.extend(current);
    }
    for entry in reader.tables::<WhirlpoolTable>(root, "whirlpool", MOST_WHIRLPOOLS) {
        place.seabed.currents.extend(entry.value.currents());
    }
    for entry in reader.tables::<LightTable>(root, "light", MOST_LIGHTS) {
        let LightTable { at, radius, color } = &entry.value;
        let colour = reader.require(entry.at("color"), colour(color.as_deref().unwrap_or("#ffd9a0")));
        let radius = Feet(radius.unwrap_or(20).into());
        place.seabed.lights.extend(colour.map(|colour| Light { at: *at, radius, colour }));
    }
    for entry in reader.tables::<PropTable>(root, "prop", MOST_TABLES) {
        let hexes = place.on_map(reader, entry.at("hexes"), &entry.value.hexes);
        place.seabed.props.extend(hexes.into_iter().map(|hex| Prop { hex, kind: entry.value.kind }));
    }
    let open_doors = walls::read(reader, root, &mut place.seabed);
    let areas = reader
        .tables(root, "area", MOST_CURRENTS)
        .into_iter()
        .filter_map(|entry| place.special_area(reader, &entry))
        .collect();
    (place.seabed, open_doors, areas)
}

fn outline(reader: &mut Reader, map: Option<&Entry<MapTable>>) -> Seabed {
    let (usual_shape, usual_floor) = (MapShape::Round { radius: 12 }, Feet(60));
    let Some(entry) = map else { return Seabed::flat(usual_shape, usual_floor.cells()) };
    let MapTable { radius, width, height, floor, ground, .. } = entry.value;
    let is_side = |side: u32| (1..=LONGEST_SIDE.into()).contains(&side);
    let shape = match (radius, width, height) {
        (None, None, None) => Ok(usual_shape),
        (Some(radius), None, None) if radius <= WIDEST_RADIUS.into() => Ok(MapShape::Round { radius: radius as i32 }),
        (Some(_), None, None) => Err(format!("radius is at most {WIDEST_RADIUS}")),
        (None, Some(width), Some(height)) if is_side(width) && is_side(height) => {
            Ok(MapShape::Oblong { width: width as i32, height: height as i32 })
        }
        (None, Some(_), Some(_)) => Err(format!("width and height are from 1 to {LONGEST_SIDE}")),
        _ => Err("give the map either a radius, or both a width and a height".into()),
    };
    // After an error, the largest map keeps everything else from being reported as off it or in rock.
    let shape = reader
        .require(entry.at(if radius.is_some() { "radius" } else { "width" }), shape)
        .filter(|_| !entry.is_partial);
    let floor = reader.require(entry.at("floor"), floor.unwrap_or(usual_floor).layer()).filter(|_| !entry.is_partial);
    let shape = shape.unwrap_or(MapShape::Round { radius: WIDEST_RADIUS.into() });
    let mut seabed = Seabed::flat(shape, floor.unwrap_or(Span::ALL.bottom));
    for hex in shape.hexes() {
        seabed.column_mut(hex).into_iter().for_each(|column| column.ground = ground);
    }
    seabed
}

fn colour(text: &str) -> Result<[u8; 3], String> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
    let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, red, green, blue] =
        number.ok_or(format!("`{text}` is not a color: write it like \"#ffd9a0\""))?.to_be_bytes();
    Ok([red, green, blue])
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
        self.seabed.columns.get(hex).is_some_and(Option::is_some)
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

    fn paint(&mut self, reader: &mut Reader, entry: &Entry<TerrainTable>) {
        let table = &entry.value;
        let floor = table.floor.and_then(|floor| reader.require(entry.at("floor"), floor.layer()));
        let hexes = self.area(reader, entry, (&table.hexes, table.around, table.radius));
        for hex in hexes.unwrap_or_else(|| self.seabed.shape.hexes().collect()) {
            let Some(column) = self.seabed.column_mut(hex) else { continue };
            column.floor = floor.unwrap_or(column.floor);
            column.ground = table.ground.unwrap_or(column.ground);
            column.shallows = table.shallows.unwrap_or(column.shallows);
            column
                .solids
                .extend(table.solid.map(|span| Solid { span, ground: table.solid_ground.unwrap_or(Ground::Rock) }));
            column.pockets.extend(table.air);
            if column.solids.len() + column.pockets.len() > MOST_SPANS_IN_A_COLUMN {
                let limit = format!("a hex holds at most {MOST_SPANS_IN_A_COLUMN} solids and air pockets");
                self.painted = usize::MAX / 2;
                return reader.error(entry.at("hexes"), limit);
            }
        }
    }

    fn special_area(&mut self, reader: &mut Reader, entry: &Entry<AreaTable>) -> Option<Area> {
        let table = &entry.value;
        let hexes = self.area(reader, entry, (&table.hexes, table.around, table.radius));
        reader.require(entry.at("power"), table.area(hexes.unwrap_or_else(|| self.seabed.shape.hexes().collect())))
    }

    fn current(&mut self, reader: &mut Reader, entry: &Entry<CurrentTable>) -> Option<Current> {
        let table = &entry.value;
        let is_given =
            |step: &Step| table.toward.iter().map(|&n| i32::from(n)).eq([step.across.x, step.across.y, step.down]);
        let toward = STEPS.into_iter().find(is_given);
        let toward = toward.ok_or("toward is one step to a neighbour: q, r and layers down, such as [1, 0, 0]".into());
        let toward = reader.require(entry.at("toward"), toward)?;
        let speed = Some(table.speed.unwrap_or(10)).filter(|&speed| speed <= FASTEST_CURRENT);
        let speed =
            reader.require(entry.at("speed"), speed.ok_or(format!("speed is at most {FASTEST_CURRENT} ft a round")))?;
        Some(Current {
            hexes: self.area(reader, entry, (&table.hexes, table.around, table.radius)),
            span: table.depth.unwrap_or(Span::ALL),
            toward,
            speed: Feet(speed.into()),
            dc: table.dc.unwrap_or(if speed >= STRONG_CURRENT { 20 } else { 15 }).into(),
        })
    }
}
