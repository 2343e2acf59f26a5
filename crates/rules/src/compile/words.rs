//! Operations on one machine word, which write no code where a word is known.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder, Value};

use super::{Emitter, Words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    Known(u64),
    Unknown(Value),
}

pub(super) use Word::{Known, Unknown};
pub(super) const ZERO: Word = Known(0);
pub(super) const ONES: Word = Known(u64::MAX);

impl From<i64> for Word {
    fn from(number: i64) -> Self {
        Known(number as u64)
    }
}

/// Defines a method that writes one instruction, unless one of the cases gives its result.
macro_rules! binary {
    ($name:ident, $instruction:ident, |$a:ident, $b:ident| $($case:pat => $result:expr),*) => {
        pub(super) fn $name(&mut self, $a: Word, $b: impl Into<Word>) -> Word {
            let $b = $b.into();
            match ($a, $b) {
                $($case => $result,)*
                _ => {
                    let (a, b) = (self.value($a), self.value($b));
                    Unknown(self.code.ins().$instruction(a, b))
                }
            }
        }
    };
}

macro_rules! unary {
    ($name:ident, $instruction:ident, |$word:ident| $result:expr) => {
        pub(super) fn $name(&mut self, word: Word) -> Word {
            match word {
                Known($word) => Known($result.into()),
                Unknown(value) => Unknown(self.code.ins().$instruction(value)),
            }
        }
    };
}

impl Emitter<'_, '_> {
    binary!(and, band, |a, b| (Known(a), Known(b)) => Known(a & b), (ZERO, _) | (_, ONES) => a, (_, ZERO) | (ONES, _) => b);
    binary!(or, bor, |a, b| (Known(a), Known(b)) => Known(a | b), (ZERO, _) => b, (_, ZERO) => a);
    binary!(xor, bxor, |a, b| (Known(a), Known(b)) => Known(a ^ b), (ZERO, _) => b, (_, ZERO) => a);
    binary!(add, iadd, |a, b| (Known(a), Known(b)) => Known(a.wrapping_add(b)), (ZERO, _) => b, (_, ZERO) => a);
    binary!(subtract, isub, |a, b| (Known(a), Known(b)) => Known(a.wrapping_sub(b)), (_, ZERO) => a);
    binary!(multiply, imul, |a, b| (ZERO, _) | (_, Known(1)) => a, (_, ZERO) | (Known(1), _) => b);
    binary!(high_product, umulhi, |a, b| (ZERO, _) | (_, ZERO) => ZERO);
    binary!(shift_up, ishl, |a, b| (Known(a), Known(b)) => Known(a.wrapping_shl(b as u32)), (ZERO, _) | (_, ZERO) => a);
    binary!(shift_down, ushr, |a, b| (Known(a), Known(b)) => Known(a.wrapping_shr(b as u32)), (ZERO, _) | (_, ZERO) => a);
    binary!(rotate_down, rotr, |a, b| (ZERO, _) | (_, ZERO) => a);
    unary!(not, bnot, |word| !word);
    unary!(count_ones, popcnt, |word| word.count_ones());
    unary!(trailing_zeros, ctz, |word| word.trailing_zeros());
    unary!(leading_zeros, clz, |word| word.leading_zeros());

    pub(super) fn value(&mut self, word: Word) -> Value {
        match word {
            Known(known) => self.code.ins().iconst(I64, known as i64),
            Unknown(value) => value,
        }
    }

    pub(super) fn and_not(&mut self, a: Word, b: Word) -> Word {
        let opposite = if a == ZERO { ZERO } else { self.not(b) };
        self.and(a, opposite)
    }

    /// Gives 0 or 1.
    pub(super) fn compare(&mut self, how: IntCC, a: Word, b: impl Into<Word>) -> Word {
        match (how, a, b.into()) {
            (IntCC::Equal, Known(a), Known(b)) => Known((a == b).into()),
            (IntCC::NotEqual, Known(a), Known(b)) => Known((a != b).into()),
            (_, a, b) => {
                let (a, b) = (self.value(a), self.value(b));
                let holds = self.code.ins().icmp(how, a, b);
                Unknown(self.code.ins().uextend(I64, holds))
            }
        }
    }

    /// Any condition but 0 gives the first.
    pub(super) fn select(&mut self, condition: Word, one: Word, other: Word) -> Word {
        match condition {
            ZERO => other,
            Unknown(condition) if one != other => {
                let (one, other) = (self.value(one), self.value(other));
                Unknown(self.code.ins().select(condition, one, other))
            }
            _ => one,
        }
    }

    /// A block that takes so many words.
    pub(super) fn block_of(&mut self, words: usize) -> (Block, Words) {
        let block = self.code.create_block();
        (block, (0..words).map(|_| Unknown(self.code.append_block_param(block, I64))).collect())
    }

    pub(super) fn jump(&mut self, block: Block, words: &[Word]) {
        let arguments = self.arguments(words);
        self.code.ins().jump(block, &arguments);
    }

    pub(super) fn branch(&mut self, condition: Word, one: (Block, &[Word]), other: (Block, &[Word])) {
        let (condition, these, those) = (self.value(condition), self.arguments(one.1), self.arguments(other.1));
        self.code.ins().brif(condition, one.0, &these, other.0, &those);
    }

    /// Goes on in a new block if the condition holds, and otherwise leaves for `exit`.
    pub(super) fn go_on_if(&mut self, condition: Word, exit: (Block, &[Word])) {
        if !matches!(condition, Known(1..)) {
            let next = self.code.create_block();
            self.branch(condition, (next, &[]), exit);
            self.code.switch_to_block(next);
        }
    }

    fn arguments(&mut self, words: &[Word]) -> Vec<BlockArg> {
        words.iter().map(|&word| self.value(word).into()).collect()
    }
}
