//! A style block, compiled apart from its component.

mod origin;
mod statements;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_source::{Code, Corrections, Diagnostic, LineIndex, Printed, Report, Span};

use self::origin::Origins;
use crate::guard::guarded;
use crate::problems::{codes, is_installed, reports, sorted};

/// How a style block is compiled after the bundler's preprocessors.
#[derive(Debug, Default, Deserialize, TS)]
#[serde(default, rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct StyleOptions {
    filename: String,
    id: String,
    scoped: bool,
    is_production: bool,
    trim: Option<bool>,
    source_map: bool,
    skips_corrections: bool,
    /// Where the block's content is in its component.
    block: Option<BlockRange>,
}

/// Indexes into a JavaScript string.
#[derive(Clone, Copy, Debug, Deserialize, TS)]
pub struct BlockRange {
    start: u32,
    end: u32,
}

/// A compiled style.
#[derive(Default, Serialize, TS)]
pub struct StyleOutput {
    /// The CSS and its mappings.
    #[serde(skip)]
    pub printed: Printed,
    errors: Vec<Report>,
    warnings: Vec<Report>,
    #[ts(type = "string[]")]
    corrections: Vec<Code>,
    corrected: Vec<Report>,
}

/// Scopes plain CSS, and rewrites its `v-bind()`. Problems are placed in `component`, if there is one.
pub fn compile_style(css: &str, options: &StyleOptions, component: Option<&str>) -> StyleOutput {
    let StyleOptions { ref filename, ref id, scoped, is_production, trim, source_map, skips_corrections, block } =
        *options;
    let corrections = &Corrections::new(skips_corrections);
    let options =
        vuelo_style::Options { id, scoped, is_production, trim: trim != Some(false), source_map, corrections };
    let report = |problems: Vec<Diagnostic>| match component.zip(block) {
        Some((source, block)) if !problems.is_empty() => reports(in_component(problems, css, source, block), source),
        _ => reports(problems, css),
    };
    match guarded(css.len(), || vuelo_style::compile(css, &options)).flatten() {
        Ok(compiled) => {
            let warnings = if is_installed(filename) { Vec::new() } else { report(compiled.warnings) };
            let corrected = corrections.take_diagnostics();
            let (corrections, corrected) = (codes(&corrected), report(corrected));
            StyleOutput { printed: compiled.printed, errors: Vec::new(), warnings, corrections, corrected }
        }
        Err(error) => StyleOutput { errors: report(vec![error]), ..StyleOutput::default() },
    }
}

/// Moves problems from the CSS that a block became to the block.
#[cold]
fn in_component(problems: Vec<Diagnostic>, css: &str, source: &str, block: BlockRange) -> Vec<Diagnostic> {
    let (file, made) = (LineIndex::new(source), LineIndex::new(css));
    let start = file.byte_offset(block.start);
    let content = &source[Span::new(start, file.byte_offset(block.end.max(block.start)))];
    let moved = |span: Span| Span::sized(start + span.start, span.size());
    if let Some(padding) = css.strip_suffix(content).filter(|padding| padding.trim().is_empty()) {
        let unpadded = |span: Span| Span::sized(span.start.saturating_sub(padding.len() as u32), span.size());
        return sorted(problems).map(|problem| Diagnostic { span: moved(unpadded(problem.span)), ..problem }).collect();
    }
    let origins = Origins::new(content, css);
    let place = |problem: Diagnostic| {
        let origin = origins.of(problem.span);
        let span = origin.as_ref().map_or(Span::empty(start), |origin| moved(origin.span));
        if origin.is_some_and(|origin| origin.is_written_there) {
            return Diagnostic { span, ..problem };
        }
        let line: String = made.line(made.position(problem.span.start).line).trim().chars().take(200).collect();
        let message = format!("{}\nIn the CSS made from this block: {line}", problem.message);
        Diagnostic { message, span, ..problem }
    };
    sorted(problems).map(place).collect()
}
