//! A toy game with a die, a secret and three seats, which can be broken on purpose.
//!
//! A pea is hidden under one of three cups. In turn each seat rolls a die, and wins on a six, or
//! lifts a cup, and wins if the pea is there. The first seat may also simply take the win.

use crate::game::{Game, OptionSpec, Random, Record, Rng, Seat, Settings, Turn};
use crate::registry::{About, Kind, Position, Registry};
use crate::search::{Search, Thinking};
use crate::{Result, refuse};

#[derive(Clone, Copy)]
struct Cups {
    flaw: &'static str,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
struct Table {
    hidden: bool,
    pea: Option<usize>,
    lifted: [bool; 3],
    rolling: bool,
    moves: usize,
    winner: Option<Seat>,
}

const MOVES: [&str; 5] = ["left", "middle", "right", "roll", "take"];
const ROLL: usize = 3;
const TAKE: usize = 4;

impl Game for Cups {
    type State = Table;
    type Move = usize;
    type View = Table;
    type Scene = ();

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

    fn scene(&self, _: &Table) {}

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

fn new_game() -> Record {
    Record::new("cups")
}

fn check(flaw: &'static str) -> Result<()> {
    let registry = Registry::default().with(Cups { flaw });
    (0..20).try_for_each(|seed| registry.check_conformance(&new_game(), seed))
}

#[test]
fn a_sound_game_with_dice_and_a_secret_passes() {
    assert_eq!(check("none"), Ok(()));
}

#[test]
fn each_flaw_is_caught() {
    for (flaw, complaint) in [
        ("leaky", "a view shows a secret"),
        ("open-record", "the moves that made it are not hidden"),
        ("misread", "right does not read back"),
        ("lenient", "accepted but not listed"),
        ("tight-lipped", "cannot draw its secrets afresh"),
        ("endless", "did not end"),
    ] {
        let error = check(flaw).unwrap_err().to_string();
        assert!(error.contains(complaint), "{flaw}: {error}");
    }
}

/// If the search saw the pea, or planned on a roll, a gamble would look as good as the sure win.
#[test]
fn mcts_neither_peeks_nor_foresees() {
    let registry = Registry::default().with(Cups { flaw: "none" });
    for seed in 0..20 {
        let mut game = registry.replay(&new_game()).unwrap();
        game.settle(&mut Rng::new(seed)).unwrap();
        let mut player = game.position().player("mcts:sims=2000").unwrap();
        game.let_play(&mut player, &mut Thinking::new(Rng::new(seed)), 1).unwrap();
        assert_eq!(game.log()[1].text, "take");
    }
}
