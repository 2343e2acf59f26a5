//! Random expressions against a plain model of them, on every shape of board.
//!
//! Each is worked out twice: from regions, so that it is folded to a constant, and from marks, so that it is run.

use std::collections::BTreeSet;

use quadrille_core::game::{Random, Rng};

use crate::{read, start};

type Place = (i64, i64);
type Set = BTreeSet<Place>;

struct Model {
    rng: Rng,
    size: Place,
    wrapped: bool,
    board: Set,
    /// What `set0`, `set1` and `set2` stand for.
    sets: Vec<Set>,
}

fn name((x, y): Place) -> String {
    format!("{}{}", char::from(b'a' + x as u8), y + 1)
}

fn listed(set: &Set) -> String {
    set.iter().fold("nowhere".to_owned(), |list, &place| format!("{list} | {}", name(place)))
}

impl Model {
    fn between(&mut self, low: i64, high: i64) -> i64 {
        low + self.rng.below((high - low + 1) as usize) as i64
    }

    fn some_of(&mut self, set: &Set, one_in: usize) -> Set {
        set.iter().copied().filter(|_| self.rng.below(one_in) == 0).collect()
    }

    fn directions(&mut self) -> (String, Vec<Place>) {
        let ways: Vec<_> = (0..self.between(1, 3)).map(|_| (self.between(-2, 2), self.between(-2, 2))).collect();
        (ways.iter().map(|(x, y)| format!("direction({x}, {y})")).collect::<Vec<_>>().join(" | "), ways)
    }

    fn step(&self, set: &Set, ways: &[Place], times: i64) -> Set {
        let moved = set.iter().flat_map(|&(x, y)| {
            ways.iter().map(move |&(right, down)| (x + right * times.max(0), y + down * times.max(0)))
        });
        let wrap =
            |(x, y): Place| if self.wrapped { (x.rem_euclid(self.size.0), y.rem_euclid(self.size.1)) } else { (x, y) };
        moved.map(wrap).filter(|place| self.board.contains(place)).collect()
    }

    fn cells(&mut self, depth: usize) -> (String, Set) {
        if depth == 0 {
            let index = self.rng.below(3);
            return (format!("set{index}"), self.sets[index].clone());
        }
        let ((a, one), (b, other), (ways, steps)) = (self.cells(depth - 1), self.cells(depth - 1), self.directions());
        let (n, number) = self.number(depth - 1);
        match self.rng.below(10) {
            0 => (format!("({a} | {b})"), &one | &other),
            1 => (format!("({a} & {b})"), &one & &other),
            2 => (format!("({a} - {b})"), &one - &other),
            3 => (format!("step({a}, {ways})"), self.step(&one, &steps, 1)),
            4 => (format!("step({a}, {ways}, {n} % 5 - 1)"), self.step(&one, &steps, number.rem_euclid(5) - 1)),
            5 => {
                let mut reached = &one & &other;
                while !(&self.step(&reached, &steps, 1) & &other).is_subset(&reached) {
                    reached = &reached | &(&self.step(&reached, &steps, 1) & &other);
                }
                (format!("flood({a}, {b}, {ways})"), reached)
            }
            6 => (
                format!("(if {n} % 2 is 0 or {a} in {b} then {a} else {b})"),
                if number % 2 == 0 || !one.is_empty() && one.is_subset(&other) { one } else { other },
            ),
            7 => (format!("first({a})"), one.into_iter().min_by_key(|&(x, y)| (y, x)).into_iter().collect()),
            8 => (
                format!("(column({n}) | {a})"),
                self.board.iter().copied().filter(|place| place.0 + 1 == number || one.contains(place)).collect(),
            ),
            _ => {
                let kept =
                    one.into_iter().filter(|&place| !self.step(&[place].into(), &steps, 1).is_disjoint(&self.sets[0]));
                (format!("union(cell for cell in {a} where step(cell, {ways}) & set0)"), kept.collect())
            }
        }
    }

    fn number(&mut self, depth: usize) -> (String, i64) {
        if depth == 0 {
            let (index, less) = (self.rng.below(3), self.between(0, 9));
            return (format!("(count(set{index}) - {less})"), self.sets[index].len() as i64 - less);
        }
        let ((a, one), (b, other), (set, cells)) =
            (self.number(depth - 1), self.number(depth - 1), self.cells(depth - 1));
        match self.rng.below(7) {
            0 => (format!("({a} - {b})"), one - other),
            1 => (format!("({a} * {b} / 3)"), (one * other).div_euclid(3)),
            2 => (format!("min({a}, max({b}, 2))"), one.min(other.max(2))),
            3 => (
                format!("(if {a} <= {b} and {set} then {a} else {b})"),
                if one <= other && !cells.is_empty() { one } else { other },
            ),
            4 => (format!("sum(row_of(cell) - 3 for cell in {set})"), cells.iter().map(|(_, y)| y - 2).sum()),
            5 => (
                format!("most(-column_of(cell) for cell in {set})"),
                cells.iter().map(|(x, _)| -x - 1).max().unwrap_or(0),
            ),
            _ => (format!("count(n % 2 is 0 for n in 1..min({a}, 40))"), one.clamp(0, 40) / 2),
        }
    }
}

#[test]
fn expressions_agree_with_a_plain_model_whether_folded_or_run() {
    for seed in 0..300 {
        let mut model =
            Model { rng: Rng::new(seed), size: (0, 0), wrapped: false, board: Set::new(), sets: Vec::new() };
        let most = [4, 9, 14, 26][model.rng.below(4)];
        let (width, height, shape) = (model.between(2, most), model.between(2, most), model.rng.below(4));
        let side = width / 2 + width % 2;
        let (outline, size) = match shape {
            0 => (format!("hexagon({side})"), (2 * side - 1, 2 * side - 1)),
            1 => (format!("triangle({width})"), (width, width)),
            _ => (format!("{}({width}, {height})", ["rectangle", "rhombus"][shape - 2]), (width, height)),
        };
        let is_on_board = |&(x, y): &Place| [(x + y - size.0 + 1).abs() < side, x + y < width, true, true][shape];
        let whole: Set = (0..size.0).flat_map(|x| (0..size.1).map(move |y| (x, y))).filter(is_on_board).collect();
        let holes = model.some_of(&whole.iter().copied().skip(1).collect(), 8);
        (model.size, model.wrapped, model.board) = (size, shape > 1 && seed % 2 == 0, &whole - &holes);
        model.sets = [2, 3, 6].map(|one_in| model.some_of(&model.board.clone(), one_in)).into();

        let ((cells, set), (number, value)) = (model.cells(3), model.number(2));
        let head = format!(
            "Quadrille rules 1\ngame \"Test\"\nboard {outline} {} without {}\nplayers A, B\nscore {number}\nmove pass\nmove pick: choose cell in {cells}\n",
            if model.wrapped { "wrapped" } else { "" },
            listed(&holes).replace("nowhere", "[]")
        );
        let sets = || model.sets.iter().map(listed).enumerate();
        let regions: String = sets().map(|(index, set)| format!("region set{index} = {set}\n")).collect();
        let marks: String =
            sets().map(|(index, set)| format!("mark set{index}\nsetup: put set{index} on {set}\n")).collect();
        let expected: BTreeSet<_> = set.into_iter().map(name).chain(["pass".to_owned()]).collect();
        for leaves in [regions, marks] {
            let game = start(&read(&format!("{head}{leaves}")), "");
            assert_eq!(BTreeSet::from_iter(game.position().legal()), expected, "{head}{leaves}");
            assert_eq!(game.position().scores()[0], value, "{head}{leaves}");
        }
    }
}
