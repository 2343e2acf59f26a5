//! A position for a terminal, with a key to its letters.

use quadrille_core::grid::Cell;

use super::State;
use super::scene::Contents;
use crate::rules::{Mark, Player, Rules};

/// For marks, which stand beside a piece's letter.
const SIGNS: &str = "*+~^'!?$&=";

/// A letter for each name: the first of its own that is still free, or else any.
fn letters<'a>(names: impl Iterator<Item = &'a String>) -> Vec<char> {
    names.fold(Vec::new(), |mut taken, name| {
        let own = name.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase());
        taken.push(own.chain('A'..='Z').find(|letter| !taken.contains(letter)).unwrap_or('?'));
        taken
    })
}

struct Key<'a> {
    rules: &'a Rules,
    players: Vec<char>,
    pieces: Vec<char>,
    marks: Vec<char>,
    /// How many kinds of piece can be owned.
    owned_kinds: usize,
}

impl<'a> Key<'a> {
    fn new(rules: &'a Rules) -> Self {
        let equipment = &rules.equipment;
        let tints = letters(equipment.marks.iter().map(|mark| &mark.name));
        let mut signs = SIGNS.chars();
        let mark = |(mark, letter): (&Mark, char)| {
            mark.shape.and_then(|_| signs.next()).unwrap_or(letter.to_ascii_lowercase())
        };
        Self {
            rules,
            players: letters(equipment.players.iter().map(|player| &player.name)),
            pieces: letters(equipment.pieces.iter().map(|piece| &piece.name)),
            marks: equipment.marks.iter().zip(tints).map(mark).collect(),
            owned_kinds: equipment.pieces.iter().filter(|piece| !piece.neutral).count(),
        }
    }

    fn piece(&self, piece: usize, owner: Option<usize>) -> String {
        let (letter, pieces) = (self.pieces[piece], &self.rules.equipment.pieces);
        match owner {
            None if pieces.len() - self.owned_kinds <= 1 && (pieces[piece].neutral || pieces.len() == 1) => {
                "#".to_owned()
            }
            None => format!("#{}", letter.to_ascii_lowercase()),
            Some(seat) if self.owned_kinds == 1 && !pieces[piece].neutral => self.players[seat].to_string(),
            Some(0) if self.players.len() == 2 => letter.to_string(),
            Some(_) if self.players.len() == 2 => letter.to_ascii_lowercase().to_string(),
            Some(seat) => format!("{}{}", self.players[seat], letter.to_ascii_lowercase()),
        }
    }

    fn is_seen(&self, mark: usize) -> bool {
        self.rules.equipment.marks[mark].shape.is_none_or(|shape| shape.is_seen())
    }

    fn cell(&self, Contents { piece, owner, marks, numbers }: &Contents) -> String {
        let mut text = piece.map(|piece| self.piece(piece, *owner)).unwrap_or_default();
        text.extend(marks.iter().filter(|&&mark| self.is_seen(mark)).map(|&mark| self.marks[mark]));
        let value =
            |index| numbers.iter().find(|&&(number, _)| number == index).map_or(0, |&(_, value)| value).to_string();
        if !numbers.is_empty() {
            text += &(0..self.rules.equipment.numbers.len()).map(value).collect::<Vec<_>>().join("/");
        }
        if text.is_empty() { ".".to_owned() } else { text }
    }

    /// Of what is on the board now.
    fn legend(&self, cells: &[Contents]) -> Vec<String> {
        let equipment = &self.rules.equipment;
        let mut pieces: Vec<_> =
            cells.iter().filter_map(|cell| Some((cell.owner.is_none(), cell.owner, cell.piece?))).collect();
        pieces.sort_unstable();
        pieces.dedup();
        let mut entries = Vec::new();
        if self.owned_kinds > 1 && self.players.len() == 2 {
            entries.push(format!("{} in capitals", equipment.players[0].name));
            pieces =
                pieces.into_iter().map(|(is_neutral, owner, piece)| (is_neutral, owner.map(|_| 0), piece)).collect();
            pieces.sort_unstable();
            pieces.dedup();
        }
        let is_by_case = !entries.is_empty();
        entries.extend(pieces.into_iter().map(|(_, owner, piece)| {
            let whose = owner.filter(|_| !is_by_case).map(|seat| format!("{}'s ", equipment.players[seat].name));
            format!("{} {}{}", self.piece(piece, owner), whose.unwrap_or_default(), equipment.pieces[piece].name)
        }));
        let marks = (0..self.marks.len())
            .filter(|mark| self.is_seen(*mark) && cells.iter().any(|cell| cell.marks.contains(mark)));
        entries.extend(marks.map(|mark| format!("{} {}", self.marks[mark], equipment.marks[mark].name)));
        if cells.iter().any(|cell| !cell.numbers.is_empty()) {
            let names: Vec<_> = equipment.numbers.iter().map(|number| &*number.name).collect();
            entries.push(format!("numbers are {}", names.join("/")));
        }
        entries
    }
}

impl Rules {
    pub(super) fn diagram(&self, state: &State) -> String {
        let (key, board) = (Key::new(self), &self.layout.board);
        let cells: Vec<_> = board.cells().map(|cell| self.contents(state, cell)).collect();
        let texts: Vec<_> = cells.iter().map(|contents| key.cell(contents)).collect();
        let widest = texts.iter().map(String::len).max().unwrap_or(1);
        // A row of hexagons starts half a cell further in than the last.
        let room = if self.layout.is_hexagonal() { (widest + 1).next_multiple_of(2) } else { widest + 1 };
        let text = |cell: Cell| format!("{:widest$}", texts[usize::from(cell)]);
        let mut lines = vec![key.legend(&cells).join(", ")];

        let (scene, players) = (self.scene(state), &self.equipment.players);
        let hands = scene.hands.iter().map(|(name, counts)| (format!("{name} in hand"), counts));
        lines.extend(scene.counters.iter().map(|(name, values)| (name.clone(), values)).chain(hands).map(
            |(name, values)| {
                let each = |(value, player): (_, &Player)| format!("{} {value}", player.name);
                match values[..] {
                    [shared] => format!("{name}: {shared}"),
                    _ => format!("{name}: {}", values.iter().zip(players).map(each).collect::<Vec<_>>().join(", ")),
                }
            },
        ));
        lines.extend(
            scene.out.iter().filter(|_| players.len() > 2).map(|&seat| format!("{} is out.", players[seat].name)),
        );
        lines.extend(scene.ending);
        let notes: String = lines.iter().filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect();
        board.diagram(self.layout.surface, room, text) + &notes
    }
}
