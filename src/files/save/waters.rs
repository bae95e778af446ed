//! Currents, whirlpools and areas as tables.

use toml_edit::Table;

use super::keys::{self, Keys};
use super::{creatures, region};
use crate::battle::{Area, Cover};
use crate::files::map::MOST_WHIRLPOOLS;
use crate::files::waters::WhirlpoolTable;
use crate::space::{Current, HexPair, HexSet, Seabed, Span};

/// Six around it, and one down its middle.
const CURRENTS_IN_A_WHIRLPOOL: usize = 7;

/// The reader puts whirlpools after all other currents, so only the last currents can be written as whirlpools.
pub(super) fn currents_and_whirlpools(seabed: &Seabed) -> (Vec<Table>, Vec<Table>) {
    let groups = seabed.currents.rchunks_exact(CURRENTS_IN_A_WHIRLPOOL).take(MOST_WHIRLPOOLS);
    let mut whirlpools: Vec<Table> = groups.map_while(|currents| whirlpool(currents, seabed)).collect();
    whirlpools.reverse();
    let plain = &seabed.currents[..seabed.currents.len() - whirlpools.len() * CURRENTS_IN_A_WHIRLPOOL];
    (plain.iter().map(|each| current(each, seabed)).collect(), whirlpools)
}

fn current(current: &Current, seabed: &Seabed) -> Table {
    let hexes = current.hexes.as_ref().map(|hexes| region::named(hexes.iter(), seabed)).unwrap_or_default();
    hexes
        .with_unless("depth", current.span, Span::ALL)
        .with("toward", current.toward)
        .with("speed", current.speed)
        .with("dc", current.dc)
        .into_table()
}

/// The table that gives exactly these currents, if there is one.
fn whirlpool(currents: &[Current], seabed: &Seabed) -> Option<Table> {
    let (middle, sectors) = currents.split_last()?;
    let near_centre = middle.hexes.as_ref()?.iter().next()?;
    near_centre.range(1).find_map(|centre| {
        let hexes = sectors.iter().filter_map(|sector| sector.hexes.as_ref()).flat_map(HexSet::iter);
        let table = Keys::default()
            .with("around", HexPair(centre))
            .with("radius", hexes.map(|hex| hex.distance_to(centre)).max().unwrap_or(0))
            .with_unless("depth", middle.span, Span::ALL)
            .with("speed", middle.speed)
            .with("dc", middle.dc)
            .into_table();
        let guess: WhirlpoolTable = keys::read(&table)?;
        let is_same = guess.currents(|hex| seabed.column(hex).is_some()).eq(currents.iter().cloned());
        is_same.then_some(table)
    })
}

pub(super) fn area(area: &Area, seabed: &Seabed) -> Table {
    let depth = area.volume.columns().next().map_or(Span::ALL, |(_, span)| span);
    // The reader names the power after the area.
    let power = area.power.as_deref().map(|power| creatures::power(power).without(&["name"]));
    Keys::default()
        .with("name", area.name.as_str())
        .and(region::shortest(area.volume.columns().map(|(hex, _)| hex), seabed))
        .with_unless("depth", depth, Span::ALL)
        .with("liquid", area.liquid)
        .with_unless("cover", area.cover, Cover::default())
        .with_unless("conceals", area.conceals, false)
        .with("visibility", area.visibility)
        .with("temperature", area.temperature)
        .with("power", area.power.as_deref())
        .shortened("power", power.unwrap_or_default())
        .into_table()
}
