//! Generated sites can be repeated and played on, and each has what makes it that landscape.

use std::collections::HashSet;

use fathom::generate::{Landscape, Recipe, Site, generate};
use fathom::space::{Cell, Column, Feet, Ground, MapShape, Medium, PropKind, STEPS, Seabed, Span, Step, Terrain, Tops};
use strum::VariantArray;

fn usual_sites(landscape: Landscape) -> impl Iterator<Item = Site> {
    (0..6).map(move |seed| generate(Recipe::usual(landscape, seed)))
}

fn count(site: &Site, is_counted: impl Fn(&Column) -> bool) -> usize {
    site.seabed.each_column().filter(|(_, column)| is_counted(column)).count()
}

fn has_prop(site: &Site, kind: PropKind) -> bool {
    site.seabed.props.iter().any(|prop| prop.kind == kind)
}

fn can_step(terrain: &Terrain, from: Cell, to: Cell) -> bool {
    terrain.is_open(to) && terrain.line(from, to).is_clear()
}

/// Without going far to the side, or above or below both ends.
fn are_connected(terrain: &Terrain, from: Cell, to: Cell) -> bool {
    let layers = Span::new(from.layer.min(to.layer) - 4, from.layer.max(to.layer) + 1);
    let (mut seen, mut frontier) = (HashSet::from([from]), vec![from]);
    while let Some(cell) = frontier.pop() {
        for next in STEPS.map(|step| cell + step) {
            let is_near = layers.contains(next.layer) && next.hex.distance_to(from.hex) < 25;
            if is_near && !seen.contains(&next) && can_step(terrain, cell, next) {
                seen.insert(next);
                frontier.push(next);
            }
        }
    }
    seen.contains(&to)
}

fn assert_playable(recipe: Recipe) -> Site {
    let site = generate(recipe);
    let (seabed, terrain) = (&site.seabed, Terrain::new(site.seabed.clone()));
    for start in [site.party, site.foes] {
        let room = STEPS[..6].iter().filter(|&&step| can_step(&terrain, start, start + step)).count();
        assert!(terrain.is_open(start) && room >= 4, "{start} is cramped in {recipe:?}");
    }
    assert!(site.party != site.foes && are_connected(&terrain, site.party, site.foes), "{recipe:?}");

    assert_eq!(seabed.each_column().count(), recipe.shape.hexes().count());
    let is_within_limits = |column: &Column| {
        Span::ALL.contains(column.floor) && column.solids.len() + column.pockets.len() <= Column::MOST_SPANS
    };
    assert!(seabed.each_column().all(|(_, column)| is_within_limits(column)), "{recipe:?}");
    assert!(seabed.currents.len() <= 12 && seabed.lights.len() <= Seabed::MOST_LIGHTS, "{recipe:?}");
    assert!(seabed.lights.iter().all(|light| terrain.is_open(light.at)), "{recipe:?}");
    let mut used: HashSet<_> = seabed.props.iter().map(|prop| prop.hex).collect();
    assert_eq!(used.len(), seabed.props.len(), "two props share a hex in {recipe:?}");
    used.extend(seabed.currents.iter().flat_map(|current| seabed.hexes_of(current)));
    used.extend(site.areas.iter().flat_map(|area| area.volume.columns().map(|(hex, _)| hex)));
    assert!(used.iter().all(|&hex| seabed.column(hex).is_some()), "something is off the map in {recipe:?}");
    site
}

#[test]
fn the_seed_decides_the_site() {
    for &landscape in Landscape::VARIANTS {
        let [first, again, other] = [1, 1, 2].map(|seed| generate(Recipe::usual(landscape, seed)));
        assert!(first == again, "{landscape}");
        assert!(first.seabed.columns != other.seabed.columns, "{landscape}");
    }
}

#[test]
fn every_shape_depth_and_slider_gives_room_to_start() {
    let outlines = [MapShape::round(4), MapShape::round(14)].map(|shape| shape.outline);
    for &landscape in Landscape::VARIANTS {
        for &tops in Tops::VARIANTS {
            let oblongs = [(8, 8), (8, 40), (30, 20)].map(|(width, height)| MapShape::oblong(width, height, tops));
            let shapes = oblongs.into_iter().chain(outlines.map(|outline| MapShape { outline, tops }));
            for (seed, shape) in (0..).zip(shapes) {
                for (depth, slider) in [(Feet(0), 100), (Feet(0), 0), (Feet::DEEPEST, 255)] {
                    let (roughness, growth, flow) = (slider, slider, slider);
                    assert_playable(Recipe { landscape, seed, shape, depth, roughness, growth, flow });
                }
            }
        }
    }
}

#[test]
fn the_sides_start_50_to_70_feet_apart_on_usual_and_vast_maps() {
    for &landscape in Landscape::VARIANTS {
        let vast = Recipe { shape: MapShape::oblong(200, 200, Tops::Flat), ..Recipe::usual(landscape, 9) };
        for recipe in (0..4).map(|seed| Recipe::usual(landscape, seed)).chain([vast]) {
            let site = assert_playable(recipe);
            assert!((Feet(50)..=Feet(70)).contains(&site.party.distance(site.foes)), "{recipe:?}");
        }
    }
}

#[test]
fn a_map_of_one_hex_does_no_harm() {
    for &landscape in Landscape::VARIANTS {
        let site = generate(Recipe { shape: MapShape::round(0), ..Recipe::usual(landscape, 0) });
        assert!(Terrain::new(site.seabed).is_open(site.party), "{landscape}");
    }
}

#[test]
fn the_deep_has_lights_and_no_gardens_unasked() {
    for &landscape in Landscape::VARIANTS.iter().filter(|landscape| landscape.depths().contains(&Feet(5_000))) {
        let site = generate(Recipe { depth: Feet(5_000), growth: 100, ..Recipe::usual(landscape, 3) });
        let has_garden = count(&site, |column| matches!(column.ground, Ground::Coral | Ground::Kelp)) > 0;
        assert_eq!(has_garden, matches!(landscape, Landscape::Reef | Landscape::KelpForest), "{landscape}");
        assert!(site.seabed.lights.len() >= 3, "{landscape}");
    }
}

#[test]
fn a_reef_has_coral_an_arch_and_a_drop_off() {
    for site in usual_sites(Landscape::Reef) {
        assert!(count(&site, |column| column.ground == Ground::Coral) > 50);
        assert!(count(&site, |column| column.has_roof_over(column.floor)) > 1);
        assert!(count(&site, |column| column.floor > 14) > 10);
    }
}

#[test]
fn kelp_conceals_but_the_party_starts_in_a_clearing() {
    for site in usual_sites(Landscape::KelpForest) {
        assert!(site.areas.iter().all(|area| area.conceals && !area.volume.contains(site.party)));
        assert!(site.areas.iter().map(|area| area.volume.columns().count()).sum::<usize>() > 100);
    }
}

#[test]
fn a_wreck_has_a_hull_and_a_cabin_with_air() {
    for site in usual_sites(Landscape::Wreck) {
        assert!(site.seabed.walls.len() > 20 && site.seabed.doors.len() == 1);
        assert!(count(&site, |column| column.ground == Ground::Wreck && !column.pockets.is_empty()) > 3);
    }
}

#[test]
fn a_cave_is_roofed_and_its_air_can_be_reached() {
    for site in usual_sites(Landscape::SeaCave) {
        let terrain = Terrain::new(site.seabed);
        assert!(terrain.column(site.foes.hex).unwrap().has_roof_over(site.foes.layer));
        assert!(are_connected(&terrain, site.party, terrain.air_pockets()[0]));
    }
}

#[test]
fn a_trench_falls_far_and_pulls_down() {
    for site in usual_sites(Landscape::TrenchWall) {
        assert!(site.seabed.currents.iter().any(|current| current.toward == Step::DOWN));
        let relief = Terrain::new(site.seabed).relief();
        assert!(relief.bottom - relief.top > 30);
    }
}

#[test]
fn vents_scald_and_lift_but_not_where_the_party_starts() {
    for site in usual_sites(Landscape::VentField) {
        assert!(site.areas[0].power.is_some() && !site.areas[0].volume.contains(site.party));
        assert!(site.seabed.currents.iter().any(|current| current.toward == Step::UP));
    }
}

#[test]
fn the_party_stands_dry_on_a_beach_quay_or_deck_and_the_foes_swim() {
    for site in [Landscape::Shore, Landscape::Dock, Landscape::Ship].into_iter().flat_map(usual_sites) {
        let terrain = Terrain::new(site.seabed);
        assert_eq!([site.party, site.foes].map(|cell| terrain.medium(cell)), [Medium::Air, Medium::Water]);
        assert!(!terrain.is_open(site.party + Step::DOWN));
    }
}

#[test]
fn a_shore_has_shallows() {
    assert!(usual_sites(Landscape::Shore).all(|site| count(&site, |column| column.shallows) > 10));
}

#[test]
fn a_swimmer_fits_under_a_pier() {
    let is_pier = |column: &Column| column.has_roof_over(0) && column.is_open(Span::new(0, 1));
    assert!(usual_sites(Landscape::Dock).all(|site| count(&site, is_pier) > 10));
}

#[test]
fn an_anchor_line_runs_from_the_surface_to_the_anchor() {
    for site in usual_sites(Landscape::Ship) {
        let line = site.areas.iter().find(|area| area.name == "anchor line").unwrap();
        let anchor = site.seabed.props.iter().find(|prop| prop.kind == PropKind::Anchor).unwrap().hex;
        let floor = site.seabed.column(anchor).unwrap().floor;
        assert!((0..=floor).all(|layer| line.volume.contains(Cell { hex: anchor, layer })));
        assert!(has_prop(&site, PropKind::Cannon) && has_prop(&site, PropKind::Barrel));
    }
}

#[test]
fn a_river_is_murky_and_its_current_bends() {
    assert!(usual_sites(Landscape::River).all(|site| site.water.murky && site.seabed.currents.len() > 1));
}

#[test]
fn open_water_is_far_above_its_floor() {
    for site in usual_sites(Landscape::OpenWater) {
        assert!(Terrain::new(site.seabed).relief().top - site.party.layer > 10);
    }
}
