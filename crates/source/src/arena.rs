//! Arenas that a thread uses again and again, since a fresh page of memory costs more than the work that fills it.

use std::cell::RefCell;

use oxc_allocator::Allocator;

/// An arena that grows leaves the pages that it has touched behind. Those that it has not touched cost nothing.
const FIRST_BYTES: usize = 2 << 20;

/// An arena that has grown past this is freed rather than kept.
const KEPT_BYTES: usize = 16 << 20;

thread_local! {
    static SPARE: RefCell<Vec<Allocator>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work` with an empty arena. Calls may nest.
pub fn with_arena<T>(work: impl FnOnce(&Allocator) -> T) -> T {
    let mut arena = SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(|| Allocator::with_capacity(FIRST_BYTES));
    let result = work(&arena);
    if arena.capacity() <= KEPT_BYTES {
        arena.reset();
        SPARE.with_borrow_mut(|spare| spare.push(arena));
    }
    result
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
    fn a_large_arena_is_not_kept() {
        with_arena(|arena| _ = arena.alloc_str(&"x".repeat(KEPT_BYTES + 1)));
        assert!(with_arena(Allocator::capacity) < KEPT_BYTES);
    }
}
