//! The colour of the sea: from sunlit turquoise to ink, with a mood for each zone. All sRGB, from 0 to 1.

use bevy::math::{FloatExt, Vec3};

use super::lens::cell_centre;
use super::noise::ramp;
use crate::space::{Feet, Layer, Light, Span, Terrain};
use crate::view::{Water, Zone};

/// What pale sand looks like at each depth in feet.
const SEA: [(f32, Vec3); 10] = [
    (0.0, Vec3::new(0.58, 0.85, 0.75)),
    (15.0, Vec3::new(0.34, 0.73, 0.69)),
    (35.0, Vec3::new(0.19, 0.57, 0.61)),
    (60.0, Vec3::new(0.12, 0.42, 0.53)),
    (100.0, Vec3::new(0.09, 0.30, 0.47)),
    (200.0, Vec3::new(0.07, 0.21, 0.40)),
    (660.0, Vec3::new(0.10, 0.19, 0.38)),
    (3_300.0, Vec3::new(0.09, 0.13, 0.24)),
    (13_000.0, Vec3::new(0.12, 0.10, 0.20)),
    (20_000.0, Vec3::new(0.17, 0.08, 0.14)),
];
const SAND: Vec3 = Vec3::new(0.88, 0.83, 0.68);
const MURK: Vec3 = Vec3::new(0.62, 0.86, 0.66);

pub fn sea_at(feet: f32) -> Vec3 {
    let above = SEA.iter().rposition(|(depth, _)| *depth <= feet).unwrap_or(0).min(SEA.len() - 2);
    let ((top, upper), (bottom, lower)) = (SEA[above], SEA[above + 1]);
    upper.lerp(lower, f32::inverse_lerp(top, bottom, feet).clamp(0.0, 1.0))
}

/// A surface shows as `haze + gain * albedo`, with caustics of this strength on top.
#[derive(Clone, Copy)]
pub struct Lighting {
    pub haze: Vec3,
    pub gain: Vec3,
    pub caustics: f32,
}

impl Lighting {
    pub fn dimmed(self, share: f32) -> Self {
        Self { haze: self.haze * share, gain: self.gain * share, caustics: self.caustics * share }
    }

    /// With less of the water's colour, for things that must stand out from the seabed.
    pub fn vivid(self) -> Self {
        let gain = self.gain.lerp(Vec3::splat(self.gain.max_element() * 1.35), 0.75);
        Self { haze: self.haze.max(Vec3::ZERO) * 0.55, gain, ..self }
    }

    /// Lost in open water of this colour, by `share`.
    pub fn faded(self, water: Vec3, share: f32) -> Self {
        let dimmed = self.dimmed(1.0 - share);
        Self { haze: dimmed.haze + water * share, ..dimmed }
    }
}

pub struct Palette<'a> {
    relief: Span,
    murk: f32,
    is_dark: bool,
    lights: &'a [Light],
}

impl<'a> Palette<'a> {
    pub fn new(terrain: &'a Terrain, water: &Water) -> Self {
        let murk = ramp(70.0, 10.0, water.visibility.map_or(f32::MAX, |feet| feet.0 as f32));
        Self {
            relief: terrain.relief(),
            murk: murk.max(if water.murky { 0.5 } else { 0.0 }),
            is_dark: water.dark,
            lights: &terrain.seabed().lights,
        }
    }

    pub fn zone(&self) -> Zone {
        Zone::at(Feet::of_cells(self.relief.top.midpoint(self.relief.bottom)))
    }

    pub const fn murk(&self) -> f32 {
        self.murk
    }

    /// Beyond the map's edge.
    pub fn open_water(&self) -> Vec3 {
        let lighting = self.by_depth(self.relief.bottom.max(4));
        (lighting.haze + lighting.gain * SAND) * 0.62
    }

    /// Over whatever the players have not explored.
    pub fn fog(&self) -> Vec3 {
        self.open_water() * (0.24 + 0.3 * self.murk) + Vec3::new(0.004, 0.016, 0.03)
    }

    /// A cloud of murk.
    pub fn silt(&self) -> Vec3 {
        MURK * self.open_water().max_element() * 0.95
    }

    /// In daylight alone.
    pub fn by_depth(&self, layer: Layer) -> Lighting {
        const NIGHT: Vec3 = Vec3::new(0.42, 0.44, 0.62);
        let day = self.by_day(layer);
        if self.is_dark { Lighting { haze: day.haze * NIGHT, gain: day.gain * NIGHT, caustics: 0.0 } } else { day }
    }

    fn by_day(&self, layer: Layer) -> Lighting {
        if layer < 0 {
            return Lighting {
                haze: Vec3::ZERO,
                gain: Vec3::splat(1.0 - 0.25 * ramp(0.0, -12.0, layer as f32)),
                caustics: 0.0,
            };
        }
        let feet = Feet::of_cells(layer).0 as f32;
        // Far down the sea's colour hardly changes, so height within the scene has to show the relief.
        let sunk = (layer - self.relief.top) as f32 / (self.relief.bottom - self.relief.top).max(8) as f32;
        let relief = 1.0.lerp(1.55 - 1.2 * sunk.clamp(0.0, 1.0).sqrt(), ramp(40.0, 200.0, feet));
        let clear = sea_at(feet) * relief;
        let sea = clear.lerp(MURK * clear.max_element(), 0.55 * self.murk);
        let (own_colour, clarity) = (0.62.lerp(0.12, ramp(0.0, 160.0, feet)), 0.8 - 0.3 * self.murk);
        let gain = (sea / SAND).lerp(Vec3::splat(sea.max_element()), own_colour) * clarity;
        Lighting { haze: sea - gain * SAND, gain, caustics: 0.13 * ramp(130.0, 0.0, feet) * (1.0 - 0.7 * self.murk) }
    }

    /// The lamps that could light anything within a hex of this place.
    pub fn lamps_near(&self, place: Vec3) -> Vec<&'a Light> {
        self.lights
            .iter()
            .filter(|light| cell_centre(light.at).distance(place) < light.reach().cells() as f32 + 1.5)
            .collect()
    }
}

pub fn lamp_colour(light: &Light) -> Vec3 {
    Vec3::from(light.colour.0.map(f32::from)) / 255.0
}

/// Adds lamplight, which shows more the darker the water is.
pub fn lamplit(lighting: Lighting, lamps: &[&Light], place: Vec3) -> Lighting {
    let falloff = |light: &Light| ramp(light.reach().cells() as f32 + 0.5, 0.0, cell_centre(light.at).distance(place));
    let light = lamps.iter().map(|light| lamp_colour(light) * falloff(light)).sum::<Vec3>().min(Vec3::ONE);
    Lighting { gain: lighting.gain + light * (0.95 - lighting.gain.max_element()).max(0.1), ..lighting }
}
