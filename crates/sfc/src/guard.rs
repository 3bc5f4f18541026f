//! What every entry point runs inside, so that no input can end the host process.

use std::panic::{AssertUnwindSafe, catch_unwind};

use oxc_allocator::Allocator;
use vuelo_source::{Diagnostic, LineIndex, Report, Span, limits, stack, with_arena};

/// Runs `work`, and makes an error of a panic.
pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause =
            panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
        Diagnostic::new(
            "internal",
            Span::default(),
            format!("The compiler failed: {}.", cause.unwrap_or("no cause was given")),
        )
        .with_hint("This is a bug in Vuelo. Please report it with this file.")
    })
}

/// Runs `work` with enough stack for a text of `bytes`, unless that is too large. A panic becomes an error.
pub fn guarded<T>(bytes: usize, work: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    limits::check_size(bytes)?;
    caught(|| stack::with_stack(bytes, work))?
}

/// As [`guarded`], with an arena.
pub fn in_arena<T>(source: &str, work: impl FnOnce(&Allocator) -> T) -> Result<T, Diagnostic> {
    guarded(source.len(), || with_arena(work))
}

/// Reports an error of [`guarded`], without reading all of a source that may be too large.
pub fn refusal(error: Diagnostic, source: &str) -> Vec<Report> {
    vec![error.report(&LineIndex::new(&source[..source.floor_char_boundary(1024)]))]
}

#[cfg(test)]
mod tests {
    use vuelo_source::Code;

    use super::*;
    use crate::{Compiler, FileOptions, Input, Options, RequestTime};

    #[test]
    fn a_panic_becomes_an_error_and_the_thread_goes_on() {
        let error = in_arena("", |arena| -> () { panic!("{}", arena.alloc_str("out of luck")) }).unwrap_err();
        assert_eq!((error.code, &*error.message), (Code::Named("internal"), "The compiler failed: out of luck."));
        let output =
            Compiler::new(Options::default()).compile("<template>a</template>", "A.vue", &FileOptions::default());
        assert!(output.errors.is_empty() && output.code.contains("\"a\""));
    }

    #[test]
    fn a_panic_in_a_batch_is_caught_outside_its_compiles_too() {
        let input = Input { source: "<template/>".into(), filename: "A.vue".into(), file: FileOptions::default() };
        let compiler = Compiler::new(Options::default());
        let error = compiler.compile_batch([input], RequestTime::now(), |_| -> () { panic!("too late") }).unwrap_err();
        assert_eq!(error.message, "The compiler failed: too late.");
    }
}
