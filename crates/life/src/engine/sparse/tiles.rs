//! The sparse engine's tiles: where they are, which are next to which, and which are awake.

use rustc_hash::FxHashMap;

use super::axis::Axis;
use crate::Rect;
use crate::kernel::Window;
use crate::rule::Surface;

pub(super) type Id = u32;
/// An empty tile that stands for every missing one. It counts as awake, so it is never woken.
const VOID: Id = 0;
/// A tile's neighbours and itself, in reading order.
pub(super) const NINE: usize = 9;

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) around: [Id; NINE],
    /// Those of `around` that could exist, and do not yet.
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
    pub(super) places: Vec<[i64; 2]>,
    /// Each tile's planes, with nothing outside the core.
    pub(super) cells: Vec<Window>,
    index: FxHashMap<[i64; 2], Id>,
    is_awake: Vec<bool>,
    awake: Vec<Id>,
    /// Around all of them.
    pub(super) bounds: Option<Rect>,
    pub(super) most: usize,
    /// Whether a tile was needed beyond `most`. The cells are still right, but cannot go on.
    pub(super) overflowed: bool,
}

impl Tiles {
    /// What a tile takes in all the lists, with a second copy of its cells while it is worked on.
    pub(super) fn bytes_each(planes: usize) -> usize {
        2 * planes * size_of::<Window>() + size_of::<Tile>() + 96
    }

    pub(super) fn new(surface: Surface, planes: usize, most: usize) -> Self {
        let bounded = |rect: Rect| {
            [(rect.x, rect.width), (rect.y, rect.height)].map(|(at, length)| Axis::bounded(at, length, surface.wraps()))
        };
        let void = Tile {
            around: [VOID; NINE],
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
            list: vec![void],
            places: vec![[0; 2]],
            cells: vec![Window::default(); planes],
            index: FxHashMap::default(),
            is_awake: vec![true],
            awake: Vec::new(),
            bounds: None,
            most: most.min(Id::MAX as usize),
            overflowed: false,
        }
    }

    pub(super) fn ids(&self) -> std::ops::Range<Id> {
        VOID + 1..self.list.len() as Id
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

    /// The tile at a place, which is made if there is none and there is room.
    pub(super) fn at(&mut self, place: [i64; 2]) -> Option<Id> {
        if let Some(&id) = self.index.get(&place) {
            return Some(id);
        }
        if self.list.len() >= self.most {
            self.overflowed = true;
            return None;
        }
        let (id, rect) = (self.list.len() as Id, self.rect(place));
        let rect_beside = |direction| self.beside(place, direction).map_or(rect, |place| self.rect(place));
        self.list.push(Tile {
            width: rect.width as u8,
            height: rect.height as u8,
            west_width: rect_beside(3).width as u8,
            north_height: rect_beside(1).height as u8,
            ..self.list[VOID as usize]
        });
        self.places.push(place);
        self.cells.resize(self.cells.len() + self.planes, Window::default());
        self.is_awake.push(false);
        self.index.insert(place, id);
        self.bounds = Some(self.bounds.map_or(rect, |bounds| bounds.joined(rect)));
        for direction in 0..NINE {
            match self.beside(place, direction).map(|place| self.index.get(&place).copied()) {
                None => self.list[id as usize].is_at_wall = true,
                Some(None) => self.list[id as usize].missing |= 1 << direction,
                Some(Some(other)) => {
                    self.list[id as usize].around[direction] = other;
                    self.list[other as usize].around[NINE - 1 - direction] = id;
                    self.list[other as usize].missing &= !(1 << (NINE - 1 - direction));
                }
            }
        }
        Some(id)
    }

    /// Wakes those of the nine around a tile that are in the set `directions`.
    #[inline(always)]
    pub(super) fn wake(&mut self, id: Id, directions: u16) {
        if self.list[id as usize].missing & directions != 0 {
            self.make_around(id, directions);
        }
        // Which are woken is too random for branches.
        let (around, mut woken, mut count) = (&self.list[id as usize].around, [VOID; 16], 0);
        for (direction, &other) in around.iter().enumerate() {
            let other = other * Id::from(directions >> direction & 1);
            woken[count % 16] = other;
            count += usize::from(!std::mem::replace(&mut self.is_awake[other as usize], true));
        }
        let length = self.awake.len() + count;
        self.awake.extend_from_slice(&woken);
        self.awake.truncate(length);
    }

    #[cold]
    fn make_around(&mut self, id: Id, directions: u16) {
        for direction in quadrille_core::grid::set_bits((self.list[id as usize].missing & directions).into()) {
            self.beside(self.places[id as usize], direction as usize).and_then(|place| self.at(place));
        }
    }

    pub(super) fn awake(&self) -> usize {
        self.awake.len()
    }

    /// Moves the list of those awake to `taken`, and puts them all to sleep.
    pub(super) fn take_awake(&mut self, taken: &mut Vec<Id>) {
        taken.clear();
        std::mem::swap(&mut self.awake, taken);
        taken.iter().for_each(|&id| self.is_awake[id as usize] = false);
    }

    /// Forgets the empty tiles that things have left behind them, and which tiles are awake.
    pub(super) fn forget_empty(&mut self, surface: Surface) {
        let (places, cells) = (std::mem::take(&mut self.places), std::mem::take(&mut self.cells));
        *self = Self::new(surface, self.planes, self.most);
        for (place, planes) in places.into_iter().zip(cells.chunks(self.planes)) {
            if planes.iter().any(|plane| *plane != Window::default())
                && let Some(id) = self.at(place)
            {
                self.cells[id as usize * self.planes..][..self.planes].copy_from_slice(planes);
            }
        }
    }
}
