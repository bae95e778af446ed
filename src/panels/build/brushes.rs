//! The tools that work on hexes. Each stroke is one command, and so one undo.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Align2, Key, Painter, Stroke, TextEdit, vec2};

use super::toolbox::{Brush, Flow, Options};
use crate::battle::{Command, DamageType, Dice, Liquid, Power, Work};
use crate::board::{Lens, cell_centre, hex_centre, paint, theme};
use crate::panels::Desk;
use crate::panels::stroke::{self, Pointer};
use crate::panels::widgets::{floating, muted};
use crate::space::{Cell, Feet, Hex, Illusion, Light, Pin, Step, Terrain};

/// In degrees Fahrenheit.
const SCALDING: i16 = 140;

pub(super) fn work(
    painter: &Painter,
    lens: &Lens,
    pointer: &Pointer,
    terrain: &Terrain,
    desk: &mut Desk,
) -> Vec<Command> {
    let (brush, options) = (desk.workshop.brush, &desk.workshop.options);
    let radius = if brush.is_wide() { options.radius } else { 0 };
    if let (Brush::Current, [.., before, _, last]) = (brush, &desk.stroke.path[..]) {
        let ends = [before, last].map(|&hex| lens.project(hex_centre(hex).extend(pointer.height_of(hex))));
        ends[0]
            .zip(ends[1])
            .into_iter()
            .for_each(|(from, to)| paint::arrow(painter, from, to, Stroke::new(3.0, theme::ACCENT)));
    }
    let Some(path) = stroke::trace(painter, lens, pointer, radius, &mut desk.stroke) else { return Vec::new() };
    let hexes: Vec<Hex> = stroke::swept(&path, radius).iter().filter(|&hex| terrain.column(hex).is_some()).collect();
    let Some(floor) = path.iter().find_map(|&hex| terrain.column(hex)).map(|column| column.floor) else {
        return Vec::new();
    };
    let (by, depth) = (Feet::of_cells(options.step).0 as i16, options.span());
    let work = match brush {
        Brush::Erase => Work::Erase { hexes, things: options.things },
        Brush::Ground => Work::Paint { hexes, ground: options.ground },
        Brush::Prop => Work::Prop { hexes, kind: options.prop },
        Brush::Raise => Work::Raise { hexes, by },
        Brush::Lower => Work::Raise { hexes, by: -by },
        Brush::Level => Work::Level { hexes, floors: vec![Feet::of_cells(floor)] },
        Brush::Smooth => Work::Smooth { hexes },
        Brush::Tunnel => Work::Carve { hexes, depth },
        Brush::Roof => Work::Roof { hexes, depth, ground: Some(options.roof) },
        Brush::Air => Work::Air { hexes, depth },
        Brush::Current => return currents(&path, hexes, options).into_iter().map(Command::Work).collect(),
        Brush::Light => {
            let at = Cell {
                hex: pointer.hex,
                layer: terrain.column(pointer.hex).map_or(floor, |column| column.floor) - options.light_height,
            };
            Work::Light(Light { at, radius: options.light_radius, colour: options.colour })
        }
        Brush::FalseRock => {
            let depth = options.optional_span().unwrap_or(Illusion::default().depth);
            Work::Illusion(Illusion { hexes, depth, ground: options.roof, ..Illusion::default() })
        }
        Brush::Pin => {
            let old = terrain.seabed().pins.iter().find(|pin| pin.at == pointer.hex);
            desk.workshop.pin = Some((pointer.hex, old.map(|pin| pin.text.clone()).unwrap_or_default()));
            return Vec::new();
        }
        _ => area(brush, hexes, options),
    };
    vec![Command::Work(work)]
}

fn area(brush: Brush, hexes: Vec<Hex>, options: &Options) -> Work {
    let (is_murk, liquid) = (brush == Brush::Murk, Some(options.liquid).filter(|_| brush == Brush::Liquid));
    let temperature = Some(options.temperature).filter(|_| brush == Brush::Heat);
    let name = match (liquid, temperature) {
        (Some(Liquid::Waterlike), _) => "foul water".into(),
        (Some(liquid), _) => format!("{liquid} liquid"),
        (_, Some(degrees)) => format!("water at {degrees} °F"),
        _ => "murk".into(),
    };
    let scald = Power { damage: Some(Dice::new(1, 6)), damage_type: Some(DamageType::Fire), ..Power::default() };
    Work::Area {
        name,
        hexes,
        depth: options.optional_span(),
        liquid,
        cover: None,
        conceals: is_murk,
        visibility: is_murk.then_some(Feet::of_cells(options.visibility).0 as u16),
        temperature,
        power: temperature.filter(|&degrees| degrees >= SCALDING).map(|_| scald.into()),
    }
}

/// Each hex flows as the stroke did where that came nearest to it.
fn currents(path: &[Hex], hexes: Vec<Hex>, options: &Options) -> Vec<Work> {
    const STRETCH: usize = 2;
    let heading = |nth: usize| {
        let way = hex_centre(path[(nth + STRETCH).min(path.len() - 1)]) - hex_centre(path[nth.saturating_sub(STRETCH)]);
        Hex::NEIGHBORS_COORDS
            .into_iter()
            .max_by(|a, b| hex_centre(*a).dot(way).total_cmp(&hex_centre(*b).dot(way)))
            .unwrap_or(Hex::X)
    };
    let mut flows = BTreeMap::<[i32; 3], Vec<Hex>>::new();
    for hex in hexes {
        let across = heading((0..path.len()).min_by_key(|&nth| path[nth].distance_to(hex)).unwrap_or(0));
        let toward = match options.flow {
            Flow::Level => Step { across, down: 0 },
            Flow::Rising => Step { across, down: -1 },
            Flow::Sinking => Step { across, down: 1 },
            Flow::StraightUp => Step::UP,
            Flow::StraightDown => Step::DOWN,
        };
        flows.entry(toward.into()).or_default().push(hex);
    }
    let (depth, speed) = (options.optional_span(), Feet::of_cells(options.speed).0 as u16);
    flows
        .into_iter()
        .map(|([q, r, down], hexes)| Work::Current {
            hexes,
            depth,
            toward: Step { across: Hex::new(q, r), down },
            speed,
        })
        .collect()
}

pub(super) fn type_pin(ctx: &egui::Context, lens: &Lens, terrain: &Terrain, desk: &mut Desk) {
    let Some((hex, mut text)) = desk.workshop.pin.take() else { return };
    let Some(at) = lens.project(cell_centre(Cell { hex, layer: terrain.column(hex).map_or(0, |column| column.top()) }))
    else {
        return;
    };
    floating(ctx, "pin", (at + vec2(0.0, 16.0), Align2::CENTER_TOP), |ui| {
        ui.add(TextEdit::singleline(&mut text).hint_text(muted("Your note, then Enter")).desired_width(260.0))
            .request_focus();
    });
    match ctx.input(|input| [Key::Enter, Key::Escape].map(|key| input.key_pressed(key))) {
        [true, _] => desk.send(Command::Work(Work::Pin(Pin { at: hex, text }))),
        [_, true] => {}
        _ => desk.workshop.pin = Some((hex, text)),
    }
}
