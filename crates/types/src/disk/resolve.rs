//! From an import's specifier to the file that holds its types.

use std::path::Path;
use std::sync::Arc;

use super::lookup::{Lookup, Strategy};
use super::tsconfig::{Config, Project};
use super::{Tracker, Weigh, packages, path};

/// The file that `specifier` names in `importer`.
///
/// With `is_thorough`, every tsconfig of the project is tried, not only the one that Vue's compiler picks.
pub fn resolve(importer: &str, specifier: &str, is_thorough: bool, tracker: &mut Tracker) -> Option<Arc<str>> {
    let directory = path::parent(importer);
    // Vue's compiler tries whatever starts with a dot as a path, by rules of its own, before it asks TypeScript.
    if specifier.starts_with('.') {
        let index = specifier.ends_with('/').then(|| [specifier, "index"].concat());
        if let Some(found) = index.and_then(|index| resolve(importer, &index, is_thorough, tracker)) {
            return Some(found);
        }
        let target = path::join(directory, specifier);
        let found = remember(&target, tracker, |tracker| {
            let exact = (!is_javascript(&target) && tracker.is_file(&target)).then(|| target.clone());
            exact.or_else(|| probe(&target, &Arc::default(), tracker))
        });
        if found.is_some() {
            return found;
        }
    }
    let origin = ImportOrigin::of(directory, tracker);
    let chosen = origin.project.as_ref().and_then(|project| project.for_imports(importer));
    if is_relative(specifier) {
        return by_settings(&path::join(directory, specifier), chosen?, tracker).map(Arc::from);
    }
    origin.resolve(directory, chosen, specifier, tracker).or_else(|| {
        let project = origin.project.as_ref().filter(|_| is_thorough)?;
        project.configs.iter().find_map(|config| origin.resolve(directory, Some(config), specifier, tracker))
    })
}

fn remember(key: &str, tracker: &mut Tracker, search: impl FnOnce(&mut Tracker) -> Option<String>) -> Option<Arc<str>> {
    tracker.memo(|caches| &caches.resolutions, key, |tracker| search(tracker).map(Arc::from))
}

/// `.prisma/client` is a package.
pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".."))
}

pub fn is_javascript(path: &str) -> bool {
    [".js", ".jsx", ".mjs", ".cjs"].iter().any(|ending| path.ends_with(ending))
}

/// Where [`resolve`] looks, to finish the sentence "Looked for …".
#[cold]
pub fn describe_search(importer: &str, specifier: &str, tracker: &mut Tracker) -> String {
    let directory = path::parent(importer);
    let as_file = |target: &str| format!("{target} (as it is, as .ts, .tsx, .d.ts, .mts and .cts, and as a directory)");
    if is_relative(specifier) {
        return as_file(&path::join(directory, specifier));
    }
    let origin = ImportOrigin::of(directory, tracker);
    let packages = format!("a package of that name in each node_modules from {directory} up");
    let Some(project) = &origin.project else { return format!("{packages}; there is no tsconfig.json with `paths`") };
    let Some(config) = project.for_imports(importer) else { return packages };
    match config.parsed.resolve_path_alias_or_base_url(specifier).first() {
        Some(target) => format!("{}, as {} says, then {packages}", as_file(&path::from_native(target)), config.path),
        None => format!("a match in the `paths` of {}, then {packages}", config.path),
    }
}

/// What is wrong with the tsconfigs of `importer`, to follow a clause about a type that was not found.
#[cold]
pub fn tsconfig_faults(importer: &str, tracker: &mut Tracker) -> Option<String> {
    let faults = ImportOrigin::of(path::parent(importer), tracker).project.as_ref()?.faults();
    (!faults.is_empty()).then(|| faults.iter().map(|fault| format!("; {}", fault.trim_end_matches('.'))).collect())
}

/// What a directory's bare imports depend on. Directories that share this share their resolutions.
pub struct ImportOrigin {
    /// The nearest directory with a `package.json` or `node_modules`.
    package_root: String,
    pub project: Option<Arc<Project>>,
}

impl Weigh for Arc<ImportOrigin> {
    fn weight(&self) -> usize {
        self.package_root.len()
    }
}

impl ImportOrigin {
    pub fn of(directory: &str, tracker: &mut Tracker) -> Arc<Self> {
        let search = |tracker: &mut Tracker| {
            let start = tracker.mark();
            let package_root = path::ancestors(directory).find(|directory| {
                tracker.is_file(&path::join(directory, "package.json"))
                    || tracker.probe(&path::join(directory, "node_modules")).is_directory
            });
            let mut configs = path::ancestors(directory).map(|directory| path::join(directory, "tsconfig.json"));
            let project = configs.find(|config| tracker.is_file(config)).map(|config| Project::load(&config, tracker));
            // An installed package does not gain such files, and its search runs all the way to the root.
            tracker.discard_directories(start, |_| directory.contains("/node_modules/"));
            Arc::new(Self { package_root: package_root.unwrap_or(directory).to_owned(), project })
        };
        tracker.memo(|caches| &caches.origins, directory, search)
    }

    fn resolve(
        &self,
        directory: &str,
        config: Option<&Config>,
        specifier: &str,
        tracker: &mut Tracker,
    ) -> Option<Arc<str>> {
        let lookup = config.map(|config| config.lookup.clone()).unwrap_or_default();
        let mut targets =
            config.map(|config| config.parsed.resolve_path_alias_or_base_url(specifier)).unwrap_or_default();
        if Path::new(specifier).is_absolute() {
            targets.insert(0, specifier.into());
        }
        for target in targets.iter().map(|target| path::from_config(target, directory)) {
            let search =
                |tracker: &mut Tracker| probe_alias(&target, &lookup, tracker).map(|file| tracker.real_path(&file));
            if let Some(found) = remember(&[&target, "\0", &lookup.key].concat(), tracker, search) {
                return Some(found);
            }
        }
        let in_packages = |tracker: &mut Tracker| {
            packages::find(&self.package_root, specifier, &lookup, tracker).map(|file| tracker.real_path(&file))
        };
        remember(&[&self.package_root, "\0", specifier, "\0", &lookup.key].concat(), tracker, in_packages).or_else(
            || {
                // A tsconfig that only leaves `moduleResolution` out is classic too, so packages went first.
                let above = path::ancestors(directory).filter(|_| lookup.strategy == Strategy::Classic);
                let mut files =
                    above.flat_map(|it| [".ts", ".tsx", ".d.ts"].map(|ending| path::join(it, specifier) + ending));
                files.find_map(|file| lookup.file(&file, tracker)).map(Arc::from)
            },
        )
    }
}

/// As TypeScript does it, which tries endings before a file that has none.
fn probe_alias(target: &str, lookup: &Arc<Lookup>, tracker: &mut Tracker) -> Option<String> {
    let target = path::absolute(target);
    let is_source = [".vue", ".ts", ".tsx", ".mts", ".cts"].iter().any(|ending| target.ends_with(ending));
    if is_source && let Some(file) = lookup.file(&target, tracker) {
        return Some(file);
    }
    // A directory's package.json goes before its index.
    let is_package = tracker.probe(&target).is_directory && tracker.is_file(&path::join(&target, "package.json"));
    let declared = if is_package { packages::at_path(&target, lookup, tracker) } else { None };
    // TypeScript asks for `a.vue.ts`, which Vue's compiler answers with `a.vue`.
    let found = declared.filter(|file| !is_javascript(file)).or_else(|| probe(&target, lookup, tracker));
    found.or_else(|| tracker.is_file(&target).then(|| target.into_owned()))
}

/// Tries `target` with each ending, and then as a directory.
fn probe(target: &str, lookup: &Arc<Lookup>, tracker: &mut Tracker) -> Option<String> {
    const PLAIN: &[&str] = &[".ts", ".tsx", ".d.ts", ".mts", ".d.mts", ".cts", ".d.cts"];
    const MODULE: &[&str] = &[".mts", ".d.mts", ".ts", ".tsx", ".d.ts"];
    const COMMON: &[&str] = &[".cts", ".d.cts", ".ts", ".tsx", ".d.ts"];
    let (stem, endings) = match target.rsplit_once('.') {
        Some((stem, "mjs")) => (stem, MODULE),
        Some((stem, "cjs")) => (stem, COMMON),
        Some((stem, "js" | "jsx")) => (stem, PLAIN),
        _ => (target, PLAIN),
    };
    let first = |endings: &[&str], tracker: &mut Tracker| {
        endings.iter().find_map(|ending| lookup.file(&[stem, ending].concat(), tracker))
    };
    if let Some(file) = first(endings, tracker) {
        return Some(file);
    }
    if tracker.probe(stem).is_directory
        && let Some(index) = first(&["/index.ts", "/index.tsx", "/index.d.ts"], tracker)
    {
        return Some(index);
    }
    // What is left is rare: a directory with a package.json, `a.d.css.ts`, or plain JavaScript.
    packages::at_path(target, lookup, tracker)
}

/// A relative import may also mean a file with one of `moduleSuffixes`, or the same place under another of `rootDirs`.
fn by_settings(target: &str, config: &Config, tracker: &mut Tracker) -> Option<String> {
    let suffixed = (!config.lookup.suffixes.is_empty()).then(|| probe_alias(target, &config.lookup, tracker));
    suffixed.flatten().or_else(|| {
        let roots = config.parsed.compiler_options.root_dirs.as_ref()?.iter();
        let roots: Vec<String> =
            roots.map(|root| path::absolute(&path::from_config(root, target)).into_owned()).collect();
        let below = roots.iter().filter_map(|root| target.strip_prefix(root.as_str())?.strip_prefix('/'));
        let below = below.min_by_key(|below| below.len())?;
        roots.iter().find_map(|root| probe_alias(&path::join(root, below), &config.lookup, tracker))
    })
}
