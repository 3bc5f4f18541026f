//! Owns all that is remembered about the disk.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::dependency::Dependency;
use super::freshness::{Freshness, RequestTime};
use super::memo::{Memo, Table};
use super::path;
use super::resolve::ImportOrigin;
use super::settings::Nearest;
use super::tsconfig::Project;
use super::yarn::{Archive, Install};
use crate::globals::Globals;
use crate::ir::Module;
use crate::syntactic::Barrel;

/// Type files, tsconfigs and resolved imports, shared between threads. A clone is another handle on the same memory.
#[derive(Clone)]
pub struct Workspace(pub(crate) Arc<Caches>);

#[derive(Default)]
pub struct Caches {
    pub freshness: Freshness,
    max_bytes: usize,
    /// The latest observation of each file, and of each directory.
    pub files: Table<Dependency>,
    pub directories: Table<Dependency>,
    /// The text of each `package.json` and tsconfig.
    pub manifests: Memo<Option<Arc<[u8]>>>,
    pub resolutions: Memo<Option<Arc<str>>>,
    pub origins: Memo<Arc<ImportOrigin>>,
    pub projects: Memo<Arc<Project>>,
    /// Without and with `jsconfig.json`.
    pub nearest: [Memo<Nearest>; 2],
    /// Files as modules, and as sources of globals.
    pub modules: [Memo<Arc<Module>>; 2],
    pub barrels: Memo<Arc<Barrel>>,
    /// The declaration files of each tsconfig that hold a `declare module`, for each kind of search.
    pub ambients: [Memo<Arc<[Arc<str>]>>; 2],
    /// The global names of each tsconfig, for each kind of search.
    pub globals: [Memo<Arc<Globals>>; 2],
    /// Whether a source file is worth parsing for globals.
    pub may_have_globals: Memo<bool>,
    pub installs: Memo<Option<Arc<Install>>>,
    pub archives: Memo<Option<Arc<Archive>>>,
}

/// What the workspace asks of a cache, whatever that holds.
pub trait Store {
    fn bytes(&self) -> usize;
    fn clear(&self);
}

impl Workspace {
    /// A bound that holds the types of a large application many times over.
    pub const DEFAULT_MAX_BYTES: usize = 256_000_000;

    /// Checks the disk before each use, so it needs no watcher.
    pub fn checking(max_bytes: usize) -> Self {
        Self(Arc::new(Caches { max_bytes, ..Caches::default() }))
    }

    /// Trusts what it has read, and makes no system call for it, until [`Self::invalidate`] or [`Self::clear`].
    pub fn trusting(max_bytes: usize) -> Self {
        let freshness = Freshness::SinceInvalidation(Arc::new(AtomicU64::new(0)));
        Self(Arc::new(Caches { freshness, max_bytes, ..Caches::default() }))
    }

    /// Says that the file or folder at `path` was added, changed or deleted.
    ///
    /// Links give a file many names, so everything is checked once more when it is next used. What turns out to be
    /// unchanged is kept.
    pub fn invalidate(&self, path: &str) {
        // The times of some file systems do not show every change.
        for path in path::ancestors(&path::absolute(path)) {
            for table in [&self.0.files, &self.0.directories] {
                table.get(path).inspect(Dependency::distrust_stamp);
            }
        }
        self.require_new_checks();
    }

    /// Forgets everything. Dependencies that were handed out look at the disk again.
    pub fn clear(&self) {
        for table in [&self.0.files, &self.0.directories] {
            table.for_each(Dependency::distrust_stamp);
        }
        self.stores().iter().for_each(|store| store.clear());
        self.require_new_checks();
    }

    /// An estimate of the memory that it holds. Between compiles, this is within the bound.
    pub fn bytes(&self) -> usize {
        self.stores().iter().map(|store| store.bytes()).sum()
    }

    /// Starts afresh if the bound is passed. A project's types fit or they do not, so no finer policy would pay.
    pub(crate) fn trim(&self) {
        if self.bytes() > self.0.max_bytes {
            self.stores().iter().for_each(|store| store.clear());
        }
    }

    fn require_new_checks(&self) {
        if let Freshness::SinceInvalidation(invalidated_at) = &self.0.freshness {
            invalidated_at.fetch_max(RequestTime::now().0, Ordering::SeqCst);
        }
    }

    fn stores(&self) -> [&dyn Store; 18] {
        let all = &*self.0;
        let ([tsconfigs, configs], [modules, globals]) = (&all.nearest, &all.modules);
        [
            &all.files,
            &all.directories,
            &all.manifests,
            &all.resolutions,
            &all.origins,
            &all.projects,
            tsconfigs,
            configs,
            modules,
            globals,
            &all.barrels,
            &all.ambients[0],
            &all.ambients[1],
            &all.globals[0],
            &all.globals[1],
            &all.may_have_globals,
            &all.installs,
            &all.archives,
        ]
    }
}
