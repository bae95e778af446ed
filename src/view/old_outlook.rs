//! What is coming to a creature in `segments` and `classic`, for its card.

use super::{Names, Outlook, arithmetic, capitalised, card, counted, spaced, track};
use crate::battle::{Battle, Breath, Id};
use crate::rules::classic::clock;
use crate::rules::segments::{self, motion};

/// `twilight` is the rounds from drowning to death.
fn air(battle: &Battle, who: Id, twilight: u32) -> Option<Outlook> {
    let breath = battle.get::<Breath>(who);
    if breath.drowning.is_none() {
        return card::air(battle, who);
    }
    let left = counted(twilight.saturating_sub(breath.rounds_drowned), "round");
    let needs = if battle.numbers().air_ends_drowning { "air" } else { "air, and the Healing skill or magic" };
    Some(Outlook { title: "Drowning".into(), detail: format!("Dies in {left} without {needs}."), is_urgent: true })
}

pub(super) fn in_classic(battle: &Battle, who: Id) -> Vec<Outlook> {
    let drag = clock::drag_check(battle, who).map(|check| Outlook {
        title: format!("Sinks {} ft unless held", battle.numbers().drag_feet),
        detail: format!("Each turn: {}", arithmetic::odds(&check)),
        is_urgent: false,
    });
    air(battle, who, clock::twilight(battle, who)).into_iter().chain(drag).collect()
}

pub(super) fn in_segments(battle: &Battle, who: Id, names: &Names) -> Vec<Outlook> {
    let words = track::in_words(&segments::declaration(battle, who), names);
    let declared = (!words.is_empty()).then(|| Outlook {
        title: "Declared".into(),
        detail: format!("{}.", capitalised(&words)),
        is_urgent: false,
    });
    let (class, layers) = (motion::buoyancy_class(battle, who), motion::drift_rate(battle, who));
    let drift = match layers {
        0 => "hangs still".to_owned(),
        _ => format!("{} {} ft a segment", if layers > 0 { "sinks" } else { "rises" }, 5 * layers.abs()),
    };
    let buoyancy = Outlook {
        title: capitalised(spaced(class)),
        detail: format!("Relative weight {}. If helpless, it {drift}.", class.relative_weight()),
        is_urgent: false,
    };
    declared.into_iter().chain(air(battle, who, 1)).chain([buoyancy]).collect()
}
