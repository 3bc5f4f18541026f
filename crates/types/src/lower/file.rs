//! Reads and parses a file of types, once for each workspace.

use std::sync::Arc;

use oxc_allocator::Allocator;
use oxc_ast::ast::Statement;
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_span::{SourceType, Span};

use vuelo_source::stack::with_stack;
use vuelo_source::{limits, with_arena};

use super::Lowering;
use crate::disk::{self, Tracker, Weigh};
use crate::ir::{Generic, Inclusion, Module};
use crate::{FoundScript, GlobalTypes, MAX_TYPE_FILE_BYTES, ScriptsOf};

/// The module at `path`. A file that cannot be read or parsed gives an empty one, with the reason.
pub fn load(path: &Arc<str>, is_global: bool, scripts_of: ScriptsOf, tracker: &mut Tracker) -> Arc<Module> {
    tracker.memo(
        |caches| &caches.modules[usize::from(is_global)],
        path,
        |tracker| {
            let mut lowering = Lowering::new(path.clone(), true);
            lowering.module.error = lowering.file(path, is_global, scripts_of, tracker).err();
            Arc::new(lowering.finish())
        },
    )
}

/// The globals of a declaration file whose text the caller has given.
pub fn given(GlobalTypes { file, text }: &GlobalTypes, tracker: &mut Tracker) -> Arc<Module> {
    let parse = |_: &mut Tracker| {
        let mut lowering = Lowering::new(disk::path::absolute(file).into(), true);
        let parsed = with_stack(text.len(), || lowering.script(text, 0, SourceType::d_ts(), true));
        lowering.module.error = parsed.unwrap_or_else(|error| Err((error.message, 0))).err();
        Arc::new(lowering.finish())
    };
    tracker.memo(|caches| &caches.modules[1], &[file, "\0", text].concat(), parse)
}

impl Weigh for Arc<Module> {
    fn weight(&self) -> usize {
        self.bytes
    }
}

/// A module of our own. It has no path.
pub fn builtin(text: &str) -> Module {
    let mut lowering = Lowering::new(Arc::default(), false);
    lowering.script(text, 0, SourceType::d_ts(), false).expect("built-in types parse");
    lowering.finish()
}

/// The type parameters in a `generic` attribute. Errors in them will point at `span`.
pub fn generic_attribute(attribute: &str, span: Span) -> Box<[Generic]> {
    if limits::check_nesting(attribute).is_err() {
        return Box::default();
    }
    let (allocator, text) = (Allocator::default(), format!("function component<{attribute}\n>() {{}}"));
    let parsed = Parser::new(&allocator, &text, language(false)).parse();
    let Some(Statement::FunctionDeclaration(function)) = parsed.program.body.first() else { return Box::default() };
    Lowering { fixed_span: Some(span), ..Lowering::new(Arc::default(), false) }
        .generics(function.type_parameters.as_deref())
}

impl Lowering {
    fn file(
        &mut self,
        path: &str,
        is_global: bool,
        scripts_of: ScriptsOf,
        tracker: &mut Tracker,
    ) -> Result<(), (String, u32)> {
        let (stem, ending) = path.rsplit_once('.').unwrap_or((path, ""));
        let is_script = matches!(ending, "ts" | "tsx" | "mts" | "cts" | "js" | "jsx" | "mjs" | "cjs");
        let sidecar = (!is_script).then(|| format!("{stem}.d.{ending}.ts")).filter(|sidecar| tracker.is_file(sidecar));
        if !is_script && sidecar.is_none() && ending != "vue" {
            return Ok(());
        }
        let bytes = tracker.read(sidecar.as_deref().unwrap_or(path)).map_err(|error| (error.to_string(), 0))?;
        if bytes.len() > MAX_TYPE_FILE_BYTES {
            return Err((format!("It is larger than {} MiB.", MAX_TYPE_FILE_BYTES >> 20), 0));
        }
        let text = disk::decode(bytes);
        let refused = |error: vuelo_source::Diagnostic| (error.message, 0);
        if is_script || sidecar.is_some() {
            let is_definition = sidecar.is_some() || stem.ends_with(".d");
            let is_javascript = disk::is_javascript(path);
            let language = if is_definition { SourceType::d_ts() } else { language(is_javascript || ending == "tsx") };
            return with_stack(text.len(), || self.script(&text, 0, language, is_global)).map_err(refused)?;
        }
        let mut scripts = with_stack(text.len(), || scripts_of(&text)).map_err(refused)?;
        scripts.sort_by_key(|script| script.content.start);
        // Vue's compiler miscounts the gap between the blocks when `<script setup>` is the first of two.
        self.module.is_beyond_vue = scripts.len() > 1 && scripts[0].is_setup;
        self.props = Some(Vec::new());
        for FoundScript { content: span, has_jsx, .. } in scripts {
            let script = span.source_text(&text);
            with_stack(script.len(), || self.script(script, span.start, language(has_jsx), is_global))
                .map_err(refused)??;
        }
        let props = self.props.take();
        self.export_component(props.unwrap_or_default());
        Ok(())
    }

    fn script(&mut self, text: &str, offset: u32, language: SourceType, is_global: bool) -> Result<(), (String, u32)> {
        limits::check_nesting(text).map_err(|error| (error.message, offset + error.span.start))?;
        let options = ParseOptions { enable_ident_hashes: false, ..ParseOptions::default() };
        with_arena(|arena| {
            let parsed = Parser::new(arena, text, language).with_options(options).parse();
            self.add_parsed(&parsed, offset, is_global)?;
            self.module.bytes += arena.used_bytes();
            Ok(())
        })
    }

    fn add_parsed(&mut self, parsed: &ParserReturn, offset: u32, is_global: bool) -> Result<(), (String, u32)> {
        if parsed.panicked {
            let error = parsed.diagnostics.iter().next();
            let at = error.and_then(|error| error.labels.first()).map_or(0, |label| label.offset());
            return Err((error.map(|error| error.message.to_string()).unwrap_or_default(), offset + at));
        }
        self.enter(&parsed.program, offset);
        if let Some(mut props) = self.props.take() {
            props.extend(self.declared_props(&parsed.program.body));
            self.props = Some(props);
        }
        if is_global {
            let comments = parsed.program.comments.iter().map(|it| it.span.source_text(parsed.program.source_text));
            self.module.is_global = true;
            self.module.inclusions.extend(comments.filter_map(triple_slash_reference));
            self.global_statements(&parsed.program.body);
        } else {
            self.statements(&parsed.program.body);
        }
        Ok(())
    }
}

fn triple_slash_reference(comment: &str) -> Option<Inclusion> {
    let attributes = comment.strip_prefix("///")?.trim_start().strip_prefix("<reference")?;
    let value = |name: &str| {
        let quoted = attributes.match_indices(name).find_map(|(at, _)| {
            attributes[at + name.len()..].trim_start().strip_prefix('=')?.trim_start().strip_prefix(['"', '\''])
        })?;
        Some(quoted.split_once(['"', '\''])?.0.into())
    };
    value("path").map(Inclusion::Path).or_else(|| value("types").map(Inclusion::Types))
}

fn language(has_jsx: bool) -> SourceType {
    SourceType::ts().with_module(true).with_jsx(has_jsx)
}
