//! Counting the objects on the plane, within a limit of time.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use quadrille_core::Result;
use quadrille_life::picture::Drawing;
use quadrille_life::{Memory, Pattern, count_objects, object_name};
use serde::Serialize;

const MAX_TIME: Duration = Duration::from_secs(5);
const MAX_ROWS: usize = 200;
const BYTES_PER_CELL: u64 = 256;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Objects {
    generation: String,
    /// The most common first.
    rows: Vec<ObjectRow>,
    kinds: usize,
    total: u64,
    /// The cells that are in no object.
    other_cells: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ObjectRow {
    code: String,
    name: String,
    count: u64,
    drawing: Option<Drawing>,
}

pub(super) fn count(pattern: &Pattern, memory: Memory) -> Result<Objects> {
    let (population, deadline) = (pattern.cells.population().to_u64().unwrap_or(u64::MAX), Instant::now() + MAX_TIME);
    memory.check_fits(population.saturating_mul(BYTES_PER_CELL), "counting so many cells")?;
    let found = count_objects(pattern, || {
        if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let (kinds, total, mut ranked) = (found.objects.len(), found.objects.values().sum(), Vec::from_iter(found.objects));
    ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let row = |(code, count): (String, u64)| ObjectRow {
        name: object_name(&code, &pattern.rule),
        drawing: Drawing::of(&code),
        code,
        count,
    };
    let rows = ranked.into_iter().take(MAX_ROWS).map(row).collect();
    Ok(Objects { generation: pattern.generation.to_string(), rows, kinds, total, other_cells: found.other_cells })
}
