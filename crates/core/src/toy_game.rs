//! A toy game with a die, a secret and three seats, which can be broken on purpose.
//!
//! A pea is hidden under one of three cups. In turn each seat rolls a die, and wins on a six, or
//! lifts a cup, and wins if the pea is there. The first seat may also simply take the win.

use std::collections::BTreeMap;

use crate::game::{Game, OptionSpec, Random, Rng, Seat, Settings, Turn};
use crate::registry::{About, Kind, Position};
use crate::search::Search;
use crate::{Result, refuse};

#[derive(Clone, Copy)]
pub(crate) struct Cups {
    pub(crate) flaw: &'static str,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    hidden: bool,
    pea: Option<usize>,
    lifted: [bool; 3],
    rolling: bool,
    moves: usize,
    winner: Option<Seat>,
}

const MOVES: [&str; 5] = ["left", "middle", "right", "roll", "take"];
pub(crate) const ROLL: usize = 3;
pub(crate) const TAKE: usize = 4;

impl Game for Cups {
    type State = Table;
    type Move = usize;
    type View = Table;
    type Scene = BTreeMap<(u8, u8), bool>;

    fn seat_names(&self) -> &[impl AsRef<str>] {
        &["One", "Two", "Three"]
    }

    fn start(&self) -> Table {
        Table::default()
    }

    fn turn(&self, table: &Table) -> Turn {
        if table.winner.is_some() && self.flaw != "endless" {
            Turn::Over
        } else if !table.hidden || table.rolling {
            Turn::Chance
        } else {
            Turn::Seat(table.moves % 3)
        }
    }

    fn read_move(&self, text: &str) -> Result<usize> {
        match MOVES.iter().position(|name| *name == text) {
            Some(2) if self.flaw == "misread" => Ok(0),
            Some(mv) => Ok(mv),
            None => refuse!("no such move"),
        }
    }

    fn write_move(&self, mv: usize) -> String {
        MOVES[mv].to_owned()
    }

    fn check(&self, table: &Table, mv: usize) -> Result<()> {
        if mv == TAKE && !table.moves.is_multiple_of(3) && self.flaw != "lenient" {
            refuse!("only the first seat may take");
        }
        Ok(())
    }

    fn apply(&self, table: &mut Table, mv: usize) {
        table.rolling = mv == ROLL;
        if mv == TAKE || Some(mv) == table.pea {
            table.winner = Some(table.moves % 3);
        } else if mv < ROLL {
            table.lifted[mv] = true;
        }
        table.moves += 1;
    }

    fn score(&self, table: &Table, seat: Seat) -> i64 {
        (table.winner == Some(seat)).into()
    }

    fn view(&self, table: &Table, _: Option<Seat>) -> Table {
        Table { pea: table.pea.filter(|_| self.flaw == "leaky"), ..table.clone() }
    }

    /// JSON cannot have a pair as a key, so only an empty map can be written.
    fn scene(&self, view: &Table) -> Self::Scene {
        (self.flaw == "unwritable" && view.moves > 0).then_some(((0, 0), true)).into_iter().collect()
    }

    fn diagram(&self, view: &Table) -> String {
        format!("{view:?}")
    }

    fn picture(&self, _: &Table) -> String {
        String::new()
    }

    fn draw_chance(&self, table: &Table, random: &mut dyn Random) -> String {
        if table.hidden { (1 + random.below(6)).to_string() } else { format!("pea{}", random.below(3)) }
    }

    fn apply_chance(&self, table: &mut Table, outcome: &str) -> Result<()> {
        let Ok(number) = outcome.trim_start_matches("pea").parse() else { refuse!("no such outcome") };
        if !table.hidden {
            table.pea = Some(number);
        } else if number == 6 {
            table.winner = Some((table.moves - 1) % 3);
        }
        (table.hidden, table.rolling) = (true, false);
        Ok(())
    }

    fn hides(&self, _: &Table, _: Turn, text: &str, _: Option<Seat>) -> bool {
        text.starts_with("pea") && self.flaw != "open-record"
    }

    fn move_cap(&self) -> usize {
        200
    }
}

impl Search for Cups {
    fn moves(&self, table: &Table, moves: &mut Vec<usize>) {
        moves.extend(0..TAKE + usize::from(table.moves.is_multiple_of(3)));
    }

    fn sample(&self, view: &Table, rng: &mut Rng) -> Table {
        let possible: Vec<_> = (0..3).filter(|&cup| !view.lifted[cup]).collect();
        let pea = view.pea.or_else(|| possible.get(rng.below(possible.len())).copied());
        Table { pea, ..view.clone() }
    }

    fn has_secrets(&self) -> bool {
        true
    }

    fn secrets_behind(&self, sample: &Table, _: Option<Seat>) -> Vec<String> {
        sample.pea.iter().filter(|_| self.flaw != "tight-lipped").map(|pea| format!("pea{pea}")).collect()
    }
}

impl Kind for Cups {
    fn about(&self) -> About {
        About::new("cups", "Cups", "", "")
    }

    fn options(&self) -> Vec<OptionSpec> {
        Vec::new()
    }

    fn start(&self, _: &Settings) -> Result<Position> {
        Ok(Position::start(*self))
    }
}
