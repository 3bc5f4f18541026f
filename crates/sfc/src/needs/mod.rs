//! What a compile may need from JavaScript. Each file asks for one kind, and takes the answer in.
//!
//! The addon never calls JavaScript. A compile stops at its need, and goes on when the caller supplies the answer.

pub mod custom_elements;
pub mod html;
pub mod imports;
pub mod sources;
pub mod transforms;
pub mod vue_compiler;

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::task::Poll;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;
use vuelo_source::{Diagnostic, Report, Span};
use vuelo_template::open_names::ImportKinds;

use crate::problems::Problems;
use crate::to_json;

/// The needs that depend on a plugin's options. It answers the others whenever a component has them.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Needs {
    /// It has `isCustomElement`.
    pub custom_elements: bool,
    /// Templates pass through users' JavaScript.
    pub transforms: bool,
    /// What it may have an import for, if anything.
    pub imports: Option<ImportKinds>,
    /// It has Vue compile a Vapor component on a version that Vuelo has not been compared with.
    pub uncompared_vapor: bool,
}

/// What a compile needs before it can go on.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Need<'a> {
    /// The template as HTML. The answer is an `Html`, or null for a block that is HTML as it stands.
    Html(html::HtmlNeed),
    /// The requests for `src` files. The answer lists the types of the blocks whose file another component has.
    Sources(sources::SourcesNeed<'a>),
    /// The answer lists those that are custom elements.
    CustomElements {
        /// Each distinct tag.
        tags: Vec<&'a str>,
    },
    /// What users' transforms do. The answer is a `Transformed`.
    Transforms(transforms::TransformsNeed<'a>),
    /// Code from the project's own compiler. The answer is a `VueOutput`.
    VueCompiler(vue_compiler::VueCompilerNeed<'a>),
    /// Where names come from. The answer is an `Imports`.
    Imports(imports::ImportsNeed<'a>),
    /// Tags that match nothing, for the plugin to report once in a project. The answer is not read.
    UnknownTags {
        /// Each tag, and the warning at its first use.
        warnings: Vec<(String, Report)>,
    },
}

/// The way from a compile to whoever opened it.
#[derive(Default)]
pub struct Caller {
    need: Cell<String>,
    answer: Cell<Option<String>>,
    /// A hash of the answers, for the cache's key.
    answers: RefCell<Option<Sha256>>,
}

impl Caller {
    /// Stops the compile until the answer is there. One that cannot be read is an error in `problems`.
    pub async fn ask<Answer: DeserializeOwned>(&self, need: Need<'_>, problems: &mut Problems) -> Option<Answer> {
        self.need.set(to_json(&need));
        let answer = poll_fn(|_| self.answer.take().map_or(Poll::Pending, Poll::Ready)).await;
        if let Some(answers) = &mut *self.answers.borrow_mut() {
            answers.update(&answer);
            answers.update("\n");
        }
        serde_json::from_str(&answer).map_err(|error| problems.file.errors.push(unreadable(&need, &error))).ok()
    }

    /// Makes [`Self::key`] cover the answers from here on.
    pub fn start_key(&self, key: Sha256) {
        self.answers.replace(Some(key));
    }

    /// The cache's key, with the answers so far.
    pub fn key(&self) -> Option<crate::cache::Key> {
        Some(self.answers.borrow().clone()?.finalize().into())
    }

    pub fn take_need(&self) -> String {
        self.need.take()
    }

    pub fn supply(&self, answer: String) {
        self.answer.set(Some(answer));
    }
}

#[cold]
fn unreadable(need: &Need, error: &serde_json::Error) -> Diagnostic {
    let (code, cause) = match need {
        Need::Transforms(_) => {
            ("template-transform", "A transform has left a value in the tree that a template cannot hold")
        }
        Need::Imports(_) => ("invalid-answer", "A resolver has given a value that an import cannot hold"),
        _ => ("invalid-answer", "A preprocessor or compiler of the project has given a value that cannot be used"),
    };
    Diagnostic::new(code, Span::default(), format!("{cause}: {error}."))
}
