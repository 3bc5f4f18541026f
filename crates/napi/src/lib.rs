//! The Node addon. It converts and calls. Data crosses as JSON, in the types of `lib/boundary.d.ts`, and long texts
//! cross as they are. `lib/addon.d.ts` has these functions as JavaScript sees them.

mod memory;
mod reply;
mod threads;

use std::sync::Arc;

use napi::bindgen_prelude::Object;
use napi::{Either, Env, Error, Result};
use napi_derive::napi;
use serde::de::DeserializeOwned;
use vuelo_sfc::{Description, Input, Output, RequestTime, Vue, VueSupport, cache, to_json};

use self::reply::Reply;

fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let reason = error.to_string();
        Error::from_reason(format!(
            "Invalid options: {}",
            reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason)
        ))
    })
}

fn input(source: String, filename: String, file: &str) -> Result<Input> {
    Ok(Input { source, filename, file: read(file)? })
}

/// A compiler whose project-wide options are read once.
#[napi]
pub struct Compiler(vuelo_sfc::Compiler);

#[napi]
impl Compiler {
    /// Throws where an option is unknown or of the wrong type. With a bound in bytes, it has a workspace of its own.
    #[napi(constructor, catch_unwind)]
    pub fn new(options: String, workspace_bytes: Option<f64>) -> Result<Self> {
        Ok(Self(match workspace_bytes {
            Some(bytes) => vuelo_sfc::Compiler::trusting(read(&options)?, bytes as usize),
            None => vuelo_sfc::Compiler::new(read(&options)?),
        }))
    }

    /// Another compiler in the same workspace.
    #[napi(catch_unwind)]
    pub fn with_options(&self, options: String) -> Result<Self> {
        Ok(Self(self.0.with_options(read(&options)?)))
    }

    /// Says that a file, or any file, has changed.
    #[napi(catch_unwind)]
    pub fn invalidate(&self, path: Option<String>) {
        self.0.invalidate(path.as_deref());
    }

    /// Compiles a component on this thread, as far as its first need.
    #[napi(catch_unwind)]
    pub fn open<'e>(&self, env: &'e Env, source: String, filename: String, file: String) -> Result<Reply<'e>> {
        reply::of_step(env, self.0.open(input(source, filename, &file)?))
    }

    /// Compiles components on another thread.
    #[napi(catch_unwind)]
    pub fn compile_batch<'e>(&self, env: &'e Env, inputs: Vec<(String, String, String)>) -> Result<Object<'e>> {
        let is_large = inputs.iter().any(|(source, ..)| source.len() >= memory::LARGE_SOURCE as usize);
        let inputs = inputs.into_iter().map(|(source, filename, file)| input(source, filename, &file));
        let inputs = inputs.collect::<Result<Vec<_>>>()?;
        let (compiler, requested_at) = (self.0.clone(), RequestTime::now());
        let (deferred, promise) = env.create_deferred()?;
        let compile = move || {
            let parts = |output: Arc<Output>| (to_json(&*output), output.code.clone(), output.mappings.clone());
            let results = compiler.compile_batch(inputs, requested_at, parts);
            if is_large {
                memory::release_memory();
            }
            results
        };
        threads::spawn(compile, |results| {
            deferred.resolve(|_| {
                let results = results.map_err(|error| Error::from_reason(error.message))?;
                Ok(results.into_iter().map(|result| result.map_or_else(Either::B, Either::A)).collect::<Vec<_>>())
            });
        });
        Ok(promise)
    }

    /// A component's blocks and id.
    #[napi(catch_unwind)]
    pub fn split(&self, source: String, filename: String, file: String) -> Result<String> {
        Ok(to_json(&self.0.split(&input(source, filename, &file)?)))
    }

    /// How two versions of a component differ.
    #[napi(catch_unwind)]
    pub fn changes(&self, before: String, after: String, file: String) -> Result<String> {
        Ok(to_json(&self.0.changes(&before, &after, &read(&file)?)))
    }

    /// The tokens of a template.
    #[napi(catch_unwind)]
    pub fn tokenize(&self, template: String) -> Result<String> {
        self.0.tokenize(&template).map(|tokens| to_json(&tokens)).map_err(|error| Error::from_reason(error.message))
    }

    /// The blocks and trees of a component.
    #[napi(catch_unwind)]
    pub fn parse(&self, source: String, filename: String, file: String, transforms: bool) -> Result<String> {
        Ok(self.0.parse(&input(source, filename, &file)?, transforms))
    }

    /// Compiles a template on its own.
    #[napi(catch_unwind)]
    pub fn compile_template(&self, template: String, filename: String, file: String, mode: String) -> Result<String> {
        Ok(to_json(&self.0.compile_template(&template, &filename, &read(&file)?, read(&mode)?)))
    }
}

/// The addon's version, and what else the JavaScript has to know of it.
#[napi]
pub fn describe() -> String {
    to_json(&Description::default())
}

/// Scopes plain CSS.
#[napi(catch_unwind)]
pub fn compile_style<'e>(env: &'e Env, css: String, options: String, component: Option<String>) -> Result<Reply<'e>> {
    let output = vuelo_sfc::compile_style(&css, &read(&options)?, component.as_deref());
    reply::finished(env, to_json(&output), &output.printed.code, output.printed.mappings.as_deref())
}

/// The free names, the requests and the exports of an ordinary module.
#[napi(catch_unwind)]
pub fn scan_module(source: String, filename: String) -> String {
    vuelo_sfc::scan_module(&source, &filename)
}

/// An ordinary module with the imports that it lacks.
#[napi(catch_unwind)]
pub fn complete_module(source: String, imports: String) -> Result<String> {
    Ok(vuelo_sfc::complete_module(&source, read(&imports)?))
}

/// For each tag, the name that it may be a typo for.
#[napi(catch_unwind)]
pub fn nearest_names(tags: Vec<String>, names: Vec<String>) -> Vec<Option<String>> {
    vuelo_sfc::nearest_names(&tags, &names)
}

/// What is known about a version of Vue. Throws where the text is none, or is too old.
#[napi(catch_unwind)]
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
