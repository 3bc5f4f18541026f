//! Caches that count their bytes, and whose entries last as long as the files that they came from.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::workspace::{Caches, Store};
use super::yarn::{self, Install};
use super::{Dependency, Tracker};

/// About what an entry costs apart from its key and what its value points to.
pub(super) const ENTRY_BYTES: usize = 256;

/// Locks `mutex`, even after a panic: everything kept under one here is replaced whole.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Values by key, each with its size.
pub struct Table<V> {
    entries: Mutex<FxHashMap<Box<str>, (V, usize)>>,
    /// Changed only under the lock.
    bytes: AtomicUsize,
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self { entries: Mutex::default(), bytes: AtomicUsize::new(0) }
    }
}

impl<V: Clone> Table<V> {
    pub fn get(&self, key: &str) -> Option<V> {
        lock(&self.entries).get(key).map(|(value, _)| value.clone())
    }

    /// The value for `key` if there is one that `is_fit`, or else a new one in its place.
    pub fn get_or_replace(&self, key: &str, is_fit: impl FnOnce(&V) -> bool, make: impl FnOnce() -> V) -> V {
        let mut entries = lock(&self.entries);
        if let Some((value, _)) = entries.get(key).filter(|(value, _)| is_fit(value)) {
            return value.clone();
        }
        let (value, bytes) = (make(), ENTRY_BYTES + 2 * key.len());
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
        if let Some((_, replaced)) = entries.insert(key.into(), (value.clone(), bytes)) {
            self.bytes.fetch_sub(replaced, Ordering::Relaxed);
        }
        value
    }

    /// Says how many bytes the value for `key` has come to point to.
    pub fn weigh(&self, key: &str, held: usize) {
        if let Some((_, bytes)) = lock(&self.entries).get_mut(key) {
            let new = ENTRY_BYTES + 2 * key.len() + held;
            self.bytes.fetch_add(new, Ordering::Relaxed);
            self.bytes.fetch_sub(std::mem::replace(bytes, new), Ordering::Relaxed);
        }
    }

    pub fn for_each(&self, action: impl Fn(&V)) {
        lock(&self.entries).values().for_each(|(value, _)| action(value));
    }
}

impl<V> Store for Table<V> {
    fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    fn clear(&self) {
        let mut entries = lock(&self.entries);
        *entries = FxHashMap::default();
        self.bytes.store(0, Ordering::Relaxed);
    }
}

/// Values by key, each with its dependencies.
pub type Memo<V> = Table<Arc<Mutex<Option<(V, Vec<Dependency>)>>>>;

/// A value that a [`Memo`] can hold.
pub trait Weigh {
    /// About how many bytes it points to.
    fn weight(&self) -> usize;
}

impl<T: Weigh> Weigh for Option<T> {
    fn weight(&self) -> usize {
        self.as_ref().map_or(0, T::weight)
    }
}

impl Weigh for bool {
    fn weight(&self) -> usize {
        0
    }
}

impl Weigh for Arc<str> {
    fn weight(&self) -> usize {
        self.len()
    }
}

impl<T> Weigh for Arc<[T]> {
    fn weight(&self) -> usize {
        size_of_val(&**self)
    }
}

impl Tracker {
    /// The value for `key` in one of the workspace's memos. Threads that want the same key wait for one `compute`,
    /// which must not use that memo.
    pub fn memo<V: Clone + Weigh>(
        &mut self,
        memo: impl FnOnce(&Caches) -> &Memo<V>,
        key: &str,
        compute: impl FnOnce(&mut Self) -> V,
    ) -> V {
        let workspace = self.workspace.clone();
        let memo = memo(&workspace.0);
        // Projects share Yarn's archives, but not what the imports in those lead to.
        let install = yarn::is_archived(key).then(|| Install::of_component(self)).flatten();
        let scoped = install.map(|install| [&install.path, "\0", key].concat());
        let key = scoped.as_deref().unwrap_or(key);
        let slot = memo.get_or_replace(key, |_| true, Arc::default);
        let mut slot = lock(&slot);
        if let Some((value, dependencies)) = &*slot
            && self.accept(dependencies)
        {
            return value.clone();
        }
        let mark = self.mark();
        let value = compute(self);
        let dependencies = self.since(mark);
        memo.weigh(key, value.weight() + dependencies.iter().map(Dependency::weight).sum::<usize>());
        *slot = Some((value.clone(), dependencies));
        value
    }
}
