//! What the server does unasked: it ends games on time, writes down its uptime, and frees memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Server;
use super::refusal::blocking;
use super::rooms::Visit;

const CLOCK_CHECK: Duration = Duration::from_millis(200);
/// After a crash, whoever was to move gets up to this much time back.
const TIME_KEEPING: Duration = Duration::from_secs(2);
const SWEEP: Duration = Duration::from_secs(10);
const IDLE_GAME: Duration = Duration::from_secs(60);
/// By then every one of a visitor's allowances is whole again.
const IDLE_VISITOR: Duration = Duration::from_secs(3 * 60 * 60);

pub(super) async fn run(server: &Arc<Server>) {
    tokio::join!(watch_clocks(server), keep_time(server), sweep(server));
}

/// The database is asked, since a room with days on its clock is seldom in memory.
async fn watch_clocks(server: &Arc<Server>) {
    let mut checked = 0;
    for round in 0_u64.. {
        let (reader, now) = (Arc::clone(server), server.store.now().uptime);
        // A deadline can be stored a moment after it passes. Now and then all are tried again, in case one failed.
        let from = if round.is_multiple_of(50) { 0 } else { checked - 1000 };
        for id in blocking(move || reader.store.rooms_due(from, now)).await.unwrap_or_default() {
            if let Ok(visit) = Visit::to(Arc::clone(server), Arc::clone(&server.house), id).await {
                let _ = visit.watch_clock().await;
            }
        }
        checked = now;
        tokio::time::sleep(CLOCK_CHECK).await;
    }
}

async fn keep_time(server: &Arc<Server>) {
    loop {
        tokio::time::sleep(TIME_KEEPING).await;
        let server = Arc::clone(server);
        // The store logs its own faults.
        let _ = blocking(move || server.store.keep_time()).await;
    }
}

async fn sweep(server: &Server) {
    loop {
        tokio::time::sleep(SWEEP).await;
        let now = Instant::now();
        server.rooms.sweep(IDLE_GAME, now);
        server.tables.sweep(IDLE_GAME, now);
        server.visitors.sweep(IDLE_VISITOR, now);
    }
}
