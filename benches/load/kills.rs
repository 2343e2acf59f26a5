//! `kill -9` under load: no acknowledged move is lost, and no room is damaged.

use std::process::Command;
use std::time::Duration;

use quadrille::game::{Random, Rng};
use tokio::task::JoinSet;

use crate::client::{Room, Socket, ticks};
use crate::server::{Api, PROGRAM, Server, data_folder};
use crate::{Outcome, require};

const ROOMS: u32 = 64;

/// A room, and what its players have been told, to compare with the server after each restart.
struct TrackedRoom {
    room: Room,
    /// The deal, and each move that was acknowledged.
    moves: Vec<String>,
    /// The seat and text of a move that was sent but not acknowledged.
    unacknowledged: Option<(usize, String)>,
    is_over: bool,
    rng: Rng,
}

pub(crate) async fn run(kills: u64) -> Outcome {
    let (data, mut rng) = (data_folder()?, Rng::new(1));
    let (mut active, mut finished, mut resent) = (Vec::<TrackedRoom>::new(), Vec::new(), [0, 0]);
    for _ in 0..kills {
        let server = Server::start(data.path(), &["--allowance", "1000"], None)?;
        while active.len() < ROOMS as usize {
            let room = Room::open(&server.api, 0, &ticks())?;
            let moves = room.connect(&server.api, None).await?.moves;
            active.push(TrackedRoom { room, moves, unacknowledged: None, is_over: false, rng: Rng::new(rng.bits()) });
        }
        let mut seated = Vec::new();
        for mut tracked in active.drain(..) {
            seated.push((tracked.reconnect(&server.api, &mut resent).await?, tracked));
        }
        let playing: JoinSet<_> =
            seated.into_iter().map(|(players, tracked)| tracked.play_without_pause(players)).collect();
        tokio::time::sleep(Duration::from_millis(20 + rng.below(600) as u64)).await;
        drop(server);
        for tracked in playing.join_all().await {
            let tracked = tracked?;
            if tracked.is_over { &mut finished } else { &mut active }.push(tracked);
        }
    }

    let server = Server::start(data.path(), &["--allowance", "1000"], None)?;
    let (mut moves, rooms) = (0, active.len() + finished.len());
    for tracked in active.iter_mut().chain(&mut finished) {
        tracked.reconnect(&server.api, &mut resent).await?;
        moves += tracked.moves.len() - 1;
    }
    // A backup runs SQLite's own check of every page.
    let backup =
        Command::new(PROGRAM).arg("backup").arg(data.path().join("copy")).arg("--data").arg(data.path()).output()?;
    require(backup.status.success(), "the database is damaged")?;
    println!("{kills} kills: all {moves} acknowledged moves in {rooms} rooms are there, and every room replays");
    println!(
        "of the moves in flight, {} had been stored and {} had not; sent again, each counted once",
        resent[1], resent[0]
    );
    Ok(())
}

impl TrackedRoom {
    /// Checks that the room has exactly the acknowledged moves, after resending any unacknowledged one.
    async fn reconnect(&mut self, api: &Api, resent: &mut [usize; 2]) -> Outcome<[Socket; 2]> {
        let mut players = self.room.players(api).await?;
        require(players[0].moves.starts_with(&self.moves), "an acknowledged move was lost")?;
        if let Some((mover, mv)) = self.unacknowledged.clone() {
            resent[usize::from(players[0].moves.len() > self.moves.len())] += 1;
            self.play(&mut players, mover, mv).await?;
        }
        require(players.iter().all(|player| player.moves == self.moves), "a room holds a move that nobody made")?;
        Ok(players)
    }

    /// Plays until the game ends or the server is killed.
    async fn play_without_pause(mut self, mut players: [Socket; 2]) -> Outcome<Self> {
        while let Some(mover) = players[0].frame.to_move {
            let mv = players[0].any_move(&mut self.rng)?;
            match self.play(&mut players, mover, mv).await {
                Ok(()) => {}
                Err(error) if error.to_string().starts_with("refused") => return Err(error),
                Err(_) => return Ok(self),
            }
        }
        Ok(Self { is_over: true, ..self })
    }

    async fn play(&mut self, players: &mut [Socket; 2], mover: usize, mv: String) -> Outcome {
        // The deal made version 1, and each move since has made another.
        let version = self.moves.len();
        self.unacknowledged = Some((mover, mv.clone()));
        players[mover].send_move(version, &mv).await?;
        players[mover].acknowledged().await?;
        self.unacknowledged = None;
        self.moves.push(mv);
        players[1 - mover].wait_for_version(version + 1).await
    }
}
