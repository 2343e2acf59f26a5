//! Many rooms at once: how long a move takes to reach the opponent.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use quadrille::game::{Random, Rng};
use serde_json::json;
use tokio::task::JoinSet;

use crate::client::{Room, Socket, exchange, ticks};
use crate::editors::Editors;
use crate::server::{Api, Server, data_folder};
use crate::{Outcome, quantile, require};

const SECONDS: u32 = 60;
const SPECTATORS: usize = 3;
pub(crate) const ROOM_SOCKETS: usize = 2 + SPECTATORS;
const BOT_ROOMS: u32 = 10;
/// The interval between moves in the room whose spectator never reads. It is short, so that the buffers soon fill.
const FLOODING_PACE: Duration = Duration::from_millis(40);

/// What else the server has to do.
#[derive(PartialEq)]
pub(crate) enum Beside {
    Nothing,
    /// Busy bots, and a client that never reads.
    Trouble,
    Editors,
}

/// 1,000 rooms of two players and three spectators, each with a move a second.
pub(crate) async fn crowd(beside: Beside) -> Outcome {
    let data = data_folder()?;
    let server = Server::start(data.path(), &[], None)?;
    let mut games = Games::start(Games::seat(&server.api, 1000).await?);
    let (mut bots, mut flooded) = (JoinSet::new(), None);
    let end = games.start + Duration::from_secs(SECONDS.into());
    let editors = (beside == Beside::Editors).then(|| Editors::start(&server.api, end)).transpose()?;
    if beside == Beside::Trouble {
        for visitor in 0..BOT_ROOMS {
            let room = json!({ "game": "sparklies", "options": { "ticks": 15 }, "players": [null, "mcts:ms=5000"] });
            let socket = Room::open(&server.api, 2000 + visitor, &room)?.connect(&server.api, Some(0)).await?;
            bots.spawn(keep_a_bot_busy(socket, end));
        }
        let large = json!({ "game": "sparklies", "options": { "size": 26, "ticks": 15 } });
        let room = Room::open(&server.api, 3000, &large)?;
        let (players, stalled) = (room.players(&server.api).await?, room.connect(&server.api, None).await?);
        let playing = play(players, games.start, FLOODING_PACE, SECONDS * 25);
        flooded = Some((tokio::spawn(playing), stalled));
    }
    let slowest = games.finish().await?;
    editors.map_or(Ok(()), Editors::finish)?;
    if let Some((playing, _stalled)) = flooded {
        let (players, mut delays) = playing.await??;
        let bot_moves: usize = bots.join_all().await.into_iter().sum::<Outcome<_>>()?;
        let beside = quantile(&mut delays, 0.99);
        println!("bots in {BOT_ROOMS} more rooms made {bot_moves} moves");
        println!("beside the client that never reads, 99% of {} moves on 26×26 took {beside:.1} ms", delays.len());
        require(players[0].spectators == 0, "the client that never reads was not dropped")?;
        require(beside <= 50.0 && bot_moves >= BOT_ROOMS as usize, "the troubled rooms fell behind")?;
    }
    let megabytes = server.megabytes("VmHWM")?;
    println!("the server's memory peaked at {megabytes:.0} MB");
    require(slowest <= 50.0 && megabytes < 300.0, "over 50 ms or 300 MB")
}

/// 100 rooms play on while 3,000 newcomers try a server that may open 1,024 files.
pub(crate) async fn out_of_files() -> Outcome {
    let data = data_folder()?;
    let server = Server::start(data.path(), &["--allowance", "100"], Some(1024))?;
    let popular = Room::open(&server.api, 5000, &ticks())?;
    let mut games = Games::start(Games::seat(&server.api, 100).await?);
    tokio::time::sleep_until((games.start + Duration::from_secs(5)).into()).await;
    let (mut admitted, mut turned_away) = (JoinSet::new(), 0);
    for _ in 0..3000 {
        match popular.connect(&server.api, None).await {
            Ok(socket) => drop(admitted.spawn(watch(socket, usize::MAX))),
            Err(error) if error.to_string().contains("503") => turned_away += 1,
            Err(error) => return Err(error),
        }
    }
    println!("{} newcomers were let in, and {turned_away} were told that the server is full", admitted.len());
    let slowest = games.finish().await?;
    require(admitted.try_join_next().is_none(), "a newcomer who was let in was dropped")?;
    popular.players(&server.api).await?;
    require(turned_away > 0 && slowest <= 50.0, "nobody was turned away, or moves took over 50 ms")
}

/// A room's players, and its spectators, who are already watching.
type Seated = ([Socket; 2], JoinSet<Outcome<Socket>>);

pub(crate) struct Games {
    start: Instant,
    players: JoinSet<Outcome<(Vec<f64>, Vec<Socket>)>>,
}

impl Games {
    pub(crate) async fn seat(api: &Api, rooms: u32) -> Outcome<Vec<Seated>> {
        let mut seated = Vec::new();
        for visitor in 0..rooms {
            let room = Room::open(api, visitor, &ticks())?;
            let mut spectators = JoinSet::new();
            for _ in 0..SPECTATORS {
                spectators.spawn(watch(room.connect(api, None).await?, SECONDS as usize + 1));
            }
            seated.push((room.players(api).await?, spectators));
        }
        Ok(seated)
    }

    pub(crate) fn start(seated: Vec<Seated>) -> Self {
        let (start, mut rng, mut players) = (Instant::now() + Duration::from_secs(1), Rng::new(1), JoinSet::new());
        for (sockets, spectators) in seated {
            let first = start + Duration::from_micros(rng.below(1_000_000) as u64);
            players.spawn(async move {
                let (sockets, delays) = play(sockets, first, Duration::from_secs(1), SECONDS).await?;
                let spectators = spectators.join_all().await.into_iter().collect::<Outcome<Vec<_>>>()?;
                Ok((delays, sockets.into_iter().chain(spectators).collect()))
            });
        }
        Self { start, players }
    }

    /// Returns the milliseconds within which 99% of the moves arrived.
    pub(crate) async fn finish(&mut self) -> Outcome<f64> {
        let (rooms, mut delays, mut late) = (self.players.len(), Vec::new(), BTreeMap::<usize, usize>::new());
        // Every socket stays open until the last move.
        let mut open = Vec::new();
        while let Some(game) = self.players.join_next().await {
            let (own, sockets) = game??;
            let all_agree = sockets.iter().all(|socket| socket.moves == sockets[0].moves);
            require(all_agree, "two sockets in one room were told different moves")?;
            (1..)
                .zip(&own)
                .filter(|(_, delay)| **delay > 50.0)
                .for_each(|(second, _)| *late.entry(second).or_default() += 1);
            delays.extend(own);
            open.push(sockets);
        }
        let (sockets, rate) = (rooms * ROOM_SOCKETS, delays.len() as f64 / self.start.elapsed().as_secs_f64());
        let [median, p99, max] = [0.5, 0.99, 1.0].map(|share| quantile(&mut delays, share));
        println!("{rooms} rooms, {sockets} sockets, {} moves at {rate:.0} a second", delays.len());
        println!("to the opponent: half in {median:.1} ms, 99% in {p99:.1} ms, all in {max:.1} ms");
        if !late.is_empty() {
            println!("the moves that took over 50 ms, by second: {late:?}");
        }
        Ok(p99)
    }
}

/// Each delay counts from when the move was due, so a server that falls behind cannot hide it by slowing the tool.
async fn play(
    mut players: [Socket; 2],
    first: Instant,
    pace: Duration,
    moves: u32,
) -> Outcome<([Socket; 2], Vec<f64>)> {
    let (mut rng, mut delays) = (Rng::new(2), Vec::new());
    for due in (0..moves).map(|number| first + pace * number) {
        tokio::time::sleep_until(due.into()).await;
        let mv = players[0].any_move(&mut rng)?;
        delays.push(exchange(&mut players, &mv, due).await?);
    }
    Ok((players, delays))
}

async fn watch(mut socket: Socket, version: usize) -> Outcome<Socket> {
    socket.wait_for_version(version).await.map(|()| socket)
}

/// Replies at once, so that the bot is always thinking or queued. It returns the number of the bot's turns.
async fn keep_a_bot_busy(mut socket: Socket, end: Instant) -> Outcome<usize> {
    let (mut rng, mut own_moves) = (Rng::new(3), 0);
    while Instant::now() < end {
        if socket.frame.to_move == Some(0) {
            socket.send_move(socket.version, &socket.any_move(&mut rng)?).await?;
            own_moves += 1;
        }
        socket.wait_for_version(socket.version + 1).await?;
    }
    Ok(socket.version - 1 - own_moves)
}
