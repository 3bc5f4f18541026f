//! The Node addon. It converts and calls: options come in as JSON, and results go out packed or as JSON.

mod text;

use std::sync::Arc;

use napi::bindgen_prelude::{AsyncTask, Function};
use napi::{Env, Error, Result, Task};
use napi_derive::napi;
use serde::de::DeserializeOwned;
use vuelo_sfc::{Dialect, FileOptions, RequestTime, Vue, VueSupport, cache};

use self::text::Text;

#[global_allocator]
static ALLOCATOR: vuelo_heap::Heap = vuelo_heap::Heap;

fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let reason = error.to_string();
        Error::from_reason(format!(
            "Invalid options: {}",
            reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason)
        ))
    })
}

/// A second line holds what users' transforms have done.
fn read_file_options(json: Option<String>) -> Result<FileOptions> {
    let Some(mut json) = json else { return Ok(FileOptions::default()) };
    let Some(end) = json.find('\n') else { return read(&json) };
    let mut file: FileOptions = read(json.drain(..=end).as_str())?;
    file.host.edits = Some(json);
    Ok(file)
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

/// A compiler whose project-wide options are read once.
#[napi]
pub struct Compiler(Arc<vuelo_sfc::Compiler>);

#[napi]
impl Compiler {
    /// Throws where an option is unknown or of the wrong type. With a bound in bytes, it has a workspace of its own.
    #[napi(constructor)]
    pub fn new(options: String, workspace_bytes: Option<f64>) -> Result<Self> {
        Ok(Self(Arc::new(match workspace_bytes {
            Some(bytes) => vuelo_sfc::Compiler::trusting(read(&options)?, bytes as usize),
            None => vuelo_sfc::Compiler::new(read(&options)?),
        })))
    }

    /// Another compiler in the same workspace.
    #[napi]
    pub fn with_options(&self, options: String) -> Result<Self> {
        Ok(Self(Arc::new(self.0.with_options(read(&options)?))))
    }

    /// Says that a file, or any file, has changed.
    #[napi(catch_unwind)]
    pub fn invalidate(&self, path: Option<String>) {
        self.0.invalidate(path.as_deref());
    }

    /// A function that does a job on this thread. It is cheaper to call than a method, whose `this` napi-rs checks.
    #[napi]
    pub fn compile_function<'e>(&self, env: &'e Env) -> Result<Function<'e, (), Text>> {
        let compiler = Arc::clone(&self.0);
        env.create_function_from_closure("compile", move |call| {
            let (source, filename): (Text, String) = (call.get(0)?, call.get(1)?);
            let output = compiler.compile(&source.0, &filename, &read_file_options(call.get(2)?)?);
            Ok(Text(output.pack(source.into_buffer())))
        })
    }

    /// Compiles components on another thread. Each job is a source, its file name and its options.
    #[napi(catch_unwind)]
    pub fn compile_batch(&self, jobs: Vec<Job>) -> AsyncTask<Batch> {
        AsyncTask::new(Batch { compiler: Arc::clone(&self.0), jobs, requested_at: RequestTime::now() })
    }

    /// How two versions of a component differ.
    #[napi(catch_unwind)]
    pub fn changes(&self, before: String, after: String, file: Option<String>) -> Result<String> {
        Ok(to_json(&self.0.changes(&before, &after, &read_file_options(file)?)))
    }

    /// The tokens of a template.
    #[napi(catch_unwind)]
    pub fn tokenize(&self, template: String) -> Result<String> {
        self.0.tokenize(&template).map(|tokens| to_json(&tokens)).map_err(|error| Error::from_reason(error.message))
    }

    /// The blocks and trees of a component.
    #[napi(catch_unwind)]
    pub fn parse(&self, source: String, filename: String, file: Option<String>, transforms: bool) -> Result<String> {
        Ok(self.0.parse(&source, &filename, &read_file_options(file)?, transforms))
    }

    /// Compiles a template on its own.
    #[napi(catch_unwind)]
    pub fn compile_template(
        &self,
        template: String,
        filename: String,
        file: Option<String>,
        mode: String,
    ) -> Result<String> {
        Ok(to_json(&self.0.compile_template(&template, &filename, &read_file_options(file)?, read(&mode)?)))
    }
}

type Job = (String, String, Option<String>);

/// Compiles that wait for a thread.
pub struct Batch {
    compiler: Arc<vuelo_sfc::Compiler>,
    jobs: Vec<Job>,
    requested_at: RequestTime,
}

impl Task for Batch {
    type Output = Vec<String>;
    type JsValue = Vec<String>;

    fn compute(&mut self) -> Result<Self::Output> {
        let jobs = std::mem::take(&mut self.jobs);
        let compile = |(source, filename, file): Job| {
            Ok(self.compiler.compile(&source, &filename, &read_file_options(file)?).pack(String::new()))
        };
        self.requested_at.run(|| jobs.into_iter().map(compile).collect())
    }

    fn resolve(&mut self, _: Env, results: Self::Output) -> Result<Self::JsValue> {
        Ok(results)
    }
}

/// Scopes plain CSS.
#[napi(catch_unwind)]
pub fn compile_style(css: String, options: String) -> Result<String> {
    Ok(vuelo_sfc::compile_style(&css, read(&options)?))
}

/// The texts that a packed result gives by their index.
#[napi]
pub fn packed_words() -> String {
    to_json(&vuelo_sfc::WORDS)
}

/// The distinct tags in a component or a piece of HTML.
#[napi(catch_unwind)]
pub fn list_tags(source: String, is_component: bool) -> Vec<String> {
    vuelo_sfc::list_tags(&source, if is_component { Dialect::Sfc } else { Dialect::Html })
}

/// The free names and the exports of an ordinary module.
#[napi(catch_unwind)]
pub fn scan_module(source: String, is_typescript: bool, has_jsx: bool) -> String {
    vuelo_sfc::scan_module(&source, vuelo_sfc::Language { is_typescript, has_jsx })
}

/// What is known about a version of Vue. Throws where the text is none, or is too old.
#[napi]
pub fn vue_support(version: String) -> Result<String> {
    Ok(to_json(&VueSupport::from(version.parse::<Vue>().map_err(Error::from_reason)?)))
}

/// Answers a question that the view for users' transforms has.
#[napi(catch_unwind)]
pub fn ask_template(question: String) -> Result<String> {
    vuelo_sfc::stages::ask_template(&question).map_err(Error::from_reason)
}

/// The cache's counts.
#[napi]
pub fn cache_stats() -> String {
    to_json(&cache::stats())
}

/// Bounds the cache.
#[napi]
pub fn set_cache_limit(bytes: f64) {
    cache::set_limit(bytes as usize);
}
