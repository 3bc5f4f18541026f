//! The addon's allocator: mimalloc, behind a few freed blocks of each size that a thread uses again first.
//!
//! mimalloc goes through all of a page before it comes back to a freed block, which by then has left the processor's
//! cache. A compile frees nearly all that it takes, so this lets the next one work in the same memory.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr;

use mimalloc::MiMalloc;

/// The smallest block, and the alignment of all.
const UNIT: usize = 16;

/// A block for a request has at most a quarter more, since there are four sizes to each doubling, up to 64 KiB.
const SIZES: usize = 44;

/// A thread keeps no more blocks of one size once it has this much in them. In all, that is under 2 MiB.
const KEPT_BYTES: usize = 32 << 10;

/// One of the [`SIZES`].
#[derive(Clone, Copy, PartialEq, Eq)]
struct Size(usize);

impl Size {
    /// The least that fits `layout`, if any does.
    #[inline(always)]
    fn of(layout: Layout) -> Option<Self> {
        let last_unit = layout.size().wrapping_sub(1) / UNIT;
        let doublings = (last_unit | 4).ilog2() as usize - 2;
        let index = 4 * doublings + (last_unit >> doublings);
        (index < SIZES && layout.align() <= UNIT).then_some(Self(index))
    }

    #[inline(always)]
    fn layout(self) -> Layout {
        let doublings = (self.0 / 4).saturating_sub(1);
        let bytes = ((self.0 - 4 * doublings + 1) << doublings) * UNIT;
        // SAFETY: `UNIT` is a power of two, and `bytes` is at most 64 KiB.
        unsafe { Layout::from_size_align_unchecked(bytes, UNIT) }
    }
}

/// Blocks that mimalloc gave for one size's layout, and that nothing else points to. Each starts with the address of
/// the next.
struct Stack {
    top: Cell<*mut u8>,
    bytes: Cell<usize>,
}

struct Kept([Stack; SIZES]);

thread_local! {
    static KEPT: Kept =
        const { Kept([const { Stack { top: Cell::new(ptr::null_mut()), bytes: Cell::new(0) } }; SIZES]) };
}

impl Kept {
    #[inline(always)]
    fn pop(&self, size: Size) -> Option<*mut u8> {
        let stack = &self.0[size.0];
        let block = Some(stack.top.get()).filter(|top| !top.is_null())?;
        // SAFETY: `push` wrote that address.
        stack.top.set(unsafe { block.cast::<*mut u8>().read() });
        stack.bytes.set(stack.bytes.get() - size.layout().size());
        Some(block)
    }

    /// Whether it took `block`, which must be fit for the [`Stack`] of `size`.
    #[inline(always)]
    unsafe fn push(&self, size: Size, block: *mut u8) -> bool {
        let stack = &self.0[size.0];
        let has_room = stack.bytes.get() < KEPT_BYTES;
        if has_room {
            // SAFETY: the smallest block has the size and the alignment of an address.
            unsafe { block.cast::<*mut u8>().write(stack.top.replace(block)) };
            stack.bytes.set(stack.bytes.get() + size.layout().size());
        }
        has_room
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        for size in (0..SIZES).map(Size) {
            while let Some(block) = self.pop(size) {
                // SAFETY: as stated for `Stack`.
                unsafe { MiMalloc.dealloc(block, size.layout()) };
            }
        }
    }
}

/// The allocator. Any thread may free a block, and then keeps it.
pub struct Heap;

// SAFETY: a layout always has the same `Size`, or always none. So a block goes back to mimalloc, or to the next
// caller, under the layout that mimalloc gave it for.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(size) = Size::of(layout) else { return unsafe { MiMalloc.alloc(layout) } };
        KEPT.try_with(|kept| kept.pop(size)).ok().flatten().unwrap_or_else(|| unsafe { MiMalloc.alloc(size.layout()) })
    }

    /// Fresh pages need no clearing.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe { MiMalloc.alloc_zeroed(Size::of(layout).map_or(layout, Size::layout)) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let Some(size) = Size::of(layout) else { return unsafe { MiMalloc.dealloc(block, layout) } };
        if KEPT.try_with(|kept| unsafe { kept.push(size, block) }) != Ok(true) {
            unsafe { MiMalloc.dealloc(block, size.layout()) };
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        unsafe {
            let wanted = Layout::from_size_align_unchecked(bytes, layout.align());
            match (Size::of(layout), Size::of(wanted)) {
                (None, None) => return MiMalloc.realloc(block, layout, bytes),
                (old, new) if old == new => return block,
                _ => {}
            }
            let moved = self.alloc(wanted);
            if !moved.is_null() {
                ptr::copy_nonoverlapping(block, moved, bytes.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_request_gets_the_least_size_that_holds_it() {
        let size_of = |bytes, alignment| Size::of(Layout::from_size_align(bytes, alignment).unwrap());
        for bytes in 1..=64 << 10 {
            let size = size_of(bytes, 8).unwrap();
            assert!((bytes..=bytes + UNIT.max(bytes / 4)).contains(&size.layout().size()), "{bytes}");
            assert!(size.0 == 0 || Size(size.0 - 1).layout().size() < bytes, "{bytes}");
        }
        assert!(size_of((64 << 10) + 1, 1).is_none() && size_of(1, 2 * UNIT).is_none());
    }

    #[test]
    fn a_thread_keeps_a_bounded_amount() {
        for layout in (0..SIZES).map(|index| Size(index).layout()) {
            let blocks: Vec<_> = (0..(1 << 20) / layout.size()).map(|_| unsafe { Heap.alloc(layout) }).collect();
            blocks.into_iter().for_each(|block| unsafe { Heap.dealloc(block, layout) });
        }
        let kept: usize = KEPT.with(|kept| kept.0.iter().map(|stack| stack.bytes.get()).sum());
        assert!((SIZES * KEPT_BYTES..2 << 20).contains(&kept), "{kept}");
    }
}
