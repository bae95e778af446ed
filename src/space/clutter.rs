//! What can stop a line in each hex, packed so that a whole map stays in the processor's cache.

use hexx::Hex;

use super::{Grid, Layer, Point, Seabed, Span, Wall};

/// A `Wall` in 16 bytes. The limits on points, depths and doors keep each number in range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Panel {
    ends: [[i16; 2]; 2],
    span: [i16; 2],
    door: Option<u16>,
}

impl Panel {
    fn of(wall: &Wall) -> Self {
        Self {
            ends: wall.ends().map(|end| [end.q as i16, end.r as i16]),
            span: [wall.span.top as i16, wall.span.bottom as i16],
            door: wall.door.map(|door| door as u16),
        }
    }

    #[inline]
    pub fn ends(&self) -> [Point; 2] {
        self.ends.map(|[q, r]| Point { q: q.into(), r: r.into() })
    }

    #[inline]
    pub fn span(&self) -> Span {
        Span::new(self.span[0].into(), self.span[1].into())
    }

    #[inline]
    pub fn door(&self) -> Option<usize> {
        self.door.map(usize::from)
    }
}

/// One hex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub floor: i16,
    pub has_solids: bool,
    /// Its share of the panels.
    first: u32,
    end: u32,
}

impl Place {
    const EMPTY: Self = Self { floor: i16::MAX, has_solids: false, first: 0, end: 0 };
}

#[derive(Debug, PartialEq)]
pub(super) struct Clutter {
    /// The deepest layer with no rock or wall in it or above it.
    pub clear_to: Grid<i16>,
    places: Grid<Place>,
    /// A copy of each wall for every hex that it touches, hex by hex.
    panels: Vec<Panel>,
}

impl Clutter {
    pub fn of(seabed: &Seabed) -> Self {
        let (mut clear_to, mut places) = (seabed.columns.like(i16::MAX), seabed.columns.like(Place::EMPTY));
        for (hex, column) in seabed.each_column() {
            clear_to.set(hex, column.floor_below(Layer::MIN) as i16);
            places
                .set(hex, Place { floor: column.floor as i16, has_solids: !column.solids.is_empty(), ..Place::EMPTY });
        }
        let mut touches: Vec<(Hex, &Wall)> =
            seabed.walls.iter().flat_map(|wall| wall.hexes().map(move |hex| (hex, wall))).collect();
        touches.sort_by_key(|(hex, _)| (hex.y, hex.x));
        let mut panels = Vec::new();
        for share in touches.chunk_by(|a, b| a.0 == b.0) {
            let Some((place, clear)) = places.get_mut(share[0].0).zip(clear_to.get_mut(share[0].0)) else { continue };
            *clear = share.iter().map(|(_, wall)| wall.span.top as i16 - 1).fold(*clear, i16::min);
            place.first = panels.len() as u32;
            panels.extend(share.iter().map(|(_, wall)| Panel::of(wall)));
            place.end = panels.len() as u32;
        }
        Self { clear_to, places, panels }
    }

    #[inline]
    pub fn place(&self, hex: Hex) -> &Place {
        self.places.get(hex).unwrap_or(&Place::EMPTY)
    }

    #[inline]
    pub fn panels(&self, place: &Place) -> &[Panel] {
        &self.panels[place.first as usize..place.end as usize]
    }
}
