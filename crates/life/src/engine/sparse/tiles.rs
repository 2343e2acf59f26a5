//! The sparse engine's tiles: where they are, which are next to which, and which are awake.

use quadrille_core::grid::set_bits;
use rustc_hash::FxHashMap;

use super::axis::Axis;
use crate::Rect;
use crate::kernel::Window;
use crate::rule::Surface;

pub(super) type Id = u32;
/// An empty tile that stands in for every missing one. It is marked as taken, so it is never computed.
const SENTINEL: Id = 0;
/// The size of a 3 by 3 block of tiles. A *direction* is an index into such a block, in reading order.
pub(super) const BLOCK_TILES: usize = 9;

/// Where a tile has changed. It has a byte for the core's west edge, for its whole width, and for its east edge, each with
/// a bit for each four rows of the window.
pub(super) type Change = u32;

/// The changes that the tile in this direction has in its window.
const fn seen_from(direction: usize) -> Change {
    [1 << 1, 0xFF, 1 << 6][direction / 3] << (8 * (direction % 3))
}

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) around: [Id; BLOCK_TILES],
    /// A bit set of the directions in which a tile could exist but does not yet.
    missing: u16,
    /// The changes that any of those would see.
    seen_by_missing: Change,
    /// The size of its core, and of the cores to its west and north.
    pub(super) width: u8,
    pub(super) height: u8,
    pub(super) west_width: u8,
    pub(super) north_height: u8,
    pub(super) is_at_wall: bool,
}

impl Tile {
    fn set_missing(&mut self, missing: u16) {
        self.missing = missing;
        self.seen_by_missing = set_bits(missing.into()).fold(0, |seen, direction| seen | seen_from(direction as usize));
    }
}

pub(super) struct Tiles {
    pub(super) axes: [Axis; 2],
    pub(super) planes: usize,
    pub(super) list: Vec<Tile>,
    pub(super) coordinates: Vec<[i64; 2]>,
    /// Each tile's planes, with nothing outside the core.
    pub(super) cells: Vec<Window>,
    index: FxHashMap<[i64; 2], Id>,
    is_taken: Vec<bool>,
    /// The first so many are in use. A tile is listed once for each neighbour that has woken it.
    awake: Vec<Id>,
    awake_count: usize,
    /// The bounding box of all the tiles.
    pub(super) bounds: Option<Rect>,
    pub(super) max_tiles: usize,
    /// Whether more than `max_tiles` were needed. The cells are still correct, but cannot be advanced.
    pub(super) overflowed: bool,
}

impl Tiles {
    /// The bytes that a tile takes in all the lists, including the scratch copy of its cells during a step.
    pub(super) fn bytes_each(planes: usize) -> usize {
        2 * planes * size_of::<Window>() + size_of::<Tile>() + 2 * BLOCK_TILES * size_of::<Id>() + 92
    }

    pub(super) fn new(surface: Surface, planes: usize, max_tiles: usize) -> Self {
        let bounded = |rect: Rect| {
            [(rect.x, rect.width), (rect.y, rect.height)].map(|(at, length)| Axis::bounded(at, length, surface.wraps()))
        };
        let sentinel = Tile {
            around: [SENTINEL; BLOCK_TILES],
            missing: 0,
            seen_by_missing: 0,
            width: 0,
            height: 0,
            west_width: 0,
            north_height: 0,
            is_at_wall: false,
        };
        Self {
            axes: surface.rect().map_or([Axis::OPEN; 2], bounded),
            planes,
            list: vec![sentinel],
            coordinates: vec![[0; 2]],
            cells: vec![Window::default(); planes],
            index: FxHashMap::default(),
            is_taken: vec![true],
            awake: Vec::new(),
            awake_count: 0,
            bounds: None,
            max_tiles: max_tiles.min(Id::MAX as usize),
            overflowed: false,
        }
    }

    pub(super) fn ids(&self) -> std::ops::Range<Id> {
        SENTINEL + 1..self.list.len() as Id
    }

    #[inline(always)]
    pub(super) fn planes_of(&self, id: Id) -> &[Window] {
        &self.cells[id as usize * self.planes..][..self.planes]
    }

    pub(super) fn rect(&self, [column, row]: [i64; 2]) -> Rect {
        let (across, down) = (self.axes[0].cells(column), self.axes[1].cells(row));
        Rect::between((across.start, down.start), (across.end, down.end))
    }

    fn beside(&self, [column, row]: [i64; 2], direction: usize) -> Option<[i64; 2]> {
        Some([
            self.axes[0].beside(column, direction as i64 % 3 - 1)?,
            self.axes[1].beside(row, direction as i64 / 3 - 1)?,
        ])
    }

    /// Returns the tile at these coordinates, and creates it if necessary. Returns `None` if there is no room.
    pub(super) fn at(&mut self, coords: [i64; 2]) -> Option<Id> {
        if let Some(&id) = self.index.get(&coords) {
            return Some(id);
        }
        if self.list.len() >= self.max_tiles {
            self.overflowed = true;
            return None;
        }
        let (id, rect) = (self.list.len() as Id, self.rect(coords));
        let rect_beside = |direction| self.beside(coords, direction).map_or(rect, |coords| self.rect(coords));
        self.list.push(Tile {
            width: rect.width as u8,
            height: rect.height as u8,
            west_width: rect_beside(3).width as u8,
            north_height: rect_beside(1).height as u8,
            ..self.list[SENTINEL as usize]
        });
        self.coordinates.push(coords);
        self.cells.resize(self.cells.len() + self.planes, Window::default());
        self.is_taken.push(false);
        self.index.insert(coords, id);
        self.bounds = Some(self.bounds.map_or(rect, |bounds| bounds.joined(rect)));
        let mut missing = 0;
        for direction in 0..BLOCK_TILES {
            match self.beside(coords, direction).map(|coords| self.index.get(&coords).copied()) {
                None => self.list[id as usize].is_at_wall = true,
                Some(None) => missing |= 1 << direction,
                Some(Some(other)) => {
                    self.list[id as usize].around[direction] = other;
                    let (other, opposite) = (&mut self.list[other as usize], BLOCK_TILES - 1 - direction);
                    other.around[opposite] = id;
                    other.set_missing(other.missing & !(1 << opposite));
                }
            }
        }
        self.list[id as usize].set_missing(missing);
        Some(id)
    }

    /// Wakes the tiles that see a change in tile `id`.
    #[inline(always)]
    pub(super) fn wake(&mut self, id: Id, change: Change) {
        if self.list[id as usize].seen_by_missing & change != 0 {
            self.create_neighbours(id, change);
        }
        if self.awake.len() < self.awake_count + BLOCK_TILES {
            self.awake.resize(self.awake_count + 64 * BLOCK_TILES, SENTINEL);
        }
        // This is branchless, because which tiles wake is too random to predict.
        let (room, mut count) = (&mut self.awake[self.awake_count..][..BLOCK_TILES], 0);
        for (direction, other) in self.list[id as usize].around.into_iter().enumerate() {
            room[count] = other;
            count += usize::from(change & seen_from(direction) != 0);
        }
        self.awake_count += count;
    }

    #[cold]
    fn create_neighbours(&mut self, id: Id, change: Change) {
        let missing = set_bits(self.list[id as usize].missing.into()).map(|direction| direction as usize);
        for direction in missing.filter(|&direction| change & seen_from(direction) != 0) {
            self.beside(self.coordinates[id as usize], direction).and_then(|coords| self.at(coords));
        }
    }

    pub(super) fn are_all_asleep(&self) -> bool {
        self.awake_count == 0
    }

    /// Lists each tile that is awake once in `taken`, and puts them all to sleep.
    pub(super) fn take_awake(&mut self, taken: &mut Vec<Id>) {
        let (awake, is_taken, mut count) = (&mut self.awake[..self.awake_count], &mut self.is_taken[..], 0);
        for at in 0..awake.len() {
            let id = awake[at];
            awake[count] = id;
            count += usize::from(!std::mem::replace(&mut is_taken[id as usize], true));
        }
        awake[..count].clone_into(taken);
        taken.iter().for_each(|&id| is_taken[id as usize] = false);
        self.awake_count = 0;
    }

    /// Removes the empty tiles, such as those that a spaceship leaves behind. Afterwards every tile is asleep.
    pub(super) fn prune_empty(&mut self, surface: Surface) {
        let (coordinates, cells) = (std::mem::take(&mut self.coordinates), std::mem::take(&mut self.cells));
        *self = Self::new(surface, self.planes, self.max_tiles);
        for (coords, planes) in coordinates.into_iter().zip(cells.chunks(self.planes)) {
            if planes.iter().any(|plane| *plane != Window::default())
                && let Some(id) = self.at(coords)
            {
                self.cells[id as usize * self.planes..][..self.planes].copy_from_slice(planes);
            }
        }
    }
}
