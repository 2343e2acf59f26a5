//! How many sockets the machine holds, in rooms like those of `crowd`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::crowd::{Games, ROOM_SOCKETS};
use crate::server::{Server, data_folder};
use crate::{Outcome, require};

/// The files that a process needs besides its sockets.
const SPARE_FILES: u64 = 100;
/// A copy of the tool that has this argument says when it is ready, and waits for its input to close.
const IN_STEP: &str = "--in-step";

pub(crate) async fn run(sockets: u64) -> Outcome {
    let most = rlimit::increase_nofile_limit(sockets + SPARE_FILES)? - SPARE_FILES;
    if sockets > most {
        return share_out(sockets, sockets.div_ceil(most));
    }
    let data = data_folder()?;
    let server = Server::start(data.path(), &[], None)?;
    let seated = Games::seat(&server.api, (sockets / ROOM_SOCKETS as u64).try_into()?).await?;
    // The games keep step, so the tool's buffers all grow in the same second. If their pages were new then, the tool
    // would fall behind, and blame the server. The last block is kept so that the rest are not given back.
    let _last_block = std::hint::black_box((0..sockets).map(|_| vec![1u8; 32 << 10]).collect::<Vec<_>>()).pop();
    if std::env::args().any(|argument| argument == IN_STEP) {
        println!("ready");
        tokio::task::spawn_blocking(|| std::io::read_to_string(std::io::stdin())).await??;
    }
    let (before, began) = (server.busy_seconds()?, std::time::Instant::now());
    let slowest = Games::start(seated).finish().await?;
    let cores = (server.busy_seconds()? - before) / began.elapsed().as_secs_f64();
    println!("the server took {cores:.2} cores, and its memory peaked at {:.0} MB", server.megabytes("VmHWM")?);
    require(slowest <= 50.0, "over 50 ms")
}

/// Runs several copies of the tool at once, each with a server of its own.
fn share_out(sockets: u64, copies: u64) -> Outcome {
    println!("one process may not open so many files here, so {copies} servers share the sockets");
    let start = |_| -> Outcome<(Child, _)> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args([IN_STEP, &format!("sockets={}", sockets.div_ceil(copies).next_multiple_of(ROOM_SOCKETS as u64))]);
        let mut copy = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(copy.stdout.take().ok_or("a copy has no output")?).lines();
        Ok((copy, lines.map_while(Result::ok)))
    };
    let mut copies = (0..copies).map(start).collect::<Outcome<Vec<_>>>()?;
    for (_, lines) in &mut copies {
        lines.take_while(|line| line != "ready").for_each(|line| println!("{line}"));
    }
    copies.iter_mut().for_each(|(copy, _)| drop(copy.stdin.take()));
    let mut all_passed = true;
    for (mut copy, lines) in copies {
        lines.for_each(|line| println!("{line}"));
        all_passed &= copy.wait()?.success();
    }
    require(all_passed, "a share failed")
}
