//! The quick way through RLE, for runs of `b` and `o` with counts of one digit. Nearly all of a soup is such runs.
//!
//! They are too random for branches, so two bytes at a time are looked up in a table, with the byte before them.

/// A byte's class is its digit, from 1 to 9, or one of these. After a run or a line break there is no count.
const NO_COUNT: usize = 0;
const DEAD: usize = 10;
const ALIVE: usize = 11;
const OTHER: usize = 12;

/// So many bytes cannot make more cells than [`Runs`] holds.
const AT_ONCE: usize = 400;

static CLASSES: [u8; 256] = {
    let (mut classes, mut digit) = ([OTHER as u8; 256], 1);
    while digit < 10 {
        classes[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    (classes[b'b' as usize], classes[b'o' as usize]) = (DEAD as u8, ALIVE as u8);
    (classes[b'\n' as usize], classes[b'\r' as usize]) = (NO_COUNT as u8, NO_COUNT as u8);
    classes
};

const fn count_after(class: usize) -> usize {
    if class < DEAD { class } else { 0 }
}

/// The cells of the run that a byte ends, and how many they are, unless the slow way is needed.
const fn run(before: usize, class: usize) -> Option<(u16, u16)> {
    let count = count_after(before);
    let length = if count == 0 { 1 } else { count as u16 };
    match class {
        DEAD => Some((0, length)),
        ALIVE => Some(((1 << length) - 1, length)),
        ..DEAD if count == 0 => Some((0, 0)),
        _ => None,
    }
}

/// For three classes, a hexadecimal digit each: the cells of the last two, and how many they are.
static PAIRS: [(u16, u16); 1 << 12] = {
    let (mut pairs, mut at) = ([(0, u16::MAX); 1 << 12], 0);
    while at < pairs.len() {
        if let (Some(first), Some(second)) = (run(at >> 8, at >> 4 & 15), run(at >> 4 & 15, at & 15)) {
            pairs[at] = (first.0 | second.0 << first.1, first.1 + second.1);
        }
        at += 1;
    }
    pairs
};

/// Part of a row.
pub(super) struct Runs {
    halves: [u32; 64],
    pub(super) cells: u64,
    /// How many bytes they took, and any count that those ended in.
    pub(super) bytes: usize,
    pub(super) count: u64,
}

impl Runs {
    /// Reads some of the short runs at the start of `bytes`.
    #[inline(always)]
    pub(super) fn read(bytes: &[u8]) -> Self {
        let (mut halves, mut word, mut cells, mut last, mut taken) = ([0; 64], 0u64, 0, NO_COUNT, 0);
        for pair in bytes[..bytes.len().min(AT_ONCE)].as_chunks::<2>().0 {
            let [first, second] = pair.map(|byte| usize::from(CLASSES[usize::from(byte)]));
            let (bits, length) = PAIRS[(last << 8 | first << 4 | second) % PAIRS.len()];
            if length == u16::MAX {
                break;
            }
            word |= u64::from(bits) << (cells % 32);
            halves[cells / 32 % 64] = word as u32;
            word >>= (cells % 32 + usize::from(length)) & 32;
            (last, cells, taken) = (second, cells + usize::from(length), taken + 2);
        }
        halves[cells / 32] = word as u32;
        Self { halves, cells: cells as u64, bytes: taken, count: count_after(last) as u64 }
    }

    /// Each 64 cells, with how many come before them.
    pub(super) fn words(&self) -> impl Iterator<Item = (u64, u64)> {
        let words = self.halves.as_chunks().0.iter().map(|&[low, high]| u64::from(low) | u64::from(high) << 32);
        (0..self.cells).step_by(64).zip(words)
    }
}
