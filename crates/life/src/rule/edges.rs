//! What lies beyond a surface's edges. Each cell just outside, a *ghost*, is a copy of some cell on the edge.

#![doc(hidden)]

use super::Surface;
use crate::Rect;

/// The ways of joining a rectangle's edges, other than into a plain torus. Axis 0 is across, and 1 is down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Join {
    /// A torus on which crossing an edge moves a cell along it, by one of these distances. The other is 0.
    Shifted([i64; 2]),
    /// The two edges that run along `axis` are joined with a twist.
    Klein { axis: usize, is_shifted: bool },
    /// Both pairs are twisted.
    Cross,
    /// The top is joined to the left, and the right to the bottom.
    Sphere,
}

type Point = [i64; 2];

impl Surface {
    /// The cell that a ghost is a copy of. Beyond a wall there is none.
    pub(crate) fn source(self, [x, y]: Point) -> Option<Point> {
        let (rect, join) = match self {
            Self::Torus(rect) => (rect, Join::Shifted([0, 0])),
            Self::Joined(rect, join) => (rect, join),
            Self::Open | Self::Walled(_) => return None,
        };
        let (mut at, size) = ([x - rect.x, y - rect.y], [rect.width as i64, rect.height as i64]);
        let beyond = [0, 1].map(|axis| at[axis].div_euclid(size[axis]));
        let nearest = [0, 1].map(|axis| at[axis].clamp(0, size[axis] - 1));
        match join {
            Join::Shifted(shifts) => at = [at[0] + beyond[1] * shifts[0], at[1] + beyond[0] * shifts[1]],
            Join::Klein { axis, is_shifted } if beyond[1 - axis] != 0 => {
                // Golly's help draws this shift the other way. Patterns are made for what its program does.
                at[axis] = -1 - i64::from(is_shifted) - at[axis]
            }
            Join::Klein { .. } => {}
            Join::Cross | Join::Sphere if !beyond.contains(&0) => at = nearest,
            Join::Cross => at = [0, 1].map(|axis| if beyond[axis] == 0 { -1 - at[axis] } else { at[axis] }),
            Join::Sphere => at = [nearest[1], nearest[0]],
        }
        Some([rect.x + at[0].rem_euclid(size[0]), rect.y + at[1].rem_euclid(size[1])])
    }

    /// The ghosts that are copies of a cell. Some may come twice.
    pub(crate) fn ghosts_of(self, cell: Point) -> impl Iterator<Item = Point> {
        let rect = self.rect().unwrap_or(Rect::centred(0, 0));
        let outside = move |[x, y]: Point| {
            [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].into_iter().filter(move |&[x, y]| !rect.contains(x, y))
        };
        let corners = [rect.x - 1, rect.right()].into_iter().flat_map(move |x| [[x, rect.y - 1], [x, rect.bottom()]]);
        // Across an edge and straight back is the same cell. At the corners it need not be.
        let facing = outside(cell).filter_map(move |ghost| self.source(ghost)).flat_map(outside);
        facing.chain(corners).filter(move |&ghost| self.source(ghost) == Some(cell))
    }
}

#[test]
fn the_edges_are_joined_as_in_golly() {
    // The ghosts clockwise from the top left corner, around cells that are lettered in reading order.
    for (text, ring) in [
        ("T4,3", "LIJKLIAEIADCBADLHD"),
        ("T4+1,3", "KLIJKLAEIBADCBALHD"),
        ("T4,3+1", "HIJKLAEIAEDCBALHDL"),
        ("K4*,3", "ILKJILAEIDABCDALHD"),
        ("K4,3*", "DIJKLAIEAIDCBALDHL"),
        ("K4*+1,3", "LKJILKAEICDABCDLHD"),
        ("K3,4*+1", "LJKLJGDAJGCBAILCFI"),
        ("C4,3", "ALKJIDIEALABCDIDHL"),
        ("S3", "AADGCGHIIIFCGCBA"),
    ] {
        let surface = Surface::read(text).unwrap();
        let (inner, outer) = surface.rect().map(|rect| (rect, rect.grown(1))).unwrap();
        let ghosts = (outer.x..outer.right()).map(|x| [x, outer.y]);
        let ghosts = ghosts.chain((inner.y..inner.bottom()).map(|y| [inner.right(), y]));
        let ghosts = ghosts.chain((outer.x..outer.right()).rev().map(|x| [x, inner.bottom()]));
        let letters = ghosts.chain((inner.y..inner.bottom()).rev().map(|y| [outer.x, y])).map(|ghost| {
            let [x, y] = surface.source(ghost).unwrap();
            assert!(surface.ghosts_of([x, y]).any(|found| found == ghost), "{text} at {ghost:?}");
            char::from(b'A' + ((y - inner.y) * inner.width as i64 + x - inner.x) as u8)
        });
        assert_eq!(letters.collect::<String>(), ring, "{text}");
    }
}
