//! Stacks that are large enough for any nesting that a text of a given size can hold.
//!
//! A stack overflow cannot be caught, oxc recurses without a guard, and Node's threads have as little as half a
//! megabyte. Only the pages that are touched cost memory.

use std::cell::RefCell;
use std::sync::LazyLock;

use corosensei::stack::DefaultStack;

use crate::{Diagnostic, Span};

/// What one byte of input may need. The costliest is an opening bracket, at about half of this.
const PER_BYTE: usize = if cfg!(debug_assertions) { 16 << 10 } else { 4 << 10 };

/// The least that a stack has, which is enough for half of all components.
const SMALLEST: usize = PER_BYTE << 11;

/// Stacks up to this size are kept. Nearly every component fits.
const KEPT: usize = PER_BYTE << 15;

/// Far more than the nesting that [`crate::limits`] lets through needs.
const LARGEST: usize = if usize::BITS > 32 { 1 << 31 } else { 1 << 28 };

/// What that nesting does need, with a margin. Where address space is short, a stack may shrink to this.
const SUFFICIENT: usize = PER_BYTE << 13;

/// Under `ulimit -v`, what one thread's stack takes is missing for the others and for Node.
static IS_SPACE_SHORT: LazyLock<bool> = LazyLock::new(|| DefaultStack::new(LARGEST).is_err());

thread_local! {
    static SPARE: RefCell<Vec<(usize, DefaultStack)>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work` on a stack that suits `input_bytes` of input. A panic passes through.
///
/// # Errors
///
/// If the system refuses the address space.
pub fn with_stack<T>(input_bytes: usize, work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    let mut wanted = input_bytes.saturating_mul(PER_BYTE).clamp(SMALLEST, LARGEST).next_power_of_two();
    let mut kept = KEPT;
    if wanted > SUFFICIENT && *IS_SPACE_SHORT {
        (wanted, kept) = (SUFFICIENT.max(wanted / 32), SUFFICIENT);
    }
    let spare = SPARE.with_borrow_mut(Vec::pop).filter(|(size, _)| *size >= wanted);
    let (size, mut stack) = spare.map_or_else(|| reserve(wanted), Ok)?;
    let result = corosensei::on_stack(&mut stack, work);
    // A larger one is mapped for the occasion, which costs little beside the work on so much input.
    if size <= kept {
        SPARE.with_borrow_mut(|spare| spare.push((size, stack)));
    }
    Ok(result)
}

#[cold]
fn reserve(mut size: usize) -> Result<(usize, DefaultStack), Diagnostic> {
    loop {
        match DefaultStack::new(size) {
            Ok(stack) => return Ok((size, stack)),
            Err(_) if size > SUFFICIENT => size /= 2,
            Err(error) => {
                let message = format!("The system refused {} MiB of address space for a stack: {error}.", size >> 20);
                return Err(Diagnostic::new("out-of-memory", Span::default(), message)
                    .with_hint("Raise the limit that `ulimit -v` sets."));
            }
        }
    }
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
