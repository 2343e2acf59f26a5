//! `quadrille serve`

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use serde_json::json;

use super::files;
use super::output::Report;
use crate::error::{Error, Result};
use crate::registry::Registry;
use crate::server::Server;
use crate::text::quoted;

/// A browser keeps its list of recent games by address, so the port should seldom change.
const USUAL_PORT: u16 = 7411;

/// Serve the app, and open it in your browser
#[derive(clap::Args, Default)]
#[command(after_help = "Example:\n  quadrille serve --listen 127.0.0.1:8080 --data ./games --no-open")]
pub(super) struct Args {
    /// Where to listen; port 0 picks a free one [default: 127.0.0.1:7411, or a free port if that is taken]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// The folder that keeps the games [default: your system's usual one]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub(super) fn run(args: &Args, registry: Registry, as_json: bool) -> Result<()> {
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(false).with_max_level(tracing::Level::WARN).init();
    let listener = listen(args.listen.as_deref())?;
    let data = args.data.clone().map_or_else(usual_data_folder, Ok)?;
    std::fs::create_dir_all(&data).map_err(|error| files::failure("create", &data, &error))?;
    let server = Server::open(registry, &data)?;

    let address = browser_address(&listener)?;
    let text = format!("Quadrille is at {address}\nGames are kept in {}. Press Ctrl-C to stop.", data.display());
    server.run(listener, || {
        Report { text, json: json!({ "address": address, "data": data.to_string_lossy() }) }.print(as_json)?;
        if !args.no_open {
            open_browser(address);
        }
        Ok(())
    })
}

fn listen(address: Option<&str>) -> Result<TcpListener> {
    let on_loopback = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let Some(address) = address else {
        let listener = on_loopback(USUAL_PORT).or_else(|_| on_loopback(0));
        return listener.map_err(|error| Error::system(format!("cannot listen on this machine: {error}")));
    };
    address.parse().map_or_else(|_| TcpListener::bind(address), on_loopback).map_err(|error| {
        let why = match error.kind() {
            ErrorKind::AddrInUse => "another program is using that port; choose another, or 0 for any".to_owned(),
            ErrorKind::InvalidInput => "write an address and a port, as in 127.0.0.1:8080".to_owned(),
            _ => error.to_string(),
        };
        Error::input(format!("--listen: cannot listen on {}: {why}", quoted(address)))
    })
}

fn usual_data_folder() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "quadrille");
    let folders = folders.ok_or_else(|| Error::input("there is no home folder to keep games in; name one with --data"));
    Ok(folders?.data_dir().to_owned())
}

/// A browser cannot visit 0.0.0.0, which only means "on every interface".
fn browser_address(listener: &TcpListener) -> Result<String> {
    let bound = listener.local_addr().map_err(|error| Error::system(format!("cannot find the port: {error}")))?;
    let local = SocketAddr::from((Ipv4Addr::LOCALHOST, bound.port()));
    Ok(format!("http://{}", if bound.ip().is_unspecified() { local } else { bound }))
}

/// On its own thread, since some browsers do not return until they are closed.
fn open_browser(address: String) {
    std::thread::spawn(move || {
        if webbrowser::open(&address).is_err() {
            tracing::warn!("no browser could be started; open {address} yourself");
        }
    });
}
