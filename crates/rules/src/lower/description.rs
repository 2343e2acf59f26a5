//! The rules in words, for players. Where the designer gave none, the rule is shown as it is written.

use quadrille_core::grid::Surface;
use quadrille_core::text::{counted, listed};

use super::Lowerer;
use crate::operations::Inputs;
use crate::rules::Rule;
use crate::syntax::tree::{Moment, Statement, Step, Verdict};

impl Lowerer<'_> {
    pub(super) fn title(&mut self) -> String {
        if let Some(authors) = &self.file.authors {
            self.text(authors);
        }
        let Some(title) = &self.file.title else {
            self.report_missing("the game has no title", "add a line such as `game \"Stones\" by \"Your Name\"`");
            return String::new();
        };
        self.text(title)
    }

    /// In paragraphs.
    pub(super) fn description(&mut self, moves: &[Rule]) -> Vec<String> {
        let file = self.file;
        let mut paragraphs: Vec<_> = file.about.iter().map(|about| self.text(about)).collect();
        paragraphs.push([vec![self.table()], self.events(Moment::Setup)].concat().join(" "));
        paragraphs.extend(self.events(Moment::BeforeTurn));
        paragraphs.extend(moves.iter().zip(&file.moves).filter(|(rule, _)| rule.applies).map(|(rule, each)| {
            match &rule.text {
                Some(text) => text.clone(),
                None if each.followup => {
                    format!("A turn may go on with the move \"{}\" (line {}).", rule.name, rule.line)
                }
                None => format!("You may make the move \"{}\" (line {}).", rule.name, rule.line),
            }
        }));
        paragraphs.extend(self.events(Moment::AfterMove));
        for Statement { step, .. } in &file.requirements {
            let step = if let Step::If { branches, .. } = step { &branches[0].1[0].step } else { step };
            if let Step::Require(condition, text) = step
                && self.live_requirements.contains(&condition.span)
            {
                let written = format!("After every move: {}.", self.lines.words(condition.span));
                paragraphs.push(text.as_ref().map_or(written, |text| self.text(text)));
            }
        }
        paragraphs.extend(self.events(Moment::AfterTurn));
        paragraphs.extend(file.score.iter().flat_map(|(_, text)| text).map(|text| self.text(text)));
        let score = file.score.iter().filter(|(_, text)| text.is_none());
        let score: String = score.map(|(score, _)| format!(", which is: {}", self.lines.words(score.span))).collect();
        let mut endings: Vec<_> = self.endings.iter().filter(|(.., rule)| rule.applies).collect();
        endings.sort_by_key(|(.., rule)| rule.line);
        paragraphs.extend(endings.iter().map(|(_, verdict, rule)| {
            let result = if *verdict == Verdict::End {
                format!(" The winner has the highest score{score}.")
            } else {
                String::new()
            };
            rule.text.clone().unwrap_or_else(|| format!("The rule is: {}.{result}", rule.name))
        }));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs
    }

    fn events(&mut self, moment: Moment) -> Vec<String> {
        let events = self.file.events.iter().filter(|event| event.moment == moment);
        events.flat_map(|event| &event.text).map(|text| self.text(text)).collect()
    }

    fn table(&self) -> String {
        let layout = self.build.layout();
        let (count, width, height) = (layout.cells.len() as usize, layout.board.width(), layout.board.height());
        let board = match layout.surface {
            Surface::Flat if count == layout.board.cell_count() => format!("{width} by {height} squares"),
            Surface::Flat => counted(count, "square"),
            _ => counted(count, "hexagon"),
        };
        let names: Vec<_> = self.equipment.players.iter().map(|player| player.name.clone()).collect();
        let joined = if layout.wrapped { ", with opposite edges joined" } else { "" };
        format!("{} take turns, in that order, on a board of {board}{joined}.", listed(&names))
    }
}
