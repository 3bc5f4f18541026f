//! What one compile is given, and the component as the printers see it.

use std::borrow::Cow;

use oxc_allocator::Allocator;
use vuelo_script::Script;
use vuelo_source::{Bindings, Corrections};
use vuelo_template::ast::Node;
use vuelo_template::open_names::OpenNames;
use vuelo_transforms::ChangedTree;
use vuelo_types::Workspace;

use crate::blocks::Blocks;
use crate::needs::html::{Html, Trace};
use crate::needs::imports::Imports;
use crate::parts::vue_code::FromVue;
use crate::plan::Plan;
use crate::{FileOptions, Needs, Options, Part};

/// What one compile is given.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub options: &'a Options,
    pub workspace: &'a Workspace,
    pub file: &'a FileOptions,
    pub source: &'a str,
    pub filename: &'a str,
    pub relative_path: &'a str,
    pub id: &'a str,
}

/// A parsed template, and the text that its spans are in.
#[derive(Clone, Copy)]
pub struct Markup<'a> {
    pub source: &'a str,
    pub nodes: &'a [Node<'a>],
    /// What users' transforms have done, of which `nodes` are the result.
    pub changed: Option<&'a ChangedTree<'a>>,
}

/// A component that is ready to be printed.
#[derive(Clone, Copy)]
pub struct Component<'a> {
    pub job: Job<'a>,
    pub plan: Plan<'a>,
    pub arena: &'a Allocator,
    pub blocks: &'a Blocks<'a>,
    /// The source. Where places in the template's HTML can be traced, that follows on the next line.
    pub mapped: &'a str,
    /// Absent where the template is in another file or language, and this module does not compile it.
    pub markup: Option<Markup<'a>>,
    pub script: Option<&'a Script<'a>>,
    pub css_vars: &'a [Cow<'a, str>],
    pub custom_elements: &'a [String],
    /// What stands in for the template block.
    pub html: Option<&'a Html>,
    /// The types of the blocks whose `src` module another component has taken.
    pub taken_sources: &'a [String],
    /// Those with places in the source.
    pub corrections: &'a Corrections,
    /// Those with places in the markup's text.
    pub template_corrections: &'a Corrections,
    /// Present where the template is for Vue's own compiler.
    pub from_vue: Option<&'a FromVue<'a>>,
    /// Present where the plugin may import what the component leaves open.
    pub open: Option<&'a OpenNames<'a>>,
    pub imports: Option<&'a Imports>,
}

impl Job<'_> {
    /// Whether it makes the component's own module.
    pub fn is_main(self) -> bool {
        self.file.plugin.part == Part::Main
    }

    /// Those that the plugin's options give rise to.
    pub fn needs(self) -> Needs {
        self.options.plugin.needs.unwrap_or_default()
    }
}

impl<'a> Component<'a> {
    pub fn bindings(&self) -> Option<&'a Bindings<'a>> {
        self.script.map(Script::bindings)
    }

    /// The way back from the HTML that stands in for the template, if any does.
    pub fn trace(&self) -> Option<Trace<'a>> {
        Some(Trace::new(self.html?, self.job.source, self.blocks.template?))
    }
}
