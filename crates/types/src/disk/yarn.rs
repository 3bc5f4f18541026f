//! Yarn's Plug'n'Play: a manifest in place of `node_modules`, and packages that stay in their zip archives.

use std::io;
use std::path::Path;
use std::sync::Arc;

use pnp::fs::{FileType, VPath, VPathInfo};

use super::system::Entry;
use super::{Tracker, Weigh, path};

/// A project that Yarn has installed.
pub struct Install {
    pub path: String,
    manifest: pnp::Manifest,
    bytes: usize,
}

/// What a path through `node_modules` stands for.
pub enum Placed {
    At(String),
    /// `node_modules` itself, or a scope in it.
    Holder,
}

impl Weigh for Arc<Install> {
    fn weight(&self) -> usize {
        self.bytes
    }
}

impl Install {
    /// The install that `directory` is a part of.
    pub fn covering(directory: &str, tracker: &mut Tracker) -> Option<Arc<Self>> {
        if is_archived(directory) {
            return Self::of_component(tracker);
        }
        if directory.contains("/node_modules/") && !directory.contains("/unplugged/") {
            return None;
        }
        let start = tracker.mark();
        let mut manifests = path::ancestors(directory).map(|directory| path::join(directory, ".pnp.cjs"));
        let manifest = manifests.find(|manifest| tracker.is_file(manifest));
        // Other projects should not pay for a look at each directory up to the root.
        tracker.discard_directories(start, |searched| searched != directory);
        let manifest = manifest?;
        tracker.memo(|caches| &caches.installs, &manifest, |tracker| Self::load(&manifest, tracker))
    }

    /// Yarn's global cache is outside every project, so an archive belongs to the project that is being compiled.
    pub fn of_component(tracker: &mut Tracker) -> Option<Arc<Self>> {
        let component = path::absolute(&tracker.component).into_owned();
        // A library's own component is compiled by a process that Yarn started in the project.
        let directory = if is_archived(&component) { path::absolute(".") } else { path::parent(&component).into() };
        Self::covering(Some(&*directory).filter(|it| !is_archived(it))?, tracker)
    }

    fn load(path: &str, tracker: &mut Tracker) -> Option<Arc<Self>> {
        // With `pnpEnableInlining: false`, the data has a file of its own.
        let data = path::join(path::parent(path), ".pnp.data.json");
        let is_apart = tracker.is_file(&data);
        let text = tracker.read(if is_apart { &data } else { path }).ok()?;
        let manifest = if is_apart {
            let mut manifest = serde_json::from_slice(&text).ok()?;
            pnp::init_pnp_manifest(&mut manifest, Path::new(path));
            manifest
        } else {
            pnp::load_pnp_manifest(Path::new(path)).ok()?
        };
        Some(Arc::new(Self { path: path.to_owned(), manifest, bytes: 2 * text.len() }))
    }

    pub fn place(&self, path: &str) -> Placed {
        let unchanged = || Placed::At(path.to_owned());
        if path.ends_with("/node_modules") {
            return Placed::Holder;
        }
        let Some((holder, specifier)) = path.rsplit_once("/node_modules/") else { return unchanged() };
        // An archive, and the folder that one is unpacked to, has a real `node_modules` around its package.
        if holder.ends_with(".zip") || path::parent(holder).ends_with("/unplugged") {
            return unchanged();
        }
        if specifier.starts_with('@') && !specifier.contains('/') {
            return Placed::Holder;
        }
        let Placed::At(holder) = self.place(holder) else { return unchanged() };
        let importer = path::absolute(&format!("{holder}/index.ts")).into_owned();
        match pnp::resolve_to_unqualified_via_manifest(&self.manifest, specifier, Path::new(&importer)) {
            Ok(pnp::Resolution::Resolved(package, inner)) => {
                let package = path::from_native(&package);
                Placed::At(path::join(package.trim_end_matches('/'), inner.as_deref().unwrap_or_default()))
            }
            _ => unchanged(),
        }
    }
}

pub fn is_archived(path: &str) -> bool {
    path.contains(".zip/")
}

type Query<T> = Box<dyn Fn(&str) -> io::Result<T> + Send + Sync>;

/// An open zip archive. The library does not export its type.
pub struct Archive {
    kind: Query<FileType>,
    read: Query<Vec<u8>>,
    bytes: usize,
}

impl Weigh for Arc<Archive> {
    fn weight(&self) -> usize {
        self.bytes
    }
}

impl Archive {
    /// Yarn names an archive after its content, so it matters only whether the file is there.
    fn open(path: &str, tracker: &mut Tracker) -> Option<Self> {
        let zip = Arc::new(tracker.is_file(path).then(|| pnp::fs::open_zip_via_read(path))?.ok()?);
        let bytes = zip.files.iter().map(|(name, entry)| 128 + 2 * name.len() + entry.size).sum();
        let other = zip.clone();
        Some(Self {
            kind: Box::new(move |name| zip.file_type(name)),
            read: Box::new(move |name| other.read(name)),
            bytes,
        })
    }
}

/// Where one of Yarn's paths really is.
pub enum Stored {
    /// A package with peer dependencies has a name under `__virtual__` for each set of them.
    Elsewhere(String),
    Archived(Arc<Archive>, String),
}

impl Stored {
    pub fn of(path: &str, tracker: &mut Tracker) -> Option<Self> {
        if !is_archived(path) && !path.contains("/__virtual__/") {
            return None;
        }
        match VPath::from(Path::new(path)).ok()? {
            VPath::Zip(info) => {
                let file = path::from_native(&info.physical_base_path());
                let archive = tracker.memo(
                    |caches| &caches.archives,
                    &file,
                    |tracker| Archive::open(&file, tracker).map(Arc::new),
                )?;
                Some(Self::Archived(archive, info.zip_path))
            }
            VPath::Virtual(info) => {
                let real = path::from_native(&info.physical_base_path());
                Some(Self::Elsewhere(real.trim_end_matches('/').to_owned()))
            }
            VPath::Native(_) => None,
        }
    }

    /// Links are not reported, since Yarn knows a package only by the name that it gave it.
    pub fn probe(&self, tracker: &mut Tracker) -> Entry {
        match self {
            Self::Elsewhere(path) => Entry { link: None, ..tracker.probe(path) },
            Self::Archived(archive, name) => {
                let kind = (archive.kind)(name).ok();
                Entry {
                    is_file: kind == Some(FileType::File),
                    is_directory: kind == Some(FileType::Directory),
                    link: None,
                }
            }
        }
    }

    pub fn read(&self, tracker: &mut Tracker) -> io::Result<Vec<u8>> {
        match self {
            Self::Elsewhere(path) => tracker.read(path),
            Self::Archived(archive, name) => (archive.read)(name),
        }
    }
}
