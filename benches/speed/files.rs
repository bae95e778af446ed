//! Opening a scene's file as far as a game with both views, and saving it.

use fathom::files::save_scene;
use fathom::game::Game;

use crate::building::raise;
use crate::scenes::{ARMADA, OCEAN, TABLE};
use crate::{scratch_folder, typical};

pub fn measure() {
    let folder = scratch_folder();
    for plan in [TABLE, ARMADA, OCEAN] {
        let (path, mut opened) = (plan.write_into(folder.path()), None);
        let opening = typical(|| opened.replace(Game::open(&path, 1).expect("the scene opens").game));
        let mut game = opened.expect("it was timed at least once");
        // An unchanged scene would have nothing to patch.
        raise(&mut game, 2, 5);
        let (scene, source) = game.scene();
        let [patched, fresh] =
            [Some(source), None].map(|original| typical(|| save_scene(&scene, &path, original).expect("it saves")));
        println!("{}: opens in {opening:.1?}, saves an edit in {patched:.1?}, saves afresh in {fresh:.1?}", plan.name);
    }
}
