//! A creature's stat block, as a `[[creature]]` table gives it. Its numbers are totals.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Ability, Ancestry, Armor, Attack, Background, Breathes, Buoyancy, BuoyancyClass, DamageType, Emblem, Feat, Load,
    Power, Reduction, Role, Roller, Score, Senses, Side, Size, Speeds, Subtype, Zone, is_same_name,
};
use crate::space::{Body, Cell, Feet, Footprint, Span};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    /// One word, by which commands name it.
    pub id: String,
    pub name: String,
    pub side: Side,
    pub role: Option<Role>,
    pub emblem: Option<Emblem>,
    /// The name of one of the scene's pictures, in place of the emblem.
    pub picture: Option<String>,
    /// What the players take it for.
    pub public_name: Option<String>,
    pub public_emblem: Option<Emblem>,
    /// An illusion, which passes for a creature until it is revealed.
    pub decoy: bool,
    /// A real figure stands for it on the table.
    pub miniature: bool,
    /// It has only a name so far, and the GM is asked for its numbers when they are first needed.
    pub sketch: bool,
    /// For the GM only.
    pub notes: String,
    /// Where it starts.
    pub at: Cell,
    pub hidden: bool,
    /// A fixed result in place of the roll.
    pub initiative: Option<i16>,
    /// Those in one group share one initiative.
    pub group: Option<String>,

    pub size: Size,
    /// In feet, if not what its size gives.
    pub height: Option<u8>,
    pub reach: Option<u8>,
    #[serde(rename = "type")]
    pub kind: String,
    pub subtypes: Vec<String>,

    pub level: i16,
    /// At full health.
    pub hp: i32,
    pub ac: i16,
    pub touch: Option<i16>,
    pub flat_footed: Option<i16>,
    pub fort: i16,
    #[serde(rename = "ref")]
    pub reflex: i16,
    pub will: i16,
    pub init: i16,
    pub perception: i16,
    pub swim: i16,
    pub climb: i16,
    pub bab: i16,
    pub cmb: i16,
    pub cmd: i16,

    pub str: Score,
    pub dex: Score,
    pub con: Score,
    pub int: Score,
    pub wis: Score,
    pub cha: Score,

    pub speed: Speeds,
    pub senses: Senses,
    /// The radius in feet of the light that it carries, and of its own glow.
    pub light: u8,
    pub glow: u8,
    /// The players see what it sees, if it is of the party.
    pub shares_sight: bool,
    pub breathes: Option<Breathes>,
    /// Rounds of air in full lungs, if not what its Con gives.
    pub lungs: Option<u16>,
    pub load: Load,
    pub armor: Armor,
    pub buoyancy: Option<Buoyancy>,
    pub native_zone: Option<Zone>,
    /// What it starts with: the depths that it has adapted to, its rounds of air, and its effects.
    pub native_depth: Option<Span>,
    pub air: Option<u16>,
    /// Damage that it starts with.
    pub wounds: u32,
    pub bruises: u32,
    pub effects: Vec<String>,
    pub attacks: Vec<Attack>,
    pub spells: Vec<Power>,
    pub abilities: Vec<Power>,
    pub caster_level: Option<u8>,
    pub concentration: Option<i16>,
    pub feats: Vec<String>,
    pub skills: BTreeMap<String, i16>,

    pub dr: Option<Reduction>,
    pub resist: BTreeMap<DamageType, u8>,
    /// Types of damage, effects by name, `fear` and `critical`.
    pub immune: Vec<String>,
    pub vulnerable: Vec<DamageType>,

    /// It makes morale checks. One that fights to the death, or has a morale of its own, does not.
    pub morale: bool,
    pub leader: bool,
    /// The id of the creature on whose initiative it acts.
    pub owner: Option<String>,
    pub hero_points: Option<u8>,
    /// Who rolls its dice.
    pub dice: Roller,
    /// In the window, the board takes its player's word for its attacks and actions.
    pub trusted: Option<bool>,

    /// When full.
    pub mana: u16,
    /// Its numbers are already those of the three-action game.
    pub converted: bool,
    pub thac0: i16,
    pub dex_mod: i16,
    /// The most that a d20 may show for it to force something.
    pub open_doors: u8,
    /// Names from the table of weapons.
    pub weapons: Vec<String>,
    pub thrower_ready: bool,
    pub buoyancy_class: Option<BuoyancyClass>,
    /// In coins.
    pub encumbrance: u16,
    pub ancestry: Option<Ancestry>,
    pub background: Option<Background>,
}

impl Default for Sheet {
    fn default() -> Self {
        let ten = Score(Some(10));
        Self {
            id: String::new(),
            name: String::new(),
            side: Side("foes".into()),
            role: None,
            emblem: None,
            picture: None,
            public_name: None,
            public_emblem: None,
            decoy: false,
            miniature: false,
            sketch: false,
            group: None,
            senses: Senses::default(),
            light: 0,
            glow: 0,
            shares_sight: true,
            wounds: 0,
            bruises: 0,
            notes: String::new(),
            at: Cell::default(),
            hidden: false,
            initiative: None,
            size: Size::Medium,
            height: None,
            reach: None,
            kind: "humanoid".into(),
            subtypes: Vec::new(),
            level: 1,
            hp: 10,
            ac: 10,
            touch: None,
            flat_footed: None,
            fort: 0,
            reflex: 0,
            will: 0,
            init: 0,
            perception: 0,
            swim: 0,
            climb: 0,
            bab: 0,
            cmb: 0,
            cmd: 10,
            str: ten,
            dex: ten,
            con: ten,
            int: ten,
            wis: ten,
            cha: ten,
            speed: Speeds { land: 30, ..Speeds::default() },
            breathes: None,
            lungs: None,
            load: Load::Light,
            armor: Armor::None,
            buoyancy: None,
            native_zone: None,
            native_depth: None,
            air: None,
            effects: Vec::new(),
            attacks: Vec::new(),
            spells: Vec::new(),
            abilities: Vec::new(),
            caster_level: None,
            concentration: None,
            feats: Vec::new(),
            skills: BTreeMap::new(),
            dr: None,
            resist: BTreeMap::new(),
            immune: Vec::new(),
            vulnerable: Vec::new(),
            morale: true,
            leader: false,
            owner: None,
            hero_points: None,
            dice: Roller::Board,
            trusted: None,
            mana: 0,
            converted: false,
            thac0: 20,
            dex_mod: 0,
            open_doors: 6,
            weapons: Vec::new(),
            thrower_ready: false,
            buoyancy_class: None,
            encumbrance: 0,
            ancestry: None,
            background: None,
        }
    }
}

impl Sheet {
    pub const MOST_HP: i32 = 1_000_000;
    pub const MOST_SPEED: u16 = 1_000;
    /// The `type` of a dropped thing, which only drifts.
    pub const OBJECT: &str = "object";
    /// What the players call a weapon that a disguised creature lets fall.
    pub const UNKNOWN_WEAPON: &str = "weapon";

    pub fn name(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }

    /// As an inline table of the keys that are not at their defaults, less `at`.
    pub fn keys(&self) -> String {
        let [mut own, usual] = [self, &Self::default()].map(|sheet| toml::Table::try_from(sheet).unwrap_or_default());
        own.retain(|key, value| key != "at" && usual.get(key) != Some(value));
        toml::Value::Table(own).to_string()
    }

    pub fn public_name(&self) -> &str {
        self.public_name.as_deref().unwrap_or_else(|| self.name())
    }

    pub const fn is_disguised(&self) -> bool {
        self.public_name.is_some() || self.public_emblem.is_some()
    }

    pub fn is(&self, subtype: Subtype) -> bool {
        self.subtypes.iter().any(|has| has.eq_ignore_ascii_case(subtype.into()))
    }

    pub fn is_sea_born(&self) -> bool {
        self.is(Subtype::Aquatic) || self.is(Subtype::Water)
    }

    pub fn breathes(&self) -> Breathes {
        self.breathes.unwrap_or_else(|| match (self.con.0, self.is_sea_born(), self.is(Subtype::Amphibious)) {
            (None, ..) => Breathes::None,
            (_, _, true) => Breathes::Both,
            (_, true, _) => Breathes::Water,
            _ => Breathes::Air,
        })
    }

    pub fn score(&self, ability: Ability) -> Score {
        [self.str, self.dex, self.con, self.int, self.wis, self.cha][ability as usize]
    }

    pub fn body_at(&self, cell: Cell) -> Body {
        let (footprint, layers) = match self.size {
            Size::Large => (Footprint::Three, 2),
            Size::Huge => (Footprint::Seven, 3),
            Size::Gargantuan => (Footprint::Twelve, 4),
            Size::Colossal => (Footprint::TwentySeven, 6),
            _ => (Footprint::One, 1),
        };
        Body::new(cell, footprint, self.height.map_or(layers, |feet| feet.div_ceil(Feet::CELL.0 as u8).max(1).into()))
    }

    /// Beasts are long, and reach less far than upright creatures of their size.
    pub fn reach(&self) -> Feet {
        let is_long = ["animal", "vermin", "magical beast"].iter().any(|long| self.kind.eq_ignore_ascii_case(long));
        let [tall, long] = match self.size {
            Size::Fine | Size::Diminutive | Size::Tiny => [0, 0],
            Size::Small | Size::Medium => [5, 5],
            Size::Large => [10, 5],
            Size::Huge => [15, 10],
            Size::Gargantuan => [20, 15],
            Size::Colossal => [30, 20],
        };
        Feet(self.reach.map_or(if is_long { long } else { tall }, i32::from))
    }

    pub fn shares_cells(&self) -> bool {
        self.size <= Size::Tiny || self.is(Subtype::Swarm)
    }

    pub fn is_object(&self) -> bool {
        self.kind == Self::OBJECT
    }

    pub fn is_player(&self) -> bool {
        self.role.map_or(self.side.is_party(), |role| role == Role::Player)
    }

    pub fn is_trusted(&self) -> bool {
        self.trusted.unwrap_or_else(|| self.is_player())
    }

    pub fn has_feat(&self, feat: Feat) -> bool {
        self.feats.iter().any(|has| is_same_name(has, feat.as_ref()))
    }

    pub fn is_immune_to(&self, what: &str) -> bool {
        self.immune.iter().any(|has| is_same_name(has, what))
    }

    /// Its bonus in a skill, if it is trained in it.
    pub fn skill(&self, name: &str) -> Option<i32> {
        self.skills
            .iter()
            .find(|(skill, _)| is_same_name(&skill.replace('_', "-"), name))
            .map(|(_, &bonus)| bonus.into())
    }
}
