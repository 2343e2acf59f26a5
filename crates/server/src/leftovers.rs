//! Reading the rest of a request that was answered early, as a refusal often is.
//!
//! Hyper would close the connection without saying so, and the client could lose the answer or its next request.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use hyper::body::Frame;

use super::locked;

const PATIENCE: Duration = Duration::from_secs(5);

/// A body that is still there once its handler has let go of it.
#[derive(Clone)]
struct Lent(Arc<Mutex<Body>>);

impl HttpBody for Lent {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let mut body = locked(&self.0);
        let frame = Pin::new(&mut *body).poll_frame(context);
        // A body need not bear being asked again after its end.
        if matches!(frame, Poll::Ready(None)) {
            *body = Body::empty();
        }
        frame
    }
}

impl Lent {
    async fn skip_to_end(mut self) -> Result<(), axum::Error> {
        while poll_fn(|context| Pin::new(&mut self).poll_frame(context)).await.transpose()?.is_some() {}
        Ok(())
    }
}

pub(super) async fn discard(request: Request, next: Next) -> Response {
    if request.body().is_end_stream() {
        return next.run(request).await;
    }
    let (parts, body) = request.into_parts();
    let body = Lent(Arc::new(Mutex::new(body)));
    let mut response = next.run(Request::from_parts(parts, Body::new(body.clone()))).await;
    if !matches!(tokio::time::timeout(PATIENCE, body.skip_to_end()).await, Ok(Ok(()))) {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}
