//! Fitting the players' picture to the table.

use bevy::math::Vec2;
use fathom::board::Calibration;

#[test]
fn the_pictures_corners_land_where_they_were_set_however_it_is_turned_or_mirrored() {
    for keystone in [Calibration::SQUARE, [[0.1, 0.05], [0.95, 0.15], [0.8, 0.9], [0.0, 1.0]]] {
        for (quarter_turns, mirrored) in (0..4).flat_map(|turns| [(turns, false), (turns, true)]) {
            let warp =
                Calibration { keystone, quarter_turns, mirrored, ..Calibration::default() }.screen_from_picture();
            for (nth, corner) in Calibration::SQUARE.into_iter().enumerate() {
                let turned = (nth + usize::from(quarter_turns)) % 4;
                let wanted = Vec2::from(keystone[if mirrored { [1, 0, 3, 2][turned] } else { turned }]);
                let lands = warp * Vec2::from(corner).extend(1.0);
                assert!((lands.truncate() / lands.z).distance(wanted) < 1e-4, "{nth}, {quarter_turns}, {mirrored}");
            }
        }
    }
}
