//! Runs work on a mapped stack, which its thread keeps for the next time.

use std::cell::RefCell;
use std::sync::LazyLock;

use corosensei::stack::DefaultStack;

use super::{LARGEST, PER_BYTE, has_memory_limit};
use crate::{Diagnostic, Span};

/// Stacks up to this size are kept. Nearly every component fits.
const KEPT: usize = PER_BYTE << 15;

/// What nesting within the limits needs, with a margin. Where address space is short, a stack may shrink to this.
const SUFFICIENT: usize = PER_BYTE << 13;

/// Under `ulimit -v` or `-d`, what one thread's stack takes is missing for the other threads and for the heap.
static IS_SPACE_SHORT: LazyLock<bool> = LazyLock::new(|| has_memory_limit() || DefaultStack::new(LARGEST).is_err());

thread_local! {
    static SPARE: RefCell<Vec<(usize, DefaultStack)>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn run<T>(mut wanted: usize, work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    let mut kept = KEPT;
    if wanted > SUFFICIENT && *IS_SPACE_SHORT {
        (wanted, kept) = (SUFFICIENT.max(wanted / 32), SUFFICIENT);
    }
    let spare = SPARE.with_borrow_mut(|spare| spare.pop_if(|(size, _)| *size >= wanted));
    // One that is kept starts at its full size, so that no later file has to replace it.
    let (size, mut stack) =
        spare.map_or_else(|| reserve(if *IS_SPACE_SHORT { wanted } else { wanted.max(kept) }), Ok)?;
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
                    .with_hint("Raise the limit that `ulimit -v` or `ulimit -d` sets."));
            }
        }
    }
}
