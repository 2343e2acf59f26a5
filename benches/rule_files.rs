//! Measures compiled rule files: against our own engines, at perft, in the time to compile them, and in memory.
//!
//! `cargo bench --bench rule_files`, on an idle Linux machine. It fails if a figure is short of its mark.

use std::time::Instant;

use quadrille::Result;
use quadrille::game::{Game, Record, Rng, Turn};
use quadrille::games::registry;
use quadrille::games::rules::{RuleFile, RuleGame, TEMPLATES, library};
use quadrille::registry::Kind;
use quadrille::search::{Thinking, playout};

const RUNS: u64 = 21;
const FILES: usize = 10_000;
const TIC_TAC_TOE: &str = "Quadrille rules 1
game \"Three\"
board square(3)
players X, O
piece stone
move place
    choose cell in empty
    put stone on cell
win if lines(mine, 3)
draw if stuck
";

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// It is not compiled yet, even if the same text has been read before.
fn fresh_game(text: &str) -> Result<RuleGame> {
    let file = RuleFile::read(text)?;
    file.game(&file.settings([])?)
}

/// The simulations a second of `mcts` from the start, and the first seat's chance as it saw that.
fn search(record: &Record, seed: u64) -> Result<(f64, f64)> {
    let (mut game, mut thinking) = (registry().replay(record)?, Thinking::new(Rng::new(seed)));
    game.settle(&mut Rng::new(seed))?;
    let (mut player, began) = (game.position().player("mcts:sims=10000")?, Instant::now());
    game.let_play(&mut player, &mut thinking, 1)?;
    Ok((thinking.simulations as f64 / began.elapsed().as_secs_f64(), thinking.chances[0].into()))
}

fn race(engine: &str, text: &str) -> Result<bool> {
    let records = [Record { rules: Some(text.into()), ..Record::new("") }, Record::new(engine)];
    let (mut rates, mut chances) = ([Vec::new(), Vec::new()], [0.0; 2]);
    for (seed, side) in (0..2 * RUNS).map(|run| (run / 2, run as usize % 2)) {
        let (rate, chance) = search(&records[side], seed)?;
        rates[side].push(rate);
        chances[side] += chance / RUNS as f64;
    }
    assert!((chances[0] - chances[1]).abs() < 0.03, "the two judge {engine} differently: {chances:?}");
    let [file, own] = rates.map(median);
    println!(
        "{engine}: {file:.0} simulations a second against the engine's {own:.0}, which is {:.2} times",
        file / own
    );
    Ok(file >= own / 2.0)
}

/// The time includes reading the file and compiling it.
fn perft() -> Result<bool> {
    let began = Instant::now();
    let count = registry().replay(&Record::new("chess"))?.position().perft(5, &Rng::new(0))?;
    let seconds = began.elapsed().as_secs_f64();
    assert_eq!(count, 4_865_609);
    println!("chess to depth 5: {seconds:.2} s");
    Ok(seconds < 1.0)
}

fn compiling(file: &RuleFile) -> Result<bool> {
    let time = |_| {
        let (game, began) = (fresh_game(&file.rules().unwrap_or_default())?, Instant::now());
        assert!(game.is_compiled());
        Ok(began.elapsed().as_secs_f64() * 1000.0)
    };
    let (name, ms) = (file.about().name, median((0..RUNS).map(time).collect::<Result<_>>()?));
    println!("compiling {name}: {ms:.1} ms");
    Ok(ms < if name == "chess" { 1000.0 } else { 100.0 })
}

/// What is in use, and what is mapped.
fn kibibytes() -> [u64; 2] {
    let status = std::fs::read_to_string("/proc/self/status").expect("this needs Linux");
    ["VmRSS:", "VmSize:"].map(|name| {
        let figure = status.split_whitespace().skip_while(|&word| word != name).nth(1);
        figure.and_then(|figure| figure.parse().ok()).expect(name)
    })
}

/// Each file is of another size and ends in its own way. A page leaked by each would come to 36 MiB.
fn memory() -> Result<bool> {
    let mut early = [0; 2];
    for index in 0..FILES {
        let text = TIC_TAC_TOE.replace("square(3)", &format!("rectangle({}, {})", 3 + index % 11, 3 + index % 13));
        let game = fresh_game(&format!("{text}draw if turn > {}\n", 5 + index))?;
        let mut state = game.start();
        playout(&game, &mut state, &mut Rng::new(0));
        assert!(game.is_compiled() && game.turn(&state) == Turn::Over);
        early = if index == FILES / 10 { kibibytes() } else { early };
    }
    let late = kibibytes();
    println!("KiB in use and mapped: {early:?} after {} files, and {late:?} after {FILES}", FILES / 10);
    Ok(late.into_iter().zip(early).all(|(late, early)| late < early + 1024))
}

fn main() -> Result<()> {
    let (_, sparklies) = TEMPLATES.iter().find(|(name, _)| *name == "sparklies").expect("a template");
    let mut are_met = vec![memory()?, perft()?, race("tictactoe", TIC_TAC_TOE)?, race("sparklies", sparklies)?];
    for file in library() {
        are_met.push(compiling(file)?);
    }
    assert!(!are_met.contains(&false), "a figure is short of its mark");
    Ok(())
}
