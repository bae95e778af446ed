//! A round: the d6s, ten segments, and what carries over.

use super::{NETTED, amend, blows, motion, played};
use crate::battle::{Battle, Check, Declaration, Dice, Fact, Fight, Id, Pending, Refusal, RollKind, Segment, Turn};
use crate::rules::conditions::is_dead;
use crate::rules::{effects, order, turns};

/// The order is only a list here, so it says nothing of anyone's roll.
pub(super) fn join(battle: &mut Battle, who: Id) {
    order::rearrange(battle, |_, order| order.push(who));
    roll_initiative(battle, who);
}

fn roll_initiative(battle: &mut Battle, who: Id) {
    if is_dead(battle, who) {
        return battle.update(who, |turn: &mut Turn| turn.initiative = None);
    }
    let face = match battle.sheet(who).initiative {
        Some(fixed) => i32::from(fixed).clamp(1, 6),
        None => battle.roll(Check::new(who, RollKind::Initiative, Dice::new(1, 6))).total(),
    };
    battle.update(who, |turn: &mut Turn| turn.initiative = Some(face));
    battle.emit(who, Fact::RolledInitiative(face));
}

/// Runs what starts everyone's round, and leaves the table to declare.
pub(super) fn begin(battle: &mut Battle) {
    battle.set(Id::SCENE, Segment(0));
    for who in battle.creatures() {
        turns::begin_turn(battle, who);
        let is_netted = battle.is(who, NETTED);
        amend(battle, who, |declared| declared.began_netted = is_netted);
    }
}

/// While time passes in bulk nobody declares, so nobody rolls.
fn open_next(battle: &mut Battle) {
    turns::close_round(battle);
    battle.update(Id::SCENE, |fight: &mut Fight| fight.round += 1);
    let round = battle.get::<Fight>(Id::SCENE).round;
    battle.emit(Id::SCENE, Fact::RoundBegan(round));
    if !battle.is_batching() {
        for who in battle.creatures() {
            roll_initiative(battle, who);
        }
    }
    begin(battle);
}

/// Gives whether it was the round's last.
fn play_segment(battle: &mut Battle) -> bool {
    let segment = played(battle).unwrap_or(0) + 1;
    battle.set(Id::SCENE, Segment(segment));
    if !battle.is_batching() {
        battle.emit(Id::SCENE, Fact::SegmentBegan(segment));
    }
    for who in battle.creatures() {
        motion::go_on(battle, who, segment);
    }
    blows::land(battle, segment);
    let is_last = segment >= Segment::LAST;
    if is_last {
        for system in [blows::pull_barb, blows::work_free, turns::finish_turn, carry_over] {
            for who in battle.creatures() {
                system(battle, who);
            }
        }
    }
    is_last
}

fn carry_over(battle: &mut Battle, who: Id) {
    let is_alive = !is_dead(battle, who);
    let later =
        |action: Pending| Pending { segment: action.segment.saturating_sub(Segment::LAST), is_carried: true, ..action };
    amend(battle, who, |declared| {
        declared.action = declared.action.take().filter(|_| is_alive).map(later);
        declared.course = None;
    });
}

fn play_out(battle: &mut Battle) {
    while !play_segment(battle) {}
}

pub(super) fn next(battle: &mut Battle) -> Result<(), Refusal> {
    turns::require_fight(battle)?;
    if play_segment(battle) {
        open_next(battle);
    }
    Ok(())
}

/// The first round is what is left of this one, with everything that has been declared for it.
pub(super) fn wait(battle: &mut Battle, rounds: u32) -> Result<(), Refusal> {
    turns::require_short_enough(battle, rounds)?;
    play_out(battle);
    if rounds > 1 {
        battle.batched(|battle| {
            for _ in 1..rounds {
                open_next(battle);
                play_out(battle);
            }
        });
        battle.emit(Id::SCENE, Fact::TimePassed { rounds });
    }
    open_next(battle);
    Ok(())
}

/// After a fight there is time to get out of nets and to free barbs.
pub(super) fn forget(battle: &mut Battle) {
    battle.unset::<Segment>(Id::SCENE);
    for who in battle.creatures() {
        blows::let_go(battle, who);
        effects::end(battle, who, NETTED);
        amend(battle, who, |declared| *declared = Declaration { tempo: declared.tempo, ..Declaration::default() });
    }
}
