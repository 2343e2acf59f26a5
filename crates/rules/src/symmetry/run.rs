//! Running a procedure on a position whose every cell and number is unknown.
//!
//! Each function gives `None` if it meets what it cannot follow, or runs out of work.

use quadrille_core::grid::{Cell, Symmetry};

use super::term::{FALSE, TRUE, Term, hash_of};
use crate::interpreter::{Choices, NO_CHOICES};
use crate::program::{
    Arithmetic, CellsOp, Domain, Instruction, Loop, Meaning, NumberOp, Part, Procedure, Register, Shift,
};
use crate::rules::Rules;

pub(super) struct Run<'a> {
    rules: &'a Rules,
    /// For each cell, the one that it is the image of. Unknowns are named by those.
    names: Vec<Cell>,
    /// For each register, what it holds as a number, and for each cell as a set.
    numbers: Vec<Term>,
    sets: Vec<Vec<Term>>,
    /// What has been required so far, and a hash of the endings that have been looked at.
    required: Term,
    pub(super) concluded: u64,
    pub(super) work_left: usize,
}

impl<'a> Run<'a> {
    pub(super) fn new(rules: &'a Rules, symmetry: Option<&Symmetry>, work_left: usize) -> Self {
        let mut names: Vec<_> = rules.layout.board.cells().collect();
        for (symmetry, cell) in
            symmetry.into_iter().flat_map(|each| rules.layout.board.cells().map(move |cell| (each, cell)))
        {
            names[usize::from(symmetry.image(cell))] = cell;
        }
        Self { rules, names, numbers: Vec::new(), sets: Vec::new(), required: TRUE, concluded: 0, work_left }
    }

    fn set_of(&self, bit: impl Fn(usize) -> Term) -> Vec<Term> {
        (0..self.names.len()).map(bit).collect()
    }

    pub(super) fn begin(&mut self, procedure: &Procedure) {
        let (first, layout) = (self.rules.start.len(), &self.rules.layout);
        (self.numbers, self.sets) = (vec![FALSE; procedure.size], vec![self.set_of(|_| FALSE); procedure.size]);
        for &(word, _) in &self.rules.fields {
            let unknown = |cell: usize| Term::unknown_truth(hash_of([word as u64, self.names[cell].into()]));
            self.sets[word] =
                self.set_of(|cell| if layout.cells.contains(cell as Cell) { unknown(cell) } else { FALSE });
            self.numbers[word] = Term::Number(word as u64);
        }
        // A constant does not say whether it is a set or a number, so each word is read as the start of either.
        for (index, &word) in procedure.constants.iter().enumerate() {
            let bit =
                |cell: usize| procedure.constants.get(index + cell / 64).map_or(0, |word| word >> (cell % 64) & 1);
            self.sets[first + index] = self.set_of(|cell| Term::Known(bit(cell) as i64));
            self.numbers[first + index] = Term::Known(word as i64);
        }
    }

    /// A hash of what a register holds, which is the same for a set and for its image.
    pub(super) fn hash(&self, register: Register, is_cells: bool) -> u64 {
        let bits =
            self.names.iter().zip(&self.sets[register.index()]).map(|(&name, bit)| hash_of([name.into(), bit.hash()]));
        if is_cells { bits.fold(0, u64::wrapping_add) } else { self.number(register).hash() }
    }

    fn number(&self, register: Register) -> Term {
        self.numbers[register.index()]
    }

    /// Gives each set of choices that the block could allow, with the condition on which it does.
    pub(super) fn search(&mut self, block: &[Instruction]) -> Option<Vec<(Choices, Term)>> {
        let (outer, mut found) = (std::mem::replace(&mut self.required, TRUE), Vec::new());
        self.search_on(block, NO_CHOICES, 0, &mut found)?;
        self.required = outer;
        Some(found)
    }

    fn search_on(
        &mut self,
        block: &[Instruction],
        mut choices: Choices,
        made: usize,
        found: &mut Vec<(Choices, Term)>,
    ) -> Option<()> {
        let rest = self.until_choice(block, TRUE)?;
        let [Instruction::Choose { guard, from, chosen, .. }, rest @ ..] = rest else {
            found.extend((self.required != FALSE).then_some((choices, self.required)));
            return Some(());
        };
        if self.number(*guard).known()? == 0 {
            return self.search_on(rest, choices, made, found);
        }
        let required = self.required;
        for (part, is_member) in self.members(from)? {
            (*choices.get_mut(made)?, self.required) = (part, required & is_member);
            self.set_member(*chosen, from, part);
            self.search_on(rest, choices, made + 1, found)?;
        }
        Some(())
    }

    pub(super) fn run(&mut self, mut block: &[Instruction], choices: Choices) -> Option<()> {
        let mut parts = choices.into_iter();
        self.concluded = 0;
        while let [Instruction::Choose { guard, from, chosen, .. }, rest @ ..] = self.until_choice(block, TRUE)? {
            if self.number(*guard).known()? != 0 {
                self.set_member(*chosen, from, parts.next()?);
            }
            block = rest;
        }
        Some(())
    }

    /// Those that could be members, each with the condition on which it is.
    fn members(&self, domain: &Domain) -> Option<Vec<(Part, Term)>> {
        let mut members: Vec<_> = match *domain {
            Domain::Cells(cells) => (0..).map(Part).zip(self.sets[cells.index()].iter().copied()).collect(),
            Domain::Range(low, high) => {
                let range = self.number(low).known()?..=self.number(high).known()?;
                let fits = range.is_empty() || *range.start() >= 0 && *range.end() <= crate::limits::MAX_COUNT;
                fits.then(|| range.map(|number| (Part::number(number), TRUE)).collect())?
            }
            Domain::Listed(ref listed) => {
                listed.iter().map(|&(part, guard)| (part, self.number(guard).holds())).collect()
            }
        };
        members.retain(|&(_, is_member)| is_member != FALSE);
        Some(members)
    }

    fn set_member(&mut self, register: Register, domain: &Domain, part: Part) {
        match (domain, part.meaning()) {
            (Domain::Cells(_), _) => {
                self.sets[register.index()] = self.set_of(|cell| Term::Known((cell == usize::from(part.0)).into()))
            }
            (Domain::Range(..), Meaning::Number(number)) => self.numbers[register.index()] = Term::Known(number),
            _ => self.numbers[register.index()] = Term::Known(part.0.into()),
        }
    }

    /// `is_reached` is the condition on which the block runs at all.
    fn until_choice<'b>(&mut self, block: &'b [Instruction], is_reached: Term) -> Option<&'b [Instruction]> {
        for (index, instruction) in block.iter().enumerate() {
            self.work_left = self.work_left.checked_sub(self.names.len())?;
            match *instruction {
                Instruction::Cells(to, ref op) => self.sets[to.index()] = self.work_out_cells(op)?,
                Instruction::Number(to, ref op) => self.numbers[to.index()] = self.work_out_number(op)?,
                Instruction::If(condition, _) if self.number(condition) == FALSE => {}
                Instruction::If(condition, ref body) => {
                    _ = self.until_choice(body, is_reached & self.number(condition).holds())?
                }
                Instruction::Loop(ref each) => self.repeat(each, is_reached)?,
                Instruction::Choose { .. } => return Some(&block[index..]),
                Instruction::Require { condition, .. } => {
                    self.required = self.required & (!is_reached | self.number(condition).holds())
                }
                Instruction::Exists(to, ref body) => {
                    self.numbers[to.index()] =
                        self.search(body)?.into_iter().fold(FALSE, |any, (_, holds)| any | holds);
                }
                Instruction::Draw(..) => return None,
                Instruction::Conclude { guard, verdict, seat, ending } => {
                    let holds = is_reached & self.number(guard).holds();
                    if holds != FALSE {
                        self.concluded =
                            hash_of([self.concluded, holds.hash(), verdict as u64, seat as u64, ending as u64]);
                    }
                }
            }
        }
        Some(&[])
    }

    fn repeat(&mut self, each: &Loop, is_reached: Term) -> Option<()> {
        each.carried.iter().for_each(|carried| self.assign(carried.variable, carried.start, carried.is_cells, TRUE));
        let mut goes_on = TRUE;
        for (part, is_member) in self.members(&each.over)? {
            goes_on = goes_on & self.number(each.proceed).holds();
            self.set_member(each.member, &each.over, part);
            self.until_choice(&each.body, is_reached & goes_on & is_member)?;
            each.carried
                .iter()
                .for_each(|carried| self.assign(carried.variable, carried.next, carried.is_cells, goes_on & is_member));
        }
        Some(())
    }

    fn assign(&mut self, to: Register, from: Register, is_cells: bool, condition: Term) {
        let (to, from) = (to.index(), from.index());
        match is_cells {
            true => self.sets[to] = self.set_of(|cell| condition.select(self.sets[from][cell], self.sets[to][cell])),
            false => self.numbers[to] = condition.select(self.numbers[from], self.numbers[to]),
        }
    }

    /// The cell that a shift brings to this one, and the condition on which it does.
    fn source(&self, cell: usize, Shift { from, by }: Shift) -> Option<(usize, Term)> {
        let source = cell.checked_add_signed(-by as isize)?;
        Some((source, *self.sets[from.index()].get(source)?)).filter(|&(_, moves)| moves != FALSE)
    }

    fn work_out_cells(&self, op: &CellsOp) -> Option<Vec<Term>> {
        let set = |register: Register| &self.sets[register.index()];
        Some(match *op {
            CellsOp::Union(a, b) => self.set_of(|cell| set(a)[cell] | set(b)[cell]),
            CellsOp::Intersection(a, b) => self.set_of(|cell| set(a)[cell] & set(b)[cell]),
            CellsOp::Difference(a, b) => self.set_of(|cell| set(a)[cell] & !set(b)[cell]),
            CellsOp::Shift(cells, shift) => {
                self.set_of(|cell| self.source(cell, shift).map_or(FALSE, |(source, moves)| set(cells)[source] & moves))
            }
            CellsOp::Flood { seeds, within, ref shifts, .. } => {
                let name = |cell: usize| u64::from(self.names[cell]);
                let cells = || (0..self.names.len()).filter(|&cell| set(within)[cell] != FALSE);
                let steps = cells().flat_map(|cell| {
                    let sources = shifts.iter().filter_map(move |&shift| self.source(cell, shift));
                    sources.map(move |(source, moves)| hash_of([name(cell), name(source), moves.hash()]))
                });
                let flood =
                    hash_of([steps.fold(0, u64::wrapping_add), self.hash(seeds, true), self.hash(within, true)]);
                let is_dry = cells().all(|cell| set(seeds)[cell] == FALSE);
                let reached = |cell| Term::unknown_truth(hash_of([flood, name(cell), 0]));
                self.set_of(|cell| if is_dry || set(within)[cell] == FALSE { FALSE } else { reached(cell) })
            }
            CellsOp::First(cells) => set(cells)
                .iter()
                .scan(FALSE, |earlier, &bit| Some(bit & !std::mem::replace(earlier, *earlier | bit)))
                .collect(),
            CellsOp::Block(corners) => {
                let [a, b, c, d] = corners.map(|corner| self.number(corner).known());
                let block: crate::layout::Cells = self.rules.layout.block([a?, b?, c?, d?]);
                self.set_of(|cell| Term::Known(block.contains(cell as Cell).into()))
            }
            CellsOp::Select(condition, one, other) => {
                self.set_of(|cell| self.number(condition).select(set(one)[cell], set(other)[cell]))
            }
        })
    }

    fn work_out_number(&self, op: &NumberOp) -> Option<Term> {
        let bits = |register: Register| self.sets[register.index()].iter().copied();
        let count =
            |bits: &mut dyn Iterator<Item = Term>| bits.fold(FALSE, |sum, bit| sum.arithmetic(Arithmetic::Add, bit));
        let place = |cells| match bits(cells).position(|bit| bit != FALSE) {
            Some(first) => (self.sets[cells.index()][first] == TRUE).then(|| self.rules.layout.place(first as Cell)),
            None => Some((0, 0)),
        };
        Some(match *op {
            NumberOp::Count(cells) => count(&mut bits(cells)),
            NumberOp::Any(cells) => bits(cells).fold(FALSE, |any, bit| any | bit),
            NumberOp::Total(cells, ref planes) => planes.iter().rev().fold(FALSE, |total, &plane| {
                let ones = count(&mut bits(cells).zip(bits(plane)).map(|(one, other)| one & other));
                total.arithmetic(Arithmetic::Multiply, Term::Known(2)).arithmetic(Arithmetic::Add, ones)
            }),
            NumberOp::Column(cells) => Term::Known(place(cells)?.0),
            NumberOp::Row(cells) => Term::Known(place(cells)?.1),
            NumberOp::Arithmetic(how, a, b) => self.number(a).arithmetic(how, self.number(b)),
            NumberOp::Select(condition, one, other) => {
                self.number(condition).select(self.number(one), self.number(other))
            }
            NumberOp::Hash(..) | NumberOp::Remembered(..) => return None,
        })
    }
}
