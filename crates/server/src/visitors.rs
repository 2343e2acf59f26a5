//! Rate limits and permits for each visitor. A visitor is an IP address, which is used for limits and never for access.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::error::{ApiError, ApiResult};
use super::untrusted::{self, Trust, UntrustedWorker};
use super::work::{Pacer, blocking};

const MAX_CONNECTIONS: usize = 256;
const MAX_SOCKETS: usize = 128;
const MAX_ENGINES: usize = 8;
const MAX_LARGE_ENGINES: usize = 2;
const MAX_WORKERS: usize = 2;
/// For the rules of the tables and rooms that a visitor has brought into memory.
const MAX_RULES_MEBIBYTES: usize = 256;

/// A rate-limited resource. A visitor may use a burst of it at once, and then more at a steady rate.
#[derive(Clone, Copy)]
pub enum Rate {
    Requests,
    Tables,
    Rooms,
    ListedRooms,
    /// Chat, offers, and taking or leaving a seat.
    Talk,
    StoredKibibytes,
    Tournaments,
    Studies,
    /// Time on a core, for simulations and for visitors' rules.
    Milliseconds,
}

impl Rate {
    const ALL: [Self; 9] = [
        Self::Requests,
        Self::Tables,
        Self::Rooms,
        Self::ListedRooms,
        Self::Talk,
        Self::StoredKibibytes,
        Self::Tournaments,
        Self::Studies,
        Self::Milliseconds,
    ];

    /// The burst size, the milliseconds to regain one unit, and the name to use in errors.
    fn quota(self) -> (u32, u64, &'static str) {
        match self {
            Self::Requests => (2000, 5, "requests"),
            Self::Tables => (600, 1000, "new games"),
            Self::Rooms => (100, 30_000, "new rooms"),
            Self::ListedRooms => (10, 600_000, "listed rooms"),
            Self::Talk => (60, 1000, "remarks, offers and changes of seat"),
            Self::StoredKibibytes => (32 << 10, 250, "KiB of stored moves"),
            Self::Tournaments => (30, 10_000, "tournaments"),
            Self::Studies => (20, 180_000, "studies"),
            Self::Milliseconds => (600_000, 2, "milliseconds of work"),
        }
    }
}

/// The key of a visitor: an IPv4 address, or an IPv6 /64 network, since one home is given a whole /64.
pub(super) fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

pub struct Visitor {
    allowance: NonZero<u32>,
    rates: [DefaultDirectRateLimiter; Rate::ALL.len()],
    /// Stored bytes that have not been charged yet, because charges are in whole KiB.
    uncharged_bytes: std::sync::Mutex<usize>,
    connections: Arc<Semaphore>,
    sockets: Arc<Semaphore>,
    engines: Arc<Semaphore>,
    large_engines: Arc<Semaphore>,
    workers: Arc<Semaphore>,
    /// These are apart from `workers`, so that opening somebody's costly game holds up nothing else.
    untrusted_workers: Arc<Semaphore>,
    rules_kibibytes: Arc<Semaphore>,
    studies: Arc<Semaphore>,
    pub(super) bots: Arc<Semaphore>,
    pub(super) untrusted_bots: Arc<Semaphore>,
    /// All visitors share these.
    pub(super) untrusted_threads: Arc<untrusted::Threads>,
}

impl Visitor {
    /// Every limit is multiplied by `allowance`.
    pub(super) fn new(allowance: NonZero<u32>, untrusted_threads: Arc<untrusted::Threads>) -> Self {
        let limiter = |rate: Rate| {
            let (burst, milliseconds, _) = rate.quota();
            let quota = Quota::with_period(Duration::from_millis(milliseconds) / allowance.get());
            let burst = allowance.saturating_mul(NonZero::new(burst).unwrap_or(allowance));
            RateLimiter::direct(quota.unwrap_or(Quota::per_second(burst)).allow_burst(burst))
        };
        let permits = |count: usize| Arc::new(Semaphore::new(count * allowance.get() as usize));
        Self {
            allowance,
            rates: Rate::ALL.map(limiter),
            uncharged_bytes: Default::default(),
            connections: permits(MAX_CONNECTIONS),
            sockets: permits(MAX_SOCKETS),
            engines: permits(MAX_ENGINES),
            large_engines: permits(MAX_LARGE_ENGINES),
            workers: permits(MAX_WORKERS),
            untrusted_workers: permits(MAX_WORKERS),
            rules_kibibytes: permits(MAX_RULES_MEBIBYTES << 10),
            studies: permits(1),
            bots: permits(1),
            untrusted_bots: permits(1),
            untrusted_threads,
        }
    }

    pub fn spend(&self, rate: Rate) -> ApiResult<()> {
        self.spend_many(rate, 1)
    }

    pub fn spend_storage(&self, bytes: usize) -> ApiResult<()> {
        let mut uncharged_bytes = super::locked(&self.uncharged_bytes);
        let total = *uncharged_bytes + bytes;
        self.spend_many(Rate::StoredKibibytes, total >> 10).map(|()| *uncharged_bytes = total % 1024)
    }

    /// Waits until the rate allows one more unit, and spends it.
    pub async fn wait_for(&self, rate: Rate) {
        while self.spend(rate).is_err() {
            tokio::time::sleep(Duration::from_millis(rate.quota().1)).await;
        }
    }

    pub(super) fn connection_permit(&self) -> ApiResult<OwnedSemaphorePermit> {
        self.acquire(&self.connections, MAX_CONNECTIONS, "connections")
    }

    /// A permit for a room's WebSocket or for a long poll.
    pub(super) fn socket_permit(&self) -> ApiResult<OwnedSemaphorePermit> {
        self.acquire(&self.sockets, MAX_SOCKETS, "rooms being followed")
    }

    /// A permit for a simulation that stays in memory.
    pub fn open_engine(&self) -> ApiResult<OwnedSemaphorePermit> {
        self.acquire(&self.engines, MAX_ENGINES, "open simulations")
    }

    /// A permit for an open simulation to use more memory, if one is free.
    pub fn enlarge_engine(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.large_engines).try_acquire_owned().ok()
    }

    pub(super) fn study_permit(&self) -> ApiResult<OwnedSemaphorePermit> {
        Arc::clone(&self.studies).try_acquire_owned().map_err(|_| {
            too_many(format!("studies running at once, which is {}; wait for one to end, or cancel it", self.allowance))
        })
    }

    /// A permit to keep a visitor's rules in memory.
    pub(super) fn rules_permit(&self, bytes: usize) -> ApiResult<OwnedSemaphorePermit> {
        let permit = Arc::clone(&self.rules_kibibytes).try_acquire_many_owned((bytes >> 10) as u32);
        let limit = MAX_RULES_MEBIBYTES * self.allowance.get() as usize;
        permit.map_err(|_| too_many(format!("{limit} MiB for the rules of open games; close some, and wait a minute")))
    }

    /// Runs `work`, and charges its duration to [`Rate::Milliseconds`]. If the visitor is over that limit, this waits
    /// while holding the worker permit. It returns the result, and whether it had to wait.
    pub async fn metered<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> ApiResult<(T, bool)> {
        let worker = self.worker().await;
        let began = Instant::now();
        let (done, _permit) = blocking(move || Ok((work(), worker))).await?;
        Ok((done, self.pay_for(began.elapsed()).await))
    }

    /// Charges some time to [`Rate::Milliseconds`], and returns whether it had to wait for that.
    pub(super) async fn pay_for(&self, time: Duration) -> bool {
        let (cost, mut has_waited) = (time.min(Duration::from_secs(60)), false);
        while self.spend_many(Rate::Milliseconds, cost.as_micros().div_ceil(1000) as usize).is_err() {
            tokio::time::sleep(cost / 2).await;
            has_waited = true;
        }
        has_waited
    }

    /// Waits for a worker permit. Each visitor has a fixed number of them, so nobody can starve the rest.
    pub(super) async fn worker(&self) -> Worker {
        Worker::Trusted(Arc::clone(&self.workers).acquire_owned().await.ok())
    }

    /// The same, for work with a game's rules.
    pub(super) async fn worker_for(self: &Arc<Self>, trust: Trust) -> Worker {
        match trust {
            Trust::Trusted => self.worker().await,
            Trust::Untrusted => Worker::Untrusted(UntrustedWorker::new(self, &self.untrusted_workers).await),
        }
    }

    /// Runs work with rules that anybody may have written, within the limits on that.
    pub async fn work_untrusted<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        self.worker_for(Trust::Untrusted).await.run(work).await
    }

    pub async fn work<T: Send + 'static>(&self, work: impl FnOnce() -> ApiResult<T> + Send + 'static) -> ApiResult<T> {
        self.worker().await.run(work).await
    }

    fn spend_many(&self, rate: Rate, count: usize) -> ApiResult<()> {
        let Some(count) = NonZero::new(u32::try_from(count).unwrap_or(u32::MAX)) else { return Ok(()) };
        if matches!(self.rates[rate as usize].check_n(count), Ok(Ok(()))) {
            return Ok(());
        }
        let (burst, milliseconds, name) = rate.quota();
        let allowance = u64::from(self.allowance.get());
        let (burst, hourly) = (u64::from(burst) * allowance, 3_600_000 / milliseconds * allowance);
        Err(too_many(format!("{burst} {name} at once and {hourly} an hour; wait a little")))
    }

    fn acquire(&self, permits: &Arc<Semaphore>, base_limit: usize, name: &str) -> ApiResult<OwnedSemaphorePermit> {
        let limit = base_limit * self.allowance.get() as usize;
        Arc::clone(permits).try_acquire_owned().map_err(|_| too_many(format!("{limit} {name}; close some")))
    }
}

fn too_many(limit: String) -> ApiError {
    ApiError::new(StatusCode::TOO_MANY_REQUESTS, format!("your address is over its limit of {limit}"))
}

pub(super) enum Worker {
    Trusted(Option<OwnedSemaphorePermit>),
    Untrusted(UntrustedWorker),
}

impl Worker {
    /// The work runs to its end even if the request is dropped, and holds the permit until then.
    pub(super) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        match self {
            Self::Trusted(permit) => {
                blocking(move || {
                    let _permit = permit;
                    work()
                })
                .await
            }
            Self::Untrusted(worker) => worker.run(untrusted::MAX_TIME, work).await,
        }
    }

    /// The same, for work that is usually quick. Work with visitors' rules has a pacing of its own.
    pub(super) async fn run_paced<T: Send + 'static>(
        self,
        pacer: &Pacer,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        match self {
            Self::Trusted(_) => pacer.run(self.run(work)).await,
            Self::Untrusted(_) => self.run(work).await,
        }
    }
}

#[test]
fn an_ipv6_network_is_one_visitor_and_a_mapped_address_counts_as_ipv4() {
    let network = |text: &str| network_of(text.parse().unwrap());
    assert_eq!(network("2001:db8:0:1::1"), network("2001:db8:0:1:ffff::2"));
    assert_ne!(network("2001:db8:0:1::1"), network("2001:db8:0:2::1"));
    assert_eq!(network("::ffff:192.0.2.7"), network("192.0.2.7"));
    assert_ne!(network("::ffff:192.0.2.7"), network("::ffff:192.0.2.8"));
}

#[tokio::test]
async fn a_visitor_who_has_used_up_its_time_waits() {
    let (visitor, work) = (Visitor::new(NonZero::<u32>::MIN, untrusted::Threads::new()), || {
        std::thread::sleep(Duration::from_millis(30))
    });
    assert!(!visitor.metered(work).await.unwrap().1);
    // The burst is ten minutes, and a little more is regained while the test spends it.
    let charge = |milliseconds| visitor.spend_many(Rate::Milliseconds, milliseconds).is_ok();
    assert!(charge(599_000) && !charge(300_000));
    let drain = (0..).take_while(|_| charge(1)).count();
    assert!(drain > 0 && visitor.metered(work).await.unwrap().1);
}
