//! The map as it lies on the screen: a plane measured in hexes from the centre of hex 0,0, with x right and y down.

use hexx::Vec2;

use crate::space::{MapShape, Point, Tops};

/// From one line of hexes to the next.
const PITCH: f32 = 0.866_025_4;

/// Flat tops are pointy tops with both pairs of axes exchanged.
fn as_if_pointy(pair: Vec2, tops: Tops) -> Vec2 {
    match tops {
        Tops::Pointy => pair,
        Tops::Flat => Vec2::new(pair.y, pair.x),
    }
}

pub(super) fn to_plane(point: Point, tops: Tops) -> Vec2 {
    let axial = as_if_pointy(Vec2::new(point.q as f32, point.r as f32) / Point::PER_HEX as f32, tops);
    as_if_pointy(Vec2::new(axial.x + axial.y / 2.0, axial.y * PITCH), tops)
}

/// `None` if it is further out than a scene file can say.
pub(super) fn from_plane(spot: Vec2, tops: Tops) -> Option<Point> {
    let spot = as_if_pointy(spot, tops);
    let row = spot.y / PITCH;
    let axial = as_if_pointy(Vec2::new(spot.x - row / 2.0, row), tops);
    Point::try_from(vec![f64::from(axial.x), f64::from(axial.y)]).ok()
}

/// An upright rectangle of the plane, edges included.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub least: Vec2,
    pub most: Vec2,
}

impl Frame {
    /// Differences smaller than this come from rounding.
    pub const SLACK: f32 = 0.02;

    pub fn around(spots: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self { least: Vec2::INFINITY, most: Vec2::NEG_INFINITY };
        spots.into_iter().fold(nothing, |frame, spot| Self { least: frame.least.min(spot), most: frame.most.max(spot) })
    }

    /// It reaches half a hex past the outermost centres.
    pub fn of_map(shape: MapShape) -> Self {
        let centres = Self::around(shape.hexes().map(|hex| to_plane(Point::centre(hex), shape.tops)));
        Self { least: centres.least - 0.5, most: centres.most + 0.5 }
    }

    pub fn size(self) -> Vec2 {
        self.most - self.least
    }

    pub fn contains(self, spot: Vec2) -> bool {
        self.least.cmple(spot).all() && spot.cmple(self.most).all()
    }

    /// The smallest oblong map that leaves none of it bare.
    pub fn covering_shape(self, tops: Tops) -> Result<MapShape, String> {
        let (least, most) = (as_if_pointy(self.least + Self::SLACK, tops), as_if_pointy(self.most - Self::SLACK, tops));
        // An oblong is centred on hex 0,0, and an even count has its spare hex before that one.
        let count = |first: f32, last: f32| (-2.0 * first.floor()).max(2.0 * last.ceil() + 1.0).max(1.0);
        // Its edges zigzag, and only what is inside the notches is covered all the way along.
        let in_a_row = count(least.x, most.x - 0.5);
        let rows = count(least.y / PITCH + 1.0 / 3.0, most.y / PITCH - 1.0 / 3.0);
        let size = as_if_pointy(Vec2::new(in_a_row, rows), tops).as_ivec2();
        let shape = MapShape::oblong(size.x, size.y, tops);
        match shape.fault() {
            Some(fault) => Err(format!("the map would be {} by {} hexes, and its {fault}", size.x, size.y)),
            None => Ok(shape),
        }
    }

    /// A spot on an edge, give or take rounding, moves to the same edge of `other`. Any other spot stays.
    pub fn edge_moved_to(self, other: Self, spot: Vec2) -> Vec2 {
        let is_at = |edge: Vec2| (spot - edge).abs().cmple(Vec2::splat(Self::SLACK));
        Vec2::select(is_at(self.least), other.least, Vec2::select(is_at(self.most), other.most, spot))
    }

    /// The part of a segment that lies inside.
    pub fn clip(self, [from, to]: [Vec2; 2]) -> Option<[Vec2; 2]> {
        let along = to - from;
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for axis in [0, 1] {
            let (least, most) = (self.least[axis] - from[axis], self.most[axis] - from[axis]);
            if along[axis] != 0.0 {
                let (a, b) = (least / along[axis], most / along[axis]);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if least > 0.0 || most < 0.0 {
                return None;
            }
        }
        // The true end, so that rounding never parts two segments that share it.
        let at = |share: f32| if share < 1.0 { from + along * share } else { to };
        (along.is_finite() && enters < leaves)
            .then(|| [enters, leaves].map(|share| at(share).clamp(self.least, self.most)))
    }
}
