//! One compile's view of the disk.

use std::hash::BuildHasher;
use std::io;
use std::sync::{Arc, Mutex};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::dependency::{Content, Dependency, hash};
use super::freshness::{Freshness, LastCheck};
use super::memo::{ENTRY_BYTES, lock};
use super::system::{self, Entry, Listing, NOTHING, Stamp};
use super::yarn::Stored;
use super::{Workspace, path};

/// Checks each dependency once, and lists those that were relied on.
pub struct Tracker {
    pub(super) workspace: Workspace,
    /// The path of the file that is being compiled.
    pub(super) component: Arc<str>,
    used: Vec<Dependency>,
    /// Holding each dependency keeps its address from being reused.
    checked: FxHashMap<usize, Dependency>,
}

impl Tracker {
    pub fn new(workspace: &Workspace, component: &str) -> Self {
        Self {
            workspace: workspace.clone(),
            component: component.into(),
            used: Vec::new(),
            checked: FxHashMap::default(),
        }
    }

    /// Carries on a compile that has checked `checked` already.
    pub fn after(workspace: &Workspace, component: &str, checked: &[Dependency]) -> Self {
        let mut tracker = Self::new(workspace, component);
        if tracker.is_checking() {
            tracker.checked.extend(checked.iter().map(|it| (it.identity(), it.clone())));
        }
        tracker
    }

    /// Ends the compile's use of the workspace, and lists all that it relied on.
    pub fn finish(self) -> Vec<Dependency> {
        if !self.used.is_empty() {
            self.workspace.trim();
        }
        self.since(0)
    }

    pub(super) fn is_checking(&self) -> bool {
        matches!(self.workspace.0.freshness, Freshness::SinceRequest)
    }

    /// Relies on `dependencies`, if all of them are current.
    pub fn accept(&mut self, dependencies: &[Dependency]) -> bool {
        let are_current = dependencies.iter().all(|dependency| self.check(dependency));
        if are_current {
            self.rely_on(dependencies);
        }
        are_current
    }

    fn check(&mut self, dependency: &Dependency) -> bool {
        if !self.is_checking() {
            return dependency.is_current();
        }
        if !self.checked.contains_key(&dependency.identity()) {
            if !dependency.is_current_with(|member| self.check(member)) {
                return false;
            }
            self.checked.insert(dependency.identity(), dependency.clone());
        }
        true
    }

    /// Relies on `dependencies`, which this compile has checked.
    pub fn rely_on(&mut self, dependencies: &[Dependency]) {
        self.used.extend_from_slice(dependencies);
    }

    fn add_fresh(&mut self, dependency: Dependency) {
        if self.is_checking() {
            self.checked.insert(dependency.identity(), dependency.clone());
        }
        self.used.push(dependency);
    }

    fn observe(&self, path: &str, content: Content, stamp: Option<Stamp>, checked_at: LastCheck) -> Dependency {
        Dependency::new(path, content, stamp, checked_at, self.workspace.0.freshness.clone())
    }

    /// A point in the list of dependencies.
    pub fn mark(&self) -> usize {
        self.used.len()
    }

    /// Stops relying on what was added since `mark`, and returns it.
    pub fn take(&mut self, mark: usize) -> Vec<Dependency> {
        let taken = self.since(mark);
        self.used.truncate(mark);
        taken
    }

    /// Relies on `members` as on one dependency, which is not reported to watchers.
    pub fn rely_on_group(&mut self, members: Vec<Dependency>, checked_at: LastCheck) {
        self.rely_on_new(Content::Group(members), checked_at);
    }

    pub(super) fn rely_on_new(&mut self, content: Content, checked_at: LastCheck) {
        self.add_fresh(self.observe("", content, None, checked_at));
    }

    /// Stops relying on the directories that were added since `mark` and pass `is_idle`, and on what they lack.
    pub fn discard_directories(&mut self, mark: usize, is_idle: impl Fn(&str) -> bool) {
        let is_discarded = |it: &mut Dependency| match it.content() {
            Content::Directory(_) => is_idle(it.path()),
            Content::Absent => is_idle(path::parent(it.path())),
            _ => false,
        };
        self.used.extract_if(mark.., is_discarded).for_each(drop);
    }

    /// The distinct dependencies added since `mark`.
    pub fn since(&self, mark: usize) -> Vec<Dependency> {
        let mut listed = FxHashSet::with_capacity_and_hasher(self.used.len() - mark, FxBuildHasher);
        self.used[mark..].iter().filter(|dependency| listed.insert(dependency.identity())).cloned().collect()
    }

    /// Reads a file.
    pub fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        if let Some(stored) = Stored::of(path, self) {
            return stored.read(self);
        }
        let checked_at = LastCheck::now();
        let (stamp, bytes) = system::read(path);
        let content = hash(&bytes);
        let is_same =
            |known: &Dependency| !known.is_stale() && matches!(known.content(), Content::File(it) if *it == content);
        let fresh = || self.observe(path, Content::File(content), stamp.and_then(Stamp::settled), checked_at);
        let file = self.workspace.0.files.get_or_replace(path, is_same, fresh);
        self.add_fresh(file);
        bytes
    }

    /// The text of a `package.json` or a tsconfig, which many lookups read. It is UTF-8, and no line ends in a lone CR,
    /// which the parser would not take for the end of a `//` comment.
    pub fn manifest(&mut self, path: &str) -> Option<Arc<[u8]>> {
        self.memo(
            |caches| &caches.manifests,
            path,
            |tracker| {
                let text = system::decode(tracker.is_file(path).then(|| tracker.read(path))?.ok()?);
                let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
                Some(text.into_bytes().into())
            },
        )
    }

    /// The directories in `directory`, and the other names that pass `is_wanted`.
    pub fn list(&mut self, directory: &str, is_wanted: fn(&str) -> bool) -> Listing {
        let (checked_at, stamp) = (LastCheck::now(), self.stamp_of_directory(directory));
        let listing = system::list(directory, is_wanted);
        let content = Content::Listing(FxBuildHasher.hash_one(&listing), is_wanted);
        self.add_fresh(self.observe(directory, content, stamp, checked_at));
        listing
    }

    /// Finds out what is at `path`.
    pub fn probe(&mut self, path: &str) -> Entry {
        if let Some(stored) = Stored::of(path, self) {
            return stored.probe(self);
        }
        let Some((parent, name)) = path::split(path) else { return Entry { is_directory: true, ..Entry::default() } };
        let directory = self.directory(parent);
        let Content::Directory(entries) = directory.content() else { unreachable!("only directories are listed") };
        let mut entries = lock(entries);
        let (entry, target) = entries.get(name).cloned().unwrap_or_else(|| {
            let checked_at = LastCheck::now();
            let entry = Entry::of(path);
            let dangling = entry.link.as_deref().filter(|_| entry.kind() == NOTHING);
            let content = match entry.link {
                Some(_) => Some(Content::Link(entry.kind())),
                None => (entry.kind() == NOTHING).then_some(Content::Absent),
            };
            let target = content.map(|content| self.observe(dangling.unwrap_or(path), content, None, checked_at));
            entries.insert(name.into(), (entry.clone(), target.clone()));
            self.workspace.0.directories.weigh(parent, entries.len() * (ENTRY_BYTES + parent.len()));
            (entry, target)
        });
        drop(entries);
        // A link's target comes and goes with no change to the directory that holds the link.
        if target.is_some_and(|target| !self.accept(&[target])) {
            directory.expire();
            self.checked.remove(&directory.identity());
            return self.probe(path);
        }
        entry
    }

    fn directory(&mut self, path: &str) -> Dependency {
        if let Some(known) = self.workspace.0.directories.get(path)
            && self.accept(std::slice::from_ref(&known))
        {
            return known;
        }
        let (checked_at, stamp) = (LastCheck::now(), self.stamp_of_directory(path));
        let fresh = || self.observe(path, Content::Directory(Mutex::default()), stamp, checked_at);
        let directory = self.workspace.0.directories.get_or_replace(path, |_| false, fresh);
        self.add_fresh(directory.clone());
        directory
    }

    /// A trusting workspace may never check again, so it takes the stamp only then.
    fn stamp_of_directory(&self, path: &str) -> Option<Stamp> {
        self.is_checking().then(|| Stamp::of(path)).and_then(Stamp::settled)
    }

    /// Whether `path` is a file.
    pub fn is_file(&mut self, path: &str) -> bool {
        self.probe(path).is_file
    }

    /// `file` with its links followed. The directories on the way are looked at once for all the files below them.
    pub fn real_path(&mut self, file: &str) -> String {
        for path in path::ancestors(file) {
            // Yarn knows its packages only by the names that it gave them.
            if path.ends_with(".zip") || path.ends_with("/__virtual__") {
                break;
            }
            let start = self.mark();
            if let Some(target) = self.probe(path).link {
                return [&target, &file[path.len()..]].concat();
            }
            // Or every directory up to the root would become a dependency.
            self.used.truncate(start);
        }
        file.to_owned()
    }
}
