//! Compiles the style blocks that are plain CSS.

use vuelo_script::Findings;
use vuelo_source::{Corrections, Diagnostic};

use crate::blocks::Block;
use crate::component::Component;

/// The CSS of each block, unless it is in another file or needs a preprocessor.
pub fn compile(component: &Component, findings: &mut Findings) -> Vec<Option<String>> {
    let (id, is_production) = (component.job.id, component.job.options.is_production);
    let compile_block = |block: &Block| {
        if block.get("src").is_some() || block.get("lang").is_some_and(|lang| lang != "css") {
            return None;
        }
        let corrections = &Corrections::new(component.job.options.plugin.skips_corrections);
        let options = vuelo_style::Options {
            id,
            scoped: block.has("scoped"),
            is_production,
            trim: true,
            source_map: false,
            corrections,
        };
        let place = |problem: Diagnostic| problem.shifted(block.element.content.start);
        let compiled = vuelo_style::compile(block.content, &options);
        let compiled = compiled.map_err(|error| findings.errors.push(place(error))).ok()?;
        findings.warnings.extend(compiled.warnings.into_iter().map(place));
        for (correction, span) in corrections.take() {
            _ = component.corrections.make(correction, span.move_right(block.element.content.start));
        }
        Some(compiled.printed.code)
    };
    component.blocks.styles.iter().map(compile_block).collect()
}
