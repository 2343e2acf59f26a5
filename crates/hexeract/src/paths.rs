//! Dijkstra's shortest paths from one point, for the bots and the route planner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::action::Who;
use super::shape::Point;
use super::world::{Passage, World};

pub struct ShortestPaths {
    start: Point,
    /// For each point, the weight of the best path to it, and the previous point on that path.
    best: Vec<(u32, Point)>,
}

impl ShortestPaths {
    /// `weigh` gives the weight of a step, and `jump` the weight of a jump if jumps are allowed. `visit` is called for
    /// each point in order of weight, until it returns false.
    pub fn explore(
        world: &World,
        who: Who,
        start: Point,
        weigh: impl Fn(Point, Passage) -> u32,
        jump: Option<u32>,
        mut visit: impl FnMut(Point, u32) -> bool,
    ) -> Self {
        let (mut paths, mut queue) =
            (Self { start, best: vec![(u32::MAX, start); world.shape().space_count()] }, BinaryHeap::new());
        paths.relax(start, start, 0, &mut queue);
        // A jump costs the same from anywhere, so it is best made first.
        if let Some(weight) = jump {
            for (space, ..) in world.spaces.fences().filter(|&(_, owner, _)| owner == who) {
                paths.relax(start, world.spaces.point(space), weight, &mut queue);
            }
        }
        while let Some(Reverse((weight, point))) = queue.pop() {
            if weight > paths.weight(point) {
                continue;
            }
            if !visit(point, weight) {
                break;
            }
            for &next in world.shape().neighbours(point) {
                if paths.weight(next) > weight {
                    paths.relax(point, next, weight + weigh(next, world.passage(who, next)), &mut queue);
                }
            }
        }
        paths
    }

    pub fn weight(&self, to: Point) -> u32 {
        self.best[usize::from(to)].0
    }

    /// The path to `end` in reverse, without the start.
    pub fn back_from(&self, end: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(end), |&point| Some(self.best[usize::from(point)].1))
            .take_while(|&point| point != self.start)
    }

    fn relax(&mut self, from: Point, to: Point, weight: u32, queue: &mut BinaryHeap<Reverse<(u32, Point)>>) {
        if weight < self.weight(to) {
            self.best[usize::from(to)] = (weight, from);
            queue.push(Reverse((weight, to)));
        }
    }
}
