//! Shaping the place: what each of Build mode's tools does to the seabed and the areas on it.

use std::sync::Arc;

use crate::battle::{Area, Library, Power, Things, Work};
use crate::space::{
    Column, Current, Door, Feet, Ground, Hex, HexSet, Layer, MapShape, Outline, Point, Prop, Seabed, Span, Volume, Wall,
};

fn each_column(seabed: &mut Seabed, hexes: &[Hex], change: impl Fn(&mut Column)) {
    for hex in hexes.iter().copied().collect::<HexSet>().iter() {
        seabed.column_mut(hex).into_iter().for_each(&change);
    }
}

/// Roofs and air that the floor has risen past are gone.
fn set_floor(column: &mut Column, floor: Layer) {
    column.floor = floor.clamp(Span::ALL.top, Span::ALL.bottom);
    column.solids.retain(|solid| solid.span.top <= column.floor);
    column.pockets.retain(|pocket| pocket.top <= column.floor);
}

fn on_map(seabed: &Seabed, hexes: &[Hex]) -> Result<HexSet, String> {
    let hexes: HexSet = hexes.iter().copied().filter(|&hex| seabed.column(hex).is_some()).collect();
    if hexes.is_empty() { Err("none of those hexes is on the map".into()) } else { Ok(hexes) }
}

pub(super) fn shape(seabed: &mut Seabed, areas: &mut Vec<Area>, work: &Work, library: &Library) -> Result<(), String> {
    let everywhere = |depth: &Option<Span>| depth.unwrap_or(Span::ALL);
    match work {
        Work::Raise { by, .. } if by % 5 != 0 => return Err(format!("{by} ft is not a multiple of 5")),
        Work::Current { speed, .. } if Feet((*speed).into()) > Current::FASTEST => {
            return Err(format!("a current runs at most {} a round", Current::FASTEST));
        }
        Work::Raise { hexes, by } => {
            each_column(seabed, hexes, |column| set_floor(column, column.floor - Feet((*by).into()).cells()))
        }
        Work::Level { hexes, floors } => {
            if ![1, hexes.len()].contains(&floors.len()) {
                return Err("give one floor, or one for each hex".into());
            }
            for (&hex, floor) in hexes.iter().zip(floors.iter().cycle()) {
                let floor = floor.layer()?;
                seabed.column_mut(hex).into_iter().for_each(|column| set_floor(column, floor));
            }
        }
        Work::Smooth { hexes } => {
            let mean = |hex: Hex| {
                let floors: Vec<Layer> = hex.range(1).filter_map(|near| Some(seabed.column(near)?.floor)).collect();
                let count = floors.len() as Layer;
                (hex, (2 * floors.iter().sum::<Layer>() + count).div_euclid(2 * count))
            };
            for (hex, floor) in on_map(seabed, hexes)?.iter().map(mean).collect::<Vec<_>>() {
                seabed.column_mut(hex).into_iter().for_each(|column| set_floor(column, floor));
            }
        }
        Work::Paint { hexes, ground } => each_column(seabed, hexes, |column| column.ground = *ground),
        Work::Carve { hexes, depth } => each_column(seabed, hexes, |column| column.carve(*depth)),
        Work::Roof { hexes, depth, ground } => {
            each_column(seabed, hexes, |column| column.fill(*depth, ground.unwrap_or(Ground::Rock)))
        }
        Work::Air { hexes, depth } => each_column(seabed, hexes, |column| {
            column.pockets.retain(|old| !old.overlaps(*depth));
            column.pockets.extend((depth.top <= column.floor).then_some(*depth));
        }),
        Work::Wall { points, depth } if points.len() > 1 => {
            points.windows(2).for_each(|ends| seabed.add_wall([ends[0], ends[1]], everywhere(depth)))
        }
        Work::Door { points, depth } if points[0] != points[1] => add_door(seabed, *points, everywhere(depth)),
        Work::Wall { .. } | Work::Door { .. } => return Err("that needs at least two points".into()),
        Work::Current { hexes, depth, toward, speed } => {
            let (hexes, span, speed) = (on_map(seabed, hexes)?, everywhere(depth), Feet((*speed).into()));
            let mut new = Current { hexes: None, span, toward: *toward, speed, dc: Current::usual_dc(speed) };
            // Strokes with the same flow are one current, so that painting seldom meets the limit.
            let is_alike = |old: &Current| old.hexes.is_some() && Current { hexes: None, ..old.clone() } == new;
            let alike: Vec<Current> = seabed.currents.extract_if(.., |old| is_alike(old)).collect();
            cut_currents(seabed, |current, hex| current.span == span && hexes.contains(hex));
            let kept = alike.iter().flat_map(|old| seabed.hexes_of(old));
            let kept = kept.filter(|&hex| {
                !seabed
                    .currents
                    .iter()
                    .any(|other| other.span == span && other.hexes.as_ref().is_some_and(|set| set.contains(hex)))
            });
            new.hexes = Some(hexes.iter().chain(kept).collect());
            seabed.currents.push(new);
        }
        Work::Area { name, hexes, depth, liquid, cover, conceals, visibility, temperature, power } => {
            let (hexes, span) = (on_map(seabed, hexes)?, everywhere(depth));
            let power = power.as_deref().map(|power| Power { name: name.clone(), ..power.clone() });
            let new = Area {
                name: name.clone(),
                liquid: *liquid,
                cover: cover.unwrap_or_default(),
                conceals: *conceals,
                visibility: visibility.map(|feet| Feet(feet.into())),
                temperature: *temperature,
                power: power.map(Arc::new),
                ..Area::default()
            };
            new.fault(library).map_or(Ok(()), Err)?;
            let is_alike = |old: &mut Area| {
                Area { volume: Arc::default(), ..old.clone() } == new
                    && old.volume.columns().all(|(_, old)| old == span)
            };
            let alike: Vec<Area> = areas.extract_if(.., is_alike).collect();
            let all = alike.iter().flat_map(|old| old.volume.columns().map(|(hex, _)| hex)).chain(hexes.iter());
            areas.push(Area { volume: Volume::prism(all, span).into(), ..new });
        }
        Work::Light(light) => {
            on_map(seabed, &[light.at.hex])?;
            seabed.lights.retain(|old| old.at != light.at);
            seabed.lights.push(*light);
        }
        Work::Prop { hexes, kind } => {
            let hexes = on_map(seabed, hexes)?;
            seabed.props.retain(|old| !hexes.contains(old.hex));
            seabed.props.extend(hexes.iter().map(|hex| Prop { hex, kind: *kind }));
        }
        Work::Pin(pin) => {
            on_map(seabed, &[pin.at])?;
            seabed.pins.retain(|old| old.at != pin.at);
            seabed.pins.extend((!pin.text.trim().is_empty()).then(|| pin.clone()));
        }
        Work::Illusion(illusion) => seabed.add_illusion(illusion.clone())?,
        Work::Erase { hexes, things } => {
            let hexes: HexSet = hexes.iter().copied().collect();
            erase(seabed, areas, *things, |hex| hexes.contains(hex));
        }
        Work::Shift { hexes, by, copy } => shift(seabed, &on_map(seabed, hexes)?, *by, *copy),
        Work::Resize { radius, width, height, tops } => {
            let outline = match (radius.map(i32::from), width.map(i32::from), height.map(i32::from)) {
                (None, None, None) => seabed.shape.outline,
                (Some(radius), None, None) => Outline::Round { radius },
                (None, Some(width), Some(height)) => Outline::Oblong { width, height },
                _ => return Err("give either a radius, or both a width and a height".into()),
            };
            resize(seabed, areas, MapShape { outline, tops: tops.unwrap_or(seabed.shape.tops) })?;
        }
        Work::Backdrop { picture } if picture.as_ref().is_some_and(|picture| picture.left == picture.right) => {
            return Err("the picture's corners are the same point".into());
        }
        Work::Backdrop { picture } => seabed.backdrop = picture.clone(),
        Work::Picture { .. } | Work::Scene { .. } => {}
    }
    Ok(())
}

fn add_door(seabed: &mut Seabed, ends: [Point; 2], span: Span) {
    let is_free = |id: &String| seabed.doors.iter().all(|door| !door.id.eq_ignore_ascii_case(id));
    let id = (1..).map(|number| format!("door{number}")).find(is_free).unwrap_or_default();
    seabed.add_door(Door { id, ends, span });
}

fn cut_currents(seabed: &mut Seabed, is_cut: impl Fn(&Current, Hex) -> bool) {
    for index in 0..seabed.currents.len() {
        let current = &seabed.currents[index];
        let all = seabed.hexes_of(current);
        if all.iter().any(|&hex| is_cut(current, hex)) {
            seabed.currents[index].hexes = Some(all.into_iter().filter(|&hex| !is_cut(current, hex)).collect());
        }
    }
    seabed.currents.retain(|current| current.hexes.as_ref().is_none_or(|hexes| !hexes.is_empty()));
}

fn middle_of(wall: &Wall) -> Point {
    wall.ends()[0].midpoint(wall.ends()[1])
}

/// Whether a point lies in, or on the edge of, a hex that `is_in` picks.
fn is_at(point: Point, is_in: impl Fn(Hex) -> bool) -> bool {
    [(2, 0), (-2, 0), (0, 2), (0, -2)].into_iter().any(|(q, r)| is_in(point.shifted(q, r).hex()))
}

fn erase(seabed: &mut Seabed, areas: &mut Vec<Area>, things: Things, is_in: impl Fn(Hex) -> bool + Copy) {
    let takes = |kind| things == kind || things == Things::All;
    if takes(Things::Walls) {
        seabed.walls.retain(|wall| wall.door.is_some() || !is_at(middle_of(wall), is_in));
        if seabed.doors.iter().any(|door| is_at(door.middle(), is_in)) {
            seabed.retain_doors(|door| !is_at(door.middle(), is_in));
        }
    }
    cut_currents(seabed, |_, hex| takes(Things::Currents) && is_in(hex));
    for area in areas.iter_mut().filter(|_| takes(Things::Areas)) {
        area.volume = area.volume.within(|hex| !is_in(hex)).into();
    }
    areas.retain(|area| !area.volume.is_empty());
    let hexes: Vec<Hex> = seabed.shape.hexes().filter(|&hex| is_in(hex)).collect();
    each_column(seabed, &hexes, |column| {
        column.pockets.retain(|_| !takes(Things::Air));
        column.solids.retain(|_| things != Things::Roofs);
    });
    seabed.lights.retain(|light| !(takes(Things::Lights) && is_in(light.at.hex)));
    seabed.props.retain(|prop| !(takes(Things::Props) && is_in(prop.hex)));
    seabed.pins.retain(|pin| !(takes(Things::Pins) && is_in(pin.at)));
    seabed.illusions.retain(|illusion| {
        let is_touched =
            illusion.hexes.iter().any(|&hex| is_in(hex)) || illusion.points.iter().any(|&point| is_at(point, is_in));
        !(takes(Things::Illusions) && is_touched)
    });
}

fn shift(seabed: &mut Seabed, hexes: &HexSet, by: Hex, copy: bool) {
    let (old, is_in, offset) = (seabed.clone(), |hex| hexes.contains(hex), Point::centre(by));
    let lands = |hex: Hex| is_in(hex) && old.column(hex + by).is_some();
    for things in [Things::Walls, Things::Lights, Things::Props, Things::Pins].into_iter().filter(|_| !copy) {
        erase(seabed, &mut Vec::new(), things, lands);
    }
    let moved = |ends: [Point; 2]| ends.map(|end| end.shifted(offset.q, offset.r));
    for wall in old.walls.iter().filter(|wall| wall.door.is_none() && is_at(middle_of(wall), lands)) {
        seabed.add_wall(moved(wall.ends()), wall.span);
    }
    for door in old.doors.iter().filter(|door| is_at(door.middle(), lands)) {
        match copy {
            true => add_door(seabed, moved(door.ends), door.span),
            false => seabed.add_door(Door { ends: moved(door.ends), ..door.clone() }),
        }
    }
    for mut light in old.lights.iter().copied().filter(|light| lands(light.at.hex)) {
        light.at.hex += by;
        light.at.layer = old.column(light.at.hex).map_or(light.at.layer, |column| column.floor.min(light.at.layer));
        seabed.lights.push(light);
    }
    seabed
        .props
        .extend(old.props.iter().filter(|prop| lands(prop.hex)).map(|prop| Prop { hex: prop.hex + by, ..*prop }));
    for mut pin in old.pins.iter().filter(|pin| lands(pin.at)).cloned() {
        pin.at += by;
        seabed.pins.push(pin);
    }
}

/// New hexes continue the floor and ground of the nearest old one.
fn resize(seabed: &mut Seabed, areas: &mut Vec<Area>, shape: MapShape) -> Result<(), String> {
    shape.fault().map_or(Ok(()), Err)?;
    let mut columns = Seabed::flat(shape, 0).columns;
    let mut filled = columns.like(false);
    let mut rim: Vec<Hex> = shape.hexes().filter(|&hex| seabed.column(hex).is_some()).collect();
    for &hex in &rim {
        columns.set(hex, seabed.column(hex).cloned());
        filled.set(hex, true);
    }
    while !rim.is_empty() {
        let beyond: Vec<(Hex, Hex)> =
            rim.drain(..).flat_map(|hex| hex.all_neighbors().map(|next| (hex, next))).collect();
        for (from, hex) in beyond {
            let source = columns.get(from).and_then(Option::as_ref).map(|old| (old.floor, old.ground));
            if let (false, Some(Some(column)), Some((floor, ground))) = (filled.has(hex), columns.get_mut(hex), source)
            {
                (column.floor, column.ground) = (floor, ground);
                filled.set(hex, true);
                rim.push(hex);
            }
        }
    }
    let lost: HexSet = seabed.shape.hexes().filter(|&hex| !filled.has(hex)).collect();
    let whole_map: Vec<Current> = seabed.currents.iter().filter(|current| current.hexes.is_none()).cloned().collect();
    seabed.currents.retain(|current| current.hexes.is_some());
    erase(seabed, areas, Things::All, |hex| lost.contains(hex));
    seabed.currents.splice(..0, whole_map);
    (seabed.shape, seabed.columns) = (shape, columns);
    Ok(())
}
