//! One compile: reads the blocks, makes the plan, and reports on what is made of them.

use std::borrow::Cow;

use oxc_allocator::Allocator;
use vuelo_script::{Input, Language, Script, Source};
use vuelo_source::{Bindings, LineIndex, Printed, Since};
use vuelo_template::ast::Node;
use vuelo_template::open_names::OpenNames;
use vuelo_template::{Dialect, usage};
use vuelo_transforms::{ChangedTree, UserChanges};
use vuelo_types::{Dependency, Workspace};

use crate::blocks::{Block, Blocks, scripts_of};
use crate::plan::{Host, Plan, is_vapor};
use crate::problems::{Problems, is_installed};
use crate::{BlockInfo, FileOptions, Options, Output, Part, Unlinked, module, parts};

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

impl<'a> Markup<'a> {
    fn edited(
        self,
        edits: &'a UserChanges,
        arena: &'a Allocator,
        is_javascript: bool,
        problems: &mut Problems,
    ) -> Self {
        let found = &mut problems.template;
        found.errors.extend(edits.reports(true, self.source));
        found.warnings.extend(edits.reports(false, self.source));
        let tree =
            edits.rebuild(self.nodes, self.source, vuelo_template::Arena(arena), is_javascript, &mut found.errors);
        Self { nodes: tree.nodes, changed: Some(arena.alloc(tree)), ..self }
    }
}

fn read_edits(json: &str, problems: &mut Problems) -> Option<UserChanges> {
    let refusal = |error| {
        let message = format!("A transform has left a value in the tree that a template cannot hold: {error}.");
        vuelo_source::Diagnostic::new("template-transform", Default::default(), message)
    };
    serde_json::from_str(json).map_err(|error| problems.file.errors.push(refusal(error))).ok()
}

/// A component whose blocks have been read.
#[derive(Clone, Copy)]
pub struct Component<'a> {
    pub job: Job<'a>,
    pub plan: Plan<'a>,
    pub arena: &'a Allocator,
    pub blocks: &'a Blocks<'a>,
    /// Absent where the template is in another file or language, and no HTML was given for it.
    pub markup: Option<Markup<'a>>,
    pub script: Option<&'a Script<'a>>,
    pub css_vars: &'a [Cow<'a, str>],
    pub slotted: bool,
    /// Present where the caller offers to import what the component leaves open.
    pub open: Option<&'a OpenNames<'a>>,
}

impl Job<'_> {
    pub fn run(self, arena: &Allocator) -> (Output, Vec<Dependency>) {
        self.with_component(arena, |component, problems, output| match self.file.host.part {
            Part::Main => {
                let module = module::compile(component, problems, output);
                if self.options.host.omits_blocks {
                    omit_unrequested(component.blocks, output);
                }
                module
            }
            Part::Template => parts::template::module(component, problems),
            Part::Bindings | Part::Blocks | Part::Tree => {
                output.bindings = component.bindings().map(binding_metadata);
                Printed::default()
            }
        })
    }

    /// Reads the blocks, lets `make` print them if they are sound enough, and reports on it all.
    pub fn with_component(
        self,
        arena: &Allocator,
        make: impl FnOnce(&Component, &mut Problems, &mut Output) -> Printed,
    ) -> (Output, Vec<Dependency>) {
        let parse_options = self.options.parse_options(self.file);
        let mut blocks = Blocks::split(arena, self.source, parse_options);
        let mut problems = Problems::default();
        problems.file.errors = std::mem::take(&mut blocks.errors);
        let css_vars = blocks.css_variables();
        let mut output = self.describe(&blocks, &css_vars);

        let markup = match (blocks.template, &self.file.host.template_source) {
            (Some(_), Some(html)) => {
                let options =
                    vuelo_template::ParseOptions { prefers_javascript: !blocks.has_typescript(), ..parse_options };
                let document = vuelo_template::parse(arena, html, Dialect::Html, options);
                problems.template.errors = document.errors;
                Some(Markup { source: html, nodes: document.children, changed: None })
            }
            (Some(block), None) if is_inline_html(block) => {
                Some(Markup { source: self.source, nodes: block.element.children, changed: None })
            }
            _ => None,
        };
        // The transforms were shown a tree whose JavaScript had not been checked.
        let edits = self.file.host.edits.as_deref().filter(|_| !problems.has_errors());
        let edits = edits.and_then(|json| read_edits(json, &mut problems));
        let markup = markup.map(|markup| match &edits {
            Some(edits) => markup.edited(edits, arena, !blocks.has_typescript(), &mut problems),
            None => markup,
        });
        if self.file.host.part == Part::Tree {
            let tree = markup.map(|markup| vuelo_transforms::show(markup.nodes, markup.source));
            output.code = serde_json::to_string(&tree).unwrap_or_default();
        } else if self.file.host.part != Part::Blocks {
            let model_names = || usage::model_names(blocks.template.map_or(&[], |template| template.element.children));
            let input = self.script_input(&blocks, !css_vars.is_empty(), &model_names);
            let mut script = input.and_then(|input| Script::analyze(arena, input, &mut problems.file));
            let open = self.file.host.auto_import.as_ref().map(OpenNames::new);
            let plan = Plan::new(self, &blocks);
            if self.options.vue.has(Since::InstanceNamesInSetup)
                && let (Some(script), Some(template)) = (&mut script, blocks.template)
                && plan.is_inline()
                && template.content.contains('$')
            {
                let used = usage::used_names(template.element.children);
                script.declare_instance_names(|name| used.contains(name));
            }
            let component = Component {
                job: self,
                plan,
                arena,
                blocks: &blocks,
                markup,
                script: script.as_ref(),
                css_vars: &css_vars,
                // vue-loader does not tell `compileScript` whether a style uses `:slotted()`, and Vue then assumes so.
                slotted: output.slotted || (plan.is_inline() && matches!(plan.host, Host::Webpack(_))),
                open: open.as_ref(),
            };
            let printed = make(&component, &mut problems, &mut output);
            output.unlinked = Unlinked::of(&component).map(Box::new);
            if !problems.has_errors() {
                (output.code, output.mappings) = (printed.code, printed.mappings);
            }
        }

        problems.report(self.source, self.file.host.template_source.as_deref(), &mut output);
        output.warnings.retain(|_| !is_installed(self.filename));
        let file = problems.file;
        let watched = file.dependencies.iter().filter(|dependency| dependency.is_watchable());
        output.dependencies = watched.map(|dependency| dependency.path().to_owned()).collect();
        output.dependencies.sort_unstable();
        output.dependencies.dedup();
        (output, file.dependencies)
    }

    fn describe(self, blocks: &Blocks, css_vars: &[Cow<str>]) -> Output {
        let lines = LineIndex::new(self.source);
        let info = |block: &Block| BlockInfo::new(block, &lines);
        Output {
            id: self.id.to_owned(),
            template: blocks.template.as_ref().map(info),
            script: blocks.script.as_ref().map(info),
            script_setup: blocks.setup.as_ref().map(info),
            styles: blocks.styles.iter().map(info).collect(),
            custom_blocks: blocks.custom.iter().map(info).collect(),
            css_vars: css_vars.iter().map(|expression| expression.to_string()).collect(),
            slotted: blocks.has_slotted_style(),
            vapor: is_vapor(self, blocks),
            ..Output::default()
        }
    }

    fn script_input<'a>(
        &'a self,
        blocks: &Blocks<'a>,
        has_css_vars: bool,
        model_names: &'a dyn Fn() -> Vec<&'a str>,
    ) -> Option<Input<'a>> {
        let source = |block: Block<'a>| Source { text: block.content, offset: block.element.content.start };
        Some(Input {
            vue: self.options.vue,
            filename: self.filename,
            script: blocks.script.map(source),
            setup: blocks.setup.map(source),
            language: Language::named(blocks.main_script()?.get("lang"))?,
            generic: blocks.setup.and_then(|setup| setup.get("generic")),
            is_production: self.options.is_production,
            is_custom_element: self.file.custom_element,
            hoist_constants: self.options.hoist_constants != Some(false),
            props_destructure: self.options.props_destructure(),
            has_css_vars,
            model_names,
            global_type_files: &self.options.global_type_files,
            scripts_of,
            workspace: self.workspace,
        })
    }
}

impl<'a> Component<'a> {
    pub fn bindings(&self) -> Option<&'a Bindings<'a>> {
        self.script.map(Script::bindings)
    }
}

/// Making the blocks' objects takes JavaScript longer than all else that it does with a result.
fn omit_unrequested(blocks: &Blocks, output: &mut Output) {
    if blocks.styles.is_empty()
        && blocks.custom.is_empty()
        && blocks.template.is_none_or(is_inline_html)
        && blocks.script.is_none_or(|script| !script.has("src"))
        && output.script_module.is_none()
    {
        (output.template, output.script, output.script_setup) = (None, None, None);
        output.script_lang = blocks.script.or(blocks.setup).and_then(|script| script.get("lang")).map(str::to_owned);
    }
}

pub fn is_inline_html(template: Block) -> bool {
    template.get("src").is_none() && matches!(template.get("lang"), None | Some("html"))
}

fn binding_metadata(bindings: &Bindings) -> serde_json::Value {
    let mut metadata = serde_json::json!(bindings.kinds);
    if bindings.from_options {
        metadata["__isScriptSetup"] = false.into();
    }
    if !bindings.prop_aliases.is_empty() {
        metadata["__propsAliases"] = serde_json::json!(bindings.prop_aliases);
    }
    metadata
}
