//! Which creature a name means, and where a new one goes if the GM does not say.

use super::Game;
use crate::battle::{Sheet, Speeds};
use crate::files::library;
use crate::space::{Cell, Hex, Medium};
use crate::view::capitalised;

/// In hexes.
const FOES_AWAY: i32 = 8;

impl Game {
    /// The creature of the GM's own or of the bestiary that "so many of this name" means, or else a token with only that name.
    pub fn called(&self, own: &[Sheet], count: u32, name: &str) -> Sheet {
        library::called(own, self.battle.rules().name, name).cloned().unwrap_or_else(|| Sheet {
            name: capitalised(name.strip_suffix('s').filter(|_| count > 1).unwrap_or(name)),
            sketch: true,
            subtypes: vec!["aquatic".into()],
            speed: Speeds { swim: 30, ..Speeds::default() },
            ..Sheet::default()
        })
    }

    /// On the highest ground in the middle of the map.
    pub fn middle(&self) -> Cell {
        Cell::new(0, 0, self.battle.terrain().column(Hex::ZERO).map_or(0, |column| column.top()))
    }

    /// Beside the latest of its side; or else at its start; or else 40 ft from the party, toward the middle.
    /// The sea-born go in the nearest water.
    pub fn place_for(&self, sheet: &Sheet) -> Cell {
        let ally = self.battle.bodies().filter(|&(who, _)| *self.battle.side(who) == sheet.side).last();
        let ahead = self.battle.bodies().next().map(|(_, first)| {
            let hexes = Hex::NEIGHBORS_COORDS.map(|side| first.cell.hex + side * FOES_AWAY);
            Cell {
                hex: hexes.into_iter().min_by_key(|hex| hex.length()).unwrap_or_default(),
                layer: first.cell.layer.max(2),
            }
        });
        let start = self.starts.filter(|_| self.battle.clock().rounds == 0);
        let start = start.map(|[party, foes]| if sheet.side.is_party() { party } else { foes });
        let wanted = ally.map(|(_, body)| body.cell).or(start).or(ahead).unwrap_or_else(|| self.middle());
        sheet.is_sea_born().then(|| self.water_near(sheet, wanted)).flatten().unwrap_or(wanted)
    }

    /// `wanted` if it is water with room, or else the nearest such place under open sky.
    fn water_near(&self, sheet: &Sheet, wanted: Cell) -> Option<Cell> {
        let terrain = self.battle.terrain();
        let has_room = |&cell: &Cell| {
            terrain.fit(sheet.body_at(cell)).is_some_and(|body| terrain.immersion(body) == Medium::Water)
        };
        let height = sheet.body_at(wanted).height;
        let open = terrain
            .columns()
            .map(|(hex, column)| Cell { hex, layer: wanted.layer.max(2).min(column.top() + 1 - height) });
        Some(wanted).filter(has_room).or_else(|| open.filter(has_room).min_by_key(|cell| cell.distance(wanted)))
    }
}
