//! Background tasks: ending games whose clocks have run out, saving the uptime, and evicting idle cache entries.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::task::JoinHandle;

use super::Server;
use super::error::ApiResult;
use super::rooms::RoomSession;
use super::work::blocking;

const CLOCK_CHECK_INTERVAL: Duration = Duration::from_millis(200);
/// After a crash, whoever was to move gets up to this much time back.
const UPTIME_SAVE_INTERVAL: Duration = Duration::from_secs(2);
const SWEEP_INTERVAL: Duration = Duration::from_secs(10);
const MAX_GAME_IDLE: Duration = Duration::from_secs(60);
/// After this long, all of a visitor's rate limits have refilled, so nothing is lost by forgetting them.
const MAX_VISITOR_IDLE: Duration = Duration::from_secs(3 * 60 * 60);

pub(super) async fn run(server: &Arc<Server>) {
    tokio::join!(check_clocks(server), save_uptime(server), sweep(server));
}

/// Queries the database, since a room with days on its clock is seldom in memory.
async fn check_clocks(server: &Arc<Server>) {
    let (mut checked, mut checks) = (0, HashMap::<String, JoinHandle<ApiResult<()>>>::new());
    for iteration in 0_u64.. {
        let (reader, now) = (Arc::clone(server), server.store.now().uptime);
        // Look back a second, since a deadline can be stored just after it passes. Every 50th check covers all past
        // deadlines, in case ending a game failed.
        let from = if iteration.is_multiple_of(50) { 0 } else { checked - 1000 };
        checks.retain(|_, check| !check.is_finished());
        for id in blocking(move || reader.store.rooms_due(from, now)).await.unwrap_or_default() {
            // Each room has a task of its own, since one with a visitor's rules may be slow to load.
            let server = Arc::clone(server);
            checks.entry(id.clone()).or_insert_with(|| {
                tokio::spawn(async move {
                    // Rooms that nobody is watching share one visitor's limits, and the others never wait behind them.
                    let is_loaded = server.rooms.has(&id);
                    let visitor =
                        if is_loaded { Arc::new(server.new_visitor()) } else { Arc::clone(&server.internal_visitor) };
                    RoomSession::open(server, visitor, id).await?.check_clock().await
                })
            });
        }
        checked = now;
        tokio::time::sleep(CLOCK_CHECK_INTERVAL).await;
    }
}

async fn save_uptime(server: &Arc<Server>) {
    loop {
        tokio::time::sleep(UPTIME_SAVE_INTERVAL).await;
        let server = Arc::clone(server);
        // The store logs its own errors.
        let _ = blocking(move || server.store.save_uptime()).await;
    }
}

async fn sweep(server: &Server) {
    loop {
        tokio::time::sleep(SWEEP_INTERVAL).await;
        let now = Instant::now();
        server.rooms.sweep(MAX_GAME_IDLE, now);
        server.tables.sweep(MAX_GAME_IDLE, now);
        server.answers.sweep(now);
        server.visitors.sweep(MAX_VISITOR_IDLE, now);
    }
}
