//! The lightest ways from one place, for bots and the route planner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::action::Who;
use super::shape::Place;
use super::world::{Passage, World};

pub struct Ways {
    start: Place,
    /// For each place, the weight of the way there, and the place before.
    best: Vec<(u32, Place)>,
}

impl Ways {
    /// `weigh` prices a step, and `jump` a jump if there may be any. `reach` is told each place, lightest first, until it says to stop.
    pub fn explore(
        world: &World,
        who: Who,
        start: Place,
        weigh: impl Fn(Place, Passage) -> u32,
        jump: Option<u32>,
        mut reach: impl FnMut(Place, u32) -> bool,
    ) -> Self {
        let (mut ways, mut queue) =
            (Self { start, best: vec![(u32::MAX, start); world.shape().space_count()] }, BinaryHeap::new());
        ways.offer(start, start, 0, &mut queue);
        // A jump costs the same from anywhere, so it is best made first.
        if let Some(weight) = jump {
            for (space, ..) in world.spaces.fences().filter(|&(_, owner, _)| owner == who) {
                ways.offer(start, world.spaces.place(space), weight, &mut queue);
            }
        }
        while let Some(Reverse((weight, place))) = queue.pop() {
            if weight > ways.weight(place) {
                continue;
            }
            if !reach(place, weight) {
                break;
            }
            for &next in world.shape().neighbours(place) {
                if ways.weight(next) > weight {
                    ways.offer(place, next, weight + weigh(next, world.passage(who, next)), &mut queue);
                }
            }
        }
        ways
    }

    pub fn weight(&self, to: Place) -> u32 {
        self.best[usize::from(to)].0
    }

    /// Each place after the start, from the last.
    pub fn back_from(&self, end: Place) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(end), |&place| Some(self.best[usize::from(place)].1))
            .take_while(|&place| place != self.start)
    }

    fn offer(&mut self, from: Place, to: Place, weight: u32, queue: &mut BinaryHeap<Reverse<(u32, Place)>>) {
        if weight < self.weight(to) {
            self.best[usize::from(to)] = (weight, from);
            queue.push(Reverse((weight, to)));
        }
    }
}
