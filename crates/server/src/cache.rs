//! Shared values by key, which are dropped once nobody has used them for a while.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::locked;

/// A value that is in use is never dropped, so there are never two for one key.
pub(super) struct Cache<K, V> {
    entries: Mutex<HashMap<K, (Arc<V>, Instant)>>,
    capacity: usize,
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub(super) fn new(capacity: usize) -> Self {
        Self { entries: Mutex::default(), capacity }
    }

    /// Returns `None` if the key is new and the cache is full of values that are in use.
    pub(super) fn get_or(&self, key: K, make: impl FnOnce() -> V) -> Option<Arc<V>> {
        let mut entries = locked(&self.entries);
        if entries.len() >= self.capacity && !entries.contains_key(&key) {
            entries.retain(|_, (value, _)| Arc::strong_count(value) > 1);
            if entries.len() >= self.capacity {
                return None;
            }
        }
        let now = Instant::now();
        let (value, used) = entries.entry(key).or_insert_with(|| (Arc::new(make()), now));
        *used = now;
        Some(Arc::clone(value))
    }

    pub(super) fn has(&self, key: &K) -> bool {
        locked(&self.entries).contains_key(key)
    }

    /// Drops the value now, unless it is in use.
    pub(super) fn forget(&self, key: &K) {
        let mut entries = locked(&self.entries);
        if entries.get(key).is_some_and(|(value, _)| Arc::strong_count(value) == 1) {
            entries.remove(key);
        }
    }

    pub(super) fn sweep(&self, idle: Duration, now: Instant) {
        let is_idle = |_: &K, (value, used): &mut (Arc<V>, Instant)| {
            if Arc::strong_count(value) > 1 {
                *used = now;
            }
            now.saturating_duration_since(*used) > idle
        };
        // Collect the values, so that they are dropped after the lock is released.
        let _dropped: Vec<_> = locked(&self.entries).extract_if(is_idle).collect();
    }

    pub(super) fn len(&self) -> usize {
        locked(&self.entries).len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn a_value_leaves_once_it_has_been_out_of_use_for_long_enough() {
        let (cache, start) = (Cache::new(9), Instant::now());
        let held = cache.get_or("held", || 1);
        cache.get_or("idle", || 2);
        cache.sweep(MINUTE, start + MINUTE / 2);
        assert_eq!(cache.len(), 2);
        cache.sweep(MINUTE, start + 2 * MINUTE);
        drop(held);
        cache.sweep(MINUTE, start + 2 * MINUTE + MINUTE / 2);
        assert_eq!(cache.len(), 1);
        cache.sweep(MINUTE, start + 4 * MINUTE);
        assert_eq!(cache.len(), 0);
    }

    #[test]
    fn a_full_cache_makes_room_but_never_drops_what_is_in_use() {
        let cache = Cache::new(2);
        let _first = cache.get_or(1, || "first");
        cache.get_or(2, || "unused");
        let _third = cache.get_or(3, || "third").unwrap();
        cache.forget(&1);
        assert_eq!((cache.get_or(4, || "fourth"), cache.get_or(1, || "again")), (None, Some(Arc::new("first"))));
    }
}
