//! Middleware that reads the rest of a request's body if the handler responded without reading it, as errors often do.
//!
//! Otherwise Hyper would close the connection without warning, and the client could lose the response or its next
//! request.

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

const DRAIN_TIMEOUT: Duration = Duration::from_secs(5);

/// A handle to a request's body, so that the middleware can still read it after the handler has dropped its own.
#[derive(Clone)]
struct SharedBody(Arc<Mutex<Body>>);

impl HttpBody for SharedBody {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let mut body = locked(&self.0);
        let frame = Pin::new(&mut *body).poll_frame(context);
        // Polling a finished body again may panic, so replace it with an empty one.
        if matches!(frame, Poll::Ready(None)) {
            *body = Body::empty();
        }
        frame
    }
}

impl SharedBody {
    async fn drain(mut self) -> Result<(), axum::Error> {
        while poll_fn(|context| Pin::new(&mut self).poll_frame(context)).await.transpose()?.is_some() {}
        Ok(())
    }
}

pub(super) async fn middleware(request: Request, next: Next) -> Response {
    if request.body().is_end_stream() {
        return next.run(request).await;
    }
    let (parts, body) = request.into_parts();
    let body = SharedBody(Arc::new(Mutex::new(body)));
    let mut response = next.run(Request::from_parts(parts, Body::new(body.clone()))).await;
    if !matches!(tokio::time::timeout(DRAIN_TIMEOUT, body.drain()).await, Ok(Ok(()))) {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}
