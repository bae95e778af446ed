//! Lamps and glowing bodies, and the places that they light.

use crate::battle::{Battle, Id};
use crate::space::{Body, Feet, Terrain};

/// The radius of the light that a creature carries.
pub fn lamp_of(battle: &Battle, who: Id) -> Feet {
    shining(battle, Feet(battle.effects(who).map(|effect| effect.light).fold(battle.sheet(who).light, u8::max).into()))
}

/// How far a lamp of this radius reaches, where the rules may give all lamps one reach.
fn shining(battle: &Battle, radius: Feet) -> Feet {
    let fixed = Feet(battle.numbers().light_feet.into());
    if fixed.min(radius) > Feet(0) { fixed } else { radius }
}

/// Carried lights and glowing bodies. One that the GM has hidden gives nothing away.
pub(super) fn light_of(battle: &Battle, who: Id) -> Option<Feet> {
    let sheet = battle.sheet(who);
    Some(lamp_of(battle, who).max(Feet(sheet.glow.into()))).filter(|&radius| radius > Feet(0) && !sheet.hidden)
}

/// With one creature, if any, somewhere along its way.
pub(super) fn carried(battle: &Battle, under_way: Option<(Id, Body)>) -> Vec<(Body, Feet)> {
    let place = |who, body| under_way.filter(|&(mover, _)| mover == who).map_or(body, |(_, passing)| passing);
    battle.shining().filter_map(|(who, body)| Some((place(who, body), light_of(battle, who)?))).collect()
}

/// Every light there is, from north to south, so that a place is tested only against the rows near it.
pub(super) struct Lights {
    sources: Vec<(Body, Feet)>,
    /// In hexes: the longest radius, and the widest body that shines.
    furthest: i32,
    widest: i32,
}

impl Lights {
    pub fn of(battle: &Battle, terrain: &Terrain, under_way: Option<(Id, Body)>) -> Self {
        let mut sources = carried(battle, under_way);
        let placed = terrain.seabed().lights.iter();
        sources.extend(placed.map(|light| (Body::single(light.at), shining(battle, light.reach()))));
        sources.sort_unstable_by_key(|(source, _)| source.cell.hex.y);
        let furthest = sources.iter().map(|(_, radius)| radius.cells()).max().unwrap_or(0);
        let widest = sources.iter().map(|(source, _)| source.footprint.radius()).max().unwrap_or(0);
        Self { sources, furthest, widest }
    }

    /// Whether any light falls on the body, were each radius so many times as long.
    pub fn reach(&self, terrain: &Terrain, body: Body, times: i32) -> bool {
        let (hex, own) = (body.cell.hex, body.footprint.radius());
        let rows = self.furthest * times + self.widest + own;
        let first = self.sources.partition_point(|(source, _)| source.cell.hex.y < hex.y - rows);
        let mut near = self.sources[first..].iter().take_while(|(source, _)| source.cell.hex.y <= hex.y + rows);
        near.any(|&(source, radius)| {
            source.cell.hex.distance_to(hex) <= radius.cells() * times + self.widest + own
                && source.distance(body).0 <= radius.0 * times
                && terrain.has_line(source, body)
        })
    }
}
