//! The engines' plain twin: a slow, obvious implementation of the manual's rules, one cell at a time.

use crate::rule::Family;
use crate::samples::States;
use crate::{Rect, Rule};

/// Under a B0 rule, `states` are the cells that differ from the background.
pub(super) fn step(rule: &Rule, states: &States, is_odd: bool) -> States {
    let cell = |&(x, y): &(i64, i64)| Rect { x, y, width: 1, height: 1 };
    let Some(around) = states.keys().map(cell).reduce(Rect::joined).map(|bounds| bounds.grown(rule.reach())) else {
        return States::new();
    };
    let [across, down] =
        rule.surface.endless().map(|is_endless| if is_endless { around } else { rule.surface.rect().unwrap() });
    let rect = Rect { x: across.x, width: across.width, ..down };
    let mut grid = vec![0; rect.area() as usize];
    let index = |x: i64, y: i64| ((y - rect.y) * rect.width as i64 + x - rect.x) as usize;
    states.iter().for_each(|(&(x, y), &state)| grid[index(x, y)] = state);
    let [background, next_background] = [is_odd, !is_odd].map(|is_odd| u8::from(rule.has_live_background(is_odd)));
    let at = |x: i64, y: i64| {
        let place = if rect.contains(x, y) { Some([x, y]) } else { rule.surface.source([x, y]) };
        place.filter(|&[x, y]| rect.contains(x, y)).map_or(0, |[x, y]| grid[index(x, y)]) ^ background
    };
    let next = |(x, y): (i64, i64)| {
        let state = if let Family::Larger(larger) = &rule.family {
            let is_flipped =
                larger.is_triangular() && (x + y + rule.surface.rect().map_or(0, |rect| rect.x + rect.y)) & 1 == 1;
            larger.next_state(is_flipped, |dx, dy| at(x + i64::from(dx), y + i64::from(dy)))
        } else {
            next_state(rule, std::array::from_fn(|index| at(x + index as i64 % 3 - 1, y + index as i64 / 3 - 1)))
        };
        ((x, y), state ^ next_background)
    };
    let places = (rect.x..rect.right()).flat_map(|x| (rect.y..rect.bottom()).map(move |y| (x, y)));
    places.map(next).filter(|(_, state)| *state != 0).collect()
}

pub(super) fn next_state(rule: &Rule, nine: [u8; 9]) -> u8 {
    let square =
        |is_set: &dyn Fn(u8) -> bool| nine.iter().fold(0, |square, &state| square << 1 | u16::from(is_set(state)));
    let (state, lives) = (nine[4], rule.table.lives(square(&|state| rule.is_alive(state))));
    match rule.family {
        Family::Super | Family::Table(_) | Family::Larger(_) => rule.next_state(nine),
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
