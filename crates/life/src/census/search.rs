//! Running one soup until it settles.

use std::ops::ControlFlow;
use std::rc::Rc;

use quadrille_core::{Result, refuse};

use crate::identify::{Runs, Trend, find_source};
use crate::objects::{Cell, Effort, Separator};
use crate::{Cells, Engine, Memory, Pattern, Rule, Settings, Universe};

/// The population is noted after each so many generations. Most periods divide it.
const STRIDE: u64 = 24;
/// The objects are separated once the population has repeated for this many strides.
const STEADY_STRIDES: usize = 3;
/// A longer period shows as a population that repeats after up to this many strides.
const MAX_LAG: usize = 16;
/// From these many strides on, at each doubling, it looks for a puffer, and for objects whatever the population does.
const FIRST_LOOK_FOR_A_SOURCE: usize = 256;
const FIRST_HARD_LOOK: usize = 2048;
const HARD: Effort = Effort { max_period: 1024, joins: 8, max_gap: 24 };
/// A soup that passes one of these is given up.
const MAX_STRIDES: usize = 4096;
const MAX_POPULATION: u64 = 50_000;
const MAX_MEGABYTES: u32 = 256;

/// Catagolue's codes for a soup that keeps spreading, and for one that was never understood.
const EXPLOSIVE: &str = "zz_EXPLOSIVE";
const PATHOLOGICAL: &str = "PATHOLOGICAL";

pub(super) struct Search {
    universe: Universe,
    separator: Separator,
    pub(super) settings: Settings,
    max_population: u64,
    populations: Vec<i64>,
    cells: Vec<Cell>,
}

impl Search {
    pub(super) fn new(rule: &Rule, side: u16) -> Result<Self> {
        // The cap is the same on every machine, so that the counts are too.
        let settings =
            Settings { engine: Engine::Sparse, memory: Memory::megabytes(MAX_MEGABYTES), ..Settings::default() };
        let Some(separator) = Separator::new(rule) else { refuse!("there is no census on triangles") };
        let universe = Universe::new(Pattern::new(Cells::default(), rule.clone()), &settings)?;
        let max_population = MAX_POPULATION + 4 * u64::from(side).pow(2);
        Ok(Self { universe, separator, settings, max_population, populations: Vec::new(), cells: Vec::new() })
    }

    /// Calls `found` with the code of each object that the soup leaves.
    pub(super) fn run(&mut self, soup: Cells, mut found: impl FnMut(&Rc<str>)) -> Result<()> {
        self.universe.restart(soup);
        self.populations.clear();
        let (stride, mut rest) = (STRIDE.into(), 0);
        for strides in 1..=MAX_STRIDES {
            // An engine fails only at its cap on memory.
            let population = self.universe.advance(&stride).ok().and_then(|()| self.universe.population().to_u64());
            let Some(population) = population.filter(|&population| population <= self.max_population) else {
                found(&EXPLOSIVE.into());
                return Ok(());
            };
            self.populations.push(population as i64);
            let is_hard = strides >= FIRST_HARD_LOOK && strides.is_power_of_two();
            let easy = || {
                self.lag().filter(|_| strides > rest).map(|lag| Effort {
                    max_period: STRIDE * lag as u64,
                    joins: 3,
                    max_gap: 8,
                })
            };
            if let Some(effort) = is_hard.then_some(HARD).or_else(easy) {
                self.universe.list_cells(&mut self.cells)?;
                if let Some(clusters) = self.separator.settled(&self.cells, false, effort) {
                    clusters.iter().flat_map(|cluster| cluster.objects()).for_each(|object| found(&object.code));
                    return Ok(());
                }
                // Probably a ship is on its way to something.
                rest = strides + 2 + strides / 8;
            }
            if let Some(period) = (strides >= FIRST_LOOK_FOR_A_SOURCE && strides.is_power_of_two())
                .then(|| self.source_period())
                .transpose()?
                .flatten()
            {
                found(&format!("yl{period}").into());
                return Ok(());
            }
        }
        found(&PATHOLOGICAL.into());
        Ok(())
    }

    /// After how many strides the population repeats, if it does.
    fn lag(&self) -> Option<usize> {
        let recent = |lag: usize| self.populations.iter().rev().skip(lag);
        (1..=MAX_LAG).find(|&lag| {
            recent(0).zip(recent(lag)).take_while(|(now, before)| now == before).nth(STEADY_STRIDES + lag - 2).is_some()
        })
    }

    /// The period of a gun or a puffer, or of the population if it grows steadily for some other reason.
    fn source_period(&mut self) -> Result<Option<u64>> {
        let strides = self.populations.len();
        let Some(trend) = Trend::of(&self.populations, strides / 4).filter(|trend| trend.growth > 0) else {
            return Ok(None);
        };
        let (period, mut watch) = (STRIDE * trend.period as u64, || ControlFlow::Continue(()));
        let source = find_source(
            &self.universe.pattern()?,
            period,
            &mut self.separator,
            &mut Runs::new(&self.settings, &mut watch),
        );
        Ok(source.ok().flatten().map(|source| source.period).or((strides == MAX_STRIDES).then_some(period)))
    }
}
