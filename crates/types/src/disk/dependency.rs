//! Files that were read and directories that were searched, and whether they still say the same.

use std::collections::hash_map;
use std::fs::{self, Metadata};
use std::hash::BuildHasher;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use compact_str::CompactString;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::moment::LastLook;
use super::path;

/// File systems round times, FAT to two seconds: a stamp younger than this may not show the next change.
const SETTLING_TIME: Duration = Duration::from_millis(2100);

/// The latest observation of each file, and of each directory.
static FILES: LazyLock<Mutex<FxHashMap<Box<str>, Dependency>>> = LazyLock::new(Mutex::default);
static DIRECTORIES: LazyLock<Mutex<FxHashMap<Box<str>, Dependency>>> = LazyLock::new(Mutex::default);

/// Locks `mutex`, even after a panic: everything kept under one here is replaced whole.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Something on disk that a result depends on.
#[derive(Clone, Debug)]
pub struct Dependency(Arc<Observation>);

#[derive(Debug)]
struct Observation {
    path: Box<str>,
    content: Content,
    /// While the path has this stamp, its content needs no second look.
    trusted: Mutex<Option<Stamp>>,
    is_stale: AtomicBool,
    last_look: LastLook,
}

#[derive(Debug)]
enum Content {
    /// The hash of a file's bytes, if it could be read.
    File(Option<u64>),
    /// The names that were looked for in a directory. One `stat` of it vouches for all of them.
    Directory(Mutex<FxHashMap<CompactString, Entry>>),
}

/// What a directory holds under one name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub is_file: bool,
    pub is_directory: bool,
    pub link: Option<PathBuf>,
}

impl Entry {
    fn of(path: &str) -> Self {
        let Ok(own) = fs::symlink_metadata(path) else { return Self::default() };
        let link = own.is_symlink().then(|| fs::read_link(path).ok()).flatten();
        let target = if own.is_symlink() { fs::metadata(path).unwrap_or(own) } else { own };
        Self { is_file: target.is_file(), is_directory: target.is_dir(), link }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stamp {
    Absent,
    Present { length: u64, inode: u64, changed: SystemTime },
}

impl Stamp {
    fn of(path: &str) -> Self {
        fs::metadata(path).map_or(Self::Absent, |metadata| Self::from(&metadata))
    }

    /// Package managers reset the modification time, but cannot reset the time of the last status change.
    #[cfg(unix)]
    fn from(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        let changed =
            SystemTime::UNIX_EPOCH + Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
        Self::Present { length: metadata.len(), inode: metadata.ino(), changed }
    }

    #[cfg(not(unix))]
    fn from(metadata: &Metadata) -> Self {
        let changed = metadata.modified().unwrap_or_else(|_| SystemTime::now());
        Self::Present { length: metadata.len(), inode: 0, changed }
    }

    /// This stamp, if any later change is sure to give another.
    fn settled(self) -> Option<Self> {
        match self {
            Self::Present { changed, .. } if !changed.elapsed().is_ok_and(|age| age > SETTLING_TIME) => None,
            _ => Some(self),
        }
    }
}

impl Dependency {
    fn new(path: &str, content: Content, trusted: Option<Stamp>) -> Self {
        let (trusted, is_stale) = (Mutex::new(trusted), AtomicBool::new(false));
        Self(Arc::new(Observation { path: path.into(), content, trusted, is_stale, last_look: LastLook::default() }))
    }

    /// Its absolute path, with forward slashes.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// Whether it is a file that was read, rather than a directory that was searched.
    pub fn is_watchable(&self) -> bool {
        matches!(self.0.content, Content::File(Some(_)))
    }

    /// Whether the disk still agrees. This usually costs one `stat`.
    pub fn is_current(&self) -> bool {
        !self.0.is_stale.load(Ordering::Relaxed) && self.0.last_look.confirm(|| self.matches_disk())
    }

    fn matches_disk(&self) -> bool {
        let Observation { path, content, trusted, .. } = &*self.0;
        let stamp = Stamp::of(path);
        if *lock(trusted) == Some(stamp) {
            return true;
        }
        let settled = stamp.settled();
        let is_same = match content {
            Content::File(hash) => *hash == fs::read(&**path).ok().map(|bytes| FxBuildHasher.hash_one(bytes)),
            Content::Directory(entries) => {
                lock(entries).iter().all(|(name, entry)| *entry == Entry::of(&path::join(path, name)))
            }
        };
        if is_same {
            *lock(trusted) = settled;
        } else {
            self.expire();
        }
        is_same
    }

    fn expire(&self) {
        self.0.is_stale.store(true, Ordering::Relaxed);
    }

    fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

/// Forgets what is known about the file at `path`, for file systems whose times do not show every change.
pub fn invalidate(path: &str) {
    let path = path::absolute(path);
    if let Some(file) = lock(&FILES).remove(&*path) {
        file.expire();
    }
    // Looking at the entries again, rather than dropping them, keeps the results that do not involve this file.
    for directory in path::ancestors(&path) {
        if let Some(directory) = lock(&DIRECTORIES).get(directory) {
            *lock(&directory.0.trusted) = None;
        }
    }
}

/// One compile's view of the disk: it checks each dependency once, and lists those that it relied on.
#[derive(Default)]
pub struct Seen {
    used: Vec<Dependency>,
    /// Holding each dependency keeps its address from being reused.
    checked: FxHashMap<usize, Dependency>,
}

impl Seen {
    /// Carries on a compile that has checked `checked` already.
    pub fn after(checked: &[Dependency]) -> Self {
        Self { used: Vec::new(), checked: checked.iter().map(|it| (it.identity(), it.clone())).collect() }
    }

    /// Relies on `dependencies`, if all of them are current.
    pub fn accept(&mut self, dependencies: &[Dependency]) -> bool {
        self.checked.reserve(dependencies.len());
        for dependency in dependencies {
            if let hash_map::Entry::Vacant(unchecked) = self.checked.entry(dependency.identity()) {
                if !dependency.is_current() {
                    return false;
                }
                unchecked.insert(dependency.clone());
            }
        }
        self.used.extend_from_slice(dependencies);
        true
    }

    fn add_fresh(&mut self, dependency: Dependency) {
        self.checked.insert(dependency.identity(), dependency.clone());
        self.used.push(dependency);
    }

    /// A point in the list of dependencies.
    pub fn mark(&self) -> usize {
        self.used.len()
    }

    /// Stops relying on what was added between two marks.
    pub fn discard(&mut self, marks: std::ops::Range<usize>) {
        self.used.drain(marks);
    }

    /// Stops relying on the directories that were added since `mark` and pass `is_idle`.
    pub fn discard_directories(&mut self, mark: usize, is_idle: impl Fn(&str) -> bool) {
        let added = self.used.split_off(mark).into_iter();
        self.used.extend(added.filter(|it| !matches!(it.0.content, Content::Directory(_)) || !is_idle(it.path())));
    }

    /// The distinct dependencies added since `mark`.
    pub fn since(&self, mark: usize) -> Vec<Dependency> {
        let mut listed = FxHashSet::with_capacity_and_hasher(self.used.len() - mark, FxBuildHasher);
        self.used[mark..].iter().filter(|dependency| listed.insert(dependency.identity())).cloned().collect()
    }

    /// Reads a file.
    pub fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let trusted = Stamp::of(path).settled();
        let bytes = fs::read(path);
        let hash = bytes.as_ref().ok().map(|bytes| FxBuildHasher.hash_one(bytes));
        let mut files = lock(&FILES);
        let file = match files.get(path) {
            Some(known)
                if matches!(known.0.content, Content::File(old) if old == hash)
                    && !known.0.is_stale.load(Ordering::Relaxed) =>
            {
                known.clone()
            }
            _ => {
                let file = Dependency::new(path, Content::File(hash), trusted);
                files.insert(path.into(), file.clone()).inspect(Dependency::expire);
                file
            }
        };
        self.add_fresh(file);
        bytes
    }

    /// Finds out what is at `path`.
    pub fn probe(&mut self, path: &str) -> Entry {
        let Some((parent, name)) = path::split(path) else { return Entry::of(path) };
        let known = lock(&DIRECTORIES).get(parent).cloned();
        let directory = known.filter(|known| self.accept(std::slice::from_ref(known))).unwrap_or_else(|| {
            let fresh = Dependency::new(parent, Content::Directory(Mutex::default()), Stamp::of(parent).settled());
            lock(&DIRECTORIES).insert(parent.into(), fresh.clone());
            self.add_fresh(fresh.clone());
            fresh
        });
        let Content::Directory(entries) = &directory.0.content else { unreachable!("only directories are listed") };
        lock(entries).entry(name.into()).or_insert_with(|| Entry::of(path)).clone()
    }

    /// Whether `path` is a file.
    pub fn is_file(&mut self, path: &str) -> bool {
        self.probe(path).is_file
    }
}
