//! The rounds of a game with ticks, in words for a rules sheet.

use quadrille_core::text::counted;

use super::{Leader, RoundLength, Step, TickRounds};

impl TickRounds {
    pub(crate) fn in_words(&self) -> String {
        let opening = match self.opening.iter().any(|each| each.step == Step::Deactivate) {
            true => "each player in turn claims a cell, activates one and takes a first tick",
            false => "each player in turn claims a cell, and then each activates one",
        };
        let length = match &self.length {
            RoundLength::Ticks(ticks) if ticks.len() == 1 => {
                format!("until there have been {} in all", counted(ticks[0], "tick"))
            }
            RoundLength::Ticks(ticks) => {
                let numbers: Vec<_> = ticks.iter().map(usize::to_string).collect();
                format!(
                    "until the round has had its number of ticks in all: {}, and then always the last of these",
                    numbers.join(", ")
                )
            }
            RoundLength::Agreement => "until all pass in a row".to_owned(),
            RoundLength::Quiet => "until no cell is active".to_owned(),
            RoundLength::Repetition => {
                "until a position stands for the third time with the same player to move".to_owned()
            }
        };
        let leader = match self.leader {
            Leader::Next => "Whoever would have had the next tick leads the next round",
            Leader::Fixed => "Black leads every round",
            Leader::Rotating => "The players take turns to lead a round",
            Leader::Fewest => "Whoever has the fewest cells leads the next round, and a tie goes to the next in turn",
        };
        format!(
            "The game is played in rounds. A tick is one player's chance to recolour one of their active cells. Starting \
             with the round's leader, {opening}. Then they take ticks in turn, {length}. {leader}."
        )
    }
}
