//! Keeping the server's bots within their share of the machine.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::Semaphore;

use super::refusal::{Answer, blocking};
use crate::game::Rng;
use crate::search::Thinking;

/// Whatever its budget, a bot then settles for the best turn that it has found.
const LONGEST_TURN: Duration = Duration::from_secs(10);

/// Lets one bot think on each core. Any more wait their turn.
pub(super) struct Bots(Semaphore);

impl Bots {
    pub(super) fn new() -> Self {
        Self(Semaphore::new(std::thread::available_parallelism().map_or(1, NonZero::get)))
    }

    /// Runs `work`, and hurries it once time is up or nobody is waiting for it any more.
    pub(super) async fn think<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Thinking) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let _core = self.0.acquire().await;
        let stop = StopOnDrop(Arc::default());
        let mut thinking = Thinking::stoppable(Rng::new(rand::random()), Arc::clone(&stop.0));
        let mut thought = std::pin::pin!(blocking(move || work(&mut thinking)));
        if let Ok(answer) = tokio::time::timeout(LONGEST_TURN, &mut thought).await {
            return answer;
        }
        drop(stop);
        thought.await
    }
}

struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
