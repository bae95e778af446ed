//! What a game gives to a scene: the one to save, the one to rehearse, and the party for the next.

use super::Game;
use crate::battle::{Id, Planned, Scene, Sheet};
use crate::rules::{building, conditions};

impl Game {
    /// What saving would write, and the text that the scene was opened from.
    pub fn scene(&self) -> (Scene, &str) {
        (building::scene_of(&self.battle), &self.history.source)
    }

    /// The scene, with anyone who was added in play where they stand.
    pub fn scene_to_rehearse(&self) -> Scene {
        let (mut scene, battle) = (building::scene_of(&self.battle), &self.battle);
        for (who, body) in battle.bodies().filter(|&(who, _)| battle.find::<Planned>(who).is_none()) {
            let sheet = battle.sheet(who);
            if !sheet.is_object() && scene.creatures.iter().all(|other| other.id != sheet.id) {
                scene.creatures.push(Sheet { at: body.cell, ..Sheet::clone(sheet) });
            }
        }
        scene
    }

    /// The living of the party as they are now, to start another scene with.
    pub fn party(&self) -> Vec<Sheet> {
        let is_member = |&who: &Id| {
            self.battle.sheet(who).side.is_party()
                && !self.battle.sheet(who).is_object()
                && !conditions::is_dead(&self.battle, who)
        };
        self.battle
            .creatures()
            .into_iter()
            .filter(is_member)
            .map(|who| building::carried_over(&self.battle, who))
            .collect()
    }
}
