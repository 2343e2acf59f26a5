//! Mirror images. The tree is mirrored about its centre, so a shared subtree needs mirroring only once.

#![doc(hidden)]

use std::array;

use super::{Bitmap, CENTRE_Y, Cells, FoldNode, Quad};
use crate::Rect;

#[derive(Debug, Clone, Copy)]
pub enum Mirror {
    LeftRight,
    TopBottom,
    /// Columns become rows.
    Diagonal,
}

impl Mirror {
    /// Returns the mirror image of a rectangle.
    pub fn rect(self, rect: Rect) -> Rect {
        match self {
            Self::LeftRight => Rect { x: -rect.right(), ..rect },
            Self::TopBottom => Rect { y: 2 * CENTRE_Y - rect.bottom(), ..rect },
            Self::Diagonal => {
                Rect { x: rect.y - CENTRE_Y, y: rect.x + CENTRE_Y, width: rect.height, height: rect.width }
            }
        }
    }

    fn bitmap(self, rows: &Bitmap) -> Bitmap {
        array::from_fn(|y| match self {
            Self::LeftRight => rows[y].reverse_bits(),
            Self::TopBottom => rows[rows.len() - 1 - y],
            Self::Diagonal => rows.iter().rev().fold(0, |column, row| column << 1 | row >> y & 1),
        })
    }
}

impl Cells {
    #[doc(hidden)]
    pub fn mirrored(&self, mirror: Mirror) -> Self {
        let order = match mirror {
            Mirror::LeftRight => [1, 0, 3, 2],
            Mirror::TopBottom => [2, 3, 0, 1],
            Mirror::Diagonal => [0, 2, 1, 3],
        };
        let root = self.fold(|part| match part {
            FoldNode::Tile(planes) => Quad::tile(planes.iter().map(|plane| mirror.bitmap(plane)).collect()),
            FoldNode::Split(_, quarters) => Quad::split(order.map(|at| Option::flatten(quarters[at].clone()))),
        });
        Self::from_tree(root.flatten(), self.level)
    }
}
