//! Reads and rewrites the `mappings` of a source map that has one source.

use oxc_sourcemap::{SourceMap, Token};
use vuelo_source::Position;

/// Each segment's place in the code, and its place in the source. Mappings that cannot be read have none.
pub fn segments(mappings: &str) -> Vec<(Position, Position)> {
    // Vue's segments name identifiers, and the decoder checks those indexes.
    let names = vec![""; mappings.len()];
    let json = serde_json::json!({ "version": 3, "sources": [""], "names": names, "mappings": mappings }).to_string();
    let Ok(map) = SourceMap::from_json_string(&json) else { return Vec::new() };
    let places = map.get_tokens().filter(|token| token.get_source_id().is_some()).map(|token| {
        let generated = Position { line: token.get_dst_line(), column: token.get_dst_col() };
        (generated, Position { line: token.get_src_line(), column: token.get_src_col() })
    });
    places.collect()
}

/// The same segments, with each place in the source moved.
pub fn remapped(mappings: &str, moved: impl Fn(Position) -> Position) -> String {
    let tokens = segments(mappings).into_iter().map(|(generated, original)| {
        let Position { line, column } = moved(original);
        Token::new(generated.line, generated.column, line, column, Some(0), None)
    });
    SourceMap::new(None, Vec::new(), None, vec!["".into()], Vec::new(), tokens.collect(), None).to_json().mappings
}
