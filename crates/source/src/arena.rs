//! Arenas that a thread uses again and again, since a fresh page of memory costs more than the work that fills it.

use std::cell::RefCell;
use std::ops::Deref;

use oxc_allocator::Allocator;

/// An arena that grows leaves the pages that it has touched behind. Those that it has not touched cost nothing.
const FIRST_BYTES: usize = 2 << 20;

/// An arena that has grown past this is freed rather than kept.
const KEPT_BYTES: usize = 16 << 20;

/// Many compiles may wait for an answer at once, each with an arena. A thread keeps no more than this.
const KEPT_ARENAS: usize = 4;

thread_local! {
    static SPARE: RefCell<Vec<Allocator>> = const { RefCell::new(Vec::new()) };
}

/// An empty arena, which goes back to its thread's pool when it is dropped.
pub struct PooledArena(Allocator);

impl Default for PooledArena {
    fn default() -> Self {
        Self(SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(|| Allocator::with_capacity(FIRST_BYTES)))
    }
}

impl Deref for PooledArena {
    type Target = Allocator;

    fn deref(&self) -> &Allocator {
        &self.0
    }
}

impl Drop for PooledArena {
    fn drop(&mut self) {
        // A thread that is ending has no pool any more.
        _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            if self.0.capacity() <= KEPT_BYTES && spare.len() < KEPT_ARENAS {
                self.0.reset();
                spare.push(std::mem::take(&mut self.0));
            }
        });
    }
}

/// Runs `work` with an empty arena. Calls may nest.
pub fn with_arena<T>(work: impl FnOnce(&Allocator) -> T) -> T {
    work(&PooledArena::default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address_in(arena: &Allocator) -> usize {
        arena.alloc_str("text").as_ptr().addr()
    }

    #[test]
    fn memory_is_used_again_but_not_by_a_nested_call() {
        let first = with_arena(address_in);
        let (outer, inner) = with_arena(|arena| (address_in(arena), with_arena(address_in)));
        assert_eq!(outer, first);
        assert!(inner.abs_diff(outer) >= FIRST_BYTES);
    }

    #[test]
    fn the_pool_is_bounded() {
        drop(std::iter::repeat_with(PooledArena::default).take(3 * KEPT_ARENAS).collect::<Vec<_>>());
        assert_eq!(SPARE.with_borrow(Vec::len), KEPT_ARENAS);
    }

    #[test]
    fn a_large_arena_is_not_kept() {
        with_arena(|arena| _ = arena.alloc_str(&"x".repeat(KEPT_BYTES + 1)));
        assert!(with_arena(Allocator::capacity) < KEPT_BYTES);
    }
}
