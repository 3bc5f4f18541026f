//! A component that is being compiled: it is opened once, says what it needs, and is finished.
//!
//! The compile is an `async` function, and each need is an `await` in it. So the language keeps the source, the arena
//! and the trees that borrow them alive in between, and frees them when a unit is dropped.

use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use crate::guard::{guarded, refusal};
use crate::needs::Caller;
use crate::{Compiler, FileOptions, Output};

/// A component's text, and what its caller says about it.
pub struct Input {
    /// The text of the `.vue` file.
    pub source: String,
    /// Its path.
    pub filename: String,
    /// Its own options.
    pub file: FileOptions,
}

/// Where a compile stands.
pub enum Step {
    /// The unit waits for an answer to this [`crate::Need`], which is JSON.
    Needs(Unit, String),
    /// A bad source gives errors in the result, never a panic.
    Finished(Arc<Output>),
}

/// A compile that waits for an answer.
pub struct Unit {
    compile: Pin<Box<dyn Future<Output = Arc<Output>>>>,
    shared: Rc<(Input, Caller)>,
    /// The size of the longest text so far, which bounds how deep the compile can nest.
    longest: usize,
}

impl Unit {
    pub(crate) fn open(compiler: Compiler, input: Input) -> Step {
        let longest = input.source.len();
        let shared = Rc::new((input, Caller::default()));
        let own = Rc::clone(&shared);
        let compile = Box::pin(async move { compiler.run(&own.0, &own.1).await });
        Self { compile, shared, longest }.advance()
    }

    /// Goes on with the answer, which is JSON, to the last need.
    pub fn supply(mut self, answer: String) -> Step {
        self.longest = self.longest.max(answer.len());
        self.shared.1.supply(answer);
        self.advance()
    }

    fn advance(mut self) -> Step {
        let (input, caller) = &*self.shared;
        match guarded(self.longest, || self.compile.as_mut().poll(&mut Context::from_waker(Waker::noop()))) {
            Ok(Poll::Ready(output)) => Step::Finished(output),
            Ok(Poll::Pending) => {
                let need = caller.take_need();
                Step::Needs(self, need)
            }
            Err(mut error) => {
                error.message = format!("{}: {}", input.filename, error.message);
                Step::Finished(Arc::new(Output { errors: refusal(error, &input.source), ..Output::default() }))
            }
        }
    }
}
