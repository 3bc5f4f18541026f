//! The entry point: gives a component its id, and asks the cache before printing it.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use sha2::{Digest, Sha256};
use vuelo_source::{Diagnostic, PooledArena};
use vuelo_types::{RequestTime, Workspace};

use crate::component::{Component, Job};
use crate::guard::caught;
use crate::needs::Caller;
use crate::problems::Problems;
use crate::unit::{Input, Step, Unit};
use crate::{ComponentId, FileOptions, Options, Output, cache, module, to_json};

/// Compiles components with one set of options. A clone is cheap.
#[derive(Clone)]
pub struct Compiler {
    pub(crate) options: Arc<Options>,
    workspace: Workspace,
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
        Self { options: Arc::new(options), workspace, workspace_number, options_digest }
    }

    /// Says that the file or folder at `path` was added, changed or deleted. Without a path, anything may have been.
    pub fn invalidate(&self, path: Option<&str>) {
        match path {
            Some(path) => self.workspace.invalidate(path),
            None => self.workspace.clear(),
        }
    }

    /// Compiles a component as far as its first need.
    pub fn open(&self, input: Input) -> Step {
        Unit::open(self.clone(), input)
    }

    /// A bad source gives errors in the result.
    ///
    /// # Panics
    ///
    /// If the options have `needs`, and the component has one.
    pub fn compile(&self, source: &str, filename: &str, file: &FileOptions) -> Arc<Output> {
        match self.open(Input { source: source.to_owned(), filename: filename.to_owned(), file: file.clone() }) {
            Step::Finished(output) => output,
            Step::Needs(..) => panic!("a component with a need has to be opened"),
        }
    }

    /// Compiles components that were all requested at one time. One that has a need gives that, as JSON.
    ///
    /// # Errors
    ///
    /// On a panic outside the compiles.
    pub fn compile_batch<T>(
        &self,
        inputs: impl IntoIterator<Item = Input>,
        requested_at: RequestTime,
        convert: impl Fn(Arc<Output>) -> T,
    ) -> Result<Vec<Result<T, String>>, Diagnostic> {
        let compile = |input| match self.open(input) {
            Step::Finished(output) => Ok(convert(output)),
            Step::Needs(_, need) => Err(need),
        };
        caught(|| requested_at.run(|| inputs.into_iter().map(compile).collect()))
    }

    pub(crate) async fn run(&self, input: &Input, caller: &Caller) -> Arc<Output> {
        let path = self.relative_path(&input.filename);
        let is_cached = self.options.cache != Some(false) && cache::is_on();
        // In production the id and the cache key share the one pass over the source.
        let content = is_cached.then(|| content_digest(&path, &input.source));
        if let Some(content) = content {
            let named = to_json(&(&input.filename, &input.file));
            caller.start_key(Sha256::new().chain_update(self.options_digest).chain_update(content).chain_update(named));
        }
        let first_key = caller.key();
        if let Some(output) = first_key.as_ref().and_then(cache::get) {
            return output;
        }
        let finish = |component: &Component, mut problems: Problems| {
            let key = caller.key();
            if let Some(output) = key.as_ref().filter(|_| key != first_key).and_then(cache::get) {
                return output;
            }
            let output = module::print(component, &mut problems);
            match key {
                Some(key) => cache::put(key, output, problems.file.dependencies),
                None => Arc::new(output),
            }
        };
        let id = self.id(input, &path, content);
        self.job(input, &path, &id).open(&PooledArena::default(), caller, finish).await
    }

    pub(crate) fn id(&self, input: &Input, path: &str, content: Option<cache::Key>) -> String {
        let Options { component_id, is_production, .. } = *self.options;
        input.file.id.clone().unwrap_or_else(|| {
            let [a, b, c, d, ..] = match component_id.map_or(is_production, |id| id == ComponentId::FilepathSource) {
                true => content.unwrap_or_else(|| content_digest(path, &input.source)),
                false => content_digest(path, ""),
            };
            format!("{:08x}", u32::from_be_bytes([a, b, c, d]))
        })
    }

    pub(crate) fn job<'a>(&'a self, input: &'a Input, relative_path: &'a str, id: &'a str) -> Job<'a> {
        let Input { source, filename, file } = input;
        Job { options: &self.options, workspace: &self.workspace, file, source, filename, relative_path, id }
    }

    /// From the root, with forward slashes.
    pub(crate) fn relative_path<'f>(&self, filename: &'f str) -> Cow<'f, str> {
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

fn content_digest(path: &str, source: &str) -> cache::Key {
    Sha256::new().chain_update(path).chain_update(source).finalize().into()
}
