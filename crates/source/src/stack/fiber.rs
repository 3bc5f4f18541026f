//! Runs work on a Windows fiber, which is made for the occasion.

use crate::Diagnostic;

/// Windows counts all of a fiber's stack against its commit limit. If it refuses, this panics, which a compile reports.
pub(super) fn run<T>(size: usize, work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    Ok(stacker::grow(size, work))
}
