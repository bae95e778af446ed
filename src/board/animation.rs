//! Turns a board's beats into motion. The state has already changed, so nothing here delays input.

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::sync::Arc;

use bevy::math::Vec3;

use super::lens::{cell_centre, centre_of};
use super::noise::ramp;
use crate::space::{Cell, Medium, Volume};
use crate::view::{Beat, Board, Impact, Matter, Token, TokenId};

const LONGEST_GLIDE: f32 = 0.8;
const LUNGE: f32 = 0.3;
const FLOAT: f32 = 0.95;
/// Blood and the like hang in the water after the action is over.
const LINGER: f32 = 2.6;

struct Glide {
    path: Vec<Vec3>,
    began: f64,
    eases_in: bool,
}

impl Glide {
    fn progress(&self, now: f64) -> f32 {
        (now - self.began) as f32 / (0.2 + 0.07 * self.path.len() as f32).min(LONGEST_GLIDE)
    }

    fn position(&self, now: f64) -> Vec3 {
        let progress = self.progress(now).clamp(0.0, 1.0);
        let eased = ramp(0.0, 1.0, if self.eases_in { progress * progress } else { progress });
        let along = eased * (self.path.len() - 1) as f32;
        let from = along as usize;
        self.path[from].lerp(self.path[(from + 1).min(self.path.len() - 1)], along.fract())
    }
}

/// One audience's animations, on a clock that the caller supplies, in seconds.
#[derive(Default)]
pub struct Animator {
    board: Option<Arc<Board>>,
    now: f64,
    glides: BTreeMap<TokenId, Glide>,
    lunges: BTreeMap<TokenId, (TokenId, f64)>,
    floats: Vec<(TokenId, Impact, f64)>,
    bolts: Vec<([TokenId; 2], f64)>,
    blasts: Vec<(Arc<Volume>, f64)>,
    puffs: Vec<(Vec3, Matter, f64)>,
    /// Tokens that are gone from the board, and still gliding out of sight.
    leaving: Vec<Token>,
}

impl Animator {
    /// With no clock, motion is off and everything is at once where it belongs.
    pub fn advance(&mut self, board: &Arc<Board>, clock: Option<f64>) {
        let Some(now) = clock else { return *self = Self { board: Some(board.clone()), ..Self::default() } };
        if now < self.now {
            *self = Self::default();
        }
        self.now = now;
        if let Some(old) = self.board.replace(board.clone()).filter(|old| !Arc::ptr_eq(old, board)) {
            self.begin(&old, board);
        }
        self.glides.retain(|_, glide| glide.progress(now) < 1.0);
        self.lunges.retain(|_, (_, began)| now - *began < LUNGE.into());
        self.floats.retain(|(_, _, began)| now - began < FLOAT.into());
        self.bolts.retain(|(_, began)| now - began < FLOAT.into());
        self.blasts.retain(|(_, began)| now - began < FLOAT.into());
        self.puffs.retain(|(.., began)| now - began < LINGER.into());
        self.leaving.retain(|token| self.glides.contains_key(&token.id) && board.token(token.id).is_none());
    }

    fn begin(&mut self, old: &Board, new: &Board) {
        let mut glides: BTreeMap<TokenId, Glide> = BTreeMap::new();
        for beat in &new.beats {
            match *beat {
                Beat::Glide { token, ref path, eases_in } => {
                    let glide = glides.entry(token).or_insert(Glide { path: Vec::new(), began: self.now, eases_in });
                    glide.path.extend(path.iter().map(|&body| centre_of(body)));
                    glide.path.dedup();
                }
                Beat::Lunge { token, at } => _ = self.lunges.insert(token, (at, self.now)),
                Beat::Bolt { token, at } => self.bolts.push(([token, at], self.now)),
                Beat::Blast(ref area, matter) => {
                    const MOST_PUFFS: usize = 40;
                    let spread = area.columns().step_by(area.columns().count() / MOST_PUFFS + 1);
                    let middles =
                        spread.map(|(hex, span)| cell_centre(Cell { hex, layer: span.top.midpoint(span.bottom) }));
                    self.puffs.extend(middles.filter_map(|place| Some((place, matter?, self.now))));
                    self.blasts.push((area.clone(), self.now));
                }
                Beat::Puff { token, matter } => {
                    let wet = new.token(token).filter(|token| new.terrain.immersion(token.body) != Medium::Air);
                    self.puffs.extend(wet.map(|token| (centre_of(token.body), matter, self.now)));
                }
                Beat::Float { token, impact } => {
                    self.floats.retain(|(earlier, _, began)| (*earlier, *began) != (token, self.now));
                    self.floats.push((token, impact, self.now));
                }
            }
        }
        for was in &old.tokens {
            match new.token(was.id) {
                // An undo has no beats, and goes straight back.
                Some(token) if token.body != was.body => {
                    let path = vec![self.position(was), centre_of(token.body)];
                    glides.entry(was.id).or_insert(Glide { path, began: self.now, eases_in: false });
                }
                None if glides.contains_key(&was.id) => self.leaving.push(was.clone()),
                _ => {}
            }
        }
        self.glides.append(&mut glides);
    }

    pub fn seconds(&self) -> f64 {
        self.now
    }

    pub fn leaving(&self) -> &[Token] {
        &self.leaving
    }

    pub fn position(&self, token: &Token) -> Vec3 {
        let place = self.glides.get(&token.id).map_or_else(|| centre_of(token.body), |glide| glide.position(self.now));
        let lunge = self.lunges.get(&token.id).and_then(|&(target, began)| {
            let toward = (centre_of(self.board.as_ref()?.token(target)?.body) - place).clamp_length_max(1.0);
            Some(toward * 0.45 * ((self.now - began) as f32 / LUNGE * PI).sin())
        });
        place + lunge.unwrap_or_default()
    }

    fn life(&self, began: f64) -> f32 {
        (self.now - began) as f32 / FLOAT
    }

    pub fn bolts(&self) -> impl Iterator<Item = ([TokenId; 2], f32)> {
        self.bolts.iter().map(|&(ends, began)| (ends, self.life(began)))
    }

    pub fn puffs(&self) -> impl Iterator<Item = (Vec3, Matter, f32)> {
        self.puffs.iter().map(|&(place, matter, began)| (place, matter, (self.now - began) as f32 / LINGER))
    }

    pub fn blasts(&self) -> impl Iterator<Item = (&Volume, f32)> {
        self.blasts.iter().map(|(area, began)| (&**area, self.life(*began)))
    }

    /// Each with how far through its life it is, from 0 to 1.
    pub fn floats(&self) -> impl Iterator<Item = (TokenId, Impact, f32)> {
        self.floats.iter().map(|&(token, impact, began)| (token, impact, self.life(began)))
    }
}
