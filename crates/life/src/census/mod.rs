//! A census: running many soups until they settle, and counting the objects that they leave.

mod search;
mod soups;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use quadrille_core::{Error, Result, refuse};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::rule::Surface;
use crate::{Memory, Pattern, Rule};
use search::Search;
pub use soups::Symmetry;

const MAX_SIDE: u16 = 256;
/// The soups that are noted for each kind of object.
const SAMPLES: usize = 3;

/// An endless list of soups, each of which is half full. It is the same on every machine.
///
/// ```
/// use quadrille_life::Soups;
///
/// let census = Soups::new(Default::default()).census(0..100, 1, &Default::default(), &Default::default())?;
/// assert!(census.objects["xs4_33"].count > 500);
/// # Ok::<(), quadrille_core::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Soups {
    /// It must have two states, and the open plane.
    pub rule: Rule,
    /// By default, none.
    pub symmetry: Symmetry,
    /// By default 16. A symmetry may double it.
    pub side: u16,
    /// By default, 1.
    pub seed: u64,
}

/// What some soups left.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Census {
    /// The numbers of those soups, in order.
    pub soups: Vec<Range<u64>>,
    /// By apgcode.
    pub objects: BTreeMap<String, Finds>,
}

/// How often one kind of object was found.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finds {
    /// In all the soups.
    pub count: u64,
    /// The numbers of the first three soups that left it.
    pub soups: Vec<u64>,
}

impl Soups {
    /// The most that a census may run.
    pub const MAX_COUNT: u64 = 1_000_000_000_000;

    /// Soups of 16 by 16 cells, with no symmetry.
    pub fn new(rule: Rule) -> Self {
        Self { rule, symmetry: Symmetry::default(), side: 16, seed: 1 }
    }

    fn check(&self) -> Result<()> {
        if self.rule.last_state() > 1 || self.rule.surface != Surface::Open {
            refuse!("a census needs a rule of two states on the open plane, and {} is not one", self.rule);
        }
        if !(1..=MAX_SIDE).contains(&self.side) {
            refuse!("a census's soups have a side from 1 to {MAX_SIDE}");
        }
        Ok(())
    }

    /// The soup with this number.
    pub fn soup(&self, number: u64) -> Result<Pattern> {
        self.check()?;
        Ok(Pattern::new(self.symmetry.soup(self.side, self.seed, number, Memory::megabytes(16))?, self.rule.clone()))
    }

    /// Runs the soups with these numbers, and counts them in `done` as it goes. Once `stop` is set, it starts no more.
    /// The result is the same on any number of threads.
    pub fn census(&self, numbers: Range<u64>, threads: usize, stop: &AtomicBool, done: &AtomicU64) -> Result<Census> {
        self.check()?;
        if numbers.end > Self::MAX_COUNT {
            refuse!("a census has at most {} soups", Self::MAX_COUNT);
        }
        let next = AtomicU64::new(numbers.start);
        let work = || {
            let (mut search, mut objects) =
                (Search::new(&self.rule, self.side)?, FxHashMap::<Rc<str>, Finds>::default());
            while let Some(number) =
                (!stop.load(Relaxed)).then(|| next.fetch_add(1, Relaxed)).filter(|&number| number < numbers.end)
            {
                search.run(self.symmetry.soup(self.side, self.seed, number, search.settings.memory)?, |code| {
                    let Finds { count, soups } = objects.entry(Rc::clone(code)).or_default();
                    *count += 1;
                    soups.extend((soups.len() < SAMPLES && soups.last() != Some(&number)).then_some(number));
                })?;
                done.fetch_add(1, Relaxed);
            }
            Ok::<_, Error>(Census {
                soups: Vec::new(),
                objects: objects.into_iter().map(|(code, finds)| (code.to_string(), finds)).collect(),
            })
        };
        let mut census = std::thread::scope(|scope| {
            // If the system has fewer threads to give, those that start do all the work.
            let helpers: Vec<_> =
                (1..threads).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            let own = work();
            let theirs = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            theirs.fold(own, |all, one| all?.merged(one?))
        })?;
        census.soups.push(numbers.start..next.into_inner().min(numbers.end));
        Ok(census)
    }
}

impl Census {
    /// How many soups were run.
    pub fn soup_count(&self) -> u64 {
        self.soups.iter().map(|range| range.end.saturating_sub(range.start)).fold(0, u64::saturating_add)
    }

    /// Adds another census of the same list of soups. It fails if both have run some soup.
    pub fn merged(mut self, other: Self) -> Result<Self> {
        self.soups.extend(other.soups);
        self.soups.retain(|range| !range.is_empty());
        self.soups.sort_by_key(|range| range.start);
        if let Some(pair) = self.soups.windows(2).find(|pair| pair[1].start < pair[0].end) {
            refuse!("soup {} would be counted twice", pair[1].start);
        }
        self.soups.dedup_by(|next, kept| (kept.end == next.start).then(|| kept.end = next.end).is_some());
        for (code, more) in other.objects {
            let Finds { count, soups } = self.objects.entry(code).or_default();
            *count = count.saturating_add(more.count);
            soups.extend(more.soups);
            soups.sort_unstable();
            soups.truncate(SAMPLES);
        }
        Ok(self)
    }
}
