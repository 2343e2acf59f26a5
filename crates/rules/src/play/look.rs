//! The part of a rule file's scene that is the same in every position: its board, regions and edges.

use quadrille_core::game::Seat;
use quadrille_core::grid::Cell;

use crate::layout::Direction;
use crate::look::{Colour, Shape, Style};
use crate::rules::Rules;
use crate::scene::{Look, Scene, Sprite};

/// The way that an arrow points if it has no owner, and the file does not say.
const SLANTING: Direction = Direction { right: 1, down: -1 };

impl Rules {
    /// The board with nothing on it.
    pub(super) fn empty_scene(&self) -> Scene {
        let (layout, equipment) = (&self.layout, &self.equipment);
        let colours: Vec<_> = equipment.players.iter().map(|player| player.colour).collect();
        let mut scene = Scene::empty(&layout.board, layout.surface, &colours);
        let look = &mut scene.look;
        (look.style, look.wrapped) = (equipment.style, layout.wrapped);
        let frame = (equipment.style == Style::Standing).then_some((Colour::BLUE, layout.cells));
        let regions = equipment.regions.iter().filter_map(|region| Some((region.colour?, region.cells)));
        for (colour, cells) in frame.into_iter().chain(regions) {
            let colour = look.colour(colour);
            look.tints.extend(cells.into_iter().map(|cell| (layout.board.name(cell), colour)));
        }
        self.add_edges(look);
        let is_far = |&seat: &Seat| self.has_sides && equipment.players[seat].facing.iter().any(|way| way.down > 0);
        look.far_seats = (0..colours.len()).filter(is_far).collect();
        look.has_scores = self.seats.iter().any(|seat| seat.score.is_some());
        let counters = equipment.counters.iter().filter(|counter| counter.is_seen);
        look.counters = counters.map(|counter| (counter.name.clone(), counter.is_die)).collect();
        scene
    }

    /// At a corner, a side goes to the region in which a neighbour has the same side on the outside.
    fn add_edges(&self, look: &mut Look) {
        let layout = &self.layout;
        let step = |cell, way: Direction| layout.surface.step(&layout.board, cell, (way.right, way.down));
        let ways = layout.directions().iter().map(|&(_, way)| way);
        let ways: Vec<_> = ways.filter(|way| layout.is_hexagonal() || way.right == 0 || way.down == 0).collect();
        for &way in &ways {
            let mut sides = Vec::new();
            for (cells, colour) in self.equipment.regions.iter().filter_map(|region| Some((region.cells, region.edge?)))
            {
                let is_outer = |cell: Cell| cells.contains(cell) && step(cell, way).is_none();
                let goes_on = |cell| ways.iter().filter_map(|&along| step(cell, along)).any(is_outer);
                sides
                    .extend(cells.into_iter().filter(|&cell| is_outer(cell)).map(|cell| (goes_on(cell), cell, colour)));
            }
            sides.sort_by_key(|&(goes_on, ..)| goes_on);
            let angle = self.angle_of(&[way]);
            for (_, cell, colour) in sides {
                let colour = look.colour(colour);
                let sides = look.edges.entry(layout.board.name(cell)).or_default();
                sides.retain(|&(known, _)| known != angle);
                sides.push((angle, colour));
            }
        }
    }

    /// Degrees clockwise from the top, of some directions taken together.
    pub(super) fn angle_of(&self, ways: &[Direction]) -> i16 {
        let sum = |part: fn(&Direction) -> i16| ways.iter().map(|way| f64::from(part(way))).sum::<f64>();
        let (right, down) = (sum(|way| way.right), sum(|way| way.down));
        let (x, y) =
            if self.layout.is_hexagonal() { (right + down / 2.0, down * 0.75_f64.sqrt()) } else { (right, down) };
        (x.atan2(0.0 - y).to_degrees().round() as i16).rem_euclid(360)
    }

    /// The ways that a kind of piece faces.
    pub(super) fn facing(&self, piece: usize, owner: Option<Seat>) -> &[Direction] {
        match (&self.equipment.pieces[piece].facing, owner) {
            (Some(way), _) => std::slice::from_ref(way),
            (None, Some(seat)) => &self.equipment.players[seat].facing,
            (None, None) => &[SLANTING],
        }
    }

    /// A piece that stands alone, as a domino then does on one square.
    pub(super) fn sprite(&self, look: &mut Look, piece: usize, owner: Option<Seat>) -> Option<Sprite> {
        let kind = &self.equipment.pieces[piece];
        let colour = owner.map_or(kind.colour, |seat| self.equipment.players[seat].colour);
        match kind.shape {
            Shape::DOMINO => look.sprite(Shape::SQUARE, colour, 0),
            Shape::ARROW => look.sprite(Shape::ARROW, colour, self.angle_of(self.facing(piece, owner))),
            shape => look.sprite(shape, colour, 0),
        }
    }

    /// Pieces have the colour of the seat to move.
    pub(super) fn add_icons(&self, look: &mut Look, seat: Seat) {
        let equipment = &self.equipment;
        let is_word = |name: &str| self.words.contains(&name.to_lowercase());
        let mut icons = Vec::new();
        for (name, way) in self.layout.directions().iter().filter(|(name, _)| is_word(name)) {
            look.ways.insert(name, (way.right, way.down));
            icons.push((*name, look.sprite(Shape::ARROW, Colour::GREY, self.angle_of(&[*way]))));
        }
        for player in equipment.players.iter().filter(|player| is_word(&player.name)) {
            icons.push((&player.name, look.sprite(Shape::STONE, player.colour, 0)));
        }
        for mark in equipment.marks.iter().filter(|mark| is_word(&mark.name)) {
            icons.push((&mark.name, look.sprite(mark.shape.unwrap_or(Shape::SQUARE), mark.colour, 0)));
        }
        for (index, piece) in equipment.pieces.iter().enumerate() {
            if is_word(&piece.name) || !piece.hands.is_empty() {
                icons.push((&piece.name, self.sprite(look, index, (!piece.neutral).then_some(seat))));
            }
        }
        look.icons = icons.into_iter().filter_map(|(name, sprite)| Some((name.to_lowercase(), sprite?))).collect();
    }
}
