//! Distance, bodies, lines and cover.

use fathom::space::{Body, Cell, Footprint, STEPS};

use crate::dive::{Dive, FISH, dive};

fn measure(dive: &mut Dive, places: &str, key: &str) -> serde_json::Value {
    dive.ask(&format!("measure {places}"))[key].clone()
}

#[test]
fn distance_is_the_longer_leg_and_half_the_shorter() {
    let mut sea = dive("", &[]);
    for (to, feet) in [("0,1,45", 5), ("3,0,55", 20), ("-2,-3,40", 25), ("1,0,100", 60), ("5,-5,15", 35)] {
        assert_eq!(measure(&mut sea, &format!("0,0,40 {to}"), "distance"), feet, "{to}");
    }
}

#[test]
fn a_cell_has_twenty_different_neighbours() {
    let origin = Cell::new(0, 0, 5);
    let neighbours: std::collections::HashSet<Cell> = STEPS.iter().map(|&step| origin + step).collect();
    assert_eq!(neighbours.len(), 20);
    assert!(neighbours.iter().all(|cell| cell.distance(origin).0 == 5));
}

#[test]
fn bodies_cover_their_hexes_whichever_way_they_lie() {
    use Footprint::*;
    for (footprint, hexes) in [(One, 1), (Three, 3), (Seven, 7), (Twelve, 12), (TwentySeven, 27)] {
        assert!(Body::new(Cell::default(), footprint, 1).turnings().all(|body| body.hexes().len() == hexes));
    }
}

#[test]
fn big_creatures_measure_from_their_nearest_cells() {
    let mut sea = dive("", &[("0,0,20", &[FISH, "size = 'huge'"]), ("6,0,50", &[FISH, "size = 'huge'"])]);
    // Four hexes across from edge to edge, and four layers from 30 ft down to 50.
    assert_eq!(measure(&mut sea, "a b", "distance"), 30);
    sea.run("set a height 30");
    assert_eq!(measure(&mut sea, "a b", "distance"), 20);
}

#[test]
fn a_large_creature_turns_to_fit_but_needs_its_height() {
    let place = "map.floor = 10\nterrain = [{ hexes = [[0, 0], [-1, 0], [0, -1]], floor = 40 }]";
    dive(place, &[("5,0,0", &[FISH, "size = 'large'"])]).run("place a 0,0,35").refuses("place a 0,0,40", "too big");
}

#[test]
fn a_line_may_graze_a_face_but_not_slip_through_a_seam() {
    let mut one = dive("terrain = [{ hexes = [[1, -1]], floor = 0 }]", &[]);
    assert_eq!(measure(&mut one, "0,0,30 2,-1,30", "line"), true);
    let mut both = dive("terrain = [{ hexes = [[1, -1], [1, 0]], floor = 0 }]", &[]);
    assert_eq!(measure(&mut both, "0,0,30 2,-1,30", "line"), false);
    let mut stacked = dive("terrain = [{ hexes = [[0, 0]], floor = 30 }, { hexes = [[1, 0]], solid = [20, 30] }]", &[]);
    assert_eq!(measure(&mut stacked, "0,0,30 1,0,35", "line"), false);
}

#[test]
fn a_wall_stops_lines_within_its_depths_only() {
    let mut sea = dive("wall = [{ between = [[1, 0], [2, 0]], depth = [20, 40] }]", &[]);
    for (depth, is_clear) in [(15, true), (20, false), (40, false), (45, true)] {
        assert_eq!(measure(&mut sea, &format!("0,0,{depth} 3,0,{depth}"), "line"), is_clear, "{depth}");
    }
}

#[test]
fn a_wall_through_the_middle_of_hexes_leaves_no_way_across() {
    let mut sea = dive("map.floor = 20\nwall = [{ points = [[-20, 0], [20, 0]] }]", &[("0,-1,10", &[FISH])]);
    sea.refuses("move a 0,1,10", "no way");
}

#[test]
fn a_door_stops_lines_and_steps_until_it_is_opened() {
    let place = "wall = [{ around = [[0, 0]] }]\ndoor = [{ id = 'hatch', between = [[0, 0], [1, 0]] }]";
    let mut sea = dive(place, &[("0,0,20", &[FISH])]);
    assert_eq!(measure(&mut sea, "a 3,0,20", "cover"), "total");
    sea.run("start").refuses("move a 3,0,20", "no way").run("door hatch open");
    assert_eq!(measure(&mut sea, "a 3,0,20", "cover"), "none");
    sea.run("move a 3,0,20; undo; undo").refuses("move a 3,0,20", "no way");
}

#[test]
fn a_creature_in_between_is_soft_cover_unless_the_line_passes_over_it() {
    let mut sea = dive("", &[("2,0,30", &[FISH])]);
    assert_eq!(measure(&mut sea, "0,0,30 4,0,30", "cover"), "soft");
    assert_eq!(measure(&mut sea, "0,0,25 4,0,25", "cover"), "none");
}

#[test]
fn the_surface_covers_by_how_deep_the_target_is() {
    let place = "terrain = [{ hexes = [[2, 0], [3, 0]], floor = 0 }, { hexes = [[3, 0]], shallows = true }]";
    let mut sea = dive(place, &[]);
    for (target, cover) in [("1,0,5", "total"), ("1,0,0", "improved"), ("2,0,0", "cover"), ("3,0,0", "partial")] {
        assert_eq!(measure(&mut sea, &format!("0,0,-5 {target}"), "cover"), cover, "{target}");
    }
    assert_eq!(measure(&mut sea, "0,0,0 0,1,15", "cover"), "none");
}
