//! A studio without its server, for a fuzzer to talk to.

use quadrille_core::Result;
use quadrille_life::Memory;
use quadrille_server::websocket::read;

use super::desk::Desk;
use super::messages::Command;

/// Each line is a command, or else a piece of a file.
pub fn run_session(bytes: &[u8]) -> Result<()> {
    let mut desk = Desk::new(Memory::megabytes(16))?;
    for message in bytes.split_inclusive(|&byte| byte == b'\n') {
        match read(message) {
            Ok(Command::Look { area, zoom }) => drop(desk.look(area, zoom)),
            Ok(command) => drop((desk.obey(command), desk.work(), desk.shoot())),
            Err(_) => desk.receive(message),
        }
    }
    Ok(())
}
