//! The hexes that a straight line passes over, seen from above. They depend only on the offset
//! between its ends, so short offsets are worked out once.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::{LazyLock, OnceLock};

use hexx::Hex;

use super::cell::hex_dot;
use super::wall::gcd;

/// Bits for the copies of a line that are shifted a hair to each side, and up or down.
pub(super) const LEFT: u8 = 0b0011;
pub(super) const RIGHT: u8 = 0b1100;
pub(super) const RAISED: u8 = 0b0101;
pub(super) const LOWERED: u8 = 0b1010;

/// One hex under the line. `enter` and `leave` count from 0 to the walk's `length`, and are equal
/// where a copy only clips a corner.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    offset: [i16; 2],
    pub enter: i32,
    pub leave: i32,
    pub copies: u8,
}

impl Crossing {
    #[inline]
    pub fn offset(&self) -> Hex {
        Hex::new(self.offset[0].into(), self.offset[1].into())
    }
}

#[derive(Clone)]
pub(super) struct Walk {
    pub length: i32,
    /// In no order that a caller may rely on.
    pub crossings: Box<[Crossing]>,
}

/// 320 ft, the furthest that anyone sees under water.
const REMEMBERED: i32 = 64;
const SIDE: i32 = 2 * REMEMBERED + 1;

static WALKS: LazyLock<Box<[OnceLock<Walk>]>> = LazyLock::new(|| (0..SIDE * SIDE).map(|_| OnceLock::new()).collect());

impl Walk {
    /// `offset` must lie within one map, which keeps `length` inside 32 bits.
    #[inline]
    pub fn along(offset: Hex) -> Cow<'static, Self> {
        if offset.x.abs().max(offset.y.abs()) > REMEMBERED {
            return Cow::Owned(Self::trace(offset));
        }
        let index = (offset.y + REMEMBERED) * SIDE + offset.x + REMEMBERED;
        Cow::Borrowed(WALKS[index as usize].get_or_init(|| Self::trace(offset)))
    }

    #[cold]
    fn trace(offset: Hex) -> Self {
        // The sides through which the line can leave a hex, each with the rate at which it nears them.
        let exits: Vec<(Hex, i64)> = Hex::NEIGHBORS_COORDS
            .into_iter()
            .map(|side| (side, i64::from(hex_dot(offset, side))))
            .filter(|&(_, rate)| rate > 0)
            .collect();
        let length = exits.iter().fold(1, |multiple, &(_, rate)| multiple / gcd(multiple, rate) * rate);
        let mut crossings: Vec<Crossing> = Vec::new();
        for (copies, shift) in [(LEFT, Hex::new(-offset.y, offset.x)), (RIGHT, Hex::new(offset.y, -offset.x))] {
            let (mut hex, mut enter) = (Hex::ZERO, 0);
            loop {
                // The soonest side wins, and at a corner the shift settles the tie.
                let when = |&(side, rate): &(Hex, i64)| {
                    let scale = length / rate;
                    (i64::from(1 + hex_dot(hex, side)) * scale, -i64::from(hex_dot(shift, side)) * scale)
                };
                let exit = exits.iter().min_by_key(|exit| when(exit)).filter(|_| hex != offset);
                let leave = exit.map_or(length, |exit| when(exit).0) as i32;
                crossings.push(Crossing { offset: [hex.x as i16, hex.y as i16], enter, leave, copies });
                let Some(&(side, _)) = exit else { break };
                (hex, enter) = (hex + side, leave);
            }
        }
        crossings.sort_by_key(|crossing| (crossing.enter, crossing.offset));
        crossings.dedup_by(|next, kept| {
            let same = next.offset == kept.offset;
            if same {
                kept.copies |= next.copies;
            }
            same
        });
        Self { length: length as i32, crossings: coarse_to_fine(crossings) }
    }
}

/// The middle, then the quarters, then the eighths: a ridge is met in the first few.
fn coarse_to_fine(crossings: Vec<Crossing>) -> Box<[Crossing]> {
    let count = crossings.len();
    let mut numbered: Vec<_> = (((count + 1).next_power_of_two() - count).div_ceil(2)..).zip(crossings).collect();
    numbered.sort_by_key(|(number, _)| Reverse(number.trailing_zeros()));
    numbered.into_iter().map(|(_, crossing)| crossing).collect()
}
