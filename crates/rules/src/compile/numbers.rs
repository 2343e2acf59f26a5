//! The operations that give a number.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use quadrille_core::grid::Bits;

use super::words::{Known, Unknown, ZERO};
use super::{Emitter, Word};
use crate::graph::{Node, Op};
use crate::play::Wyrand;
use crate::program::Arithmetic;

impl Emitter<'_, '_> {
    pub(super) fn number_operation(&mut self, node: Node) -> Word {
        let (op, arguments) = (self.graph.op(node), self.graph.arguments(node).to_vec());
        let (mut first, second) = (self.words(arguments[0]), self.words(arguments[arguments.len().min(2) - 1]));
        match op {
            Op::Count => self.count(&first),
            Op::Any => {
                let folded = self.folded(&first);
                self.compare(IntCC::NotEqual, folded, 0)
            }
            Op::TrailingZeros => self.zeros(&first, Self::trailing_zeros),
            Op::LeadingZeros => {
                first.reverse();
                self.zeros(&first, Self::leading_zeros)
            }
            Op::Nth => self.nth(arguments[0], second[0]),
            Op::HasFoldedRun { by, length } => self.has_folded_run(&first, by, length),
            Op::Arithmetic(how) => self.arithmetic(how, node, first[0], second[0]),
            Op::RandomBelow => {
                let salted = self.xor(first[0], Known(Wyrand::SALT));
                let bits = self.folded_product(first[0], salted);
                self.high_product(bits, second[0])
            }
            Op::Mix => {
                // The interpreter's sets may have more words, which are empty.
                let words = if self.graph.is_cells(arguments[1]) { self.graph.layout.words() } else { 1 };
                second.into_iter().chain(std::iter::repeat(ZERO)).take(words).fold(first[0], |hash, word| {
                    let salted = self.xor(word, Known(Bits::MIX_SALT));
                    let salted = self.xor(hash, salted);
                    self.folded_product(salted, Known(Bits::MIX_FACTOR))
                })
            }
            Op::Remembered => self.remembered(first[0], second[0]),
            _ => self.add(first[0], second[0]),
        }
    }

    /// The two halves of a 128-bit product, laid over each other.
    fn folded_product(&mut self, a: Word, b: Word) -> Word {
        let (low, high) = (self.multiply(a, b), self.high_product(a, b));
        self.xor(low, high)
    }

    fn arithmetic(&mut self, how: Arithmetic, node: Node, a: Word, b: Word) -> Word {
        let (low, high) = self.graph.range(node);
        match how {
            Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply if low == i64::MIN || high == i64::MAX => {
                self.saturating(how, a, b)
            }
            Arithmetic::Add => self.add(a, b),
            Arithmetic::Subtract => self.subtract(a, b),
            Arithmetic::Multiply => self.multiply(a, b),
            Arithmetic::Divide => self.quotient(node, a, b),
            Arithmetic::Remainder => {
                let quotient = self.quotient(node, a, b);
                let whole = self.multiply(quotient, b);
                let (rest, is_void) = (self.subtract(a, whole), self.is_zero_or_minus_one(b));
                self.select(is_void, ZERO, rest)
            }
            Arithmetic::Min | Arithmetic::Max => {
                let is_first = self.compare(
                    if how == Arithmetic::Min { IntCC::SignedLessThan } else { IntCC::SignedGreaterThan },
                    a,
                    b,
                );
                self.select(is_first, a, b)
            }
            Arithmetic::Equal if a == ZERO => self.compare(IntCC::Equal, b, a),
            Arithmetic::Equal => self.compare(IntCC::Equal, a, b),
            Arithmetic::Less => self.compare(IntCC::SignedLessThan, a, b),
            Arithmetic::And => self.and(a, b),
            Arithmetic::Or => self.or(a, b),
        }
    }

    fn saturating(&mut self, how: Arithmetic, a: Word, b: Word) -> Word {
        let (x, y) = (self.value(a), self.value(b));
        let (result, overflows) = match how {
            Arithmetic::Add => self.code.ins().sadd_overflow(x, y),
            Arithmetic::Subtract => self.code.ins().ssub_overflow(x, y),
            _ => self.code.ins().smul_overflow(x, y),
        };
        let signed = if how == Arithmetic::Multiply { self.xor(a, b) } else { a };
        let is_negative = self.shift_down(signed, 63);
        let end = self.add(is_negative, i64::MAX);
        self.select(Unknown(overflows), end, Unknown(result))
    }

    /// Rounds down. The processor is never given a divisor that could make it trap.
    fn quotient(&mut self, node: Node, a: Word, b: Word) -> Word {
        match (self.graph.range(self.graph.arguments(node)[0]), b) {
            ((0.., _), Known(divisor @ ..0x8000_0000)) if divisor.is_power_of_two() => {
                return self.shift_down(a, i64::from(divisor.ilog2()));
            }
            // Exact for 32 bits: Lemire, Kaser and Kurz, "Faster remainder by direct computation".
            ((0.., ..=0xffff_ffff), Known(divisor @ 2..=0xffff_ffff)) => {
                return self.high_product(a, Known(u64::MAX / divisor + 1));
            }
            _ => {}
        }
        let is_special = self.is_zero_or_minus_one(b);
        let divisor = self.select(is_special, Known(1), b);
        let (x, y) = (self.value(a), self.value(divisor));
        let truncated = Unknown(self.code.ins().sdiv(x, y));
        let (whole, signs) = (self.multiply(truncated, divisor), self.xor(a, divisor));
        let (is_inexact, is_negative) = (self.compare(IntCC::NotEqual, whole, a), self.shift_down(signs, 63));
        let rounding = self.and(is_inexact, is_negative);
        let (floored, negated) = (self.subtract(truncated, rounding), self.saturating(Arithmetic::Subtract, ZERO, a));
        let special = self.select(b, negated, ZERO);
        self.select(is_special, special, floored)
    }

    fn is_zero_or_minus_one(&mut self, word: Word) -> Word {
        let next = self.add(word, 1);
        let even = self.and(next, !1);
        self.compare(IntCC::Equal, even, 0)
    }
}
