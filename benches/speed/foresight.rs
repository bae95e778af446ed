//! Whole fights by autopilot, and what lies ahead of one creature.

use std::path::Path;

use fathom::files::open_scene;
use fathom::foresight::{Progress, forecast, ghosts, simulate};

use crate::scenes::{ARMADA, TABLE};
use crate::{timed, typical};

const FIGHTS: u32 = 200;

pub fn measure_simulation() {
    let scene = open_scene(Path::new("reef")).expect("it is bundled").scene;
    let (_, time) = timed(|| simulate(&scene, FIGHTS, 1, &Progress::default()).expect("the reef has two sides"));
    println!("simulate on the reef: {:.0} fights a second, target 200", f64::from(FIGHTS) / time.as_secs_f64());
}

pub fn measure_forecast() {
    for plan in [TABLE, ARMADA] {
        // The scenes' own creatures neither run out of air nor drift, which leaves nothing to work out.
        let mut game = plan.game();
        let at = game.middle().at_layer(game.middle().layer - 1);
        for line in [format!("add diver {at} {{ swim = 4, buoyancy = 'rising' }}"), "start".into()] {
            game.send_line(&line).expect("it is a command").expect("it is accepted");
        }
        let battle = game.battle();
        let diver = battle.named("diver").expect("it was added");
        let (breath, drift) = (typical(|| forecast(battle, diver)), typical(|| ghosts(battle, diver)));
        let count = ghosts(battle, diver).len();
        println!("a diver at {at} on {}: forecast {breath:.2?}, {count} ghosts {drift:.2?}", plan.name);
    }
}
