//! From an import's specifier to the file that holds its types.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use oxc_resolver::{FileMetadata, FileSystem, ResolveError, ResolveOptions, ResolverGeneric, ResolverImpl};

use super::memo::lock;
use super::tsconfig::{Config, Project};
use super::{Seen, Weigh, Workspace, path};

/// The file that `specifier` names in `importer`.
///
/// With `is_thorough`, every tsconfig of the project is tried, not only the one that Vue's compiler picks.
pub fn resolve(importer: &str, specifier: &str, is_thorough: bool, seen: &mut Seen) -> Option<Arc<str>> {
    let directory = path::parent(importer);
    if specifier.starts_with('.') {
        let index = specifier.ends_with('/').then(|| [specifier, "index"].concat());
        if let Some(found) = index.and_then(|index| resolve(importer, &index, is_thorough, seen)) {
            return Some(found);
        }
        let target = path::join(directory, specifier);
        let found = remember(&target, seen, |seen| {
            let exact = (!is_javascript(&target) && seen.is_file(&target)).then(|| target.as_str().into());
            exact.or_else(|| probe(&target, seen).map(Arc::from))
        });
        return found.or_else(|| in_root_directories(importer, &target, seen));
    }
    let origin = ImportOrigin::of(directory, seen);
    let chosen = origin.project.as_ref().and_then(|project| project.for_imports(importer));
    origin.resolve(chosen, specifier, seen).or_else(|| {
        let project = origin.project.as_ref().filter(|_| is_thorough)?;
        project.configs.iter().find_map(|config| origin.resolve(Some(config), specifier, seen))
    })
}

fn remember(key: &str, seen: &mut Seen, search: impl FnOnce(&mut Seen) -> Option<Arc<str>>) -> Option<Arc<str>> {
    seen.memo(|caches| &caches.resolutions, key, search)
}

pub fn is_javascript(path: &str) -> bool {
    [".js", ".jsx", ".mjs", ".cjs"].iter().any(|ending| path.ends_with(ending))
}

/// Where [`resolve`] looks, to finish the sentence "Looked for …".
#[cold]
pub fn describe_search(importer: &str, specifier: &str, seen: &mut Seen) -> String {
    let directory = path::parent(importer);
    let as_file = |target: &str| format!("{target} (as it is, as .ts, .tsx, .d.ts, .mts and .cts, and as a directory)");
    if specifier.starts_with('.') {
        return as_file(&path::join(directory, specifier));
    }
    let origin = ImportOrigin::of(directory, seen);
    let packages = format!("a package of that name in each node_modules from {directory} up");
    let Some(project) = &origin.project else { return format!("{packages}; there is no tsconfig.json with `paths`") };
    let Some(config) = project.for_imports(importer) else {
        return format!("{packages}; {}", project.error.as_deref().unwrap_or_default().trim_end_matches('.'));
    };
    match config.parsed.resolve_path_alias_or_base_url(specifier).first() {
        Some(target) => format!("{}, as {} says, then {packages}", as_file(&path::from_native(target)), config.path),
        None => format!("a match in the `paths` of {}, then {packages}", config.path),
    }
}

/// What a directory's bare imports depend on. Directories that share this share their resolutions.
pub struct ImportOrigin {
    /// The nearest directory with a `package.json` or `node_modules`.
    package_root: String,
    project: Option<Arc<Project>>,
}

impl Weigh for Arc<ImportOrigin> {
    fn weight(&self) -> usize {
        self.package_root.len()
    }
}

impl ImportOrigin {
    fn of(directory: &str, seen: &mut Seen) -> Arc<Self> {
        seen.memo(
            |caches| &caches.origins,
            directory,
            |seen| {
                let start = seen.mark();
                let package_root = path::ancestors(directory).find(|directory| {
                    seen.is_file(&path::join(directory, "package.json"))
                        || seen.probe(&path::join(directory, "node_modules")).is_directory
                });
                let mut configs = path::ancestors(directory).map(|directory| path::join(directory, "tsconfig.json"));
                let project = configs.find(|config| seen.is_file(config)).map(|config| Project::load(&config, seen));
                // An installed package does not gain such files, and its search runs all the way to the root.
                seen.discard_directories(start, |_| directory.contains("/node_modules/"));
                Arc::new(Self { package_root: package_root.unwrap_or(directory).to_owned(), project })
            },
        )
    }

    fn resolve(&self, config: Option<&Config>, specifier: &str, seen: &mut Seen) -> Option<Arc<str>> {
        let aliases = config.map(|config| config.parsed.resolve_path_alias_or_base_url(specifier)).unwrap_or_default();
        let direct = Path::new(specifier).is_absolute().then(|| PathBuf::from(specifier));
        for target in direct.iter().chain(&aliases) {
            let target = path::from_native(target);
            let key = ["\0", &target].concat();
            let found =
                remember(&key, seen, |seen| probe_alias(&target, seen).map(|file| seen.real_path(&file).into()));
            if found.is_some() {
                return found;
            }
        }
        let custom = config.and_then(|config| config.parsed.compiler_options.custom_conditions.as_deref());
        let custom = custom.unwrap_or_default();
        let key = [&self.package_root, "\0", specifier, "\0", &custom.join("\0")].concat();
        remember(&key, seen, |seen| {
            in_packages(&self.package_root, specifier, custom, seen).map(|file| seen.real_path(&file).into())
        })
    }
}

/// As TypeScript does it, which tries endings before a file that has none.
fn probe_alias(target: &str, seen: &mut Seen) -> Option<String> {
    let target = path::absolute(target);
    let is_source = [".vue", ".ts", ".tsx", ".mts", ".cts"].iter().any(|ending| target.ends_with(ending));
    if is_source && seen.is_file(&target) {
        return Some(target.into_owned());
    }
    // A directory's package.json goes before its index.
    let is_package = seen.probe(&target).is_directory && seen.is_file(&path::join(&target, "package.json"));
    let declared = if is_package { as_typescript_path(&target, seen) } else { None };
    // TypeScript asks for `a.vue.ts`, which Vue's compiler answers with `a.vue`.
    let found = declared.filter(|file| !is_javascript(file)).or_else(|| probe(&target, seen));
    found.or_else(|| seen.is_file(&target).then(|| target.into_owned()))
}

/// Tries `target` with each ending, and then as a directory.
fn probe(target: &str, seen: &mut Seen) -> Option<String> {
    const PLAIN: &[&str] = &[".ts", ".tsx", ".d.ts", ".mts", ".d.mts", ".cts", ".d.cts"];
    const MODULE: &[&str] = &[".mts", ".d.mts", ".ts", ".tsx", ".d.ts"];
    const COMMON: &[&str] = &[".cts", ".d.cts", ".ts", ".tsx", ".d.ts"];
    let (stem, endings) = match target.rsplit_once('.') {
        Some((stem, "mjs")) => (stem, MODULE),
        Some((stem, "cjs")) => (stem, COMMON),
        Some((stem, "js" | "jsx")) => (stem, PLAIN),
        _ => (target, PLAIN),
    };
    let first = |endings: &[&str], seen: &mut Seen| {
        endings.iter().map(|ending| [stem, ending].concat()).find(|file| seen.is_file(file))
    };
    if let Some(file) = first(endings, seen) {
        return Some(file);
    }
    if seen.probe(stem).is_directory
        && let Some(index) = first(&["/index.ts", "/index.tsx", "/index.d.ts"], seen)
    {
        return Some(index);
    }
    // What is left is rare: a directory with a package.json, `a.d.css.ts`, or plain JavaScript.
    as_typescript_path(target, seen)
}

fn as_typescript_path(target: &str, seen: &mut Seen) -> Option<String> {
    let (directory, name) = path::split(target)?;
    in_packages(directory, &["./", name].concat(), &[], seen)
}

/// A relative import may also mean the same place under another of the tsconfig's `rootDirs`.
fn in_root_directories(importer: &str, target: &str, seen: &mut Seen) -> Option<Arc<str>> {
    let origin = ImportOrigin::of(path::parent(importer), seen);
    let roots = origin.project.as_ref()?.for_imports(importer)?.parsed.compiler_options.root_dirs.as_ref()?;
    let roots: Vec<String> = roots.iter().map(|root| path::from_native(root)).collect();
    let below = roots.iter().filter_map(|root| target.strip_prefix(root.as_str())?.strip_prefix('/'));
    let below = below.min_by_key(|below| below.len())?;
    roots.iter().find_map(|root| probe_alias(&path::join(root, below), seen)).map(Arc::from)
}

fn in_packages(directory: &str, specifier: &str, custom_conditions: &[String], seen: &mut Seen) -> Option<String> {
    let mut condition_names = vec!["import".to_owned(), "types".to_owned()];
    condition_names.extend_from_slice(custom_conditions);
    // Links are followed afterwards, or every directory up to the root would become a dependency.
    let options = ResolveOptions { condition_names, symlinks: false, node_path: false, ..ResolveOptions::default() };
    let start = seen.mark();
    let found = with_resolver(options, seen, |resolver| {
        let types = |directory: &str, specifier: &str| {
            let found = resolver.resolve_dts(path::join(directory, "index.ts"), specifier).ok()?;
            Some(path::from_native(found.path()))
        };
        let component = || Some(path::from_native(resolver.resolve(directory, specifier).ok()?.path()));
        let found = types(directory, specifier).or_else(|| component().filter(|file| file.ends_with(".vue")));
        if specifier.starts_with(['.', '#']) || found.as_deref().is_some_and(|file| !is_javascript(file)) {
            return found;
        }
        // What `exports` hides is in sight under `"moduleResolution": "node"`.
        let as_path = ["./node_modules/", specifier].concat();
        path::ancestors(directory).find_map(|holder| types(holder, &as_path)).or(found)
    })?;
    // An installed package changes as a whole, which its package.json shows, and nothing further up can replace it.
    // A link to a workspace's package is not installed.
    if let Some((holder, _)) = found.rsplit_once("/node_modules/")
        && seen.real_path(&found).contains("/node_modules/")
    {
        let is_inside = |path: &str| {
            let below = path.strip_prefix(holder).and_then(|path| path.strip_prefix("/node_modules/"));
            below.is_some_and(|below| !below.starts_with('@') || below.contains('/'))
        };
        seen.discard_directories(start, |path| is_inside(path) || path.len() < holder.len());
    }
    Some(found)
}

/// Runs `action` with a resolver that has no memory, so that `seen` hears of everything that its answer rests on.
pub fn with_resolver<T>(options: ResolveOptions, seen: &mut Seen, action: impl FnOnce(&ResolverImpl) -> T) -> T {
    let stand_in = Seen::new(&seen.workspace);
    let shared = Arc::new(Mutex::new(std::mem::replace(seen, stand_in)));
    let answer = action(&ResolverGeneric::new_with_file_system(Observed(shared.clone()), options));
    std::mem::swap(seen, &mut lock(&shared));
    answer
}

struct Observed(Arc<Mutex<Seen>>);

impl Observed {
    fn entry(&self, path: &Path, follows_links: bool) -> io::Result<FileMetadata> {
        let mut seen = lock(&self.0);
        let start = seen.mark();
        let entry = seen.probe(&path::from_native(path));
        // What is then found or missed inside a directory also shows whether the directory is still there.
        if entry.is_directory && entry.link.is_none() {
            seen.discard_directories(start, |_| true);
        }
        if entry.link.is_some() && !follows_links {
            Ok(FileMetadata::new(false, false, true))
        } else if entry.is_file || entry.is_directory {
            Ok(FileMetadata::new(entry.is_file, entry.is_directory, false))
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }
}

impl FileSystem for Observed {
    fn new(_yarn_pnp: bool) -> Self {
        Self(Arc::new(Mutex::new(Seen::new(&Workspace::checking(0)))))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let (path, mut seen) = (path::from_native(path), lock(&self.0));
        let read = |seen: &mut Seen| Some(seen.is_file(&path).then(|| seen.read(&path))?.ok()?.into());
        let text = seen.memo(|caches| &caches.manifests, &path, read);
        text.map(|text| text.to_vec()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        String::from_utf8(self.read(path)?).map_err(io::Error::other)
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.entry(path, true)
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.entry(path, false)
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        oxc_resolver::FileSystemOs::read_link(path)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        std::fs::canonicalize(path)
    }
}
