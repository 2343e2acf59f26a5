//! `quadrille serve`

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use ipnet::IpNet;
use quadrille_core::registry::Registry;
use quadrille_core::text::quoted;
use quadrille_core::{Error, Result};
use quadrille_server::{AccessPolicy, Assets, PublicUrl, Server};
use serde_json::json;

use super::output::Report;
use super::{files, logs};

/// Links and bookmarks hold the port, so it should seldom change.
const DEFAULT_PORT: u16 = 7411;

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
    /// An address by which people reach this server, if it has a name, as in https://games.example.org
    #[arg(long, value_name = "URL")]
    public_url: Vec<PublicUrl>,
    /// The address or network of a proxy whose X-Forwarded-For is to be believed
    #[arg(long, value_name = "IP", value_parser = read_network)]
    proxy: Vec<IpNet>,
    /// Multiply each visitor's limits, for many people who share an address [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    allowance: Option<u32>,
    /// Let only the host run studies
    #[arg(long)]
    no_visitor_studies: bool,
    /// How much to log: error, warn, info or debug [default: warn at a terminal, and otherwise info]
    #[arg(long, value_name = "LEVEL")]
    log: Option<tracing::Level>,
}

/// Embedded in a release build, and read from disk in a development build.
#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Web;

pub(super) fn run(args: Args, registry: Registry, as_json: bool) -> Result<()> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    tune_allocator();
    let _log = logs::start(args.log);
    let data = files::data_folder(args.data)?;
    files::create_private_folder(&data)?;
    let access = AccessPolicy { public_urls: args.public_url, proxies: args.proxy };
    let allowance = args.allowance.and_then(NonZero::new).unwrap_or(NonZero::<u32>::MIN);
    let (apps, assets) = (quadrille_apps::all(), Assets::of::<Web>());
    let server = Server::open(registry, apps, assets, &data, access, allowance, !args.no_visitor_studies)?;
    let listener = listen(args.listen.as_deref())?;

    let address = browser_address(&listener)?;
    let shared = network_addresses(&listener);
    let mut text = format!("Quadrille is at {address}\n");
    if !shared.is_empty() {
        text += &format!("Others on your network can reach it at {}\n", shared.join(" or "));
    }
    let key = format!("#host={}", server.host_token());
    let lab = format!("{address}/lab{key}");
    text += &format!("The lab is at {lab} (keep this one to yourself: it also opens your games)\n");
    text += &format!("Games are kept in {}. Press Ctrl-C to stop.", data.display());
    server.run(listener, shared.clone(), None, || {
        Report {
            text,
            json: json!({ "address": address, "network": shared, "lab": lab, "data": data.to_string_lossy() }),
        }
        .print(as_json)?;
        if !args.no_open {
            // The page builds invitation links from its own address, so prefer one that other machines can reach.
            open_browser(shared.into_iter().next().unwrap_or(address), key);
        }
        Ok(())
    })
}

/// Serves this machine alone, inside another program, which has the signals, the log and the allocator.
pub(super) fn run_hosted(
    registry: Registry,
    port: Option<u16>,
    data: Option<PathBuf>,
    stop: &AtomicBool,
    ready: impl FnOnce(&str, &str) -> Result<()>,
) -> Result<()> {
    let data = files::data_folder(data)?;
    files::create_private_folder(&data)?;
    let access = AccessPolicy { public_urls: Vec::new(), proxies: Vec::new() };
    let server =
        Server::open(registry, quadrille_apps::all(), Assets::of::<Web>(), &data, access, NonZero::<u32>::MIN, true)?;
    let listener = listen(port.map(|port| port.to_string()).as_deref())?;
    let (address, token) = (browser_address(&listener)?, server.host_token().to_owned());
    server.run(listener, Vec::new(), Some(stop), || ready(&address, &token))
}

/// By default glibc's threads share a few arenas, so a request can wait on a lock that a thread of low priority holds.
/// Each arena also keeps the large blocks that were freed in it. The `editors` benchmark shows both.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn tune_allocator() {
    for (parameter, value) in [(libc::M_ARENA_MAX, 256), (libc::M_MMAP_THRESHOLD, 128 << 10)] {
        // SAFETY: it takes no pointer, both values are in the ranges of mallopt(3), and the server has no threads yet.
        #[allow(unsafe_code)]
        unsafe {
            libc::mallopt(parameter, value);
        }
    }
}

fn listen(address: Option<&str>) -> Result<TcpListener> {
    let on_loopback = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let Some(address) = address else {
        let listener = on_loopback(DEFAULT_PORT).or_else(|_| on_loopback(0));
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

fn read_network(text: &str) -> std::result::Result<IpNet, &'static str> {
    let alone = text.parse::<IpAddr>().map(IpNet::from);
    alone.or_else(|_| text.parse()).map_err(|_| "write an address or a network, as in 127.0.0.1 or 10.0.0.0/8")
}

/// A browser cannot visit 0.0.0.0, which only means "on every interface".
fn browser_address(listener: &TcpListener) -> Result<String> {
    let bound = listener.local_addr().map_err(|error| Error::system(format!("cannot find the port: {error}")))?;
    let local = SocketAddr::from((Ipv4Addr::LOCALHOST, bound.port()));
    Ok(format!("http://{}", if bound.ip().is_unspecified() { local } else { bound }))
}

/// This machine's addresses on its networks, if the server listens on them all.
fn network_addresses(listener: &TcpListener) -> Vec<String> {
    let Some(bound) = listener.local_addr().ok().filter(|bound| bound.ip().is_unspecified()) else { return Vec::new() };
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|one| one.is_oper_up() && !one.is_loopback() && one.ip().is_ipv4());
    usable.map(|interface| format!("http://{}:{}", interface.ip(), bound.port())).collect()
}

/// On its own thread, since some browsers do not return until they are closed.
fn open_browser(address: String, key: String) {
    std::thread::spawn(move || {
        if webbrowser::open(&format!("{address}/{key}")).is_err() {
            tracing::warn!("no browser could be started; open {address} yourself");
        }
    });
}
