//! Each visitor's share of the server. An address only ever limits; it grants nothing.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::refusal::{ApiError, ApiResult, blocking};

const CONNECTIONS: usize = 256;
const SOCKETS: usize = 128;
const ENGINES: usize = 8;
const LARGE_ENGINES: usize = 2;
const WORKERS: usize = 2;

/// Something that a visitor may do so many times at once, and then at a steady rate.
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
    /// Of a core, for simulations.
    Milliseconds,
}

impl Rate {
    const ALL: [Self; 8] = [
        Self::Requests,
        Self::Tables,
        Self::Rooms,
        Self::ListedRooms,
        Self::Talk,
        Self::StoredKibibytes,
        Self::Tournaments,
        Self::Milliseconds,
    ];

    /// How many at once, the milliseconds until one more, and their name.
    fn terms(self) -> (u32, u64, &'static str) {
        match self {
            Self::Requests => (2000, 5, "requests"),
            Self::Tables => (600, 1000, "new games"),
            Self::Rooms => (100, 30_000, "new rooms"),
            Self::ListedRooms => (10, 600_000, "listed rooms"),
            Self::Talk => (60, 1000, "remarks, offers and changes of seat"),
            Self::StoredKibibytes => (32 << 10, 250, "KiB of stored moves"),
            Self::Tournaments => (30, 10_000, "tournaments"),
            Self::Milliseconds => (600_000, 2, "milliseconds of work"),
        }
    }
}

/// One IPv4 address or one IPv6 network, since a home is given a whole /64.
pub(super) fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

pub struct Visitor {
    allowance: NonZero<u32>,
    rates: [DefaultDirectRateLimiter; Rate::ALL.len()],
    /// Those not yet charged for, being less than a KiB.
    odd_bytes: std::sync::Mutex<usize>,
    connections: Arc<Semaphore>,
    sockets: Arc<Semaphore>,
    engines: Arc<Semaphore>,
    large_engines: Arc<Semaphore>,
    workers: Arc<Semaphore>,
    pub(super) bots: Arc<Semaphore>,
}

impl Visitor {
    /// Every limit is multiplied by `allowance`.
    pub(super) fn new(allowance: NonZero<u32>) -> Self {
        let limiter = |rate: Rate| {
            let (burst, milliseconds, _) = rate.terms();
            let quota = Quota::with_period(Duration::from_millis(milliseconds) / allowance.get());
            let burst = allowance.saturating_mul(NonZero::new(burst).unwrap_or(allowance));
            RateLimiter::direct(quota.unwrap_or(Quota::per_second(burst)).allow_burst(burst))
        };
        let places = |count: usize| Arc::new(Semaphore::new(count * allowance.get() as usize));
        Self {
            allowance,
            rates: Rate::ALL.map(limiter),
            odd_bytes: Default::default(),
            connections: places(CONNECTIONS),
            sockets: places(SOCKETS),
            engines: places(ENGINES),
            large_engines: places(LARGE_ENGINES),
            workers: places(WORKERS),
            bots: places(1),
        }
    }

    pub fn spend(&self, rate: Rate) -> ApiResult<()> {
        self.spend_many(rate, 1)
    }

    pub fn spend_storage(&self, bytes: usize) -> ApiResult<()> {
        let mut odd_bytes = super::locked(&self.odd_bytes);
        let total = *odd_bytes + bytes;
        self.spend_many(Rate::StoredKibibytes, total >> 10).map(|()| *odd_bytes = total % 1024)
    }

    /// Waits until one more is allowed.
    pub async fn wait_for(&self, rate: Rate) {
        while self.spend(rate).is_err() {
            tokio::time::sleep(Duration::from_millis(rate.terms().1)).await;
        }
    }

    pub(super) fn open_connection(&self) -> ApiResult<OwnedSemaphorePermit> {
        self.take(&self.connections, CONNECTIONS, "connections")
    }

    /// A place for a WebSocket, or for a request that waits for news.
    pub(super) fn open_socket(&self) -> ApiResult<OwnedSemaphorePermit> {
        self.take(&self.sockets, SOCKETS, "rooms being followed")
    }

    /// A place for a simulation that stays in memory.
    pub fn open_engine(&self) -> ApiResult<OwnedSemaphorePermit> {
        self.take(&self.engines, ENGINES, "open simulations")
    }

    /// Leave for one of those to take more memory.
    pub fn enlarge_engine(&self) -> Option<OwnedSemaphorePermit> {
        Arc::clone(&self.large_engines).try_acquire_owned().ok()
    }

    /// Work that is paid for by the millisecond. Says whether the visitor had to wait to afford it, holding its thread's place.
    pub async fn metered<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> ApiResult<(T, bool)> {
        let worker = self.worker().await;
        let began = Instant::now();
        let (done, _place) = blocking(move || Ok((work(), worker))).await?;
        let (cost, mut has_waited) = (began.elapsed().min(Duration::from_secs(60)), false);
        while self.spend_many(Rate::Milliseconds, cost.as_micros().div_ceil(1000) as usize).is_err() {
            tokio::time::sleep(cost / 2).await;
            has_waited = true;
        }
        Ok((done, has_waited))
    }

    /// Waits for one of the visitor's threads. However much one asks for, the others' work is not behind it.
    pub(super) async fn worker(&self) -> Worker {
        Worker(Arc::clone(&self.workers).acquire_owned().await.ok())
    }

    pub async fn work<T: Send + 'static>(&self, work: impl FnOnce() -> ApiResult<T> + Send + 'static) -> ApiResult<T> {
        self.worker().await.run(work).await
    }

    fn spend_many(&self, rate: Rate, count: usize) -> ApiResult<()> {
        let Some(count) = NonZero::new(u32::try_from(count).unwrap_or(u32::MAX)) else { return Ok(()) };
        if matches!(self.rates[rate as usize].check_n(count), Ok(Ok(()))) {
            return Ok(());
        }
        let (burst, milliseconds, name) = rate.terms();
        let allowance = u64::from(self.allowance.get());
        let (burst, hourly) = (u64::from(burst) * allowance, 3_600_000 / milliseconds * allowance);
        Err(too_many(format!("{burst} {name} at once and {hourly} an hour; wait a little")))
    }

    fn take(&self, places: &Arc<Semaphore>, usual: usize, name: &str) -> ApiResult<OwnedSemaphorePermit> {
        let limit = usual * self.allowance.get() as usize;
        Arc::clone(places).try_acquire_owned().map_err(|_| too_many(format!("{limit} {name}; close some")))
    }
}

fn too_many(limit: String) -> ApiError {
    ApiError::new(StatusCode::TOO_MANY_REQUESTS, format!("your address is over its limit of {limit}"))
}

pub(super) struct Worker(Option<OwnedSemaphorePermit>);

impl Worker {
    /// The work runs to its end even if the request is dropped, and holds the place until then.
    pub(super) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> ApiResult<T> + Send + 'static,
    ) -> ApiResult<T> {
        blocking(move || {
            let _place = self.0;
            work()
        })
        .await
    }
}

#[test]
fn an_ipv6_home_is_one_visitor_and_a_mapped_address_is_its_ipv4_one() {
    let network = |text: &str| network_of(text.parse().unwrap());
    assert_eq!(network("2001:db8:0:1::1"), network("2001:db8:0:1:ffff::2"));
    assert_ne!(network("2001:db8:0:1::1"), network("2001:db8:0:2::1"));
    assert_eq!(network("::ffff:192.0.2.7"), network("192.0.2.7"));
    assert_ne!(network("::ffff:192.0.2.7"), network("::ffff:192.0.2.8"));
}

#[tokio::test]
async fn a_visitor_who_has_used_up_its_time_waits() {
    let (visitor, work) = (Visitor::new(NonZero::<u32>::MIN), || std::thread::sleep(Duration::from_millis(30)));
    assert!(!visitor.metered(work).await.unwrap().1);
    // Ten minutes, and whatever comes back while they are spent.
    let charge = |milliseconds| visitor.spend_many(Rate::Milliseconds, milliseconds).is_ok();
    assert!(charge(599_000) && !charge(300_000));
    let drain = (0..).take_while(|_| charge(1)).count();
    assert!(drain > 0 && visitor.metered(work).await.unwrap().1);
}
