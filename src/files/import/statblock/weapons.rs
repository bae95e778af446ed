//! What stat blocks leave unsaid about common weapons and natural attacks.

use strum::VariantArray;

use super::phrases::kebab;
use crate::battle::AttackKind::{Firearm, Melee, Natural, Projectile, Thrown};
use crate::battle::DamageType::{Bludgeoning, Piercing, Slashing, Untyped};
use crate::battle::{AttackKind, DamageType, is_same_name};

#[derive(Clone, Copy)]
pub struct Weapon {
    pub kind: AttackKind,
    pub damage_type: DamageType,
    pub hands: u8,
    /// The increment in feet, or 0 if it has none.
    pub range: u16,
}

/// Kind, type, hands, range and names. A weapon of several types has the one that water hinders least.
const WEAPONS: &[(AttackKind, DamageType, u8, u16, &str)] = &[
    (Natural, Piercing, 1, 0, "bite gore sting stinger horn tusk beak fang jaw spine quill spike proboscis mandible"),
    (Natural, Slashing, 1, 0, "claw talon rake"),
    (Natural, Bludgeoning, 1, 0, "slam tentacle tail slap wing hoof hooves arm pincer tendril vine tongue fin flipper"),
    (Natural, Bludgeoning, 1, 0, "pseudopod ram kick stomp fist"),
    (Natural, Untyped, 1, 0, "touch swarm troop"),
    (Melee, Piercing, 1, 0, "rapier short-sword shortsword pick morningstar gladius spiked-gauntlet armor-spike"),
    (Melee, Piercing, 1, 0, "lance punching-dagger sword-cane"),
    (Melee, Piercing, 1, 10, "dagger knife harpoon trident"),
    (Melee, Piercing, 1, 20, "shortspear short-spear starknife"),
    (Melee, Piercing, 2, 0, "longspear long-spear ranseur halberd scythe spiked-chain pike boarding-gaff"),
    (Melee, Piercing, 2, 20, "spear"),
    (Melee, Slashing, 1, 0, "sword scimitar cutlass axe kukri sickle kama katana wakizashi whip falcata sabre"),
    (Melee, Slashing, 1, 10, "throwing-axe"),
    (Melee, Slashing, 2, 0, "greatsword greataxe falchion glaive guisarme bardiche curve-blade double-axe naginata"),
    (Melee, Bludgeoning, 1, 0, "mace hammer flail sap unarmed-strike unarmed flurry-of-blow gauntlet nunchaku shield"),
    (Melee, Bludgeoning, 1, 10, "club"),
    (Melee, Bludgeoning, 1, 20, "light-hammer"),
    (Melee, Bludgeoning, 2, 0, "greatclub staff heavy-flail dire-flail earth-breaker"),
    (Thrown, Piercing, 1, 10, "shuriken"),
    (Thrown, Piercing, 1, 20, "dart"),
    (Thrown, Piercing, 1, 30, "javelin"),
    (Thrown, Slashing, 1, 30, "chakram"),
    (Thrown, Bludgeoning, 1, 10, "bola net"),
    (Thrown, Bludgeoning, 1, 0, "rock boulder"),
    (Thrown, Untyped, 1, 20, "bomb"),
    (Projectile, Piercing, 1, 20, "blowgun"),
    (Projectile, Piercing, 1, 30, "hand-crossbow"),
    (Projectile, Piercing, 2, 60, "shortbow short-bow bow"),
    (Projectile, Piercing, 2, 70, "composite-shortbow"),
    (Projectile, Piercing, 2, 80, "crossbow"),
    (Projectile, Piercing, 2, 100, "longbow long-bow"),
    (Projectile, Piercing, 2, 110, "composite-longbow"),
    (Projectile, Piercing, 2, 120, "heavy-crossbow heavy-repeating-crossbow heavy-underwater-crossbow"),
    (Projectile, Bludgeoning, 1, 50, "sling"),
    (Projectile, Bludgeoning, 2, 80, "sling-staff"),
    (Firearm, Piercing, 1, 20, "pistol revolver pepperbox"),
    (Firearm, Piercing, 2, 40, "musket"),
    (Firearm, Piercing, 2, 80, "rifle"),
];

/// The weapon with the longest name that ends a word of this one, so that a battleaxe is an axe.
pub fn named(name: &str) -> Option<Weapon> {
    let words = kebab(name).replace("ghost-touch", "") + "-";
    let ends_a_word = |known: &str| ["-", "s-"].iter().any(|end| words.contains(&format!("{known}{end}")));
    let matches = WEAPONS.iter().filter_map(|&(kind, damage_type, hands, range, names)| {
        let length = names.split(' ').filter(|known| ends_a_word(known)).map(str::len).max()?;
        Some((length, Weapon { kind, damage_type, hands, range }))
    });
    matches.max_by_key(|found| found.0).map(|found| found.1)
}

/// The types of damage that a phrase names.
pub fn damage_types_in(phrase: &str) -> Vec<DamageType> {
    let words = kebab(phrase).replace("cold-iron", "").replace("electrical", "electricity");
    let is_named = |kind: &DamageType| words.split('-').any(|word| is_same_name(word, kind.as_ref()));
    // Those after `Untyped` are the three-action game's. In a stat block, poison is an affliction.
    DamageType::VARIANTS.iter().copied().filter(|kind| *kind <= Untyped).filter(is_named).collect()
}
