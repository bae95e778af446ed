//! Missiles, and what stands between an attack and a wound.

use fathom::battle::RollKind::{Attack, Damage, Miss};

use crate::dive::{ARMED, Dive, FISH, FLIER, dive};

const SHOOTER: &str = "attacks = [
    { name = 'bow', bonus = 6, damage = '1d8', type = 'piercing', kind = 'projectile', range = 30 },
    { name = 'harpoon', bonus = 6, damage = '1d8', type = 'piercing', kind = 'projectile', range = 5, underwater = true },
    { name = 'javelin', bonus = 6, damage = '1d8', type = 'piercing', kind = 'thrown', range = 10 },
    { name = 'hatchet', bonus = 6, damage = '1d8', type = 'slashing', kind = 'thrown', range = 10 },
    { name = 'pistol', bonus = 6, damage = '1d8', type = 'piercing', kind = 'firearm', range = 20 },
]";
const LAND: &str = "[map]\nfloor = -5";

/// Both have had a turn, b's AC is 15 and 11 to a touch, a's attacks roll 15, and damage dice show 7.
fn facing(place: &str, a: (&str, &[&str]), b: (&str, &[&str])) -> Dive {
    let mut sea = dive(place, &[a, (b.0, &[&["ac = 15, touch = 11, flat_footed = 12"], b.1].concat())]);
    sea.run("dice a attack 15; dice a damage 7; dice a swim 20; dice b swim 20; start; wait 1");
    sea
}

fn ashore(at: &str, b: &str) -> Dive {
    facing(LAND, ("0,0,-5", &[SHOOTER]), (at, &[b]))
}

fn below(a: &str, at: &str, b: &str) -> Dive {
    facing("", ("0,0,20", &[FISH, a]), (at, &[FISH, b]))
}

fn from_above(at: &str) -> Dive {
    facing("", ("0,0,-10", &[FLIER, SHOOTER]), (at, &[FISH]))
}

#[test]
fn each_range_increment_after_the_first_takes_two() {
    for (at, roll) in [("6,0,-5", "1d20+6/15"), ("7,0,-5", "1d20+4/15"), ("13,0,-5", "1d20+2/15")] {
        ashore(at, "").run("attack a b bow").rolled(Attack, &[roll]);
    }
}

#[test]
fn a_throw_carries_five_increments_and_a_shot_ten() {
    ashore("11,0,-5", "").refuses("attack a b javelin", "reaches 50 ft").refuses("attack a b harpoon", "reaches 50 ft");
    ashore("10,0,-5", "").run("attack a b javelin").rolled(Attack, &["1d20-2/15"]);
}

#[test]
fn water_takes_two_for_each_five_feet_on_top_of_range() {
    below(SHOOTER, "3,0,20", "").run("attack a b bow").rolled(Attack, &["1d20/15"]).shows("b.hp", "93");
    below(SHOOTER, "7,0,20", "").run("attack a b bow").rolled(Attack, &["1d20-10/15"]);
}

#[test]
fn a_weapon_made_for_water_takes_only_its_range_penalty() {
    below(SHOOTER, "3,0,20", "").run("attack a b harpoon").rolled(Attack, &["1d20+2/15"]);
}

#[test]
fn freedom_of_movement_does_nothing_for_a_missile() {
    let mut sea = below(SHOOTER, "3,0,20", "");
    sea.run("grant a freedom-of-movement; attack a b bow").rolled(Attack, &["1d20/15"]);
}

#[test]
fn a_shot_through_the_surface_takes_two_and_counts_only_its_submerged_share() {
    from_above("0,0,10").run("attack a b bow").rolled(Attack, &["1d20/15"]);
    // A third of 25 ft rounds up to 10 ft.
    from_above("4,0,5").run("attack a b bow").rolled(Attack, &["1d20/15"]);
    from_above("3,0,0").run("attack a b bow").rolled(Attack, &["1d20+4/15"]);
}

#[test]
fn a_shot_out_of_the_water_takes_the_same_penalties() {
    let mut sea = facing("", ("0,0,10", &[FISH, SHOOTER]), ("0,0,-10", &[FLIER]));
    sea.run("attack a b bow").rolled(Attack, &["1d20/15"]);
}

#[test]
fn in_water_a_thrown_weapon_must_be_piercing_and_go_straight_down() {
    below(SHOOTER, "2,0,20", "").refuses("attack a b javelin", "straight down");
    below(SHOOTER, "0,0,10", "").refuses("attack a b javelin", "straight down");
    let mut sea = below(SHOOTER, "0,0,30", "");
    sea.refuses("attack a b hatchet", "piercing").run("attack a b javelin").rolled(Attack, &["1d20+2/15"]);
}

#[test]
fn a_spear_thrown_from_above_takes_range_water_and_surface() {
    let mut sea = from_above("0,0,5");
    sea.refuses("attack a b hatchet", "total cover").run("attack a b javelin").rolled(Attack, &["1d20/15"]);
}

#[test]
fn shooting_beside_a_foe_provokes() {
    ashore("1,0,-5", ARMED).run("attack a b bow").rolled(Attack, &["1d20+6/10", "1d20+6/15"]);
}

#[test]
fn a_bullet_ignores_armor_only_in_its_first_increment() {
    ashore("4,0,-5", "").run("attack a b pistol").rolled(Attack, &["1d20+6/11"]);
    ashore("5,0,-5", "").run("attack a b pistol").rolled(Attack, &["1d20+4/15"]);
}

#[test]
fn medium_armor_stops_a_plain_bullet_and_heavy_armor_one_below_plus_two() {
    for (armor, plus, ac) in
        [("light", 0, 11), ("medium", 0, 15), ("medium", 1, 11), ("heavy", 1, 15), ("heavy", 2, 11)]
    {
        let mut shore = ashore("4,0,-5", &format!("armor = '{armor}'"));
        shore.run(&format!("set a attacks.5.enhancement {plus}; attack a b pistol"));
        shore.rolled(Attack, &[&format!("1d20+6/{ac}")]);
    }
}

#[test]
fn the_hardest_damage_reduction_is_bulletproof() {
    for (unless, roll) in [("", "1d20+6/15"), ("'adamantine'", "1d20+6/15"), ("'silver'", "1d20+6/11")] {
        let mut shore = ashore("4,0,-5", &format!("dr = {{ amount = 1, unless = [{unless}] }}"));
        shore.run("attack a b pistol").rolled(Attack, &[roll]);
    }
}

#[test]
fn a_firearms_critical_grows_the_die_two_steps() {
    ashore("4,0,-5", "").run("dice a attack 20; dice a confirm 15; attack a b pistol").rolled(Damage, &["2d12"]);
    let popgun = "set a attacks [{ name = 'popgun', bonus = 6, damage = '1d3', type = 'piercing', kind = 'firearm', range = 20 }]";
    ashore("4,0,-5", "")
        .run(popgun)
        .run("dice a attack 20; dice a confirm 15; attack a b popgun")
        .rolled(Damage, &["2d6"]);
}

#[test]
fn with_firearms_off_armor_stops_no_bullet_and_the_die_stays() {
    let place = format!("{LAND}\n[overrides]\nfirearms = false");
    let mut shore = facing(&place, ("0,0,-5", &[SHOOTER]), ("4,0,-5", &["armor = 'heavy'"]));
    shore.run("dice a attack 20; dice a confirm 15; attack a b pistol");
    shore.rolled(Attack, &["1d20+6/11"]).rolled(Damage, &["2d8"]);
}

#[test]
fn a_weapon_may_have_a_reach_of_its_own() {
    let mut sea = below(ARMED, "2,0,20", "");
    sea.run("set a attacks.1.reach 10").refuses("attack a b axe", "reaches 5 ft");
    sea.run("attack a b pike").shows("b.hp", "91");
}

#[test]
fn flanking_needs_a_threatening_ally_exactly_opposite() {
    for (from, ally, keys, roll) in [
        ("0,0,20", "2,0,20", ARMED, "1d20+8/12"),
        ("1,0,15", "1,0,25", ARMED, "1d20+8/12"),
        ("0,0,15", "2,0,25", ARMED, "1d20+8/12"),
        ("0,0,20", "2,0,25", ARMED, "1d20+6/12"),
        ("0,0,20", "2,-1,20", ARMED, "1d20+6/12"),
        ("0,0,20", "2,0,20", "", "1d20+6/12"),
    ] {
        let mut sea = dive(
            "",
            &[(from, &[FISH, ARMED]), ("1,0,20", &[FISH, "ac = 12"]), (ally, &[FISH, keys, "side = 'party'"])],
        );
        sea.run("start; wait 1; attack a b pike").rolled(Attack, &[roll]);
    }
}

#[test]
fn a_creature_in_between_gives_four_of_cover() {
    ashore("4,0,-5", "").run("add c 2,0,-5; attack a b bow").rolled(Attack, &["1d20+6/19"]);
}

#[test]
fn rock_in_between_is_total_cover() {
    let pillar = "[[terrain]]\nhexes = [[2, 0]]\nsolid = [10, 30]";
    facing(pillar, ("0,0,20", &[FISH, SHOOTER]), ("4,0,20", &[FISH])).refuses("attack a b bow", "total cover");
}

#[test]
fn from_the_air_a_wader_has_cover_and_one_in_shallows_partial_cover() {
    for (shallows, roll) in [(false, "1d20+6/19"), (true, "1d20+6/17")] {
        let place = format!("{LAND}\n[[terrain]]\nhexes = [[1, 0]]\nfloor = 0\nshallows = {shallows}");
        facing(&place, ("0,0,-5", &[ARMED]), ("1,0,0", &[])).run("attack a b axe").rolled(Attack, &[roll]);
    }
}

#[test]
fn those_at_the_surface_and_below_have_no_cover_from_each_other() {
    facing("", ("0,0,0", &[FISH, ARMED]), ("0,0,5", &[FISH])).run("attack a b tail").rolled(Attack, &["1d20+6/15"]);
    facing("", ("0,0,5", &[FISH, ARMED]), ("0,0,0", &[FISH])).run("attack a b tail").rolled(Attack, &["1d20+6/15"]);
}

#[test]
fn concealment_spoils_one_hit_in_five() {
    for (face, hp) in [(20, "100"), (21, "91")] {
        let mut sea = below(ARMED, "1,0,20", "effects = ['blur']");
        sea.run(&format!("dice a miss {face}; attack a b pike")).shows("b.hp", hp);
    }
}

#[test]
fn in_water_only_the_bubble_gives_total_concealment_and_in_air_the_reverse() {
    for (effect, wet, dry) in [("invisible", "1d100/21", "1d100/51"), ("invisibility-bubble", "1d100/51", "1d100/21")] {
        let keys = format!("effects = ['{effect}']");
        below(ARMED, "1,0,20", &keys).run("attack a b pike").rolled(Miss, &[wet]);
        ashore("2,0,-5", &keys).run("attack a b bow").rolled(Miss, &[dry]);
    }
}

#[test]
fn a_target_past_the_visibility_has_total_concealment() {
    below(SHOOTER, "3,0,20", "").run("water visibility 10; attack a b harpoon").rolled(Miss, &["1d100/51"]);
    below(SHOOTER, "3,0,20", "").run("water visibility 15; attack a b harpoon").rolled(Miss, &[]);
}

#[test]
fn an_unseen_attacker_gains_two_against_flat_footed_armor() {
    below(ARMED, "1,0,20", "").run("grant a invisibility-bubble; attack a b pike").rolled(Attack, &["1d20+8/12"]);
}

#[test]
fn the_prone_are_four_harder_to_shoot() {
    ashore("4,0,-5", "effects = ['prone']").run("attack a b bow").rolled(Attack, &["1d20+6/19"]);
}

#[test]
fn pulling_a_blow_is_free_at_the_table_and_takes_four_by_the_book() {
    for (place, roll) in [("", "1d20+6/15"), ("rules = 'book'", "1d20+2/15")] {
        let mut sea = facing(place, ("0,0,20", &[FISH, ARMED]), ("1,0,20", &[FISH]));
        sea.run("attack a b pike nonlethal").rolled(Attack, &[roll]).shows("b.hp", "100").shows("b.nonlethal", "9");
    }
}

#[test]
fn nonlethal_damage_staggers_at_the_hit_points_and_knocks_out_past_them() {
    let mut sea = below(ARMED, "1,0,20", "hp = 9");
    sea.run("attack a b pike nonlethal").is("b", "staggered");
    sea.run("damage b 1").is("b", "unconscious");
}

#[test]
fn damage_reduction_comes_after_the_water_halves() {
    let reduced = || below(ARMED, "1,0,20", "dr = { amount = 3 }");
    reduced().run("attack a b pike").shows("b.hp", "94");
    reduced().run("attack a b axe").shows("b.hp", "99");
}

#[test]
fn the_right_type_or_magic_overcomes_damage_reduction() {
    for (unless, plus, hp) in [("piercing", 0, "91"), ("slashing", 0, "96"), ("magic", 0, "96"), ("magic", 1, "91")] {
        let mut sea = below(ARMED, "1,0,20", &format!("dr = {{ amount = 5, unless = ['{unless}'] }}"));
        sea.run(&format!("set a attacks.1.enhancement {plus}; attack a b pike")).shows("b.hp", hp);
    }
}

#[test]
fn energy_meets_resistance_immunity_and_vulnerability_but_not_reduction() {
    let shock = "attacks = [{ name = 'shock', bonus = 6, damage = '1d10+2', type = 'electricity' }]";
    for (keys, hp) in [
        ("resist = { electricity = 5 }", "96"),
        ("resist = { electricity = 10 }", "100"),
        ("immune = ['electricity']", "100"),
        ("vulnerable = ['electricity']", "87"),
        ("dr = { amount = 5 }", "91"),
    ] {
        below(shock, "1,0,20", keys).run("attack a b").shows("b.hp", hp);
    }
}
