//! Loops: over a domain, and until a flood stops growing.

use cranelift_codegen::ir::condcodes::IntCC;

use super::words::{Known, ZERO};
use super::{Emitter, Word, Words};
use crate::graph::{Domain, Level, Loop, Node, Op};

impl Emitter<'_, '_> {
    pub(super) fn looped(&mut self, node: Node) -> Words {
        let arguments = self.graph.arguments(node).to_vec();
        match (self.graph.op(node), self.graph.as_loop(node)) {
            (_, Some((level, each))) => self.repeat(level, &each),
            (Op::Carried(index), _) => {
                let carried = self.graph.as_loop(arguments[0]).map(|(_, each)| each.carried).unwrap_or_default();
                let before = carried[..index as usize].iter().map(|&[variable, ..]| self.width(variable)).sum();
                self.words(arguments[0]).into_iter().skip(before).take(self.width(node)).collect()
            }
            (Op::Tally(level), _) => self.tally(node, level, arguments[2]),
            (Op::Locate, _) => vec![self.locate(arguments[0], arguments[1])],
            _ => self.flood(node, arguments[0], arguments[1]),
        }
    }

    /// Runs `body` for each member, on what the last round gave. It may leave early by the block that it is given.
    pub(super) fn for_each(
        &mut self,
        (level, over): (Level, Domain),
        start: &[Word],
        body: impl FnOnce(&mut Self, &[Word], cranelift_codegen::ir::Block) -> Words,
    ) -> Words {
        let (rest, has_any) = match over {
            Domain::Cells(cells) => {
                let cells = self.words(cells);
                let any = self.folded(&cells);
                (cells, any)
            }
            Domain::Range(low, high) => {
                let (low, high) = (self.word(low), self.word(high));
                (vec![low], self.compare(IntCC::SignedLessThanOrEqual, low, high))
            }
        };
        let ((round, state), (done, results)) = (self.block_of(rest.len() + start.len()), self.block_of(start.len()));
        self.branch(has_any, (round, &[&rest, start].concat()), (done, start));
        self.code.switch_to_block(round);
        self.scoped(|this| {
            let (rest, carried) = state.split_at(rest.len());
            let (member, variable) = match over {
                Domain::Cells(_) => (this.zeros(rest, Self::trailing_zeros), this.graph.variable(level, 0, false)),
                Domain::Range(..) => (rest[0], this.graph.variable(level, 0, false)),
            };
            this.bind(variable, vec![member]);
            let next = body(this, carried, done);
            let (rest, has_more) = match over {
                Domain::Cells(_) => {
                    let rest = this.without_first(rest);
                    let any = this.folded(&rest);
                    (rest, any)
                }
                Domain::Range(_, high) => {
                    let high = this.word(high);
                    (vec![this.add(member, 1)], this.compare(IntCC::SignedLessThan, member, high))
                }
            };
            this.branch(has_more, (round, &[&rest[..], &next].concat()), (done, &next));
        });
        self.code.switch_to_block(done);
        results
    }

    fn repeat(&mut self, level: Level, each: &Loop) -> Words {
        let [variables, starts, nexts]: [Vec<_>; 3] =
            std::array::from_fn(|index| each.carried.iter().map(|carried| carried[index]).collect());
        let start = self.all_words(&starts);
        self.for_each((level, each.over), &start, |this, carried, done| {
            this.bind_all(&variables, carried);
            let proceeds = this.word(each.proceed);
            this.go_on_if(proceeds, (done, carried));
            this.all_words(&nexts)
        })
    }

    /// A word at a time, which takes fewer instructions for each cell than [`Emitter::for_each`].
    pub(super) fn fill_bag(&mut self, cells: Node) {
        let mut filled = ZERO;
        for (index, word) in (0..).zip(self.words(cells)) {
            let ((round, state), (done, total)) = (self.block_of(2), self.block_of(1));
            self.branch(word, (round, &[word, filled]), (done, &[filled]));
            self.code.switch_to_block(round);
            let bit = self.trailing_zeros(state[0]);
            let cell = self.add(bit, 64 * index);
            self.note(cells, state[1], cell);
            let (rest, next) = (self.without_first(&state[..1])[0], self.add(state[1], 1));
            self.branch(rest, (round, &[rest, next]), (done, &[next]));
            self.code.switch_to_block(done);
            filled = total[0];
        }
    }

    /// Gives the total, and how many members there were.
    fn tally(&mut self, node: Node, level: Level, weight: Node) -> Words {
        self.for_each((level, self.graph.domain(node)), &[ZERO, ZERO], |this, carried, _| {
            let (member, start) = (this.graph.variable(level, 0, false), this.shift_up(carried[0], 16));
            let member = this.word(member);
            let share = this.or(start, member);
            this.note(node, carried[1], share);
            let weight = this.word(weight);
            vec![this.add(carried[0], weight), this.add(carried[1], 1)]
        })
    }

    /// Looks at every share, since the end of a search would be mispredicted.
    fn locate(&mut self, tally: Node, rank: Node) -> Word {
        let (members, rank) = (self.words(tally)[1], self.word(rank));
        let rank = self.shift_up(rank, 16);
        let (last, (round, state), (done, found)) = (self.or(rank, 0xffff), self.block_of(2), self.block_of(1));
        self.branch(members, (round, &[ZERO, ZERO]), (done, &[ZERO]));
        self.code.switch_to_block(round);
        let (share, next) = (self.noted(tally, state[0]), self.add(state[0], 1));
        let is_later = self.compare(IntCC::UnsignedGreaterThan, share, last);
        let (best, has_more) =
            (self.select(is_later, state[1], share), self.compare(IntCC::UnsignedLessThan, next, members));
        self.branch(has_more, (round, &[next, best]), (done, &[best]));
        self.code.switch_to_block(done);
        // The member stays in the low bits, and the share's start is taken from the rank above them.
        let flipped = self.xor(found[0], Known(0xffff));
        self.subtract(last, flipped)
    }

    fn flood(&mut self, node: Node, seeds: Node, within: Node) -> Words {
        let (variable, spread) = self.graph.round_of(&self.graph.steps_of(node));
        self.evaluate(&self.graph.invariants(&[spread], Level::FLOOD));
        let (seeds, within) = (self.words(seeds), self.words(within));
        let (start, (round, reached), done) = (
            self.zipped(&seeds, &within, |this, a, b| this.and(a, b)),
            self.block_of(within.len()),
            self.code.create_block(),
        );
        self.jump(round, &start);
        self.code.switch_to_block(round);
        let spread = self.scoped(|this| {
            this.bind_all(&[variable], &reached);
            this.words(spread)
        });
        let next = self.zipped(&spread, &within, |this, a, b| this.and(a, b));
        let gained = self.zipped(&next, &reached, |this, a, b| this.xor(a, b));
        let has_grown = self.folded(&gained);
        self.branch(has_grown, (round, &next), (done, &[]));
        self.code.switch_to_block(done);
        next
    }
}
