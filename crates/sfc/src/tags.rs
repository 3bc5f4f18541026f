//! The tags that a template uses, for callers that must judge each of them before it is compiled.

use vuelo_template::{Dialect, ParseOptions, usage};

use crate::guard::guarded;

/// The distinct tags in a text.
pub fn list_tags(source: &str, dialect: Dialect) -> Vec<String> {
    let listed = guarded(source, |arena| {
        let mut tags = rustc_hash::FxHashSet::default();
        let document =
            vuelo_template::parse(arena, source, dialect, ParseOptions { skips_code: true, ..ParseOptions::default() });
        let templates = document.children.iter().filter_map(|node| node.element()).map(|block| block.children);
        for nodes in if dialect == Dialect::Sfc { templates.collect() } else { vec![document.children] } {
            usage::walk(nodes, &mut |node| tags.extend(node.element().map(|element| element.tag)));
        }
        let mut tags: Vec<_> = tags.into_iter().map(str::to_owned).collect();
        tags.sort_unstable();
        tags
    });
    listed.unwrap_or_default()
}
