//! A fuzzing target that drives a room without a server.

use quadrille_core::Result;
use quadrille_core::registry::Match;

use super::event::{EventKind, Holder, Terms};
use super::messages::{Hello, RoomRequest};
use super::room::Room;
use crate::journal::{EventSourced, Journal};
use crate::store::Stamp;
use crate::token::Digest;
use crate::websocket::read;

/// Each line is a message, sent by each seat in turn and then by a spectator.
pub fn run_session(start: Match, bytes: &[u8]) -> Result<()> {
    let mut room = Journal::<Room>::new(start);
    let holders = ["a", "b"].map(|name| Holder::Person { nickname: name.to_owned(), token: Digest::of(name) }).to_vec();
    let now = Stamp { time: 0, uptime: 0 };
    room.record(EventKind::Opened { terms: Terms::default(), holders, entries: String::new() }.into(), now)?;
    for (message, &seat) in bytes.split(|&byte| byte == b'\n').zip([Some(0), Some(1), None].iter().cycle()) {
        let mut kind = read(message).and_then(|request: RoomRequest| room.state.decide(seat, request.action)).ok();
        while let Some(next) = kind.take().or_else(|| room.state.automatic_event(0)) {
            room.record(next.into(), now).expect("what was decided can be done");
        }
        room.state.refresh()?;
        let after = read(message).ok().and_then(|hello: Hello| hello.after).unwrap_or(0);
        drop(room.state.view(seat, after, 0));
    }
    Ok(())
}
