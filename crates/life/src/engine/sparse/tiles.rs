//! The sparse engine's tiles: where they are, which are next to which, and which are awake.

use rustc_hash::FxHashMap;

use super::axis::Axis;
use crate::Rect;
use crate::kernel::Window;
use crate::rule::Surface;

pub(super) type Id = u32;
/// An empty tile that stands in for every missing one. It is marked as awake, so it is never added to the awake list.
const SENTINEL: Id = 0;
/// The size of a 3 by 3 block of tiles. A *direction* is an index into such a block, in reading order.
pub(super) const BLOCK_TILES: usize = 9;

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) around: [Id; BLOCK_TILES],
    /// A bit set of the directions in which a tile could exist but does not yet.
    missing: u16,
    /// The size of its core, and of the cores to its west and north.
    pub(super) width: u8,
    pub(super) height: u8,
    pub(super) west_width: u8,
    pub(super) north_height: u8,
    pub(super) is_at_wall: bool,
}

pub(super) struct Tiles {
    pub(super) axes: [Axis; 2],
    pub(super) planes: usize,
    pub(super) list: Vec<Tile>,
    pub(super) coordinates: Vec<[i64; 2]>,
    /// Each tile's planes, with nothing outside the core.
    pub(super) cells: Vec<Window>,
    index: FxHashMap<[i64; 2], Id>,
    is_awake: Vec<bool>,
    /// It has room for every tile, and the first so many are in use.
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
        2 * planes * size_of::<Window>() + size_of::<Tile>() + 96
    }

    pub(super) fn new(surface: Surface, planes: usize, max_tiles: usize) -> Self {
        let bounded = |rect: Rect| {
            [(rect.x, rect.width), (rect.y, rect.height)].map(|(at, length)| Axis::bounded(at, length, surface.wraps()))
        };
        let sentinel = Tile {
            around: [SENTINEL; BLOCK_TILES],
            missing: 0,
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
            is_awake: vec![true],
            awake: vec![SENTINEL],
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
        self.is_awake.push(false);
        self.awake.push(SENTINEL);
        self.index.insert(coords, id);
        self.bounds = Some(self.bounds.map_or(rect, |bounds| bounds.joined(rect)));
        for direction in 0..BLOCK_TILES {
            match self.beside(coords, direction).map(|coords| self.index.get(&coords).copied()) {
                None => self.list[id as usize].is_at_wall = true,
                Some(None) => self.list[id as usize].missing |= 1 << direction,
                Some(Some(other)) => {
                    self.list[id as usize].around[direction] = other;
                    self.list[other as usize].around[BLOCK_TILES - 1 - direction] = id;
                    self.list[other as usize].missing &= !(1 << (BLOCK_TILES - 1 - direction));
                }
            }
        }
        Some(id)
    }

    /// Wakes the tiles around `id` that are in the bit set `directions`.
    #[inline(always)]
    pub(super) fn wake(&mut self, id: Id, directions: u16) {
        if self.list[id as usize].missing & directions != 0 {
            self.create_neighbours(id, directions);
        }
        // This is branchless, because which tiles wake is too random to predict.
        let (around, is_awake, mut count) = (&self.list[id as usize].around, &mut self.is_awake[..], self.awake_count);
        let awake = &mut self.awake[..];
        for (direction, &other) in around.iter().enumerate() {
            let other = other * Id::from(directions >> direction & 1);
            awake[count] = other;
            count += usize::from(!std::mem::replace(&mut is_awake[other as usize], true));
        }
        self.awake_count = count;
    }

    #[cold]
    fn create_neighbours(&mut self, id: Id, directions: u16) {
        for direction in quadrille_core::grid::set_bits((self.list[id as usize].missing & directions).into()) {
            self.beside(self.coordinates[id as usize], direction as usize).and_then(|coords| self.at(coords));
        }
    }

    pub(super) fn awake(&self) -> usize {
        self.awake_count
    }

    /// Moves the list of awake tiles into `taken`, and marks them all as asleep.
    pub(super) fn take_awake(&mut self, taken: &mut Vec<Id>) {
        taken.clear();
        taken.extend_from_slice(&self.awake[..std::mem::take(&mut self.awake_count)]);
        taken.iter().for_each(|&id| self.is_awake[id as usize] = false);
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
