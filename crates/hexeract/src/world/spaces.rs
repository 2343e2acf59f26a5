//! The spaces: where each is, and what is on it.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::super::action::{Currency, Who};
use super::super::shape::{Point, Shape};

/// A space, identified by the point where it started. A swap moves it, with everything on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Space(pub Point);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fence {
    pub strength: u8,
    pub toll: u8,
}

impl Fence {
    pub const PLAIN: Self = Self { strength: 1, toll: 1 };
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Spaces {
    by_point: Vec<Space>,
    points: Vec<Point>,
    /// Indexed by space. It is cached because bots ask this far more often than who owns the fences.
    is_fenced: Vec<bool>,
    fences: BTreeMap<(Space, Who), Fence>,
    /// An index of the same fences by strength and toll, to find the costliest without visiting each one.
    by_kind: BTreeSet<(Space, Fence, Who)>,
    pub vertokens: BTreeSet<(Space, Who)>,
    pub names: BTreeMap<Space, String>,
    pub stores: BTreeMap<(Space, Currency), u64>,
    /// The mines that are empty until payday.
    pub dug: BTreeSet<Space>,
}

fn on(space: Space) -> std::ops::RangeInclusive<(Space, Who)> {
    (space, 0)..=(space, Who::MAX)
}

impl Spaces {
    pub(super) fn new(shape: &Shape) -> Self {
        Self {
            by_point: shape.points().map(Space).collect(),
            points: shape.points().collect(),
            is_fenced: vec![false; shape.space_count()],
            fences: BTreeMap::new(),
            by_kind: BTreeSet::new(),
            vertokens: BTreeSet::new(),
            names: BTreeMap::new(),
            stores: BTreeMap::new(),
            dug: BTreeSet::new(),
        }
    }

    pub fn at(&self, point: Point) -> Space {
        self.by_point[usize::from(point)]
    }

    pub fn point(&self, space: Space) -> Point {
        self.points[usize::from(space.0)]
    }

    pub fn swap(&mut self, one: Point, other: Point) {
        let (first, second) = (self.at(one), self.at(other));
        self.by_point.swap(one.into(), other.into());
        self.points.swap(first.0.into(), second.0.into());
    }

    pub(crate) fn is_fenced(&self, space: Space) -> bool {
        self.is_fenced[usize::from(space.0)]
    }

    pub(crate) fn fence(&self, space: Space, owner: Who) -> Option<Fence> {
        self.is_fenced(space).then(|| self.fences.get(&(space, owner)).copied())?
    }

    pub fn fences_on(&self, space: Space) -> impl Iterator<Item = (Who, Fence)> {
        self.fences.range(on(space)).map(|(&(_, owner), &fence)| (owner, fence))
    }

    /// One fence for each strength and toll on a space: that of the lowest [`Who`] other than `except`.
    pub(super) fn each_kind_of_fence(&self, space: Space, except: Who) -> impl Iterator<Item = (Who, Fence)> {
        let after = move |fence| {
            let mut later = self.by_kind.range((space, fence, Who::MAX)..).take_while(|entry| entry.0 == space);
            later.find(|entry| entry.2 != except).map(|&(_, fence, owner)| (owner, fence))
        };
        std::iter::successors(after(Fence { strength: 0, toll: 0 }), move |&(_, fence)| after(fence))
    }

    pub fn fences(&self) -> impl Iterator<Item = (Space, Who, Fence)> {
        self.fences.iter().map(|(&(space, owner), &fence)| (space, owner, fence))
    }

    pub fn set_fence(&mut self, space: Space, owner: Who, fence: Fence) {
        if let Some(old) = self.fences.insert((space, owner), fence) {
            self.by_kind.remove(&(space, old, owner));
        }
        self.by_kind.insert((space, fence, owner));
        self.is_fenced[usize::from(space.0)] = true;
    }

    /// Adds a plain fence, unless the owner already has a fence there.
    pub(super) fn add_fence(&mut self, space: Space, owner: Who) {
        if let Entry::Vacant(entry) = self.fences.entry((space, owner)) {
            self.by_kind.insert((space, *entry.insert(Fence::PLAIN), owner));
            self.is_fenced[usize::from(space.0)] = true;
        }
    }

    pub(super) fn remove_fence(&mut self, space: Space, owner: Who) -> Option<Fence> {
        let removed = self.fences.remove(&(space, owner))?;
        self.by_kind.remove(&(space, removed, owner));
        self.is_fenced[usize::from(space.0)] = self.fences.range(on(space)).next().is_some();
        Some(removed)
    }

    pub fn holds(&self, who: Who, mountain: Space) -> bool {
        self.vertokens.contains(&(mountain, who))
    }

    pub fn holders(&self, mountain: Space) -> impl Iterator<Item = Who> {
        self.vertokens.range(on(mountain)).map(|&(_, who)| who)
    }

    pub fn stored(&self, space: Space, product: Currency) -> u64 {
        self.stores.get(&(space, product)).copied().unwrap_or(0)
    }
}
