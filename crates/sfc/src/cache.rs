//! Remembers results by a hash of all that shapes them, up to a number of bytes.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use lru::LruCache;
use rustc_hash::FxBuildHasher;
use serde::Serialize;
use ts_rs::TS;
use vuelo_types::Dependency;

use crate::Output;

/// The bound until [`set_limit`] is called.
const DEFAULT_LIMIT: usize = 128_000_000;

pub(crate) type Key = [u8; 32];

/// How the cache has done since the process started.
#[derive(Clone, Copy, Debug, Default, Serialize, TS)]
pub struct Stats {
    /// Compiles that it answered.
    pub hits: u64,
    /// Compiles that asked it, and that it could not answer.
    pub misses: u64,
    /// Results held now.
    pub entries: usize,
    /// Their size.
    pub bytes: usize,
}

#[derive(Clone)]
struct Entry {
    output: Arc<Output>,
    dependencies: Arc<[Dependency]>,
    bytes: usize,
}

struct Cache {
    entries: LruCache<Key, Entry, FxBuildHasher>,
    limit: usize,
    stats: Stats,
}

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(|| {
    Mutex::new(Cache {
        entries: LruCache::unbounded_with_hasher(FxBuildHasher),
        limit: DEFAULT_LIMIT,
        stats: Stats::default(),
    })
});

fn lock() -> MutexGuard<'static, Cache> {
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cache {
    fn shrink(&mut self) {
        while self.stats.bytes > self.limit
            && let Some((_, oldest)) = self.entries.pop_lru()
        {
            self.stats.bytes -= oldest.bytes;
        }
    }
}

pub(crate) fn is_on() -> bool {
    lock().limit > 0
}

pub(crate) fn get(key: &Key) -> Option<Arc<Output>> {
    let entry = lock().entries.get(key).cloned()?;
    // This asks the disk, so the lock is not held.
    let is_current = entry.dependencies.iter().all(Dependency::is_current);
    lock().stats.hits += u64::from(is_current);
    is_current.then_some(entry.output)
}

/// Keeps the result of a compile that the cache could not answer.
pub(crate) fn put(key: Key, mut output: Output, dependencies: Vec<Dependency>) -> Arc<Output> {
    output.shrink();
    let bytes = output.bytes() + size_of::<(Key, Entry)>() + size_of_val(dependencies.as_slice());
    let (output, mut cache) = (Arc::new(output), lock());
    cache.stats.misses += 1;
    if bytes <= cache.limit {
        let entry = Entry { output: Arc::clone(&output), dependencies: dependencies.into(), bytes };
        let replaced = cache.entries.put(key, entry);
        cache.stats.bytes = cache.stats.bytes + bytes - replaced.map_or(0, |entry| entry.bytes);
        cache.shrink();
    }
    output
}

/// The counts so far.
pub fn stats() -> Stats {
    let cache = lock();
    Stats { entries: cache.entries.len(), ..cache.stats }
}

/// Bounds the cache, and drops the least recently used results to fit.
pub fn set_limit(bytes: usize) {
    let mut cache = lock();
    cache.limit = bytes;
    cache.shrink();
}
