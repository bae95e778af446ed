//! The icons of conditions and effects.

use bevy_egui::egui::Color32;
use egui_phosphor::bold as icon;

use super::theme;
use crate::view::{Condition, Icon};

/// The icon and colour of a condition that deserves one on the token.
pub fn condition_icon(condition: Condition) -> Option<(&'static str, Color32)> {
    match condition {
        Condition::Dead => Some((icon::SKULL, theme::MUTED)),
        Condition::Drowning => Some((icon::DROP, theme::DANGER)),
        Condition::Dying => Some((icon::HEARTBEAT, theme::DANGER)),
        Condition::Stable | Condition::Unconscious => Some((icon::MOON, theme::WARNING)),
        Condition::Disabled | Condition::Staggered => Some((icon::HEART_HALF, theme::WARNING)),
        Condition::OffBalance => Some((icon::SPIRAL, theme::WARNING)),
        Condition::Wounded => Some((icon::HEART_BREAK, theme::DANGER)),
        Condition::FlatFooted => None,
    }
}

pub const fn glyph(icon: Icon) -> &'static str {
    match icon {
        Icon::Anchor => icon::ANCHOR,
        Icon::Bubble => icon::CIRCLES_THREE,
        Icon::Chain => icon::LINK,
        Icon::Crown => icon::CROWN,
        Icon::Down => icon::ARROW_FAT_DOWN,
        Icon::Drop => icon::DROP,
        Icon::Ear => icon::EAR,
        Icon::Eye => icon::EYE,
        Icon::Flask => icon::FLASK,
        Icon::Ghost => icon::GHOST,
        Icon::Hand => icon::HAND_FIST,
        Icon::Hourglass => icon::HOURGLASS,
        Icon::Lightning => icon::LIGHTNING,
        Icon::Moon => icon::MOON,
        Icon::Shield => icon::SHIELD,
        Icon::Skull => icon::SKULL,
        Icon::Snowflake => icon::SNOWFLAKE,
        Icon::Spiral => icon::SPIRAL,
        Icon::Star => icon::STAR,
        Icon::Sword => icon::SWORD,
        Icon::Warning => icon::WARNING,
        Icon::Waves => icon::WAVES,
        Icon::Wind => icon::WIND,
    }
}
