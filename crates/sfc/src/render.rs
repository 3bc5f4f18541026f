//! Hands the template and the styles' `v-bind()` to the template compiler, with what the other blocks tell it.

use vuelo_source::{LineIndex, Position, Printed, Writer};
use vuelo_template::CssVar;
use vuelo_vdom::{CssVarsCode, Declaration, Template};

use crate::ForeignRender;
use crate::job::{Component, Problems};

pub type Rendered<'a, 's> = vuelo_vdom::Output<'a, 's>;

impl<'a> Component<'a> {
    pub fn is_inline(&self) -> bool {
        let options = self.job.options;
        options.inline_template.unwrap_or(options.is_production)
            && self.blocks.setup.is_some()
            && self.blocks.template.is_none_or(|template| {
                template.get("src").is_none() && (self.markup.is_some() || self.job.file.render.is_some())
            })
    }

    fn keyed_css_vars(&self, ssr: bool) -> &'a [CssVar<'a>] {
        let (job, arena) = (self.job, self.arena);
        let key = |expression| {
            arena.alloc_str(&vuelo_style::variable_key(job.id, expression, job.options.is_production, ssr))
        };
        let variables: Vec<_> =
            self.css_vars.iter().map(|expression| CssVar { key: key(expression), expression }).collect();
        arena.alloc_slice_copy(&variables)
    }

    pub fn template_options(&self, inline: bool) -> vuelo_vdom::Options<'a> {
        let job = self.job;
        vuelo_vdom::Options {
            inline,
            scope_id: self.blocks.has_scoped_style().then(|| self.arena.alloc_concat_strs_array(["data-v-", job.id])),
            slotted: self.slotted,
            bindings: self.bindings(),
            css_vars: if job.options.ssr { self.keyed_css_vars(true) } else { &[] },
            ..job.options.template_options(job.filename, job.file)
        }
    }

    /// The name under which Vue looks for the render function.
    pub fn render_name(&self) -> &'static str {
        if self.job.options.ssr { "ssrRender" } else { "render" }
    }

    pub fn render<'s>(
        &self,
        declaration: Declaration,
        blank: &Writer<'s>,
        problems: &mut Problems,
    ) -> Option<Rendered<'a, 's>> {
        if let Some(foreign) = &self.job.file.render {
            return Some(self.adopt(foreign, declaration, blank));
        }
        let markup = self.markup?;
        let mut template =
            Template::new(self.arena, markup.source, markup.nodes, self.template_options(declaration.head.is_empty()));
        // A directive that did not parse would be reported again as one without a value.
        if problems.template.errors.is_empty() {
            problems.template.errors = template.take_errors();
        }
        problems.template.warnings = template.take_warnings();
        Some(template.generate(declaration, blank))
    }

    /// Takes over the text of Vue's own compiler.
    fn adopt<'s>(&self, foreign: &ForeignRender, declaration: Declaration, blank: &Writer<'s>) -> Rendered<'a, 's> {
        let (mut preamble, mut render) = (blank.fork(), blank.fork());
        preamble.push(&foreign.preamble);
        let exported = format!("export function {}", self.render_name());
        let (before, after) =
            foreign.code.split_once(&exported).filter(|_| !declaration.head.is_empty()).unwrap_or(("", &foreign.code));
        let replaced = foreign.code.len() - before.len() - after.len();
        let head = if replaced > 0 { declaration.head } else { "" };
        let origins = foreign.mappings.iter().flat_map(|mappings| origins(mappings, &foreign.code, self.job.source));
        let moved = origins.filter_map(|(at, original)| match (at as usize).checked_sub(before.len()) {
            None => Some((at, original)),
            Some(past) => past.checked_sub(replaced).map(|past| ((before.len() + head.len() + past) as u32, original)),
        });
        render.push_mapped(&[before, head, after].concat(), moved);
        let imports_unref = [&foreign.preamble, before].iter().any(|imports| imports.contains("unref as _unref"));
        Rendered { preamble, render, imports_unref, variables: Vec::new() }
    }

    /// The argument of `useCssVars`, where the script needs one.
    pub fn client_css_vars<'s>(&self, blank: &Writer<'s>, problems: &mut Problems) -> Option<CssVarsCode<'a, 's>> {
        // On the server it is the template that sets them, where there is one.
        let is_in_template = self.job.options.ssr && self.blocks.template.is_some();
        let script = self.script.filter(|_| !self.css_vars.is_empty() && !is_in_template)?;
        let options = vuelo_vdom::Options {
            bindings: script.css_bindings(),
            css_vars: self.keyed_css_vars(false),
            ..Default::default()
        };
        vuelo_vdom::compile_css_vars(self.arena, self.job.source, options, blank)
            .map_err(|errors| problems.file.errors.extend(errors))
            .ok()
    }

    /// The module behind a `type=template` request.
    pub fn template_module(&self, problems: &mut Problems) -> Printed {
        let source =
            self.markup.filter(|_| self.job.file.render.is_none()).map_or(self.job.source, |markup| markup.source);
        let mut out = Writer::new(source, self.job.options.source_map);
        let head = format!("export function {}", self.render_name());
        if let Some(rendered) = self.render(Declaration { head: &head, prunes_imports: false }, &out, problems) {
            out.append(&rendered.preamble);
            out.append(&rendered.render);
        }
        out.finish()
    }
}

/// Each mapping as an offset in `code` and one in `source`.
fn origins(mappings: &str, code: &str, source: &str) -> Vec<(u32, u32)> {
    let json =
        serde_json::json!({ "version": 3, "sources": [""], "names": vec![""; mappings.len()], "mappings": mappings })
            .to_string();
    let Ok(map) = oxc_sourcemap::SourceMap::from_json_string(&json) else { return Vec::new() };
    let (generated, original) = (LineIndex::new(code), LineIndex::new(source));
    let offsets = map.get_tokens().filter(|token| token.get_source_id().is_some()).map(|token| {
        let at = generated.offset(Position { line: token.get_dst_line(), column: token.get_dst_col() });
        (at, original.offset(Position { line: token.get_src_line(), column: token.get_src_col() }))
    });
    offsets.collect()
}
