//! The files that a tsconfig brings into its program, whose declarations need no import to take effect.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::resolve::ImportOrigin;
use super::tsconfig::{Config, Project};
use super::{Tracker, glob, path};

/// A tsconfig without `include` may stand above anything, such as a home directory.
const MAX_DIRECTORIES: usize = 10_000;

/// The tsconfig that a component belongs to.
#[derive(Clone)]
pub struct Program {
    project: Arc<Project>,
    index: usize,
}

impl Program {
    /// An installed component has none.
    pub fn of(component: &str, tracker: &mut Tracker) -> Option<Self> {
        let origin = ImportOrigin::of(path::parent(component), tracker);
        let project = origin.project.clone().filter(|_| !component.contains("/node_modules/"))?;
        let index = match &project.configs[..] {
            [] => return None,
            [_] => 0,
            configs => {
                let above = || configs.iter().rev().find(|config| config.would_list(component));
                let config = project.owner(component).or_else(above).or_else(|| project.for_imports(component))?;
                configs.iter().position(|other| std::ptr::eq(other, config))?
            }
        };
        Some(Self { project, index })
    }

    fn config(&self) -> &Config {
        &self.project.configs[self.index]
    }

    /// The tsconfig's path.
    pub fn path(&self) -> &str {
        &self.config().path
    }

    /// Equal for two programs only if they have the same files.
    pub fn key(&self) -> &str {
        &self.config().program_key
    }

    /// The TypeScript files in `files` and `include` whose names pass `is_wanted`.
    pub fn files(&self, is_wanted: fn(&str) -> bool, tracker: &mut Tracker) -> Vec<Arc<str>> {
        let config = self.config();
        let all = config.parsed.files.is_none().then(|| path::parent(&config.path).to_owned());
        let include = config.include.clone().unwrap_or_else(|| all.into_iter().collect());
        let mut open: Vec<String> = include.iter().map(|pattern| glob::base(pattern).to_owned()).collect();
        let mut files: Vec<String> =
            open.extract_if(.., |base| path::is_typescript(base) || base.ends_with(".vue")).collect();
        let mut listed = BTreeSet::new();
        while let Some(directory) = open.pop().filter(|_| listed.len() < MAX_DIRECTORIES) {
            if config.excludes(&directory) || !listed.insert(directory.clone()) {
                continue;
            }
            for (name, is_directory) in tracker.list(&directory, is_wanted) {
                if is_directory && !name.starts_with('.') && name != "node_modules" {
                    open.push(path::join(&directory, &name));
                } else if !is_directory {
                    let file = path::join(&directory, &name);
                    files.extend(include.iter().any(|pattern| glob::covers(pattern, &file)).then_some(file));
                }
            }
        }
        files.retain(|file| !config.excludes(file));
        files.extend(config.files.iter().cloned());
        files.retain(|file| is_wanted(file));
        files.sort_unstable();
        files.dedup();
        files.into_iter().map(Arc::from).collect()
    }

    /// The packages that `types` names, or else the folder of each in `typeRoots` or in `node_modules/@types`.
    pub fn type_packages(&self, tracker: &mut Tracker) -> Vec<String> {
        let Config { lookup, path: file, .. } = self.config();
        if let Some(types) = &lookup.types {
            return types.clone();
        }
        let mut roots = lookup.type_roots.clone();
        if roots.is_empty() {
            roots.extend(path::ancestors(path::parent(file)).map(|above| path::join(above, "node_modules/@types")));
        }
        let mut packages = Vec::new();
        for root in roots {
            // Under pnpm each is a link.
            let names = tracker.list(&root, |name| !path::is_typescript(name)).into_iter().map(|(name, _)| name);
            packages.extend(names.filter(|name| !name.starts_with('.')).map(|name| path::join(&root, &name)));
        }
        packages
    }
}

impl Config {
    fn excludes(&self, path: &str) -> bool {
        self.exclude.iter().any(|pattern| glob::covers(pattern, path))
    }

    /// Whether `include` takes the file or a folder above it, as `"src"` does.
    fn would_list(&self, file: &str) -> bool {
        self.include.iter().flatten().any(|pattern| glob::covers(pattern, file)) && !self.excludes(file)
    }
}
