//! The RLE reader's fast path, for runs of `b` and `o` with counts of one digit. Nearly all of a soup is such runs.
//!
//! Such input defeats branch prediction, so a lookup table decodes two bytes at a time, given the byte before them.

/// A byte's class is its digit, from 1 to 9, or one of these constants. A line break has the class `NO_COUNT`.
const NO_COUNT: usize = 0;
const DEAD: usize = 10;
const ALIVE: usize = 11;
const OTHER: usize = 12;

/// The most bytes to read at once, chosen so that their cells always fit in [`Runs`].
const MAX_CHUNK_BYTES: usize = 400;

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

/// Returns the bits and the length of the run that a byte of `class` ends, or `None` if the slow path is needed.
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

/// The bits and the length of the cells that two bytes give. The index has one hexadecimal digit for the class of the
/// byte before them, and one for each of theirs. A length of `u16::MAX` means that the slow path is needed.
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

/// The decoded cells of part of a row.
pub(super) struct Runs {
    halves: [u32; 64],
    pub(super) cells: u64,
    /// How many bytes were read, and any count that they end in.
    pub(super) bytes: usize,
    pub(super) count: u64,
}

impl Runs {
    /// Reads some of the short runs at the start of `bytes`.
    #[inline(always)]
    pub(super) fn read(bytes: &[u8]) -> Self {
        let (mut halves, mut word, mut cells, mut last, mut taken) = ([0; 64], 0u64, 0, NO_COUNT, 0);
        for pair in bytes[..bytes.len().min(MAX_CHUNK_BYTES)].as_chunks::<2>().0 {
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

    /// Yields each word of 64 cells, after the offset of its first cell.
    pub(super) fn words(&self) -> impl Iterator<Item = (u64, u64)> {
        let words = self.halves.as_chunks().0.iter().map(|&[low, high]| u64::from(low) | u64::from(high) << 32);
        (0..self.cells).step_by(64).zip(words)
    }
}
