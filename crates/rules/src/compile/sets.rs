//! The operations that give a set, or that measure one.

use cranelift_codegen::ir::condcodes::IntCC;

use super::words::{Known, ZERO};
use super::{Emitter, Word, Words};
use crate::graph::{Node, Op};

impl Emitter<'_, '_> {
    pub(super) fn set_operation(&mut self, node: Node) -> Words {
        let (op, arguments) = (self.graph.op(node), self.graph.arguments(node).to_vec());
        let (cells, last) = (self.words(arguments[0]), arguments[arguments.len() - 1]);
        let other = self.words(last);
        match op {
            Op::Union => self.zipped(&cells, &other, |this, a, b| this.or(a, b)),
            Op::Intersection => {
                let [cells, other] =
                    [(cells, last), (other, arguments[0])].map(|(words, masked)| self.needed(words, masked));
                self.zipped(&cells, &other, |this, a, b| this.and(a, b))
            }
            Op::Difference => self.zipped(&cells, &other, Self::and_not),
            Op::Shift(by) => self.shifted(&cells, by),
            Op::Run { by, length } => doublings(length).fold(cells, |starts, steps| {
                let further = self.shifted(&starts, -by * steps);
                self.zipped(&starts, &further, |this, a, b| this.and(a, b))
            }),
            _ => self.at_first_word(
                &cells,
                |_| ZERO,
                |this, word| {
                    let below = this.subtract(word, 1);
                    this.xor(below, word)
                },
            ),
        }
    }

    pub(super) fn zipped(&mut self, a: &[Word], b: &[Word], join: impl Fn(&mut Self, Word, Word) -> Word) -> Words {
        a.iter().zip(b).map(|(&a, &b)| join(self, a, b)).collect()
    }

    /// A mask, with ones for each word in which it takes nothing from a set.
    fn needed(&self, mask: Words, masked: Node) -> Words {
        let needed = |(word, may): (Word, u64)| {
            if matches!(word, Known(mask) if may & !mask == 0) { super::words::ONES } else { word }
        };
        if self.graph.op(masked) == Op::Constant {
            mask
        } else {
            mask.into_iter().zip(self.graph.may(masked).0).map(needed).collect()
        }
    }

    fn shifted(&mut self, cells: &[Word], by: i32) -> Words {
        let (words, bits) = (by.div_euclid(64), i64::from(by.rem_euclid(64)));
        let word = |index: i32| cells.get(index as usize).copied().unwrap_or(ZERO);
        let shifted = |index: i32| {
            let high = self.shift_up(word(index - words), bits);
            let low = if bits == 0 { ZERO } else { self.shift_down(word(index - words - 1), 64 - bits) };
            // An `or` would make the three into one `shld`, which is slower on AMD's processors.
            self.add(high, low)
        };
        (0..cells.len() as i32).map(shifted).collect()
    }

    /// Changes the words up to the first that has a member, and gives the rest as `later` has them.
    fn at_first_word(
        &mut self,
        cells: &[Word],
        later: impl Fn(Word) -> Word,
        change: impl Fn(&mut Self, Word) -> Word,
    ) -> Words {
        let mut earlier = ZERO;
        let each = |&word: &Word| {
            let changed = change(self, word);
            let result = self.select(earlier, later(word), changed);
            earlier = self.or(earlier, word);
            result
        };
        cells.iter().map(each).collect()
    }

    pub(super) fn without_first(&mut self, cells: &[Word]) -> Words {
        self.at_first_word(
            cells,
            |word| word,
            |this, word| {
                let below = this.add(word, -1);
                this.and(word, below)
            },
        )
    }

    /// Its words, laid over each other.
    pub(super) fn folded(&mut self, cells: &[Word]) -> Word {
        cells.iter().fold(ZERO, |all, &word| self.or(all, word))
    }

    pub(super) fn count(&mut self, cells: &[Word]) -> Word {
        cells.iter().fold(ZERO, |total, &word| {
            let count = self.count_ones(word);
            self.add(total, count)
        })
    }

    /// The zeros before the first one, with the words taken in this order and each counted by `zeros`.
    pub(super) fn zeros(&mut self, cells: &[Word], zeros: fn(&mut Self, Word) -> Word) -> Word {
        let mut found = None;
        for (index, &word) in cells.iter().enumerate().rev() {
            let own = zeros(self, word);
            let own = self.add(own, 64 * index as i64);
            found = Some(found.map_or(own, |later| self.select(word, own, later)));
        }
        found.unwrap_or(ZERO)
    }

    pub(super) fn has_folded_run(&mut self, cells: &[Word], by: i32, length: u32) -> Word {
        let folded = self.folded(cells);
        let starts = doublings(length).fold(folded, |starts, steps| {
            let further = self.rotate_down(starts, i64::from((by * steps).rem_euclid(64)));
            self.and(starts, further)
        });
        self.compare(IntCC::NotEqual, starts, 0)
    }

    /// The last of these bits from which a word still has so many members. All are counted at once.
    fn last_start(&mut self, word: Word, members: Word, starts: &[i64]) -> Word {
        let (earlier @ [_, ..], later) = starts.split_at(starts.len() / 2) else {
            return starts.first().map_or(ZERO, |&start| start.into());
        };
        let upper = self.shift_down(word, later[0]);
        let above = self.count_ones(upper);
        let [earlier, later] = [earlier, later].map(|starts| self.last_start(word, members, starts));
        let is_earlier = self.compare(IntCC::UnsignedLessThan, above, members);
        self.select(is_earlier, earlier, later)
    }

    /// Finds the word and then the byte by their counts, and looks the bit up.
    pub(super) fn nth(&mut self, cells: Node, rank: Word) -> Word {
        let (words, may) = (self.words(cells), self.graph.may(cells).0);
        let (mut word, mut cell, mut through) = (words[0], ZERO, self.count_ones(words[0]));
        let mut total = through;
        for (index, &next) in words.iter().enumerate().skip(1).filter(|&(_, &next)| next != ZERO) {
            let (is_earlier, count) = (self.compare(IntCC::UnsignedLessThan, rank, total), self.count_ones(next));
            total = self.add(total, count);
            word = self.select(is_earlier, word, next);
            cell = self.select(is_earlier, cell, Known(64 * index as u64));
            through = self.select(is_earlier, through, total);
        }
        // How many members of that word there are from this one up.
        let (from_here, span) = (self.subtract(through, rank), may.into_iter().fold(0, |any, word| any | word));
        let bytes: Vec<i64> = (0..64).step_by(8).filter(|&start| span >> start != 0).collect();
        let start = self.last_start(word, from_here, &bytes);
        let (rest, cell) = (self.shift_down(word, start), self.add(cell, start));
        let count = self.count_ones(rest);
        let rank = self.subtract(count, from_here);
        let bit = self.nth_in_byte(rest, rank);
        self.add(cell, bit)
    }
}

/// The steps by which runs of one are lengthened to this, each at most doubling them.
fn doublings(length: u32) -> impl Iterator<Item = i32> {
    (0..length.next_power_of_two().ilog2()).map(move |round| (1 << round).min(length - (1 << round)) as i32)
}
