//! What every entry point runs inside, so that no input can end the host process.

use std::panic::{AssertUnwindSafe, catch_unwind};

use oxc_allocator::Allocator;
use vuelo_source::{Diagnostic, LineIndex, Report, Span, limits, stack, with_arena};

/// Runs `work` on `source` with an arena and enough stack. A panic becomes an error.
pub fn guarded<T>(source: &str, work: impl FnOnce(&Allocator) -> T) -> Result<T, Diagnostic> {
    limits::check_size(source)?;
    let result = catch_unwind(AssertUnwindSafe(|| stack::with_stack(source.len(), || with_arena(work))));
    result.map_err(|panic| {
        let cause =
            panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
        Diagnostic::new(
            "internal",
            Span::default(),
            format!("The compiler failed: {}.", cause.unwrap_or("no cause was given")),
        )
        .with_hint("This is a bug in Vuelo. Please report it with this file.")
    })?
}

/// Reports an error of [`guarded`], without reading all of a source that may be too large.
pub fn refusal(error: Diagnostic, source: &str) -> Vec<Report> {
    vec![error.report(&LineIndex::new(&source[..source.floor_char_boundary(1024)]))]
}

#[cfg(test)]
mod tests {
    use vuelo_source::Code;

    use super::*;
    use crate::{Compiler, FileOptions, Options};

    #[test]
    fn a_panic_becomes_an_error_and_the_thread_goes_on() {
        let error = guarded("", |arena| -> () { panic!("{}", arena.alloc_str("out of luck")) }).unwrap_err();
        assert_eq!((error.code, &*error.message), (Code::Named("internal"), "The compiler failed: out of luck."));
        let output =
            Compiler::new(Options::default()).compile("<template>a</template>", "A.vue", &FileOptions::default());
        assert!(output.errors.is_empty() && output.code.contains("\"a\""));
    }
}
