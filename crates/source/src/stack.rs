//! Stacks that are large enough for any nesting that a text of a given size can hold.
//!
//! A stack overflow cannot be caught, oxc recurses without a guard, and Node's threads have as little as half a
//! megabyte. Only the pages that are touched cost memory.

use std::cell::RefCell;

use corosensei::stack::DefaultStack;

/// What one byte of input may need. The costliest is an opening bracket, at about half of this.
const PER_BYTE: usize = if cfg!(debug_assertions) { 16 << 10 } else { 4 << 10 };

/// Stacks of this size are kept. Nearly every component fits.
const USUAL: usize = PER_BYTE << 15;

/// Far more than the nesting that [`crate::limits`] lets through needs.
const LARGEST: usize = if usize::BITS > 32 { 1 << 31 } else { 1 << 28 };

thread_local! {
    static SPARE: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work` on a stack that suits `input_bytes` of input. A panic passes through.
///
/// # Panics
///
/// If the system refuses the address space for the smallest stack.
pub fn with_stack<T>(input_bytes: usize, work: impl FnOnce() -> T) -> T {
    let mut size = input_bytes.saturating_mul(PER_BYTE).min(LARGEST);
    // A larger one is mapped for the occasion, which costs little beside the work on so much input.
    while size > USUAL {
        match DefaultStack::new(size) {
            Ok(stack) => return corosensei::on_stack(stack, work),
            Err(_) => size /= 2,
        }
    }
    let spare = SPARE.with_borrow_mut(Vec::pop);
    let mut stack = spare.unwrap_or_else(|| DefaultStack::new(USUAL).expect("out of address space"));
    let result = corosensei::on_stack(&mut stack, work);
    SPARE.with_borrow_mut(|spare| spare.push(stack));
    result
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
        assert_eq!(with_stack(10_000, || with_stack(100_000, || descend(100_000)) + descend(10_000)), 110_000);
    }

    #[test]
    fn passes_a_panic_on_and_works_afterwards() {
        assert!(std::panic::catch_unwind(|| with_stack(0, || panic!("expected"))).is_err());
        assert_eq!(with_stack(0, || 1), 1);
    }
}
