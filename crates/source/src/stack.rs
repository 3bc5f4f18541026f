//! Stacks that are large enough for any nesting that a text of a given size can hold.
//!
//! A stack overflow cannot be caught, oxc recurses without a guard, and Node's threads have as little as half a
//! megabyte. Only the pages that are touched cost memory.

// corosensei does not support Windows on arm64.
#[cfg_attr(all(windows, target_arch = "aarch64"), path = "stack/fiber.rs")]
mod switch;

use crate::Diagnostic;

/// What one byte of input may need. The costliest is an opening bracket, at about half of this.
const PER_BYTE: usize = if cfg!(debug_assertions) { 16 << 10 } else { 4 << 10 };

/// The least that a stack has, which is enough for half of all components.
const SMALLEST: usize = PER_BYTE << 11;

/// Far more than the nesting that [`crate::limits`] lets through needs.
const LARGEST: usize = if usize::BITS > 32 { 1 << 31 } else { 1 << 28 };

/// Runs `work` on a stack that suits `input_bytes` of input. A panic passes through.
///
/// # Errors
///
/// If the system refuses the address space.
pub fn with_stack<T>(input_bytes: usize, work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    switch::run(input_bytes.saturating_mul(PER_BYTE).clamp(SMALLEST, LARGEST).next_power_of_two(), work)
}

/// Whether `ulimit -v` or `ulimit -d` bounds the address space.
pub fn has_memory_limit() -> bool {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().any(|resource| getrlimit(resource).current.is_some())
    }
    #[cfg(not(unix))]
    false
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;

    fn descend(levels: usize) -> usize {
        let frame = black_box([1u8; 1024]);
        if levels == 0 { 0 } else { descend(levels - 1) + usize::from(black_box(frame)[0]) }
    }

    #[test]
    fn grows_with_the_input_and_nests() {
        assert_eq!(
            with_stack(10_000, || with_stack(100_000, || descend(100_000)).unwrap() + descend(10_000)),
            Ok(110_000)
        );
    }

    #[test]
    fn passes_a_panic_on_and_works_afterwards() {
        assert!(std::panic::catch_unwind(|| with_stack(0, || panic!("expected"))).is_err());
        assert_eq!(with_stack(0, || 1), Ok(1));
    }
}
