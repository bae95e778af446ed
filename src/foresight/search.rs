//! The search for the way to air that takes fewest rounds. That is not always the cheapest path, because what
//! is left of each round is lost.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, VecDeque};

use super::way::{Lap, Seeker, Way, needs_air};
use crate::rules::route::{ACTION, Stride};
use crate::space::{Cell, Grid, Hex, Layer, Medium, STEPS, Span, Step, Terrain};

/// How many cells to look at for the fastest way, and failing that for any way.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    exact: usize,
    rough: usize,
}

impl Effort {
    pub const THOROUGH: Self = Self { exact: 20_000, rough: 100_000 };
    pub const QUICK: Self = Self { exact: 100, rough: 1_000 };
}

/// A rough search counts the way ahead this many times over the way behind.
const GREED: u64 = 3;
const MOST_CELLS_ON_FOOT: usize = 200;

/// The most of one kind of step that fits in a round.
#[derive(Clone, Copy)]
struct Rate {
    /// Both in ticks.
    step: u64,
    round: u64,
}

impl Rate {
    fn of(stride: Stride, actions: u32) -> Self {
        let (step, half) = (u64::from(stride.ticks()), u64::from(stride.gait.half));
        let whole_cells = u64::from(actions * ACTION) / (2 * half);
        Self { step, round: ((2 * whole_cells + 1) * half).max(step) }
    }

    /// The earliest round in which so many more steps could end.
    fn round_after(self, steps: u64, lap: Lap) -> u32 {
        let room = self.round.saturating_sub(lap.pace.ticks.into()) / self.step;
        lap.round + steps.saturating_sub(room).div_ceil(self.round / self.step) as u32
    }
}

/// Tells how far the air is at least, from any cell.
struct Compass {
    /// The layers of the surface and of each pocket, with each hex's distance from a hex that has them.
    airs: Vec<(Span, Grid<u16>)>,
    /// Ticks for a level step, and for a vertical and a slanting one.
    level: u64,
    up: [u64; 2],
    down: [u64; 2],
    /// Of half cells in any direction, of layers upward, and of the same with nothing to walk on.
    halves: Rate,
    rising: Rate,
    swimming_up: Rate,
    highest_footing: Layer,
}

impl Compass {
    /// `None` if there is nowhere to breathe.
    fn of(seeker: &Seeker) -> Option<Self> {
        let Seeker { battle, ref router, actions, .. } = *seeker;
        let terrain = battle.terrain();
        // One that is after clean water gets no hint.
        let seeks_air = needs_air(battle, seeker.breather);
        let airs = if seeks_air { airs_of(terrain) } else { Vec::new() };
        if (seeks_air && airs.is_empty()) || !seeker.has_air_at(seeker.start().at_layer(0)) {
            return None;
        }
        let ticks = |down: Layer, across: Hex| Some(u64::from(router.best_stride(Step { across, down })?.ticks()));
        let (side, level) = (STEPS[0].across, router.best_stride(STEPS[0])?);
        let (up, down) = ([ticks(-1, Hex::ZERO)?, ticks(-1, side)?], [ticks(1, Hex::ZERO)?, ticks(1, side)?]);
        let round = Rate::of(level, actions).round.max(up[1]).max(down[1]);
        Some(Self {
            airs,
            level: level.ticks().into(),
            up,
            down,
            halves: Rate { step: level.gait.half.into(), round },
            rising: Rate::of(router.best_stride(Step::UP)?, actions),
            swimming_up: Rate::of(router.open_stride(Step::UP)?, actions),
            highest_footing: terrain.relief().top + 1 - battle.body(seeker.swimmer).height,
        })
    }

    /// The earliest round of arrival, and the fewest ticks to go.
    fn estimate(&self, cell: Cell, lap: Lap) -> (u32, u64) {
        let toward = |(span, distances): &(Span, Grid<u16>)| {
            let across = u64::from(distances.get(cell.hex).copied().unwrap_or(0));
            let rise_from = |layer: Layer| (layer - span.bottom).max(0) as u64;
            let layers = span.gap(Span::new(cell.layer, cell.layer)) as u64;
            let [vertical, slanting] = if cell.layer > span.bottom { self.up } else { self.down };
            let both = across.min(layers);
            let ticks =
                both * slanting.min(self.level + vertical) + (across - both) * self.level + (layers - both) * vertical;
            let by_length = self.halves.round_after(ticks / self.halves.step, lap);
            let by_height = self.rising.round_after(rise_from(cell.layer), lap);
            let by_swimming = self.swimming_up.round_after(rise_from(cell.layer.min(self.highest_footing)), lap);
            (by_length.max(by_height).max(by_swimming), ticks)
        };
        self.airs.iter().map(toward).min().unwrap_or((lap.round, 0))
    }
}

fn airs_of(terrain: &Terrain) -> Vec<(Span, Grid<u16>)> {
    let mut hexes: BTreeMap<(Layer, Layer), Vec<Hex>> = BTreeMap::new();
    for (hex, column) in terrain.columns() {
        let sky = column.is_open(Span::new(0, 0)).then_some(Span::new(Span::ALL.top, 0));
        for air in column.pockets.iter().copied().chain(sky) {
            hexes.entry((air.top, air.bottom)).or_default().push(hex);
        }
    }
    hexes.into_iter().map(|((top, bottom), hexes)| (Span::new(top, bottom), distances_from(terrain, &hexes))).collect()
}

fn distances_from(terrain: &Terrain, hexes: &[Hex]) -> Grid<u16> {
    let mut distances = terrain.seabed().columns.like(u16::MAX);
    hexes.iter().for_each(|&hex| distances.set(hex, 0));
    let mut frontier: VecDeque<(Hex, u16)> = hexes.iter().map(|&hex| (hex, 0)).collect();
    while let Some((hex, distance)) = frontier.pop_front() {
        for next in hex.all_neighbors() {
            if distances.get(next) == Some(&u16::MAX) {
                distances.set(next, distance + 1);
                frontier.push_back((next, distance + 1));
            }
        }
    }
    distances
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    /// The fastest way of fewer rounds than this.
    Beating(u32),
    Rough,
    /// Rough, and with no Swim check before the last step.
    OnFoot,
}

struct GaveUp;

#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    lap: Lap,
    parent: usize,
}

impl Seeker<'_> {
    /// The fastest way, or where that is past the effort, the best that was found.
    pub fn fastest(&self, effort: Effort) -> Option<Way> {
        let (compass, straight) = (Compass::of(self)?, self.straight_up());
        let to_beat = straight.as_ref().map_or(u32::MAX, |way| way.rounds);
        match self.search(&compass, Manner::Beating(to_beat), effort.exact) {
            Ok(faster) => faster.or(straight),
            Err(GaveUp) => straight.or_else(|| self.search(&compass, Manner::Rough, effort.rough).ok().flatten()),
        }
    }

    /// A way along the seabed, for one that swims too badly to trust to it.
    pub fn on_foot(&self) -> Option<Way> {
        self.search(&Compass::of(self)?, Manner::OnFoot, MOST_CELLS_ON_FOOT).ok().flatten()
    }

    fn search(&self, compass: &Compass, manner: Manner, mut patience: usize) -> Result<Option<Way>, GaveUp> {
        let (terrain, start) = (self.battle.terrain(), self.start());
        let mut nodes = vec![Node { cell: start, lap: Lap::first(), parent: 0 }];
        let mut earliest = HashMap::from([(start, 0_usize)]);
        let mut queue = BinaryHeap::from([Reverse(((0_u32, 0_u64, 0_u32), 0_usize))]);
        while let Some(Reverse((_, index))) = queue.pop() {
            let from = nodes[index];
            if earliest[&from.cell] != index {
                continue;
            }
            if index > 0 && self.has_air_at(from.cell) && self.router.resting_at(from.cell).is_some() {
                return Ok(Some(trace(&nodes, index)));
            }
            patience = patience.checked_sub(1).ok_or(GaveUp)?;
            for stride in self.router.strides_from(from.cell).into_iter().flatten() {
                let (cell, lap) = (stride.to.cell, from.lap.after(&stride, self.actions));
                if earliest.get(&cell).is_some_and(|&known| !lap.is_before(nodes[known].lap)) {
                    continue;
                }
                let (round, to_go) = compass.estimate(cell, lap);
                let rank = match manner {
                    Manner::Beating(rounds) if round >= rounds => continue,
                    // Of equals the nearest goes first, so that open water is crossed in one line.
                    Manner::Beating(_) => (round, to_go, lap.pace.ticks),
                    Manner::OnFoot if stride.gait.unskilled && terrain.medium(cell) == Medium::Water => continue,
                    Manner::Rough | Manner::OnFoot => {
                        (0, GREED * to_go + u64::from(lap.round) * compass.halves.round + u64::from(lap.pace.ticks), 0)
                    }
                };
                earliest.insert(cell, nodes.len());
                queue.push(Reverse((rank, nodes.len())));
                nodes.push(Node { cell, lap, parent: index });
            }
        }
        Ok(None)
    }
}

fn trace(nodes: &[Node], end: usize) -> Way {
    let backward = std::iter::successors(Some(end), |&index| Some(nodes[index].parent)).take_while(|&index| index > 0);
    let mut cells: Vec<Cell> = backward.map(|index| nodes[index].cell).collect();
    cells.reverse();
    Way { cells, rounds: nodes[end].lap.round }
}
