//! The engines' plain twin: a slow, obvious implementation of the manual's rules, one cell at a time.

use crate::rule::Family;
use crate::samples::States;
use crate::{Rect, Rule};

/// Under a B0 rule, `states` are the cells that differ from the background.
pub(super) fn step(rule: &Rule, states: &States, is_odd: bool) -> States {
    let cell = |&(x, y): &(i64, i64)| Rect { x, y, width: 1, height: 1 };
    let around = || states.keys().map(cell).reduce(Rect::joined).map(|bounds| bounds.grown(1));
    let Some(rect) = rule.surface.rect().or_else(around) else { return States::new() };
    let (width, height) = (rect.width as i64, rect.height as i64);
    let mut grid = vec![0; (width * height) as usize];
    states.iter().for_each(|(&(x, y), &state)| grid[((y - rect.y) * width + x - rect.x) as usize] = state);
    let at = |x: i64, y: i64| match (0..width).contains(&x) && (0..height).contains(&y) || rule.surface.wraps() {
        true => grid[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize],
        false => 0,
    };
    let [background, next_background] = [is_odd, !is_odd].map(|is_odd| u8::from(rule.has_live_background(is_odd)));
    let next = |(x, y): (i64, i64)| {
        let nine = std::array::from_fn(|index| at(x + index as i64 % 3 - 1, y + index as i64 / 3 - 1) ^ background);
        ((rect.x + x, rect.y + y), next_state(rule, nine) ^ next_background)
    };
    (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).map(next).filter(|(_, state)| *state != 0).collect()
}

fn next_state(rule: &Rule, nine: [u8; 9]) -> u8 {
    let square =
        |is_set: &dyn Fn(u8) -> bool| nine.iter().fold(0, |square, &state| square << 1 | u16::from(is_set(state)));
    let (state, lives) = (nine[4], rule.table.lives(square(&|state| rule.is_alive(state))));
    match rule.family {
        Family::Plain => lives.into(),
        Family::Generations { oldest } => match state {
            0 | 1 if lives => 1,
            _ if state == 0 || state == oldest => 0,
            _ => state + 1,
        },
        Family::Ageing { oldest, mortal } => match state {
            _ if !lives || (state == oldest && mortal) => 0,
            _ if state == oldest => oldest,
            _ => state + 1,
        },
        Family::History => {
            let survives = lives && square(&|state| state == 6) & rule.neighbourhood.mask() == 0;
            match state {
                0 | 2 if lives => 1,
                4 if lives => 3,
                1 if !survives => 2,
                3 | 5 if !survives => 4,
                _ => state,
            }
        }
        Family::Layers(counts) => {
            let all: u32 = nine.iter().map(|state| state.count_ones()).sum();
            let layer =
                |bit: u8| if counts.lives(state & bit != 0, all - u32::from(state & bit != 0)) { bit } else { 0 };
            layer(1) | layer(2)
        }
    }
}
