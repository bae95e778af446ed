//! What the program holds once it is up and after many changes of scene, with both audiences drawn off screen.

use std::path::{Path, PathBuf};

use bevy::math::UVec2;
use fathom::app::{GmConsole, Offscreen};
use fathom::files::bundled;
use fathom::panels::Console;

use crate::frame::both_windows;
use crate::scenes::{ARMADA, TABLE};
use crate::{scratch_folder, timed};

const SWITCHES: usize = 100;
/// For caches and the allocator's pools to fill.
const FIRST_SWITCHES: usize = 20;

/// In MB, where the system tells.
fn resident() -> Option<f64> {
    // Systems with larger pages read too low.
    const PAGE: f64 = 4096.0;
    let pages: f64 = std::fs::read_to_string("/proc/self/statm").ok()?.split(' ').nth(1)?.parse().ok()?;
    Some(pages * PAGE / 1e6)
}

fn switch(studio: &mut Offscreen, scene: &Path) {
    studio.app.world_mut().resource_mut::<GmConsole>().0.open_now(scene).expect("the scene opens");
    // What one frame lets go of is freed in the next.
    studio.frame();
    studio.frame();
}

/// Loading the program and opening a real window are left out.
pub fn measure_launch() {
    let folder = scratch_folder();
    for (plan, target) in [(TABLE, "1 s"), (ARMADA, "2 s")] {
        let path = plan.write_into(folder.path());
        let (_studio, time) = timed(|| {
            let mut console = Console::new(None, Some(1));
            console.open_now(&path).expect("the scene opens");
            let mut studio = both_windows(console, UVec2::new(1280, 720));
            studio.warm_up();
            studio
        });
        let held = resident().map(|held| format!("; {held:.0} MB, target 500")).unwrap_or_default();
        println!("launch off screen on {}: {time:.2?}, target {target}{held}", plan.name);
    }
}

pub fn measure_switching() {
    let folder = scratch_folder();
    let scenes: Vec<PathBuf> =
        bundled::SCENES.iter().map(|scene| PathBuf::from(scene.key)).chain([TABLE.write_into(folder.path())]).collect();
    // Small, as the pixels take most of the time and none of the growth.
    let mut studio = both_windows(Console::new(None, Some(1)), UVec2::new(480, 270));
    studio.warm_up();
    let [before, after] = [FIRST_SWITCHES, SWITCHES].map(|count| {
        // Backward, so that both counts end on the same scene.
        (0..count).rev().for_each(|nth| switch(&mut studio, &scenes[nth % scenes.len()]));
        resident()
    });
    match before.zip(after) {
        Some((before, after)) => {
            println!("{SWITCHES} scene switches: {before:.1} MB grew by {:.1} MB, target 0", after - before)
        }
        None => println!("{SWITCHES} scene switches: this system does not tell its resident memory"),
    }
}
