//! The file system as oxc_resolver gets to see it.
//!
//! Each access becomes a dependency. What the library does not know of is put into the view: Yarn's packages appear in
//! `node_modules`, and a file with a module suffix, or the source of a built file, appears under the plain name.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use oxc_resolver::{FileMetadata, FileSystem, ResolveError, ResolveOptions, ResolverGeneric, ResolverImpl};

use super::lookup::Lookup;
use super::memo::lock;
use super::yarn::{Install, Placed};
use super::{Tracker, Workspace, path};

#[derive(Clone, Default)]
pub struct View {
    pub lookup: Arc<Lookup>,
    pub install: Option<Arc<Install>>,
    /// The package whose `imports` and `exports` may point at built files.
    pub package: Option<String>,
    /// For `"moduleResolution": "node"`, which is older than `exports`.
    pub hides_exports: bool,
}

impl View {
    /// Runs `action` with a resolver that has no memory, so that `tracker` hears of everything that its answer rests on.
    pub fn resolve<T>(
        &self,
        options: ResolveOptions,
        tracker: &mut Tracker,
        action: impl FnOnce(&ResolverImpl) -> T,
    ) -> T {
        let stand_in = Tracker::new(&tracker.workspace, "");
        let shared = Arc::new(Mutex::new(std::mem::replace(tracker, stand_in)));
        let observed = Observed { view: self.clone(), tracker: shared.clone() };
        let answer =
            action(&ResolverGeneric::new_with_file_system(observed, ResolveOptions { yarn_pnp: false, ..options }));
        std::mem::swap(tracker, &mut lock(&shared));
        answer
    }

    /// The file that appears at `path`.
    pub fn file(&self, path: &str, tracker: &mut Tracker) -> Option<String> {
        let Placed::At(path) = self.place(path) else { return None };
        let source = self.package.as_ref().and_then(|package| self.lookup.source_of(&path, package, tracker));
        source.or_else(|| self.lookup.file(&path, tracker))
    }

    fn place(&self, path: &str) -> Placed {
        self.install.as_ref().map_or_else(|| Placed::At(path.to_owned()), |install| install.place(path))
    }
}

struct Observed {
    view: View,
    tracker: Arc<Mutex<Tracker>>,
}

impl Observed {
    fn entry(&self, path: &Path, follows_links: bool) -> io::Result<FileMetadata> {
        let (path, tracker) = (path::from_native(path), &mut *lock(&self.tracker));
        let Placed::At(placed) = self.view.place(&path) else { return Ok(FileMetadata::new(false, true, false)) };
        let start = tracker.mark();
        let entry = tracker.probe(&placed);
        // What is then found or missed inside a directory also shows whether the directory is still there.
        if entry.is_directory && entry.link.is_none() {
            tracker.discard_directories(start, |_| true);
        }
        if entry.link.is_some() && !follows_links {
            Ok(FileMetadata::new(false, false, true))
        } else if entry.is_directory || self.view.file(&path, tracker).is_some() {
            Ok(FileMetadata::new(!entry.is_directory, entry.is_directory, false))
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }
}

impl FileSystem for Observed {
    fn new(_: bool) -> Self {
        Self { view: View::default(), tracker: Arc::new(Mutex::new(Tracker::new(&Workspace::checking(0), ""))) }
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_to_string(path).map(String::into_bytes)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        let Placed::At(path) = self.view.place(&path::from_native(path)) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let bytes = lock(&self.tracker).manifest(&path).ok_or(io::ErrorKind::NotFound)?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(if self.view.hides_exports { text.replace("\"exports\"", "\"hidden exports\"") } else { text.into_owned() })
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.entry(path, true)
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.entry(path, false)
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        Ok(self.canonicalize(path)?)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(lock(&self.tracker).real_path(&path::from_native(path)).into())
    }
}
