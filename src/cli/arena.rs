//! `quadrille arena`

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::arena_files::Folder;
use super::output::{Report, columns, merge};
use super::position::PositionArgs;
use crate::error::Result;
use crate::lab::{Arena, Share, Standings};
use crate::registry::Registry;
use crate::text::counted;

/// Play bots against each other, and say how often each bot and each seat wins
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille arena sparklies --bot chain:sims=2000 --bot mcts:sims=2000 --games 100")]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// A bot, as NAME[:KEY=VALUE]...; one for each seat [default: the game's usual bot in all]
    #[arg(long = "bot", value_name = "BOT")]
    bots: Vec<String>,
    /// How many games
    #[arg(long, value_name = "N", default_value_t = 200)]
    games: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Keep each bot in its seat, rather than swapping seats on each board
    #[arg(long)]
    fixed_seats: bool,
    /// Count a game as unfinished after this many moves [default: the game's own cap]
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// Write each game's record, summary.json, report.html and any knockouts.csv into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args, registry: &Registry) -> Result<Report> {
    let arena = plan(args, registry)?;
    arena.check()?;
    let folder = args.out.as_deref().map(|path| Folder::prepare(path, &arena)).transpose()?;

    let progress = Progress::new(arena.games);
    let standings = arena.run(|number, game| {
        progress.count_one();
        folder.as_ref().map_or(Ok(()), |folder| folder.add_game(number, game))
    });
    progress.bar.finish_and_clear();
    let (standings, seconds) = (standings?, progress.started.elapsed().as_secs_f64());

    let seats = arena.start.position().seat_names();
    let mut json = json!({ "game": arena.start.game(), "bots": arena.bots, "seats": seats, "seed": arena.seed });
    merge(&mut json, json!(standings));
    let mut text = describe(&arena, &standings, seconds);
    if let Some(folder) = folder {
        text += &folder.finish(registry.kind(arena.start.game())?.about().title, &standings, &json)?;
    }
    merge(&mut json, json!({ "seconds": seconds }));
    Ok(Report { text, json })
}

fn plan(args: &Args, registry: &Registry) -> Result<Arena> {
    let (start, _) = args.position.unsettled(registry)?;
    let mut bots = args.bots.clone();
    if bots.is_empty() {
        bots.resize(start.position().seat_names().len(), registry.kind(start.game())?.about().usual_bot.to_owned());
    }
    let mut arena = Arena::new(start, bots, args.games);
    arena.seed = args.position.seed;
    arena.threads = args.threads;
    arena.fixed_seats = args.fixed_seats;
    arena.move_cap = args.max_moves.unwrap_or(arena.move_cap);
    Ok(arena)
}

fn describe(arena: &Arena, standings: &Standings, seconds: f64) -> String {
    let row = |name: &str, wins: u64, share: Share| [name.to_owned(), wins.to_string(), share.to_string()];
    let heading = |what: &str| [what, "Wins", " Share  (95% interval)"].map(String::from);
    let seats = arena.start.position().seat_names();
    let mut rows = vec![heading("Bot")];
    rows.extend((0..seats.len()).map(|bot| row(&arena.bots[bot], standings.wins[bot], standings.win_shares[bot])));
    if seats.len() > 1 {
        rows.extend([Default::default(), heading("Seat")]);
        rows.extend(
            (0..seats.len()).map(|seat| row(seats[seat], standings.seat_wins[seat], standings.seat_win_shares[seat])),
        );
    }

    let seating = if arena.fixed_seats || seats.len() == 1 { "" } else { ", seats swapped on each board" };
    let lost = if standings.lost > 0 { format!(", lost {}", standings.lost) } else { String::new() };
    let length = standings.length;
    format!(
        "{} of {}{seating}, in {seconds:.1} s\n\n{}\nDrawn {}{lost}, unfinished {}.\nMoves a game: mean {:.1}, sd {:.1}, from {} to {}.",
        counted(standings.games as usize, "game"),
        arena.start.game(),
        columns(&rows),
        standings.draws,
        standings.unfinished,
        length.mean,
        length.sd,
        length.min,
        length.max,
    )
}

/// A bar on a terminal; elsewhere, such as in a log, a line now and then.
struct Progress {
    bar: ProgressBar,
    started: Instant,
    logs: bool,
    lines_logged: AtomicU64,
}

impl Progress {
    const SECONDS_A_LINE: u64 = 5;

    fn new(games: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
        let bar = ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        bar.tick();
        Self { bar, started: Instant::now(), logs: !std::io::stderr().is_terminal(), lines_logged: AtomicU64::new(0) }
    }

    fn count_one(&self) {
        self.bar.inc(1);
        let due = self.started.elapsed().as_secs() / Self::SECONDS_A_LINE;
        if self.logs && due > 0 && self.lines_logged.fetch_max(due, Ordering::Relaxed) < due {
            let _ = writeln!(std::io::stderr(), "{}/{} games", self.bar.position(), self.bar.length().unwrap_or(0));
        }
    }
}
