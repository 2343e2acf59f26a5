//! Measures how well `strong` keeps to its time on all cores, how soon it stops when told, and what extra cores gain.
//!
//! `cargo bench --bench thinking`, on an idle machine. It fails if more than one plan in a hundred is 10% late.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use quadrille::Result;
use quadrille::game::{Record, Rng, Seat};
use quadrille::registry::Match;
use quadrille::search::Thinking;

const MS: u64 = 100;
const PLANS: usize = 100;
const PAIRS: u64 = 50;
const VARIANTS: [(&str, &[(&str, &str)]); 8] = [
    ("sparklies", &[]),
    ("sparklies", &[("size", "26"), ("players", "6")]),
    ("sparklies", &[("board", "hex"), ("size", "13")]),
    ("sparklies", &[("ticks", "15")]),
    ("sparklies", &[("ticks", "15"), ("size", "26"), ("board", "wrap")]),
    ("tictactoe", &[("width", "19"), ("height", "19"), ("line", "5")]),
    ("riskit", &[]),
    ("riskit", &[("roll", "product")]),
];

fn start((game, options): (&str, &[(&str, &str)]), chance: &mut Rng) -> Result<Match> {
    let mut game = quadrille::games::registry().replay(&Record::new(game).with(options.iter().copied()))?;
    game.settle(chance).map(|()| game)
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Makes a fresh bot plan, as the server does, and says how long that took.
fn plan(game: &mut Match, ms: u64, threads: usize, mut thinking: Thinking) -> Result<Duration> {
    let began = Instant::now();
    thinking.threads = threads;
    game.let_play(&mut game.position().player(&format!("strong:ms={ms}"))?, &mut thinking, usize::MAX)?;
    Ok(began.elapsed())
}

/// Each plan's time as a share of its budget, in rising order.
fn punctuality(variant: (&str, &[(&str, &str)])) -> Result<Vec<f64>> {
    let (mut chance, mut shares) = (Rng::new(1), Vec::new());
    while shares.len() < PLANS {
        let mut game = start(variant, &mut chance)?;
        while game.position().turn().seat().is_some() && shares.len() < PLANS {
            let took = plan(&mut game, MS, cores(), Thinking::new(Rng::new(shares.len() as u64)))?;
            shares.push(took.as_secs_f64() * 1000.0 / MS as f64);
            game.settle(&mut chance)?;
        }
    }
    shares.sort_by(f64::total_cmp);
    Ok(shares)
}

/// How long a search of an hour goes on after it is told to stop.
fn lag(variant: (&str, &[(&str, &str)])) -> Result<Duration> {
    let (mut game, stop, wait) =
        (start(variant, &mut Rng::new(1))?, Arc::new(AtomicBool::new(false)), Duration::from_millis(500));
    let thinking = Thinking::stoppable(Rng::new(1), Arc::clone(&stop));
    std::thread::spawn(move || {
        std::thread::sleep(wait);
        stop.store(true, Ordering::Relaxed);
    });
    Ok(plan(&mut game, 3_600_000, cores(), thinking)?.saturating_sub(wait))
}

/// Plays a game with ticks in which `helped` has all the cores and its rival has one. Returns `helped`'s share of the
/// win.
fn score(pair: u64, helped: Seat) -> Result<f64> {
    let mut game = start(("sparklies", &[("ticks", "15"), ("size", "7")]), &mut Rng::new(pair))?;
    while let Some(seat) = game.position().turn().seat() {
        let thinking = Thinking::new(Rng::stream(pair, &[game.log().len() as u64]));
        plan(&mut game, 10, if seat == helped { cores() } else { 1 }, thinking)?;
    }
    let winners = game.position().winners();
    Ok(f64::from(winners.contains(helped)) / winners.iter().count() as f64)
}

fn main() -> Result<()> {
    let mut late = 0;
    for variant in VARIANTS {
        let (shares, lag) = (punctuality(variant)?, lag(variant)?);
        let [median, worst] = [PLANS / 2, PLANS - 1].map(|rank| 100.0 * shares[rank]);
        println!("{variant:?}: {median:.0}% of {MS} ms at the median and {worst:.0}% at worst; stops in {lag:.1?}");
        late += shares.iter().filter(|&&share| share > 1.1).count();
    }
    assert!(100 * late <= PLANS * VARIANTS.len(), "{late} plans were late");

    let pairs = (0..PAIRS).map(|pair| Ok((score(pair, 0)? + score(pair, 1)?) / 2.0)).collect::<Result<Vec<_>>>()?;
    let mean = pairs.iter().sum::<f64>() / PAIRS as f64;
    let error = (pairs.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (PAIRS * (PAIRS - 1)) as f64).sqrt();
    println!(
        "{} threads against one score {:.0}% ± {:.0} in {} games",
        cores(),
        100.0 * mean,
        196.0 * error,
        2 * PAIRS
    );
    Ok(())
}
