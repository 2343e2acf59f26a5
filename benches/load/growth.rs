//! Checks that a move's cost does not grow with the game's length, nor an idle server's cost with its stored games.

use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::client::{Room, exchange, ticks};
use crate::server::{Api, Server, data_folder};
use crate::{Outcome, milliseconds_since, quantile, require};

const LONG_GAME: usize = 10_000;
const COMPARED: usize = 1000;
const STORED_GAMES: u32 = 100_000;
/// Timings on one machine differ by about this much from noise alone.
const TOLERANCE: f64 = 1.2;

/// One round of 10,000 ticks, all passed, so that the position is the same size throughout.
fn endless() -> Value {
    json!({ "game": "sparklies", "options": { "ticks": LONG_GAME } })
}

fn move_number(number: usize) -> &'static str {
    ["Ca1", "Ci9", "Aa1", "Ai9"].get(number).unwrap_or(&"D-")
}

/// The last thousand moves of one game alternate with the first thousand of another, so both meet the same noise.
pub(crate) async fn long_game() -> Outcome {
    let data = data_folder()?;
    let server = Server::start(data.path(), &["--allowance", "1000"], None)?;
    let api = &server.api;
    let mut rooms =
        [Room::open(api, 0, &endless())?.players(api).await?, Room::open(api, 0, &endless())?.players(api).await?];
    compare("room", async |game, number| exchange(&mut rooms[game], move_number(number), Instant::now()).await).await?;

    let tables = [api.post(0, "tables", "", &endless())?, api.post(0, "tables", "", &endless())?];
    compare("table", async |game, number| {
        let path = format!("tables/{}/actions", tables[game]["id"].as_str().unwrap_or_default());
        let (play, began) =
            (json!({ "version": number + 1, "action": "play", "moves": move_number(number) }), Instant::now());
        require(api.post(0, &path, "", &play)?["kept"] == number + 1, "the table's log is wrong")?;
        Ok(milliseconds_since(began))
    })
    .await
}

async fn compare(kind: &str, mut play: impl AsyncFnMut(usize, usize) -> Outcome<f64>) -> Outcome {
    let (mut early, mut late) = (Vec::new(), Vec::new());
    for number in 0..LONG_GAME {
        let delay = play(0, number).await?;
        if let Some(early_number) = number.checked_sub(LONG_GAME - COMPARED) {
            late.push(delay);
            early.push(play(1, early_number).await?);
        }
    }
    let (early, late) = (quantile(&mut early, 0.5), quantile(&mut late, 0.5));
    println!(
        "at a {kind}: {early:.2} ms a move in the first {COMPARED}, {late:.2} ms in the last, {:.2}×",
        late / early
    );
    require(late <= early * TOLERANCE, "a late move costs more")
}

/// Compares an empty server with one that stores 100,000 rooms, each with two moves and a running clock.
pub(crate) async fn stored_games() -> Outcome {
    let (empty, full) = (data_folder()?, data_folder()?);
    let server = Server::start(full.path(), &[], None)?;
    let fill =
        |thread: u32| (thread..STORED_GAMES).step_by(16).try_for_each(|visitor| store_game(&server.api, visitor / 50));
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..16).map(|thread| scope.spawn(move || fill(thread))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().unwrap_or(Err("a thread failed".into())))
    })?;
    server.stop()?;
    let bytes = std::fs::metadata(full.path().join("quadrille.sqlite"))?.len();
    println!("{STORED_GAMES} games take {} MB on disk", bytes / 1_000_000);

    let mut samples: [[Vec<f64>; 2]; 2] = Default::default();
    for _ in 0..9 {
        for (folder, [times, sizes]) in [&empty, &full].into_iter().zip(&mut samples) {
            let (time, size) = start_and_idle(folder.path()).await?;
            times.push(time);
            sizes.push(size);
        }
    }
    let [[time, size], [full_time, full_size]] = samples.map(|pair| pair.map(|mut values| quantile(&mut values, 0.5)));
    println!("until the first answer: {time:.1} ms empty, {full_time:.1} ms full");
    println!("idle memory: {size:.1} MB empty, {full_size:.1} MB full");
    require(full_time <= time * TOLERANCE && full_size <= size * TOLERANCE, "stored games cost time or memory")
}

fn store_game(api: &Api, visitor: u32) -> Outcome {
    let room = Room::open(api, visitor, &ticks())?;
    (0..2).try_for_each(|number| {
        let play = json!({ "action": "play", "version": number + 1, "moves": move_number(number) });
        api.post(visitor, &format!("rooms/{}/actions", room.id), &room.tokens[number], &play).map(drop)
    })
}

async fn start_and_idle(data: &Path) -> Outcome<(f64, f64)> {
    let began = Instant::now();
    let server = Server::start(data, &[], None)?;
    server.api.get("rooms")?;
    let time = milliseconds_since(began);
    tokio::time::sleep(Duration::from_secs(3)).await;
    let size = server.megabytes("VmRSS")?;
    server.stop().map(|()| (time, size))
}

/// Checks that idle rooms are evicted from memory, and are unchanged when they are loaded again.
pub(crate) async fn idle() -> Outcome {
    let data = data_folder()?;
    let server = Server::start(data.path(), &[], None)?;
    let rooms = (0..1000).map(|visitor| Room::open(&server.api, visitor, &ticks())).collect::<Outcome<Vec<_>>>()?;
    let before = rooms[0].connect(&server.api, None).await?.moves;
    let (mut watcher, began) = (rooms[1].connect(&server.api, None).await?, Instant::now());
    let in_memory = || server.api.get("health").map(|health| health["rooms"].clone());
    require(in_memory()? == rooms.len(), "the rooms were never in memory")?;
    while began.elapsed() < Duration::from_secs(85) {
        watcher.receive().await?;
    }
    println!("of {} rooms, with one watched, {} stayed in memory", rooms.len(), in_memory()?);
    require(in_memory()? == 1, "idle rooms stayed")?;
    require(rooms[0].connect(&server.api, None).await?.moves == before, "a room came back changed")
}
