//! What the view asks the compiler when a transform looks closely: an expression's words, a style, an asset's URL.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use vuelo_source::Span;
use vuelo_template::assets::{Asset, Imports};
use vuelo_template::expression::{ExpressionParser, Grammar, Identifier, Shape, Usage, is_global};
use vuelo_template::html::style::Declarations;
use vuelo_template::{Arena, AssetUrls};

use crate::offsets::Offsets;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    Words { text: String, grammar: Grammar },
    Style(String),
    Assets(Assets),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Assets {
    base: Option<String>,
    include_absolute: bool,
    /// The attributes of this tag that hold a URL, if not the standard ones.
    covered: Option<Vec<String>>,
    tag: String,
    /// The name and value of each prop that has both.
    attributes: Vec<Option<(String, String)>>,
    /// The imports so far. Those of a transform's own have no path.
    imports: Vec<Option<String>>,
}

/// The question and the answer are both JSON.
pub fn answer(question: &str, arena: Arena) -> serde_json::Result<String> {
    Ok(match serde_json::from_str(question)? {
        Question::Words { text, grammar } => words(arena.0.alloc_str(&text), grammar, arena).to_string(),
        Question::Style(text) => Declarations::parse(&text).to_json(),
        Question::Assets(question) => assets(&question, arena).to_string(),
    })
}

fn words<'a>(text: &'a str, grammar: Grammar, arena: Arena<'a>) -> Json {
    let whole = Span::sized(0, text.len() as u32);
    let expr = ExpressionParser::new(arena).parse(text, whole, grammar);
    let only =
        (expr.shape == Shape::Word).then_some(Identifier { span: whole, usage: Usage::Read, is_shorthand: false });
    let offsets = Offsets::new(text);
    let words = only.iter().chain(expr.identifiers).map(|word| {
        let usage = match word.usage {
            Usage::Name => "name",
            _ if is_global(&text[word.span]) => "global",
            Usage::Read => "read",
            Usage::Constructed => "constructed",
            Usage::Assigned { .. } | Usage::Updated { .. } => "assigned",
            Usage::Destructured => "destructured",
        };
        let (start, end) = offsets.units(word.span);
        json!([start, end, usage, word.is_shorthand])
    });
    json!({ "words": words.collect::<Json>(), "declared": expr.declared, "isConstant": expr.is_constant })
}

/// The assets' imports, at the indexes that they have among those of the transforms.
pub(crate) fn numbered_imports<'a, 'p>(paths: impl Iterator<Item = Option<&'p str>>, arena: Arena<'a>) -> Imports<'a> {
    let key = |(index, path): (usize, Option<&str>)| match path {
        Some(path) => arena.0.alloc_str(path),
        // No URL decodes to this, so it only keeps a place.
        None => arena.numbered("\0\0", index),
    };
    paths.enumerate().map(key).collect()
}

fn assets(question: &Assets, arena: Arena) -> Json {
    let tags = question.covered.clone().map(|names| FxHashMap::from_iter([(question.tag.clone(), names)]));
    let urls =
        AssetUrls { base: question.base.as_deref(), include_absolute: question.include_absolute, tags: tags.as_ref() };
    let mut imports = numbered_imports(question.imports.iter().map(Option::as_deref), arena);
    let mut attributes = question.attributes.clone();
    let mut values = Vec::new();
    for is_srcset in [false, true] {
        for (index, attribute) in attributes.iter_mut().enumerate() {
            let Some((name, text)) = attribute else { continue };
            let place = (&*question.tag, &**name);
            let asset = match is_srcset {
                false => urls.url(place, text, arena, &mut imports),
                true => urls.srcset(place, text, arena, &mut imports),
            };
            let (kind, value) = match asset {
                None => continue,
                Some(Asset::Text(value)) => ("text", value),
                Some(Asset::File(url)) => ("file", url.code(arena)),
                Some(Asset::Srcset(code)) => ("srcset", code),
            };
            values.push(json!([index, kind, value]));
            *attribute = (kind == "text").then(|| (name.clone(), value.to_owned()));
        }
    }
    json!({ "values": values, "added": imports.iter().skip(question.imports.len()).collect::<Vec<_>>() })
}
