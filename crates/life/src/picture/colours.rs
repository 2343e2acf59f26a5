//! The colours of a rule's states.

use crate::Rule;
use crate::rule::Family;

/// Red, green and blue.
pub type Colour = [u8; 3];

const BACKGROUND: Colour = [250, 248, 243];
const FOREGROUND: Colour = [32, 38, 52];
const PALE_BLUE: Colour = [205, 224, 242];
pub(crate) const BLUE: Colour = [38, 112, 201];
pub(crate) const RED: Colour = [214, 72, 64];
pub(crate) const ORANGE: Colour = [226, 122, 24];
const HISTORY: [Colour; 6] = [FOREGROUND, PALE_BLUE, BLUE, [246, 196, 170], ORANGE, [140, 140, 140]];

/// The colour that is `step` of `steps` along a line through `stops`.
pub(crate) fn gradient(stops: &[Colour], step: u8, steps: u8) -> Colour {
    let position = f64::from(step) / f64::from(steps.max(1)) * (stops.len() - 1) as f64;
    let (from, to) = (stops[position as usize], stops[position.ceil() as usize]);
    [0, 1, 2].map(|at| (f64::from(from[at]) + (f64::from(to[at]) - f64::from(from[at])) * position.fract()) as u8)
}

/// A colour that shows on light and dark, and is far from those of the states next to it.
pub(crate) fn hue(state: u8) -> Colour {
    // 97 in 256 is near the golden ratio's share of a circle.
    gradient(
        &[BLUE, [150, 70, 190], RED, [226, 170, 24], [50, 160, 80], [20, 165, 175], BLUE],
        state.wrapping_sub(2).wrapping_mul(97),
        u8::MAX,
    )
}

/// A colour for each state.
pub fn palette(rule: &Rule) -> Vec<Colour> {
    let colour = |state: u8| match &rule.family {
        Family::Table(table) if let Some(colour) = table.colours[usize::from(state)] => colour,
        _ if state == 0 => BACKGROUND,
        Family::Generations { .. } | Family::Larger(_) if state > 1 => {
            gradient(&[BLUE, PALE_BLUE], state - 2, rule.last_state() - 1)
        }
        Family::Ageing { oldest, .. } => {
            gradient(&[[240, 176, 32], RED, [128, 48, 140], FOREGROUND], state - 1, oldest - 1)
        }
        Family::History | Family::Super if let Some(&colour) = HISTORY.get(usize::from(state - 1)) => colour,
        // A dead state is a pale form of the live one before it.
        Family::Super => gradient(&[hue(state.div_ceil(2)), BACKGROUND], 2 - 2 * (state % 2), 3),
        Family::Layers(_) => [BLUE, ORANGE, FOREGROUND][usize::from(state - 1)],
        _ => FOREGROUND,
    };
    (0..=rule.last_state()).map(colour).collect()
}

/// A state of a rule table or a Super rule, for the studio.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "testing", derive(ts_rs::TS))]
pub struct StateLook {
    name: Option<String>,
    /// As `#rrggbb`. Without one, it has the page's colour for a dead or a live cell.
    colour: Option<String>,
}

/// It is empty under other rules, whose colours follow the page's theme.
pub fn looks(rule: &Rule) -> Vec<StateLook> {
    let look = |(state, colour): (usize, Colour)| {
        let (name, colour) = match &rule.family {
            Family::Table(table) => (table.state_names[state].clone(), table.colours[state]),
            Family::Super => (None, Some(colour).filter(|_| state > 1)),
            _ => return None,
        };
        Some(StateLook { name, colour: colour.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")) })
    };
    palette(rule).into_iter().enumerate().filter_map(look).collect()
}
