//! Progress display and Ctrl-C handling for long commands.

use std::cell::RefCell;
use std::io::{IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use quadrille_core::game::Rng;
use quadrille_core::registry::Position;
use quadrille_core::search::Thinking;
use quadrille_core::{Error, Result};
use quadrille_lab::study::Progress;
use signal_hook::consts::{SIGINT, SIGTERM};

const SECONDS_PER_LINE: u64 = 5;
const SHOWING_INTERVAL: Duration = Duration::from_millis(250);
/// The exit status that a shell reports for a command ended by Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

/// Shows progress: as a bar on a terminal, and otherwise as a line every few seconds.
pub(super) struct Meter {
    bar: ProgressBar,
    began: Instant,
    logs: bool,
    lines_due: AtomicU64,
}

impl Meter {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let logs = !std::io::stderr().is_terminal();
        Self { bar: ProgressBar::new(1).with_style(style), began: Instant::now(), logs, lines_due: AtomicU64::new(0) }
    }

    pub(super) fn show(&self, Progress { done, planned, seconds_left }: Progress) {
        let left = seconds_left.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let words = format!(
            "{done}/{planned} games{}",
            left.map(|left| format!(", about {} left", HumanDuration(left))).unwrap_or_default()
        );
        self.show_words(done, planned, words);
    }

    pub(super) fn show_words(&self, done: u64, planned: u64, words: String) {
        let due = self.began.elapsed().as_secs() / SECONDS_PER_LINE;
        if self.logs && self.lines_due.fetch_max(due, Ordering::Relaxed) < due {
            self.tell(&words);
        }
        self.bar.set_length(planned);
        self.bar.set_position(done);
        self.bar.set_message(words);
    }

    /// Does some work, and meanwhile calls `show` a few times a second, with the seconds so far.
    pub(super) fn during<T>(&self, show: impl Fn(f64) + Sync, work: impl FnOnce() -> T) -> T {
        let ((working, ended), show) = (mpsc::channel::<()>(), &show);
        std::thread::scope(|scope| {
            // If the system has no thread for it, the work is done with nothing shown.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                while ended.recv_timeout(SHOWING_INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
                    show(self.seconds());
                }
            });
            (work(), drop(working)).0
        })
    }

    /// Lets each of the game's own bots learn it first, and says so if that takes a while.
    pub(super) fn prepare(&self, position: &Position, bots: &[String], stop: &Arc<AtomicBool>) {
        for (bot, mut player) in bots.iter().filter_map(|bot| Some((bot, position.player(bot).ok()?))) {
            let (began, is_told) = (self.seconds(), AtomicBool::new(false));
            let show = |seconds: f64| {
                if seconds - began > 1.0 && !is_told.swap(true, Ordering::Relaxed) {
                    self.tell(&format!("{bot} is learning these rules. What it learns is kept for next time."));
                }
            };
            self.during(show, || {
                position.prepare_player(&mut player, &mut Thinking::stoppable(Rng::new(0), Arc::clone(stop)))
            });
        }
    }

    pub(super) fn tell(&self, line: &str) {
        // If standard error is closed, the line is dropped.
        let _ = self.bar.suspend(|| writeln!(std::io::stderr(), "{line}"));
    }

    pub(super) fn seconds(&self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

thread_local! {
    /// The flag for a command that runs inside another program, which handles Ctrl-C itself.
    pub(super) static HOSTS_STOP: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// A flag that Ctrl-C sets. A second Ctrl-C ends the program at once.
pub(super) fn stop_on_interrupt() -> Result<Arc<AtomicBool>> {
    if let Some(stop) = HOSTS_STOP.with_borrow(Clone::clone) {
        return Ok(stop);
    }
    let (stop, pressed) = (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
    let registered = signal_hook::flag::register(SIGINT, Arc::clone(&pressed))
        .and_then(|_| signal_hook::flag::register(SIGINT, Arc::clone(&stop)))
        .and_then(|_| signal_hook::flag::register(SIGTERM, Arc::clone(&stop)))
        .and_then(|_| {
            std::thread::Builder::new().stack_size(1 << 16).spawn(move || exit_on_second_interrupt(&pressed))
        });
    registered.map(|_| stop).map_err(|error| Error::system(format!("cannot listen for Ctrl-C: {error}")))
}

/// Exits at the second Ctrl-C. This runs in a thread, since a signal handler cannot safely remove temporary files.
fn exit_on_second_interrupt(pressed: &AtomicBool) {
    const POLL_INTERVAL: Duration = Duration::from_millis(20);
    const POLLS_BEFORE_ADVICE: u32 = 100;
    let polls = || (0u32..).inspect(|_| std::thread::sleep(POLL_INTERVAL));
    polls().find(|_| pressed.swap(false, Ordering::Relaxed));
    for poll in polls().take_while(|_| !pressed.load(Ordering::Relaxed)) {
        if poll == POLLS_BEFORE_ADVICE {
            let _ = writeln!(std::io::stderr(), "Saving what there is. Ctrl-C again gives that up.");
        }
    }
    quadrille_core::files::discard_unpublished();
    std::process::exit(INTERRUPTED.into());
}
