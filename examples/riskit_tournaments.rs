//! Reruns Brett Paufler's seven Risk It tournaments, and puts his two open questions to the test.
//!
//! `cargo run --release --example riskit_tournaments -- [GAMES]` prints the tables of `docs/playing/riskit.md`.

use std::collections::HashSet;

use quadrille::Result;
use quadrille::game::{Record, Turn};
use quadrille::lab::{Arena, Standings};
use quadrille::registry::Match;

/// Who plays what (`r`andom, `c`ircular or `s`coring), and his wins in 1,000 games with the
/// mean, deviation, minimum and maximum of their lengths.
const AUTHORS_RESULTS: [(&str, &str, &str, &str); 7] = [
    ("All random", "rrrr", "270 / 251 / 240 / 239", "356, 246, 24, 2547"),
    ("Pink circular", "crrr", "759 / 23 / 56 / 162", "162, 126, 12, 1795"),
    ("Pink scoring", "srrr", "854 / 66 / 38 / 42", "200, 248, 16, 1788"),
    ("Yellow scoring", "rrsr", "46 / 59 / 838 / 57", "299, 279, 20, 2021"),
    ("Pink and Cyan scoring", "ssrr", "\"they split\"", "not given"),
    ("Pink and Green scoring", "srrs", "774 / 41 / 25 / 160", "256, 690, 21, 8918"),
    ("Yellow and Green scoring", "rrss", "52 / 37 / 515 / 396", "419, 858, 26, 9000"),
];
const CLOCKWISE: &[(&str, &str)] = &[("starts", "c3 f3 f6 c6")];
const LONG: usize = 1000;

fn arena(seats: &str, scoring: &str, options: &[(&str, &str)]) -> Result<Arena> {
    let start = quadrille::games::registry().replay(&Record::new("riskit").with(options.iter().copied()))?;
    let bots = seats.chars().map(|seat| match seat {
        'c' => "circular",
        's' => scoring,
        _ => "random",
    });
    let games = std::env::args().nth(1).and_then(|games| games.parse().ok()).unwrap_or(10_000);
    let mut arena = Arena::new(start, bots, games);
    arena.fixed_seats = true;
    Ok(arena)
}

fn play(seats: &str, scoring: &str, options: &[(&str, &str)]) -> Result<Standings> {
    arena(seats, scoring, options)?.run(|_| Ok(()))
}

fn wins(standings: &Standings) -> String {
    let each = standings.seat_win_shares.iter().map(|wins| format!("{:.0}", 1000.0 * wins.share));
    each.collect::<Vec<_>>().join(" / ")
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn tournaments() -> Result<()> {
    heading(&["Who plays what", "His wins", "Ours", "His lengths", "Ours", "Unfinished"]);
    for (name, seats, his_wins, his_lengths) in AUTHORS_RESULTS {
        let ours = play(seats, "scoring", &[])?;
        let lengths =
            format!("{:.0}, {:.0}, {}, {}", ours.length.mean, ours.length.sd, ours.length.min, ours.length.max);
        println!("| {name} | {his_wins} | {} | {his_lengths} | {lengths} | {} |", wins(&ours), ours.unfinished);
    }
    heading(&["Who plays what", "With `scoring:rolls=5`", "Mean", "With clockwise starts", "Mean"]);
    for (name, seats, ..) in AUTHORS_RESULTS {
        let both = [play(seats, "scoring:rolls=5", &[])?, play(seats, "scoring", CLOCKWISE)?];
        println!("| {name} | {} |", both.map(|ours| format!("{} | {:.0}", wins(&ours), ours.length.mean)).join(" | "));
    }
    Ok(())
}

/// At turn [`LONG`]: the players left, the squares attacked in the 200 turns before, the share of
/// units in stacks of over 50, and how many times the weakest player's units the strongest has.
fn stalemate(game: &Match) -> Result<Option<[f64; 4]>> {
    let moves: Vec<_> = game.log().iter().enumerate().filter(|(_, entry)| entry.mover != Turn::Chance).collect();
    let Some(&(ply, _)) = moves.get(LONG) else { return Ok(None) };
    let targets: HashSet<_> = moves[LONG - 200..LONG].iter().map(|(_, entry)| entry.text.split('-').nth(1)).collect();
    let scene = game.rewound(ply)?.position().frame(None).scene;
    let units = |of: &serde_json::Value| of["units"].as_f64().filter(|&units| units > 0.0);
    let armies: Vec<f64> = scene["players"].as_array().into_iter().flatten().filter_map(units).collect();
    let stacks = scene["cells"].as_object().into_iter().flat_map(|cells| cells.values()).filter_map(units);
    let idle = stacks.filter(|&units| units > 50.0).sum::<f64>() / armies.iter().sum::<f64>();
    let lead = armies.iter().copied().fold(0.0, f64::max) / armies.iter().copied().fold(f64::MAX, f64::min);
    Ok(Some([armies.len() as f64, targets.len() as f64, 100.0 * idle, lead]))
}

fn long_games() -> Result<()> {
    heading(&[
        "Yellow and Green",
        "Over 1,000 turns",
        "Longest",
        "Players left",
        "Squares attacked",
        "Units in stacks over 50",
        "Lead in units",
    ]);
    for (name, scoring, options) in [
        ("`scoring`", "scoring", &[][..]),
        ("`scoring:units=-1`", "scoring:units=-1", &[]),
        ("`scoring`, with `surrender=1.5`", "scoring", &[("surrender", "1.5")]),
    ] {
        let mut long = Vec::new();
        let ours =
            arena("rrss", scoring, options)?.run(|bout| stalemate(&bout.game).map(|facts| long.extend(facts)))?;
        let share = 100.0 * long.len() as f64 / ours.games as f64;
        let medians = [(0, ""), (0, ""), (0, "%"), (2, "×")].into_iter().enumerate().map(|(fact, (digits, unit))| {
            long.sort_by(|one, other| one[fact].total_cmp(&other[fact]));
            long.get(long.len() / 2).map_or(String::new(), |facts| format!("{:.digits$}{unit}", facts[fact]))
        });
        println!("| {name} | {share:.2}% | {} | {} |", ours.length.max, medians.collect::<Vec<_>>().join(" | "));
    }
    Ok(())
}

fn number_term() -> Result<()> {
    heading(&["Yellow's lead over Green, in 1,000 games", "With the term", "Without it"]);
    for (name, ties, options) in [
        ("The defaults", "first", &[][..]),
        ("Their squares swapped", "first", &[("starts", "c3 f6 c6 f3")]),
        ("Ties broken at random", "random", &[]),
        ("Clockwise starts", "first", CLOCKWISE),
        ("Clockwise starts, ties at random", "random", CLOCKWISE),
    ] {
        let lead = |weight| {
            let ours = play("rrss", &format!("scoring:number={weight}:ties={ties}"), options)?;
            let (yellow, green) = (ours.seat_win_shares[2].share, ours.seat_win_shares[3].share);
            let error = ((yellow + green - (yellow - green).powi(2)) / ours.games as f64).sqrt();
            Ok(format!("{:.0} ± {:.0}", 1000.0 * (yellow - green), 1960.0 * error))
        };
        println!("| {name} | {} | {} |", lead(5)?, lead(0)?);
    }
    Ok(())
}

fn main() -> Result<()> {
    tournaments()?;
    long_games()?;
    number_term()
}
