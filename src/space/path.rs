//! Cheapest paths through a box of cells. What a step costs is the caller's business.

use std::collections::VecDeque;

use hexx::Hex;

use super::{Cell, STEPS, Span, Step};

/// The cost of a step that cannot be taken. It is above every limit, and adding to it cannot overflow.
pub const BLOCKED: u32 = 1 << 30;

/// A search gives up after this many cells, which bounds the time that a hopeless one takes.
const MOST_CELLS: usize = 1_000_000;

/// A step that can be taken can be taken back, though perhaps at another cost.
pub trait StepCosts {
    /// The cost of each of `STEPS` from this cell.
    fn step_costs(&mut self, from: Cell) -> [u32; 20];
}

/// The cells that a search may step from.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub least: Hex,
    pub most: Hex,
    pub layers: Span,
}

impl Bounds {
    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        (self.least.x..=self.most.x).contains(&cell.hex.x)
            && (self.least.y..=self.most.y).contains(&cell.hex.y)
            && self.layers.contains(cell.layer)
    }

    fn padded(self) -> Self {
        let layers = Span::new(self.layers.top - 1, self.layers.bottom + 1);
        Self { least: self.least - Hex::ONE, most: self.most + Hex::ONE, layers }
    }
}

/// The cheapest way from one cell to each cell that a search reached.
pub struct Flood {
    start: Cell,
    /// One cell wider all round than the search's bounds, so that neighbours need no bounds test.
    stored: Bounds,
    /// How far the index moves for one hex of q, and of r.
    strides: [isize; 2],
    limit: u32,
    /// `limit + 1 - cost`, so that a zeroed allocation means that nothing is reached yet.
    left: Vec<u32>,
    arrived_by: Vec<u8>,
    gave_up: bool,
}

impl Flood {
    /// Every cell that costs at most `limit`.
    pub fn everywhere(costs: &mut impl StepCosts, start: Cell, bounds: Bounds, limit: u32) -> Self {
        Self::search(costs, start, (bounds, limit, MOST_CELLS), None, |_| 0)
    }

    /// The cheapest path that costs at most `limit`: the cells after `start`, up to and including
    /// `goal`. No path may cost less than `at_least` gives for its whole offset.
    pub fn path_between(
        costs: &mut impl StepCosts,
        [start, goal]: [Cell; 2],
        bounds: Bounds,
        limit: u32,
        at_least: impl Fn(Step) -> u32,
    ) -> Option<Vec<Cell>> {
        let mut search = |from: Cell, to: Cell, limit, patience| {
            Self::search(costs, from, (bounds, limit, patience), Some(to), |cell| at_least(to - cell).min(BLOCKED))
        };
        // A goal in a shut room would take flooding the whole sea to give up on, and from inside
        // takes only the room. So searches from both ends take turns, with more patience each time.
        for patience in [MOST_CELLS / 256, MOST_CELLS / 16] {
            let outward = search(start, goal, limit, patience);
            if !outward.gave_up {
                return outward.path(goal);
            }
            let homeward = search(goal, start, BLOCKED, patience / 4);
            if !homeward.gave_up && homeward.cost(start).is_none() {
                return None;
            }
        }
        search(start, goal, limit, MOST_CELLS).path(goal)
    }

    fn search(
        costs: &mut impl StepCosts,
        start: Cell,
        (bounds, limit, patience): (Bounds, u32, usize),
        goal: Option<Cell>,
        estimate: impl Fn(Cell) -> u32,
    ) -> Self {
        let (stored, limit) = (bounds.padded(), limit.min(BLOCKED - 1));
        let size = stored.most - stored.least + Hex::ONE;
        let layers = (stored.layers.bottom - stored.layers.top + 1) as isize;
        let strides = [layers, layers * size.x as isize];
        let cells = (strides[1] * size.y as isize) as usize;
        let mut flood =
            Self { start, stored, strides, limit, left: vec![0; cells], arrived_by: vec![0; cells], gave_up: false };
        let jumps = STEPS.map(|step| flood.jump(step));
        let Some(origin) = flood.index(start) else { return flood };
        flood.left[origin] = limit + 1;

        let mut queue = Queue::default();
        queue.push(estimate(start), (start, origin as u32, limit + 1));
        let mut visited = 0;
        while let Some((cell, index, left)) = queue.pop() {
            if flood.left[index as usize] != left {
                continue;
            }
            visited += 1;
            flood.gave_up = visited > patience;
            if Some(cell) == goal || flood.gave_up {
                break;
            }
            if !bounds.contains(cell) {
                continue;
            }
            let step_costs = costs.step_costs(cell);
            // Testing all 20 without a branch first is much faster, as few of them improve anything.
            let mut improved = 0_u32;
            for way in 0..STEPS.len() {
                let known = flood.left[(index as usize).wrapping_add_signed(jumps[way])];
                improved |= u32::from(known + step_costs[way] < left) << way;
            }
            while improved != 0 {
                let way = improved.trailing_zeros() as usize;
                improved &= improved - 1;
                let (next, next_index) = (cell + STEPS[way], (index as usize).wrapping_add_signed(jumps[way]));
                let (next_left, to_go) = (left - step_costs[way], estimate(next));
                if to_go < next_left {
                    flood.left[next_index] = next_left;
                    flood.arrived_by[next_index] = way as u8;
                    queue.push(limit + 1 - next_left + to_go, (next, next_index as u32, next_left));
                }
            }
        }
        flood
    }

    fn jump(&self, step: Step) -> isize {
        step.across.x as isize * self.strides[0] + step.across.y as isize * self.strides[1] + step.down as isize
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let corner = Cell { hex: self.stored.least, layer: self.stored.layers.top };
        self.stored.contains(cell).then(|| self.jump(cell - corner) as usize)
    }

    /// Whether the search could have come to this hex at all.
    pub fn spans(&self, hex: Hex) -> bool {
        self.stored.contains(Cell { hex, layer: self.start.layer })
    }

    pub fn cost(&self, cell: Cell) -> Option<u32> {
        let left = self.left[self.index(cell)?];
        (left > 0).then(|| self.limit + 1 - left)
    }

    /// The cells after the start, up to and including `goal`.
    pub fn path(&self, goal: Cell) -> Option<Vec<Cell>> {
        self.cost(goal)?;
        let (mut path, mut cell) = (Vec::new(), goal);
        while cell != self.start {
            path.push(cell);
            let step = STEPS[usize::from(self.arrived_by[self.index(cell)?])];
            cell = Cell { hex: cell.hex - step.across, layer: cell.layer - step.down };
        }
        path.reverse();
        Some(path)
    }

    pub fn cells_reached(&self) -> usize {
        self.left.iter().filter(|&&left| left > 0).count()
    }
}

/// A cell, its index, and what was left of the limit on reaching it.
type Entry = (Cell, u32, u32);

/// Steps have few distinct costs, so one bucket for each waiting priority beats a heap.
#[derive(Default)]
struct Queue {
    buckets: VecDeque<(u32, Vec<Entry>)>,
    spare: Vec<Vec<Entry>>,
}

impl Queue {
    #[inline]
    fn push(&mut self, priority: u32, entry: Entry) {
        let place = self.buckets.partition_point(|(waiting, _)| *waiting < priority);
        if self.buckets.get(place).is_none_or(|(waiting, _)| *waiting != priority) {
            self.buckets.insert(place, (priority, self.spare.pop().unwrap_or_default()));
        }
        self.buckets[place].1.push(entry);
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry> {
        loop {
            if let Some(entry) = self.buckets.front_mut()?.1.pop() {
                return Some(entry);
            }
            self.spare.extend(self.buckets.pop_front().map(|(_, empty)| empty));
        }
    }
}
