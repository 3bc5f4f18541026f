//! Files that were read and directories that were searched, and whether they still say the same.

use std::hash::BuildHasher;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use compact_str::CompactString;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::freshness::{Freshness, LastCheck};
use super::memo::{ENTRY_BYTES, lock};
use super::path;
use super::search::Throttled;
use super::system::{self, Entry, Kind, Stamp};

/// Something on disk that a result depends on. It stays valid when its workspace forgets it, or is dropped.
#[derive(Clone, Debug)]
pub struct Dependency(Arc<Observation>);

#[derive(Debug)]
struct Observation {
    path: Box<str>,
    content: Content,
    /// While the path has this stamp, its content need not be read again.
    trusted: Mutex<Option<Stamp>>,
    is_stale: AtomicBool,
    last_check: LastCheck,
    freshness: Freshness,
}

#[derive(Debug)]
pub enum Content {
    /// The hash of a file's bytes, if it could be read.
    File(Option<u64>),
    /// The names that were looked for in a directory, each link with its [`Content::Link`] and each that is not there
    /// with its [`Content::Absent`]. One `stat` of the directory vouches for all of them.
    Directory(Mutex<FxHashMap<CompactString, (Entry, Option<Dependency>)>>),
    /// The hash of a directory's listing, and which files are in that.
    Listing(u64, fn(&str) -> bool),
    /// What a link leads to.
    Link(Kind),
    /// A name that its directory lacks. It is there for watchers: the directory shows whether that still holds.
    Absent,
    Group(Vec<Dependency>),
    Throttled(Throttled),
}

pub fn hash(bytes: &io::Result<Vec<u8>>) -> Option<u64> {
    bytes.as_ref().ok().map(|bytes| FxBuildHasher.hash_one(bytes))
}

impl Dependency {
    pub(super) fn new(
        path: &str,
        content: Content,
        trusted: Option<Stamp>,
        last_check: LastCheck,
        freshness: Freshness,
    ) -> Self {
        let (trusted, is_stale) = (Mutex::new(trusted), AtomicBool::new(false));
        Self(Arc::new(Observation { path: path.into(), content, trusted, is_stale, last_check, freshness }))
    }

    /// Its absolute path, with forward slashes.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// Whether it is a file that was read or that a link waits for, rather than a directory that was searched.
    pub fn is_watchable(&self) -> bool {
        matches!(self.0.content, Content::File(Some(_)) | Content::Link(system::NOTHING))
    }

    /// Whether it was looked for and not found, so that the result may change when it appears.
    pub fn is_missing(&self) -> bool {
        matches!(self.0.content, Content::Absent | Content::Link(system::NOTHING))
    }

    /// Whether the disk still agrees. In a checking workspace this usually costs one `stat`. In a trusting one it
    /// costs that once after each [`invalidate`](super::Workspace::invalidate), and otherwise nothing.
    pub fn is_current(&self) -> bool {
        self.is_current_with(Self::is_current)
    }

    /// Leaves the members of a group to `check`.
    pub(super) fn is_current_with(&self, check: impl FnMut(&Self) -> bool) -> bool {
        let is_current = !self.is_stale() && self.0.last_check.confirm(&self.0.freshness, || self.matches_disk(check));
        if !is_current {
            self.expire();
        }
        is_current
    }

    fn matches_disk(&self, check: impl FnMut(&Self) -> bool) -> bool {
        let path = self.path();
        match &self.0.content {
            Content::File(known) => self.has_same_stamp_or(|| *known == hash(&system::read(path).1)),
            Content::Directory(entries) => self.has_same_stamp_or(|| {
                lock(entries).iter().all(|(name, (entry, _))| *entry == Entry::of(&path::join(path, name)))
            }),
            Content::Listing(known, is_wanted) => {
                self.has_same_stamp_or(|| *known == FxBuildHasher.hash_one(system::list(path, *is_wanted)))
            }
            Content::Link(kind) => *kind == system::kind(path),
            Content::Absent => true,
            Content::Group(members) => members.iter().all(check),
            Content::Throttled(group) => group.holds(check),
        }
    }

    fn has_same_stamp_or(&self, is_same: impl FnOnce() -> bool) -> bool {
        let stamp = Stamp::of(self.path());
        if *lock(&self.0.trusted) == Some(stamp) {
            return true;
        }
        let settled = stamp.settled();
        let is_same = is_same();
        if is_same {
            *lock(&self.0.trusted) = settled;
        }
        is_same
    }

    pub(super) fn distrust_stamp(&self) {
        *lock(&self.0.trusted) = None;
    }

    pub(super) fn content(&self) -> &Content {
        &self.0.content
    }

    pub(super) fn is_stale(&self) -> bool {
        self.0.is_stale.load(Ordering::Relaxed)
    }

    pub(super) fn expire(&self) {
        self.0.is_stale.store(true, Ordering::Relaxed);
    }

    pub(super) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// What holding it costs. Files and directories are counted in their own tables.
    pub(super) fn weight(&self) -> usize {
        match &self.0.content {
            Content::File(_) | Content::Directory(_) | Content::Absent => size_of::<Self>(),
            Content::Group(members) | Content::Throttled(Throttled { members, .. }) => {
                ENTRY_BYTES + members.iter().map(Self::weight).sum::<usize>()
            }
            Content::Link(_) | Content::Listing(..) => ENTRY_BYTES,
        }
    }
}
