//! `kill -9` under load: no acknowledged move is lost, and no room is damaged.

use std::process::Command;
use std::time::Duration;

use quadrille::game::{Random, Rng};
use tokio::task::JoinSet;

use crate::client::{Room, Socket, ticks};
use crate::server::{Api, PROGRAM, Server, data_folder};
use crate::{Outcome, require};

const KILLS: usize = 100;
const ROOMS: u32 = 64;

/// What a room's players know.
struct Ledger {
    room: Room,
    /// The deal, and each move that was acknowledged.
    moves: Vec<String>,
    /// A move that was sent and not acknowledged, and whose it is.
    in_doubt: Option<(usize, String)>,
    is_over: bool,
    rng: Rng,
}

pub(crate) async fn run() -> Outcome {
    let (data, mut rng) = (data_folder()?, Rng::new(1));
    let (mut ledgers, mut finished, mut resent) = (Vec::<Ledger>::new(), Vec::new(), [0, 0]);
    for _ in 0..KILLS {
        let server = Server::start(data.path(), &["--allowance", "1000"], None)?;
        while ledgers.len() < ROOMS as usize {
            let room = Room::open(&server.api, 0, &ticks())?;
            let moves = room.connect(&server.api, None).await?.moves;
            ledgers.push(Ledger { room, moves, in_doubt: None, is_over: false, rng: Rng::new(rng.bits()) });
        }
        let mut seated = Vec::new();
        for mut ledger in ledgers.drain(..) {
            seated.push((ledger.come_back(&server.api, &mut resent).await?, ledger));
        }
        let playing: JoinSet<_> = seated.into_iter().map(|(players, ledger)| ledger.play_flat_out(players)).collect();
        tokio::time::sleep(Duration::from_millis(20 + rng.below(600) as u64)).await;
        drop(server);
        for ledger in playing.join_all().await {
            let ledger = ledger?;
            if ledger.is_over { &mut finished } else { &mut ledgers }.push(ledger);
        }
    }

    let server = Server::start(data.path(), &["--allowance", "1000"], None)?;
    let (mut moves, rooms) = (0, ledgers.len() + finished.len());
    for ledger in ledgers.iter_mut().chain(&mut finished) {
        ledger.come_back(&server.api, &mut resent).await?;
        moves += ledger.moves.len() - 1;
    }
    // A backup runs SQLite's own check of every page.
    let backup =
        Command::new(PROGRAM).arg("backup").arg(data.path().join("copy")).arg("--data").arg(data.path()).output()?;
    require(backup.status.success(), "the database is damaged")?;
    println!("{KILLS} kills: all {moves} acknowledged moves in {rooms} rooms are there, and every room replays");
    println!(
        "of the moves in flight, {} had been stored and {} had not; sent again, each counted once",
        resent[1], resent[0]
    );
    Ok(())
}

impl Ledger {
    /// Checks the room against the ledger, and sends again any move that is in doubt.
    async fn come_back(&mut self, api: &Api, resent: &mut [usize; 2]) -> Outcome<[Socket; 2]> {
        let mut players = self.room.players(api).await?;
        require(players[0].moves.starts_with(&self.moves), "an acknowledged move was lost")?;
        if let Some((mover, mv)) = self.in_doubt.clone() {
            resent[usize::from(players[0].moves.len() > self.moves.len())] += 1;
            self.play(&mut players, mover, mv).await?;
        }
        require(players.iter().all(|player| player.moves == self.moves), "a room holds a move that nobody made")?;
        Ok(players)
    }

    /// Until the game ends or the server does.
    async fn play_flat_out(mut self, mut players: [Socket; 2]) -> Outcome<Self> {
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
        self.in_doubt = Some((mover, mv.clone()));
        players[mover].send_move(version, &mv).await?;
        players[mover].acknowledged().await?;
        self.in_doubt = None;
        self.moves.push(mv);
        players[1 - mover].reach(version + 1).await
    }
}
