//! Lets compiles that were asked for together share one look at each file.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

static CLOCK: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// When this thread's work was asked for. Unless that is known, no earlier look will do.
    static ASKED: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// When work was asked for. Any later look at the disk shows every change that the asker could know of.
#[derive(Clone, Copy, Debug)]
pub struct Moment(u64);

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

/// When something was last found unchanged.
#[derive(Debug, Default)]
pub struct LastLook(AtomicU64);

impl LastLook {
    /// Calls `is_unchanged`, unless it has held since this thread's work was asked for.
    pub fn confirm(&self, is_unchanged: impl FnOnce() -> bool) -> bool {
        if self.0.load(Ordering::SeqCst) >= ASKED.get() {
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
        let look = LastLook::default();
        let before = Moment::now();
        assert!(!before.run(|| look.confirm(|| false)));
        assert!(look.confirm(|| true));
        assert!(before.run(|| look.confirm(|| unreachable!())));
        assert!(!Moment::now().run(|| look.confirm(|| false)));
        assert!(!look.confirm(|| false));
    }
}
