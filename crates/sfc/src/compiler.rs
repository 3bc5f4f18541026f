//! The entry point: gives a component its id, and asks the cache before compiling.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use sha2::{Digest, Sha256};
use vuelo_types::Workspace;

use crate::guard::{guarded, refusal};
use crate::job::Job;
use crate::{ComponentId, FileOptions, Options, Output, cache};

/// Compiles components with one set of options.
pub struct Compiler {
    pub(crate) options: Options,
    pub(crate) workspace: Workspace,
    /// Keeps its results apart in the cache, since they are only as current as that workspace.
    workspace_number: u64,
    options_digest: cache::Key,
}

impl Compiler {
    /// A compiler that checks the disk before it uses what it has read. All of this kind share one workspace.
    pub fn new(options: Options) -> Self {
        static CHECKING: LazyLock<Workspace> = LazyLock::new(|| Workspace::checking(Workspace::DEFAULT_MAX_BYTES));
        Self::in_workspace(options, CHECKING.clone(), 0)
    }

    /// A compiler with a workspace of its own, which it trusts until [`Self::invalidate`].
    pub fn trusting(options: Options, max_bytes: usize) -> Self {
        static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);
        Self::in_workspace(options, Workspace::trusting(max_bytes), NEXT_NUMBER.fetch_add(1, Ordering::Relaxed))
    }

    /// Another compiler in the same workspace.
    #[must_use]
    pub fn with_options(&self, options: Options) -> Self {
        Self::in_workspace(options, self.workspace.clone(), self.workspace_number)
    }

    fn in_workspace(options: Options, workspace: Workspace, workspace_number: u64) -> Self {
        let options_digest = Sha256::digest(format!("{workspace_number} {options:?}")).into();
        Self { options, workspace, workspace_number, options_digest }
    }

    /// Says that the file or folder at `path` was added, changed or deleted. Without a path, anything may have been.
    pub fn invalidate(&self, path: Option<&str>) {
        match path {
            Some(path) => self.workspace.invalidate(path),
            None => self.workspace.clear(),
        }
    }

    /// A bad source gives errors in the result, never a panic.
    pub fn compile(&self, source: &str, filename: &str, file: &FileOptions) -> Arc<Output> {
        let path = self.relative_path(filename);
        let is_cached = self.options.cache != Some(false);
        let id_covers_source =
            self.options.component_id.map_or(self.options.is_production, |id| id == ComponentId::FilepathSource);
        // In production the id and the cache key share the one pass over the source.
        let content =
            (is_cached || id_covers_source).then(|| Sha256::new().chain_update(&*path).chain_update(source).finalize());
        let key = content.filter(|_| is_cached).map(|content| self.key(&content, filename, file));
        match key.as_ref().map(cache::get) {
            Some(Some(output)) => return output,
            Some(None) => {}
            None => cache::count_miss(),
        }
        let digest = || content.filter(|_| id_covers_source).unwrap_or_else(|| Sha256::digest(&*path));
        let id = file.id.clone().unwrap_or_else(|| short_hash(digest().into()));
        let job = Job {
            options: &self.options,
            workspace: &self.workspace,
            file,
            source,
            filename,
            relative_path: &path,
            id: &id,
        };
        let supplied = [
            file.host.template_source.as_deref(),
            file.host.render.as_ref().map(|render| &*render.code),
            file.host.edits.as_deref(),
        ];
        let longest = supplied.into_iter().flatten().fold(source, |a, b| if b.len() > a.len() { b } else { a });
        let (mut output, dependencies) = match guarded(longest, |arena| job.run(arena)) {
            Ok(result) => result,
            Err(mut error) => {
                error.message = format!("{filename}: {}", error.message);
                return Arc::new(Output { id, errors: refusal(error, source), ..Output::default() });
            }
        };
        let Some(key) = key else { return Arc::new(output) };
        output.shrink();
        let output = Arc::new(output);
        cache::put(key, Arc::clone(&output), dependencies);
        output
    }

    fn key(&self, content: &[u8], filename: &str, file: &FileOptions) -> cache::Key {
        let named = serde_json::to_vec(&(filename, file)).expect("options are plain data");
        Sha256::new().chain_update(self.options_digest).chain_update(content).chain_update(named).finalize().into()
    }

    /// From the root, with forward slashes.
    fn relative_path<'f>(&self, filename: &'f str) -> Cow<'f, str> {
        let is_separator = |character| matches!(character, '/' | '\\');
        let root = self.options.root.as_deref().unwrap_or_default().trim_end_matches(is_separator);
        if let Some(inside) =
            filename.strip_prefix(root).and_then(|rest| rest.strip_prefix('/')).filter(|rest| !rest.contains('\\'))
        {
            return inside.into();
        }
        let is_absolute = filename.starts_with(is_separator) || filename.as_bytes().get(1) == Some(&b':');
        if root.is_empty() || !is_absolute {
            return filename.replace('\\', "/").into();
        }
        let shared = root
            .split(is_separator)
            .zip(filename.split(is_separator))
            .take_while(|(left, right)| left == right)
            .count();
        let up = root.split(is_separator).skip(shared).map(|_| "..");
        up.chain(filename.split(is_separator).skip(shared)).collect::<Vec<_>>().join("/").into()
    }
}

fn short_hash([a, b, c, d, ..]: [u8; 32]) -> String {
    format!("{:08x}", u32::from_be_bytes([a, b, c, d]))
}
