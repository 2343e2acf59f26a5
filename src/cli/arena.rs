//! `quadrille arena`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use quadrille_core::registry::Registry;
use quadrille_core::text::counted;
use quadrille_core::{Result, refuse};
use quadrille_lab::study::Progress;
use quadrille_lab::{Arena, ArenaStore, Bout, Format, REPORT, Scale, Sprt, Standings};
use serde_json::json;

use super::output::{Report, columns, merge};
use super::position::PositionArgs;
use super::progress::{Meter, stop_on_interrupt};

const DEFAULT_GAMES: u64 = 200;
const DEFAULT_SPRT_GAMES: u64 = 1_000_000;
const MAX_FORFEITS_SHOWN: usize = 10;
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Play bots against each other, and say how strong each is and how often each seat wins
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    quadrille arena sparklies --bot chain:sims=2000 --bot mcts:sims=2000 --games 100\n  \
    quadrille arena tictactoe --bot random --bot rules --bot mcts:sims=50 --bot strong --format knockout\n  \
    quadrille arena sparklies --set ticks=15 --bot strong:sims=200 --bot strong:sims=100 --sprt 0,20")]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// A bot, as NAME[:KEY=VALUE]...; at least one for each seat [default: the game's usual bot in all]
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// How many games, for each set of bots that meets [default: 200, or with --sprt up to 1000000]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Who meets whom, when there are more bots than seats
    #[arg(long, value_enum, default_value_t = FormatName::RoundRobin)]
    format: FormatName,
    /// The most bots in each of the groups [default: 4]
    #[arg(long, value_name = "N")]
    group_size: Option<usize>,
    /// How many go on from each of the groups [default: 2]
    #[arg(long, value_name = "N")]
    advance: Option<usize>,
    /// Stop once it is clear whether the first of two bots is ahead by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = read_bounds, allow_hyphen_values = true)]
    sprt: Option<(f64, f64)>,
    /// The units of those bounds [default: normalized]
    #[arg(long, value_enum, value_name = "MODEL", requires = "sprt")]
    sprt_model: Option<ScaleName>,
    /// The test's chance of passing a bot wrongly [default: 0.05]
    #[arg(long, value_name = "P", requires = "sprt")]
    alpha: Option<f64>,
    /// Its chance of failing one wrongly [default: 0.05]
    #[arg(long, value_name = "P", requires = "sprt")]
    beta: Option<f64>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Keep each bot in its seat, rather than swapping seats on each board
    #[arg(long)]
    fixed_seats: bool,
    /// Open each board with this many random moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    random_moves: usize,
    /// Count a game as unfinished after this many moves [default: the game's own cap]
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// Keep each game's record, summary.json and report.html here; a tournament that was stopped resumes from them
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScaleName {
    /// Normalised Elo, with which a test takes about as long in any game
    #[value(alias = "normalised")]
    Normalized,
    /// Ordinary Elo
    Logistic,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum FormatName {
    /// Everybody meets everybody
    RoundRobin,
    /// The first bot meets the others
    Gauntlet,
    /// Round robins in groups, and then a knockout
    Groups,
    /// The winners of each stage go on
    Knockout,
}

fn read_bounds(text: &str) -> std::result::Result<(f64, f64), &'static str> {
    let bounds = text.trim_matches(['[', ']']).split_once(',');
    bounds
        .and_then(|(low, high)| Some((low.trim().parse().ok()?, high.trim().parse().ok()?)))
        .ok_or("write two numbers, as in 0,10")
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    let arena = plan(args, registry)?;
    arena.check()?;
    let open = |path| ArenaStore::open(path, &arena, registry).map_err(|error| error.at("--out"));
    let store = args.out.as_deref().map(open).transpose()?;
    let stop = stop_on_interrupt()?;
    Meter::new().prepare(arena.start.position(), &arena.bots, &stop);
    let (meter, planned, names) = (Meter::new(), arena.planned_games(), arena.names());
    let (mut last_shown, mut forfeits) = (Instant::now(), 0);
    let mut show_progress = |bout: &Bout, loaded: u64| {
        if let Some(forfeit) = bout.forfeit.as_ref().filter(|_| forfeits < MAX_FORFEITS_SHOWN) {
            meter.tell(&format!("Game {}: {} {}", bout.number, names[bout.bots[forfeit.seat]], forfeit.reason));
            forfeits += 1;
        }
        if last_shown.elapsed() >= PROGRESS_INTERVAL {
            let (done, planned) = (bout.number + 1, planned.max(bout.number + 1));
            let seconds_per_game = meter.seconds() / done.saturating_sub(loaded) as f64;
            let seconds_left = arena.sprt.is_none().then_some(seconds_per_game * (planned - done) as f64);
            meter.show(Progress { done, planned, seconds_left });
            last_shown = Instant::now();
        }
    };
    let summary = |standings: &Standings| {
        let (game, seats) = (arena.start.game(), arena.start.position().seat_names());
        let mut json = json!({ "game": game, "bots": arena.bots, "names": names, "seats": seats, "seed": arena.seed });
        merge(&mut json, json!(standings));
        json
    };
    let standings = match store {
        Some(store) => store.run(&stop, show_progress, summary)?,
        None => arena.run_until(&stop, |bout| {
            show_progress(bout, 0);
            Ok(())
        })?,
    };
    let (seconds, mut json) = (meter.seconds(), summary(&standings));

    let mut text = describe(&arena, &standings, seconds);
    if let Some(folder) = &args.out {
        let advice = if standings.finished { "" } else { "\nThe same command resumes it." };
        text += &format!("{advice}\nThe report is {}", folder.join(REPORT).display());
    }
    merge(&mut json, json!({ "seconds": seconds }));
    Ok(Report { text, json })
}

fn plan(args: &Args, registry: &Registry) -> Result<Arena> {
    let (start, _) = args.position.unsettled(registry)?;
    let (mut bots, seats) = (args.bots.clone(), start.position().seat_names().len());
    if bots.is_empty() {
        bots.resize(seats, start.kind().about().usual_bot.into());
    }
    let games = args.games.unwrap_or(if args.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES });
    let mut arena = Arena::new(start, bots, games);
    arena.format = match args.format {
        FormatName::Groups => {
            Format::Groups { size: args.group_size.unwrap_or(seats.max(4)), advance: args.advance.unwrap_or(2) }
        }
        _ if args.group_size.or(args.advance).is_some() => refuse!("--group-size and --advance need --format groups"),
        FormatName::RoundRobin => Format::RoundRobin,
        FormatName::Gauntlet => Format::Gauntlet,
        FormatName::Knockout => Format::Knockout,
    };
    arena.sprt = args.sprt.map(|(elo0, elo1)| {
        let mut test = Sprt::new(elo0, elo1);
        test.alpha = args.alpha.unwrap_or(test.alpha);
        test.beta = args.beta.unwrap_or(test.beta);
        test.model = match args.sprt_model {
            Some(ScaleName::Logistic) => Scale::Logistic,
            Some(ScaleName::Normalized) | None => Scale::Normalized,
        };
        test
    });
    arena.seed = args.position.seed;
    arena.threads = args.threads;
    arena.fixed_seats = args.fixed_seats;
    arena.random_moves = args.random_moves;
    arena.move_cap = args.max_moves.unwrap_or(arena.move_cap);
    Ok(arena)
}

fn describe(arena: &Arena, standings: &Standings, seconds: f64) -> String {
    let tables: String = standings.tables(arena).iter().map(|table| columns(table) + "\n").collect();
    let verdicts: String = standings.verdicts(arena).iter().map(|verdict| format!("\n{verdict}")).collect();
    let seating =
        if arena.fixed_seats || standings.seat_wins.len() == 1 { "" } else { ", seats swapped on each board" };
    let lost = if standings.lost > 0 { format!(", lost {}", standings.lost) } else { String::new() };
    let length = standings.length;
    format!(
        "{} of {}{seating}, in {seconds:.1} s\n\n{tables}Drawn {}{lost}, unfinished {}.\nMoves a game: mean {:.1}, sd {:.1}, from {} to {}.{verdicts}",
        counted(standings.games as usize, "game"),
        arena.start.kind().about().title,
        standings.draws,
        standings.unfinished,
        length.mean,
        length.sd,
        length.min,
        length.max,
    )
}
