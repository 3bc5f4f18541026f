//! Lets compiles that were asked for together share one check of each file.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

static CLOCK: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// When this thread's work was requested. Unless that is known, no earlier check counts.
    static REQUESTED_AT: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// When a compile was requested, on a logical clock. Any later check of the disk sees every change that the caller
/// could know of.
#[derive(Clone, Copy, Debug)]
pub struct RequestTime(pub(super) u64);

impl RequestTime {
    /// Later than every check so far.
    pub fn now() -> Self {
        Self(CLOCK.fetch_add(1, Ordering::SeqCst) + 1)
    }

    /// Runs `work`, which may rely on the checks that any thread has made since this time.
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(u64);
        impl Drop for Restore {
            fn drop(&mut self) {
                REQUESTED_AT.set(self.0);
            }
        }
        let _restore = Restore(REQUESTED_AT.replace(self.0));
        work()
    }
}

/// How recent a check of a file must be to count.
#[derive(Clone, Debug, Default)]
pub enum Freshness {
    /// Since this thread's work was requested.
    #[default]
    SinceRequest,
    /// Since the workspace was last invalidated.
    SinceInvalidation(Arc<AtomicU64>),
}

/// When something was last found unchanged.
#[derive(Debug)]
pub struct LastCheck(AtomicU64);

impl LastCheck {
    /// For a check that is about to start.
    pub fn now() -> Self {
        Self(AtomicU64::new(CLOCK.load(Ordering::SeqCst)))
    }

    /// Calls `is_unchanged`, unless it has held recently enough for `freshness`.
    pub fn confirm(&self, freshness: &Freshness, is_unchanged: impl FnOnce() -> bool) -> bool {
        let needed = match freshness {
            Freshness::SinceRequest => REQUESTED_AT.get(),
            Freshness::SinceInvalidation(invalidated_at) => invalidated_at.load(Ordering::SeqCst),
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
    fn a_check_serves_only_work_that_was_requested_before_it() {
        let check = LastCheck::now();
        let before = RequestTime::now();
        assert!(!before.run(|| check.confirm(&Freshness::SinceRequest, || false)));
        assert!(check.confirm(&Freshness::SinceRequest, || true));
        assert!(before.run(|| check.confirm(&Freshness::SinceRequest, || unreachable!())));
        assert!(!RequestTime::now().run(|| check.confirm(&Freshness::SinceRequest, || false)));
        assert!(!check.confirm(&Freshness::SinceRequest, || false));
    }
}
