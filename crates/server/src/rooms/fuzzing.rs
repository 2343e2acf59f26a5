//! A room without its server, for a fuzzer to talk to.

use quadrille_core::Result;
use quadrille_core::registry::Match;

use super::event::{Deed, Holder, Terms};
use super::messages::{Hello, RoomRequest};
use super::room::Room;
use crate::journal::{Journal, Story};
use crate::store::Stamp;
use crate::token::Digest;
use crate::websocket::read;

/// Each line is a message, sent by each seat in turn and then by a spectator.
pub fn run_session(start: Match, bytes: &[u8]) -> Result<()> {
    let mut room = Journal::<Room>::new(start);
    let holders = ["a", "b"].map(|name| Holder::Person { nickname: name.to_owned(), token: Digest::of(name) }).to_vec();
    let now = Stamp { time: 0, uptime: 0 };
    room.record(Deed::Opened { terms: Terms::default(), holders, entries: String::new() }.into(), now)?;
    for (message, &seat) in bytes.split(|&byte| byte == b'\n').zip([Some(0), Some(1), None].iter().cycle()) {
        let mut deed = read(message).and_then(|request: RoomRequest| room.story.decide(seat, request.action)).ok();
        while let Some(next) = deed.take().or_else(|| room.story.consequence(0)) {
            room.record(next.into(), now).expect("what was decided can be done");
        }
        room.story.refresh()?;
        let after = read(message).ok().and_then(|hello: Hello| hello.after).unwrap_or(0);
        drop(room.story.view(seat, after, 0));
    }
    Ok(())
}
