//! Reading a virus's shape from its file, where a space may be a dead cell or only padding.

use quadrille_core::{Result, refuse};

use super::design::DEAD;
use super::traits::SHAPE_SIDE;

/// Reads the rows from the numbered lines under `shape:`.
pub(super) fn read(lines: &[(usize, &str)]) -> Result<Vec<String>> {
    let drawn = || lines.iter().copied().filter(|(_, line)| !line.trim().is_empty());
    let [first, last] = [drawn().next(), drawn().next_back()].map(|line| line.map_or(0, |(number, _)| number));
    let indent = |line: &str| line.chars().take_while(|mark| mark.is_whitespace()).count();
    let margin = drawn().map(|(_, line)| indent(line)).min().unwrap_or(0);
    let has_gap = |line: &str| line.split_whitespace().count() > 1;
    let has_pair = |line: &str| line.split_whitespace().any(|cells| cells.len() > 1);
    let has_dots = drawn().any(|(_, line)| line.contains(DEAD));
    let spaces_are_cells = !has_dots && drawn().any(|(_, line)| has_gap(line) || indent(line) > margin);

    let unclear = if spaces_are_cells {
        // If no two cells touch, the spaces might only be separators. An empty line might or might not be a row.
        let parted = drawn().find(|(_, line)| has_gap(line)).filter(|_| !drawn().any(|(_, line)| has_pair(line)));
        parted
            .or_else(|| lines.iter().copied().find(|(number, line)| line.is_empty() && (first..last).contains(number)))
    } else {
        let is_shifted = |line: &str| !has_gap(line) && !line.contains(DEAD) && indent(line) > margin;
        drawn().find(|(_, line)| (has_gap(line) && has_pair(line)) || is_shifted(line))
    };
    if let Some((number, _)) = unclear {
        refuse!("line {number}: it is not clear which blanks in the shape are cells; write each dead cell as a dot");
    }

    let is_indented = drawn().any(|(_, line)| line.trim_end().chars().count() > SHAPE_SIDE);
    let row = |line: &str| match spaces_are_cells {
        true => {
            let cells = line.trim_end().chars().skip(if is_indented { margin } else { 0 });
            cells.map(|cell| if cell.is_whitespace() { DEAD[0] } else { cell }).collect()
        }
        false => line.split_whitespace().collect::<String>(),
    };
    let is_kept = |&&(number, line): &&(usize, &str)| {
        !line.trim().is_empty() || (spaces_are_cells && !line.is_empty() && number < last)
    };
    let mut rows = Vec::new();
    for &(number, line) in lines.iter().filter(is_kept) {
        rows.push(row(line));
        if rows.len() > SHAPE_SIDE || rows[rows.len() - 1].len() > SHAPE_SIDE {
            refuse!("line {number}: a shape fits in {SHAPE_SIDE} by {SHAPE_SIDE}");
        }
    }
    Ok(rows)
}
