//! Middleware that makes a request safe to send again. One with an `Idempotency-Key` is carried out once, and each
//! retry gets the first answer.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::body::{Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use quadrille_core::Error;

use super::error::ApiResult;
use super::token::Digest;
use super::{Server, locked};

const MAX_AGE: Duration = Duration::from_secs(10 * 60);
/// Past this, the oldest answers are forgotten early.
const MAX_BYTES: usize = 64 << 20;
/// The approximate size of an answer, apart from its body.
const ANSWER_BYTES: usize = 1024;

/// It is locked while the request is carried out, so a retry that comes meanwhile waits for the answer.
type Slot = Arc<tokio::sync::Mutex<Option<(HeaderMap, Bytes)>>>;

#[derive(Default)]
pub(super) struct Answers(Mutex<Remembered>);

#[derive(Default)]
struct Remembered {
    slots: HashMap<String, Slot>,
    /// Each finished request, oldest first, with its time and its size.
    finished: VecDeque<(String, Instant, usize)>,
    bytes: usize,
}

impl Answers {
    fn slot(&self, id: &str) -> Slot {
        Arc::clone(locked(&self.0).slots.entry(id.to_owned()).or_default())
    }

    fn finish(&self, id: String, bytes: usize, now: Instant) {
        let mut remembered = locked(&self.0);
        remembered.bytes += bytes;
        remembered.finished.push_back((id, now, bytes));
        drop(remembered);
        self.sweep(now);
    }

    pub(super) fn sweep(&self, now: Instant) {
        let Remembered { slots, finished, bytes } = &mut *locked(&self.0);
        while let Some((id, _, size)) = finished.pop_front_if(|(_, at, _)| *bytes > MAX_BYTES || now - *at > MAX_AGE) {
            slots.remove(&id);
            *bytes -= size;
        }
    }
}

pub(super) async fn middleware(State(server): State<Arc<Server>>, request: Request, next: Next) -> ApiResult<Response> {
    let Some(key) = request.headers().get("idempotency-key").filter(|_| !request.method().is_safe()) else {
        return Ok(next.run(request).await);
    };
    let bearer = request.headers().get(header::AUTHORIZATION);
    let id = Digest::of(&format!("{key:?} {bearer:?} {} {}", request.method(), request.uri())).0;
    let slot = server.answers.slot(&id);
    let carry_out = async move {
        let mut answer = slot.lock().await;
        if let Some(answer) = &*answer {
            return Ok(answer.clone().into_response());
        }
        let (parts, body) = next.run(request).await.into_parts();
        let body = to_bytes(body, usize::MAX).await;
        // A refusal changed nothing, so its retry is carried out afresh.
        *answer =
            body.as_ref().ok().filter(|_| parts.status.is_success()).map(|body| (parts.headers.clone(), body.clone()));
        server.answers.finish(id, ANSWER_BYTES + answer.as_ref().map_or(0, |(_, body)| body.len()), Instant::now());
        Ok((parts, body.map_err(failed)?).into_response())
    };
    // It has its own task, so that it finishes and is remembered even if the client has gone.
    tokio::spawn(carry_out).await.map_err(failed)?
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::system(format!("the request failed: {error}"))
}

#[test]
fn answers_are_forgotten_when_they_are_old_or_too_many() {
    let (answers, start) = (Answers::default(), Instant::now());
    let remembered = || ["a", "b", "c"].map(|id| locked(&answers.0).slots.contains_key(id));
    for (minutes, id) in (0..).zip(["a", "b", "c"]) {
        answers.slot(id);
        answers.finish(id.to_owned(), MAX_BYTES / 2, start + Duration::from_secs(60 * minutes));
    }
    assert_eq!(remembered(), [false, true, true]);
    answers.sweep(start + MAX_AGE + Duration::from_secs(90));
    assert_eq!(remembered(), [false, false, true]);
}
