//! A clock that runs only while moves can be made, so that nobody loses on time to a server that was down.

use std::sync::Mutex;
use std::time::Instant;

use crate::locked;

pub(super) struct Uptime(Mutex<Reading>);

struct Reading {
    milliseconds: i64,
    running_since: Option<Instant>,
}

impl Reading {
    fn now(&self) -> i64 {
        self.milliseconds + self.running_since.map_or(0, |since| since.elapsed().as_millis() as i64)
    }
}

impl From<i64> for Uptime {
    fn from(milliseconds: i64) -> Self {
        Self(Mutex::new(Reading { milliseconds, running_since: Some(Instant::now()) }))
    }
}

impl Uptime {
    pub(super) fn now(&self) -> i64 {
        locked(&self.0).now()
    }

    pub(super) fn set_running(&self, is_running: bool) {
        let mut reading = locked(&self.0);
        *reading = Reading { milliseconds: reading.now(), running_since: is_running.then(Instant::now) };
    }
}
