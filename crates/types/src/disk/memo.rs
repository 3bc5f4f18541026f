//! A process-wide cache whose entries last as long as the files that they came from.

use std::sync::{Arc, Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::dependency::{Dependency, Seen, lock};

type Slot<V> = Arc<Mutex<Option<(V, Vec<Dependency>)>>>;

/// Values by key, each with its dependencies.
pub struct Memo<V>(Mutex<FxHashMap<Box<str>, Slot<V>>>);

impl<V: Clone> Memo<V> {
    pub const fn new() -> Self {
        Self(Mutex::new(FxHashMap::with_hasher(FxBuildHasher)))
    }

    /// The value for `key`. Threads that want the same key wait for one `compute`, which must not use this cache.
    pub fn get(&self, key: &str, seen: &mut Seen, compute: impl FnOnce(&mut Seen) -> V) -> V {
        let slot = {
            let mut slots = lock(&self.0);
            slots.get(key).cloned().unwrap_or_else(|| slots.entry(key.into()).or_default().clone())
        };
        let mut slot = lock(&slot);
        if let Some((value, dependencies)) = &*slot
            && seen.accept(dependencies)
        {
            return value.clone();
        }
        let mark = seen.mark();
        let value = compute(seen);
        *slot = Some((value.clone(), seen.since(mark)));
        value
    }
}
