//! A hash table of places in a list. A slot is four bytes: the place, and in its spare bits more of the hash.
//!
//! So a search reads one line of memory, and the list itself only when it has almost surely found what it wants.

/// Slots for each entry, when the table is at its emptiest and at its fullest.
const SPREAD: [usize; 2] = [4, 2];
const FEWEST_SLOTS: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Index {
    /// A power of two of them. An empty one is 0, which is no place.
    slots: Vec<u32>,
}

/// Where an entry that was not found belongs, and the part of its hash to keep there.
pub(super) struct Vacancy(usize, u32);

impl Index {
    pub(super) const MOST_BYTES: usize = SPREAD[0] * size_of::<u32>();

    /// An index of the places from 1 up to `length`.
    pub(super) fn of(length: usize, hash: impl Fn(u32) -> u64) -> Self {
        const AHEAD: u32 = 16;
        let mut index = Self { slots: vec![0; (length * SPREAD[1] + 1).next_power_of_two().max(FEWEST_SLOTS)] };
        super::pages::advise(&mut index.slots);
        for place in 1..length as u32 {
            index.prefetch(hash((place + AHEAD).min(length as u32 - 1)));
            if let Err(vacancy) = index.find(hash(place), |_| false) {
                index.fill(vacancy, place);
            }
        }
        index
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        crate::kernel::prefetch(self.slots.as_ptr().wrapping_add(hash as usize & (self.slots.len() - 1)));
    }

    /// The place that a search will most likely find, or else 0. It takes no branch, so it holds nothing up.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> u32 {
        let mask = self.slots.len() - 1;
        let place = |at: usize| self.slots[at & mask] ^ (hash >> 32) as u32 & !(mask as u32);
        let likeliest = place(hash as usize).min(place((hash as usize).wrapping_add(1)));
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

    /// Returns whether there is room for more.
    #[inline(always)]
    pub(super) fn fill(&mut self, Vacancy(at, check): Vacancy, place: u32) -> bool {
        self.slots[at] = check | place;
        (place as usize + 1) * SPREAD[1] < self.slots.len()
    }
}
