//! A hash table with linear probing, whose values are indices into a list that is kept elsewhere.
//!
//! A slot is four bytes: the index in the low bits, and more of the hash in the spare high bits. A lookup therefore
//! usually reads one cache line, and reads the list only when it has almost certainly found its entry.

/// The slots per entry, when the table is at its emptiest and at its fullest.
const SLOTS_PER_ENTRY: [usize; 2] = [4, 2];
const MIN_SLOTS: usize = 1 << 12;

#[derive(Default)]
pub(super) struct HashTable {
    /// The length is a power of two. An empty slot is 0, so index 0 cannot be stored.
    slots: Vec<u32>,
}

/// The free slot where a missing entry belongs, and the bits of its hash to store there.
pub(super) struct Vacancy(usize, u32);

impl HashTable {
    pub(super) const MAX_BYTES_PER_ENTRY: usize = SLOTS_PER_ENTRY[0] * size_of::<u32>();

    /// Builds a table of the indices `1..length`.
    pub(super) fn of(length: usize, hash: impl Fn(u32) -> u64) -> Self {
        const PREFETCH_DISTANCE: u32 = 16;
        let mut table = Self { slots: vec![0; (length * SLOTS_PER_ENTRY[1] + 1).next_power_of_two().max(MIN_SLOTS)] };
        quadrille_core::huge_pages::advise(&mut table.slots);
        for index in 1..length as u32 {
            table.prefetch(hash((index + PREFETCH_DISTANCE).min(length as u32 - 1)));
            if let Err(vacancy) = table.find(hash(index), |_| false) {
                table.fill(vacancy, index);
            }
        }
        table
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        crate::kernel::prefetch(self.slots.as_ptr().wrapping_add(hash as usize & (self.slots.len() - 1)));
    }

    /// Returns the index that a lookup will probably find, or 0. It is branchless, so it cannot stall on a
    /// misprediction.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> u32 {
        let mask = self.slots.len() - 1;
        let index = |at: usize| self.slots[at & mask] ^ (hash >> 32) as u32 & !(mask as u32);
        let likeliest = index(hash as usize).min(index((hash as usize).wrapping_add(1)));
        std::hint::select_unpredictable(likeliest as usize <= mask, likeliest, 0)
    }

    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_sought: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let mask = self.slots.len() - 1;
        let (mut at, check) = (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32));
        loop {
            match self.slots[at] {
                0 => return Err(Vacancy(at, check)),
                slot if (slot ^ check) as usize <= mask && is_sought(slot ^ check) => return Ok(slot ^ check),
                _ => at = (at + 1) & mask,
            }
        }
    }

    /// Stores `index`, and returns false if the table is now full enough to need rebuilding.
    #[inline(always)]
    pub(super) fn fill(&mut self, Vacancy(at, check): Vacancy, index: u32) -> bool {
        self.slots[at] = check | index;
        (index as usize + 1) * SLOTS_PER_ENTRY[1] < self.slots.len()
    }
}
