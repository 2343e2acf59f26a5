//! The rule tables that need no file. Their states have the numbers that Golly's patterns use.

use super::{Function, RuleTable};
use crate::picture::{BLUE, ORANGE, RED};
use crate::rule::{Neighbourhood, Nine};

pub(super) const NAMES: [&str; 2] = ["WireWorld", "Langtons-Ant"];

pub(super) fn table(name: &str) -> RuleTable {
    let (neighbourhood, function, states) = if name == NAMES[0] {
        let states = [("empty", None), ("electron head", Some(BLUE)), ("electron tail", None), ("wire", Some(ORANGE))];
        (
            Neighbourhood::All,
            Function::BuiltIn(wireworld),
            states.map(|(name, colour)| (name.to_owned(), colour)).to_vec(),
        )
    } else {
        let ants = ["white", "black"].into_iter().flat_map(|square| {
            ["north", "east", "south", "west"].map(|way| (format!("ant on {square}, facing {way}"), Some(RED)))
        });
        let squares = [("white".to_owned(), None), ("black".to_owned(), None)];
        (Neighbourhood::Adjacent, Function::BuiltIn(langtons_ant), squares.into_iter().chain(ants).collect())
    };
    RuleTable {
        name: name.to_owned(),
        last_state: states.len() as u8 - 1,
        neighbourhood,
        function,
        colours: states.iter().map(|state| state.1).collect(),
        state_names: states.into_iter().map(|state| Some(state.0)).collect(),
        text: String::new(),
        is_attached: false,
    }
}

/// Brian Silverman's WireWorld. A head becomes a tail and then wire, and wire beside one or two heads becomes a head.
fn wireworld(nine: Nine) -> u8 {
    match (nine[4], nine.iter().filter(|&&state| state == 1).count()) {
        (3, 1 | 2) => 1,
        (state @ (1 | 2), _) => state + 1,
        (state, _) => state,
    }
}

/// Christopher Langton's ant turns right on white and left on black, changes its square, and steps forward. Ants that
/// step onto one square together vanish.
fn langtons_ant(nine: Nine) -> u8 {
    let heading = |state: u8| state.checked_sub(2).map(|ant| (ant + if ant < 4 { 1 } else { 3 }) % 4);
    let colour = if nine[4] < 2 { nine[4] } else { u8::from(nine[4] < 6) };
    // An ant that heads north comes from the south, and so on clockwise.
    let mut arrivals = (0..4).zip([7, 3, 1, 5]).filter(|&(way, from)| heading(nine[from]) == Some(way));
    match (arrivals.next(), arrivals.next()) {
        (Some((way, _)), None) => 2 + 4 * colour + way,
        _ => colour,
    }
}
