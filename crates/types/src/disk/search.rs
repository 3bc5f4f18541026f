//! Searches of a whole project, which rest on too many files and directories to check them all for every compile.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::dependency::{Content, Dependency};
use super::memo::{Memo, lock};
use super::workspace::Caches;
use super::{LastCheck, Tracker, Weigh};

/// A search that rests on no more than this is checked for every compile.
const ALWAYS_CHECKED: usize = 32;

/// About thirty times what a `stat` takes, so that checking a search takes a few per cent of the time.
const PAUSE_PER_PATH: Duration = Duration::from_micros(50);

/// On a slow disk the pause is this many times the check, up to [`LONGEST_PAUSE`].
const PAUSE_PER_CHECK: u32 = 30;

const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// How much a search is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// For a correction, which most components look for and few get. It leaves packages out, and a checking workspace
    /// takes a large one for current for some milliseconds.
    Quick,
    /// For a type that is otherwise an error.
    Thorough,
}

/// Dependencies that are left alone for a while after each check.
#[derive(Debug)]
pub struct Throttled {
    pub members: Vec<Dependency>,
    next_check: Mutex<Instant>,
}

impl Throttled {
    fn new(members: Vec<Dependency>) -> Self {
        Self { next_check: Mutex::new(next_check(members.len(), Duration::ZERO)), members }
    }

    pub fn holds(&self, check: impl FnMut(&Dependency) -> bool) -> bool {
        let started = Instant::now();
        if started < *lock(&self.next_check) {
            return true;
        }
        let holds = self.members.iter().all(check);
        if holds {
            *lock(&self.next_check) = next_check(self.members.len(), started.elapsed());
        }
        holds
    }
}

fn next_check(paths: usize, last_check: Duration) -> Instant {
    Instant::now() + (PAUSE_PER_PATH * paths as u32).max(last_check * PAUSE_PER_CHECK).min(LONGEST_PAUSE)
}

impl Tracker {
    /// As [`Self::memo`]. What `compute` reads is not reported to watchers.
    pub fn search<V: Clone + Weigh>(
        &mut self,
        search: Search,
        memo: impl FnOnce(&Caches) -> &[Memo<V>; 2],
        key: &str,
        compute: impl FnOnce(&mut Self) -> V,
    ) -> V {
        let compute_as_group = |tracker: &mut Self| {
            let (start, checked_at) = (tracker.mark(), LastCheck::now());
            let value = compute(tracker);
            let members = tracker.take(start);
            if search == Search::Quick && tracker.is_checking() && members.len() > ALWAYS_CHECKED {
                tracker.rely_on_new(Content::Throttled(Throttled::new(members)), checked_at);
            } else {
                tracker.rely_on_group(members, checked_at);
            }
            value
        };
        self.memo(|caches| &memo(caches)[search as usize], key, compute_as_group)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Workspace;

    #[test]
    fn only_a_large_quick_search_goes_unchecked() {
        let checks = |search, directories: usize| {
            let mut tracker = Tracker::new(&Workspace::checking(usize::MAX), "");
            let list = |tracker: &mut Tracker| {
                (0..directories).for_each(|_| _ = tracker.list("/no such folder", |_| true));
                [].into()
            };
            tracker.search(search, |caches| &caches.ambients, "", list);
            let mut count = 0;
            assert!(tracker.finish()[0].is_current_with(|_| {
                count += 1;
                true
            }));
            count
        };
        assert_eq!(checks(Search::Quick, ALWAYS_CHECKED), ALWAYS_CHECKED);
        assert_eq!(checks(Search::Thorough, 1000), 1000);
        // These are left alone for a second.
        assert_eq!(checks(Search::Quick, 20_000), 0);
    }
}
