//! The kernel for rule tables and Super rules, which takes one cell at a time. A pattern uses few of the possible
//! neighbourhoods, so their next states are kept in a cache, whatever form the rule has.

use crate::Rule;
use crate::rule::Family;

const MAX_ENTRIES_LOG: u32 = 16;

/// Nine states and the next one. An entry of zeros says that empty space stays empty, which is true of every rule.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Entry {
    eight: u64,
    ninth: u32,
    next: u32,
}

pub(crate) struct Lookup {
    rule: Rule,
    is_odd: bool,
    /// The bytes of each row that the rule reads.
    masks: [u32; 3],
    entries: Vec<Entry>,
    /// The estimated nanoseconds that have gone on misses, since they were last taken.
    pub(crate) work: f64,
}

impl Lookup {
    /// Under a B0 rule, it serves generations of one parity.
    pub(crate) fn new(rule: &Rule, is_odd: bool) -> Self {
        let cells = rule.neighbourhood.mask() | 0o020;
        let masks = [6, 3, 0]
            .map(|row| (0..3).map(|column| u32::from(cells >> (row + 2 - column) & 1) * (0xFF << (8 * column))).sum());
        let entries = bytemuck::zeroed_vec(1 << (rule.planes() as u32 * cells.count_ones() + 2).min(MAX_ENTRIES_LOG));
        Self { rule: rule.clone(), is_odd, masks, entries, work: 0.0 }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.entries) + self.rule.bytes()
    }

    /// The next state of the middle cell. Each row has its west cell in the lowest byte, and its top byte is ignored.
    #[inline(always)]
    pub(crate) fn next(&mut self, rows: [u32; 3]) -> u8 {
        let row = |at: usize| u64::from(rows[at] & self.masks[at]);
        let (top, middle, bottom) = (row(0), row(1), row(2));
        let (eight, ninth) = (top | middle << 24 | bottom << 48, (bottom >> 16) as u32);
        let hash = (eight ^ eight >> 29 ^ u64::from(ninth) << 21).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let at = (hash >> (64 - MAX_ENTRIES_LOG)) as usize & (self.entries.len() - 1);
        match self.entries[at] {
            entry if entry.eight == eight && entry.ninth == ninth => entry.next as u8,
            _ => self.miss(at, eight, ninth),
        }
    }

    /// The next state of the cell whose north-west neighbour starts `cells`, in rows that are `pitch` apart.
    #[inline(always)]
    pub(crate) fn next_at(&mut self, cells: &[u8], pitch: usize) -> u8 {
        let cells = &cells[..2 * pitch + 4];
        let row = |at: usize| cells[at..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
        self.next([row(0), row(pitch), row(2 * pitch)])
    }

    /// Two entries share their places, so that two common neighbourhoods do not keep evicting each other.
    #[cold]
    fn miss(&mut self, at: usize, eight: u64, ninth: u32) -> u8 {
        self.entries.swap(at, at ^ 1);
        if (self.entries[at].eight, self.entries[at].ninth) != (eight, ninth) {
            let nine = std::array::from_fn(|cell| if cell < 8 { (eight >> (8 * cell)) as u8 } else { ninth as u8 });
            self.entries[at] = Entry { eight, ninth, next: self.rule.next_held_state(nine, self.is_odd).into() };
            self.work += if let Family::Table(table) = &self.rule.family { table.cost() } else { 40.0 };
        }
        self.entries[at].next as u8
    }
}
