//! Opens a component: reads its blocks, makes the plan, and gets each answer that printing it will need.

use std::borrow::Cow;

use oxc_allocator::Allocator;
use vuelo_script::{Input, Language, Script, Source};
use vuelo_source::{Corrections, Since};
use vuelo_template::open_names::OpenNames;
use vuelo_template::{Arena, Dialect, ParseOptions, usage};

use crate::blocks::{Block, Blocks, scripts_of};
use crate::component::{Component, Job, Markup};
use crate::needs::html::Html;
use crate::needs::{Caller, custom_elements, html, imports, sources, transforms, vue_compiler};
use crate::parts::vapor;
use crate::parts::vue_code::FromVue;
use crate::plan::Plan;
use crate::problems::Problems;

impl Job<'_> {
    /// Gives the component to `finish`. Each `ask` waits for `caller` only if this component has that need.
    pub async fn open<T>(
        self,
        arena: &Allocator,
        caller: &Caller,
        finish: impl FnOnce(&Component, Problems) -> T,
    ) -> T {
        let mut blocks = Blocks::split(arena, self.source, self.options.parse_options(self.file));
        let mut problems = Problems::default();
        problems.file.errors = std::mem::take(&mut blocks.errors);
        let mut plan = Plan::new(self, &blocks);

        // The template's tree.
        let taken_sources = sources::ask(self, plan, &blocks, caller, &mut problems).await;
        let html = html::ask(self, plan, &blocks, caller, &mut problems).await;
        let (mapped, mut markup) = self.read_template(arena, &mut blocks, html.as_ref(), &mut problems);
        let job = Job { source: &mapped[..self.source.len()], ..self };
        let mut custom_elements = Cow::Borrowed(&*job.file.custom_elements);
        if let Some(markup) = markup.as_mut().filter(|_| job.needs().custom_elements) {
            custom_elements = custom_elements::ask(markup.nodes, caller, &mut problems).await.into();
            markup.nodes = custom_elements::apply(markup.nodes, &custom_elements, Arena(arena));
        }
        let is_parsed = !problems.has_errors();

        // The script's bindings.
        let [corrections, template_corrections] = [job.options.plugin.skips_corrections; 2].map(Corrections::new);
        let css_vars = blocks.css_variables();
        let model_names = || usage::model_names(blocks.template.map_or(&[], |template| template.element.children));
        let input = job.script_input(&blocks, !css_vars.is_empty(), &model_names, &corrections);
        let mut script = input.and_then(|input| Script::analyze(arena, input, &mut problems.file));
        if job.options.vue.has(Since::InstanceNamesInSetup)
            && let (Some(script), Some(template)) = (&mut script, blocks.template)
            && plan.is_inline()
            && template.content.contains('$')
        {
            let used = usage::used_names(template.element.children);
            script.declare_instance_names(|name| used.contains(name));
        }
        if plan.is_vapor && job.options.vue.has(Since::Vapor) {
            plan.is_vapor = !vapor::falls_back(&blocks, script.as_ref(), !css_vars.is_empty(), &corrections);
        }
        let mut component = Component {
            job,
            plan,
            arena,
            blocks: &blocks,
            mapped,
            markup,
            script: script.as_ref(),
            css_vars: &css_vars,
            custom_elements: &custom_elements,
            html: html.as_ref(),
            taken_sources: &taken_sources,
            corrections: &corrections,
            template_corrections: &template_corrections,
            from_vue: None,
            open: None,
            imports: None,
        };

        // Users' transforms, or else Vue's own compiler.
        let (mut changes, mut cause) = (None, vue_compiler::cause(&component));
        if job.needs().transforms && cause.is_none() && is_parsed {
            (changes, cause) = transforms::ask(&component, caller, &mut problems).await;
        }
        if let Some(changes) = &changes {
            component.markup = transforms::apply(&component, changes, &mut problems);
        }
        let vue_output = vue_compiler::ask(&component, cause, caller, &mut problems).await;
        let from_vue = vue_output.as_ref().map(|output| FromVue::parse(&component, output));
        component.from_vue = from_vue.as_ref();

        // Auto-imports.
        let kinds = job.needs().imports;
        let open = kinds.map(|kinds| OpenNames::new(kinds, None));
        component.open = open.as_ref();
        let imports = imports::ask(&component, caller, &mut problems).await;
        let supplied = kinds.zip(imports.as_ref()).map(|(kinds, found)| OpenNames::new(kinds, Some(found.supplied())));
        (component.open, component.imports) = (supplied.as_ref().or(component.open), imports.as_ref());

        finish(&component, problems)
    }
}

impl<'a> Job<'a> {
    /// Gives [`Component::mapped`] and the template's tree.
    fn read_template(
        self,
        arena: &'a Allocator,
        blocks: &mut Blocks<'a>,
        html: Option<&'a Html>,
        problems: &mut Problems,
    ) -> (&'a str, Option<Markup<'a>>) {
        let Some(html) = html else {
            let nodes = blocks.template.filter(Block::is_inline_html).map(|template| template.element.children);
            return (self.source, nodes.map(|nodes| Markup { source: self.source, nodes, changed: None }));
        };
        let (mut mapped, mut source) = (self.source, &*html.html);
        // A writer maps slices of one text, and this module holds code from both.
        if self.options.source_map && self.is_main() && html.has_origins() {
            mapped = Arena(arena).concat([self.source, "\n", source]);
            source = &mapped[self.source.len() + 1..];
            blocks.borrow_from(mapped);
        }
        let options =
            ParseOptions { prefers_javascript: !blocks.has_typescript(), ..self.options.parse_options(self.file) };
        let document = vuelo_template::parse(arena, source, Dialect::Html, options);
        problems.template.errors = document.errors;
        (mapped, Some(Markup { source, nodes: document.children, changed: None }))
    }

    fn script_input(
        self,
        blocks: &Blocks<'a>,
        has_css_vars: bool,
        model_names: &'a dyn Fn() -> Vec<&'a str>,
        corrections: &'a Corrections,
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
            global_types: self.options.plugin.global_types.as_ref(),
            scripts_of,
            workspace: self.workspace,
            aliases: &self.options.plugin.aliases,
            corrections,
        })
    }
}
