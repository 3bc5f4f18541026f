//! The declaration files that a tsconfig lists, which need no import to take effect.

use std::sync::Arc;

use super::resolve::ImportOrigin;
use super::tsconfig::Config;
use super::{LastCheck, Tracker, glob, path};

/// A tsconfig without `include` may stand above anything, such as a home directory.
const MAX_DIRECTORIES: usize = 10_000;

/// Those of the project of `importer` that pass `is_wanted`, which must be the same test in every call.
pub fn declaration_files(
    importer: &str,
    tracker: &mut Tracker,
    is_wanted: impl Fn(&Arc<str>, &mut Tracker) -> bool,
) -> Vec<Arc<str>> {
    let origin = ImportOrigin::of(path::parent(importer), tracker);
    let Some(project) = origin.project.as_ref().filter(|_| !importer.contains("/node_modules/")) else {
        return Vec::new();
    };
    let Some(config) = project.owner(importer).or_else(|| project.for_imports(importer)) else { return Vec::new() };
    let search = |tracker: &mut Tracker| {
        let (start, checked_at) = (tracker.mark(), LastCheck::now());
        let wanted = config.declarations(tracker).into_iter().map(Arc::from).filter(|file| is_wanted(file, tracker));
        let wanted: Arc<[Arc<str>]> = wanted.collect();
        let read = tracker.take(start);
        tracker.rely_on_group(read, checked_at);
        wanted
    };
    let key = format!("{:?}", (&config.path, &config.files, &config.include, &config.exclude));
    tracker.memo(|caches| &caches.ambients, &key, search).to_vec()
}

impl Config {
    fn declarations(&self, tracker: &mut Tracker) -> Vec<String> {
        let all = self.parsed.files.is_none().then(|| path::parent(&self.path).to_owned());
        let include = self.include.clone().unwrap_or_else(|| all.into_iter().collect());
        let mut files: Vec<String> = self.files.iter().filter(|file| path::is_declaration(file)).cloned().collect();
        let mut open: Vec<String> = include.iter().map(|pattern| glob::base(pattern).to_owned()).collect();
        files.extend(open.extract_if(.., |base| base.ends_with(".ts") || base.ends_with(".vue")));
        let mut listed = std::collections::BTreeSet::new();
        while let Some(directory) = open.pop().filter(|_| listed.len() < MAX_DIRECTORIES) {
            if self.exclude.iter().any(|pattern| glob::covers(pattern, &directory)) || !listed.insert(directory.clone())
            {
                continue;
            }
            for (name, is_directory) in tracker.list(&directory) {
                let entry = path::join(&directory, &name);
                if !is_directory && include.iter().any(|pattern| glob::covers(pattern, &entry)) {
                    files.push(entry);
                } else if is_directory && !name.starts_with('.') && name != "node_modules" {
                    open.push(entry);
                }
            }
        }
        files.retain(|file| path::is_declaration(file) && !self.exclude.iter().any(|it| glob::covers(it, file)));
        files.sort_unstable();
        files.dedup();
        files
    }
}
