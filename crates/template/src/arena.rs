//! Short names for allocating in the compile's arena.

use std::borrow::Cow;

use oxc_allocator::{Allocator, ArenaVec};

/// The compile's arena.
#[derive(Clone, Copy)]
pub struct Arena<'a>(pub &'a Allocator);

impl<'a> Arena<'a> {
    /// Moves `value` into the arena.
    #[inline]
    pub fn alloc<T>(self, value: T) -> &'a T {
        self.0.alloc(value)
    }

    /// A copy of `items`.
    #[inline]
    pub fn slice<T: Copy>(self, items: &[T]) -> &'a [T] {
        if items.is_empty() { &[] } else { self.0.alloc_slice_copy(items) }
    }

    /// An empty vector.
    #[inline]
    pub fn vec<T>(self, capacity: usize) -> ArenaVec<'a, T> {
        ArenaVec::with_capacity_in(capacity, &self.0)
    }

    /// A slice of `items`.
    #[inline]
    pub fn collect<T>(self, items: impl IntoIterator<Item = T>) -> &'a [T] {
        ArenaVec::from_iter_in(items, &self.0).into_arena_slice()
    }

    /// `parts`, end to end.
    #[inline]
    pub fn concat<const N: usize>(self, parts: [&str; N]) -> &'a str {
        self.0.alloc_concat_strs_array(parts)
    }

    /// `text`, copied only if it is owned.
    #[inline]
    pub fn str(self, text: impl Into<Cow<'a, str>>) -> &'a str {
        match text.into() {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.0.alloc_str(&text),
        }
    }

    /// `first`, and then `rest`.
    pub fn prepended<T: Copy>(self, first: T, rest: &[T]) -> &'a [T] {
        self.collect([first].into_iter().chain(rest.iter().copied()))
    }

    /// `rest`, and then `last`.
    pub fn appended<T: Copy>(self, rest: &[T], last: T) -> &'a [T] {
        self.collect(rest.iter().copied().chain([last]))
    }

    /// `prefix`, and then the digits of `number`.
    pub fn numbered(self, prefix: &str, number: usize) -> &'a str {
        self.concat([prefix, itoa::Buffer::new().format(number)])
    }
}
