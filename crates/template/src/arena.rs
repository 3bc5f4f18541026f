//! Short names for allocating in the compile's arena.

use std::borrow::Cow;

use oxc_allocator::{Allocator, ArenaVec};

#[derive(Clone, Copy)]
pub struct Arena<'a>(pub &'a Allocator);

impl<'a> Arena<'a> {
    #[inline]
    pub fn alloc<T>(self, value: T) -> &'a T {
        self.0.alloc(value)
    }

    #[inline]
    pub fn slice<T: Copy>(self, items: &[T]) -> &'a [T] {
        if items.is_empty() { &[] } else { self.0.alloc_slice_copy(items) }
    }

    #[inline]
    pub fn vec<T>(self, capacity: usize) -> ArenaVec<'a, T> {
        ArenaVec::with_capacity_in(capacity, &self.0)
    }

    #[inline]
    pub fn collect<T>(self, items: impl IntoIterator<Item = T>) -> &'a [T] {
        ArenaVec::from_iter_in(items, &self.0).into_arena_slice()
    }

    #[inline]
    pub fn concat<const N: usize>(self, parts: [&str; N]) -> &'a str {
        self.0.alloc_concat_strs_array(parts)
    }

    #[inline]
    pub fn str(self, text: impl Into<Cow<'a, str>>) -> &'a str {
        match text.into() {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.0.alloc_str(&text),
        }
    }
}
