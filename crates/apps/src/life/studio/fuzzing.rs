//! A studio session without a server, for fuzzing.

use quadrille_core::Result;
use quadrille_life::Memory;
use quadrille_server::websocket::read;

use super::messages::Command;
use super::session::Session;

/// Runs a session in which each line of `bytes` is a command, or else a piece of an uploaded file.
pub fn run_session(bytes: &[u8]) -> Result<()> {
    let mut session = Session::new(Memory::megabytes(16))?;
    for message in bytes.split_inclusive(|&byte| byte == b'\n') {
        match read(message) {
            Ok(Command::Look { area, zoom }) => drop(session.look(area, zoom)),
            Ok(command) => drop((session.execute(command), session.work(), session.snapshot())),
            Err(_) => session.receive(message),
        }
    }
    Ok(())
}
