//! Lets compiles that were asked for together share one look at each file.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

static CLOCK: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// When this thread's work was asked for. Unless that is known, no earlier look will do.
    static ASKED: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// When work was asked for. Any later look at the disk shows every change that the asker could know of.
#[derive(Clone, Copy, Debug)]
pub struct Moment(pub(super) u64);

impl Moment {
    /// Later than every look so far.
    pub fn now() -> Self {
        Self(CLOCK.fetch_add(1, Ordering::SeqCst) + 1)
    }

    /// Runs `work`, which may rely on any thread's looks since this moment.
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(u64);
        impl Drop for Restore {
            fn drop(&mut self) {
                ASKED.set(self.0);
            }
        }
        let _restore = Restore(ASKED.replace(self.0));
        work()
    }
}

/// How recent a look at the disk must be.
#[derive(Clone, Debug, Default)]
pub enum Horizon {
    /// Since this thread's work was asked for.
    #[default]
    Asked,
    /// Since the workspace was last told of a change.
    Told(Arc<AtomicU64>),
}

/// When something was last found unchanged.
#[derive(Debug)]
pub struct LastLook(AtomicU64);

impl LastLook {
    /// For a look that is about to start.
    pub fn now() -> Self {
        Self(AtomicU64::new(CLOCK.load(Ordering::SeqCst)))
    }

    /// Calls `is_unchanged`, unless it has held within `horizon`.
    pub fn confirm(&self, horizon: &Horizon, is_unchanged: impl FnOnce() -> bool) -> bool {
        let needed = match horizon {
            Horizon::Asked => ASKED.get(),
            Horizon::Told(told) => told.load(Ordering::SeqCst),
        };
        if self.0.load(Ordering::SeqCst) >= needed {
            return true;
        }
        let started = CLOCK.load(Ordering::SeqCst);
        let holds = is_unchanged();
        if holds {
            self.0.store(started, Ordering::SeqCst);
        }
        holds
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_look_serves_only_work_that_was_asked_for_before_it() {
        let look = LastLook::now();
        let before = Moment::now();
        assert!(!before.run(|| look.confirm(&Horizon::Asked, || false)));
        assert!(look.confirm(&Horizon::Asked, || true));
        assert!(before.run(|| look.confirm(&Horizon::Asked, || unreachable!())));
        assert!(!Moment::now().run(|| look.confirm(&Horizon::Asked, || false)));
        assert!(!look.confirm(&Horizon::Asked, || false));
    }
}
