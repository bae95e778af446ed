//! A ship at anchor. The party starts on her deck, and the foes in the water.

use hexx::Vec2;

use super::draft::{Draft, Wish};
use super::hull::{BOW, Hull};
use super::luck::Luck;
use super::relief::{living, outcrops, rolling_floor};
use crate::battle::Area;
use crate::space::{Colour, Feet, Ground, Layer, PropKind, Span};

/// The layer in which someone on the main deck stands.
const DECK: Layer = -2;
const KEEL: Layer = 2;
/// The ribs where the raised decks begin, and where the masts stand.
const QUARTERDECK: f32 = 2.8;
const FORECASTLE: f32 = 10.0;
const MASTS: [f32; 2] = [4.0, 8.3];

pub(super) fn ship(draft: &mut Draft, luck: &mut Luck) {
    // She lies along a line of hexes, so that her two sides match.
    let forward = draft.frame.step(Vec2::new(1.0, 0.1));
    let hull = Hull::staged(draft, draft.frame.direction(forward));
    draft.party = Wish { place: hull.place(5.5, 0.0), layers: Span::new(DECK, DECK) };
    draft.foes = Wish { place: hull.place(BOW, -hull.beam - 2.0), layers: Span::new(1, KEEL + 1) };
    let garden = living(Ground::Coral, draft.floor);
    rolling_floor(draft, luck, Ground::Sand, garden);
    outcrops(draft, luck, KEEL + 2, |_| true);

    let mut stem = draft.frame.hex(hull.middle);
    for (hex, rib, aside) in hull.hexes(draft) {
        let is_raised = rib < QUARTERDECK || (rib > FORECASTLE && hull.is_roomy());
        let is_by_rail = aside.abs() > hull.width(rib) - 0.87;
        let span = Span::new(if is_raised { DECK } else { DECK + 1 }, if is_by_rail { KEEL - 1 } else { KEEL });
        // There is always room to swim under her.
        draft.edit(hex, |column| column.floor = column.floor.max(KEEL + 2));
        draft.fill(hex, span, Ground::Wreck);
        if is_by_rail && !is_raised && ((rib * hull.reach / 6.0).round() as i32) % 2 == 0 {
            draft.prop(hex, PropKind::Cannon);
        } else if rib < QUARTERDECK + 1.0 && luck.chance(0.15) {
            draft.prop(hex, PropKind::Barrel);
        }
        if aside.abs() < 0.1 && draft.frame.place(hex).x > draft.frame.place(stem).x {
            stem = hex;
        }
    }
    draft.prop(stem, PropKind::Barrel);
    if hull.is_roomy() {
        for rib in MASTS {
            draft.fill(draft.frame.hex(hull.place(rib, 0.0)), Span::new(DECK - 4, DECK), Ground::Wreck);
        }
    }
    draft.light(draft.frame.hex(hull.place(1.0, 0.0)), DECK - 2, 30, Colour::default());

    let cable = draft.nearest(draft.frame.place(stem + forward));
    draft.prop(cable, PropKind::Anchor);
    draft.area("anchor line", vec![cable], Span::new(DECK, draft.floor_at(cable)), Area::default());
    // A ship at anchor swings to face the current.
    draft.drift(-hull.heading);
    draft.water.visibility = Some(Feet(100));
}
