//! What the view asks the compiler to fill in a node: an expression's identifiers, a style, an asset's URL.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_source::Span;
use vuelo_template::assets::{Asset, Imports};
use vuelo_template::expression::{ExpressionParser, Grammar, Identifier, Shape, Usage, is_global};
use vuelo_template::html::style::Declarations;
use vuelo_template::{Arena, AssetUrls};

use crate::offsets::Offsets;

/// What `askTemplate` takes.
#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// Gets an `IdentifiersAnswer`.
    Identifiers { text: String, grammar: Grammar },
    /// The text of a `style` attribute. Gets the code of an object, as a string.
    Style(String),
    /// Gets an `AssetsAnswer`.
    Assets(AssetsQuestion),
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct IdentifiersAnswer<'a> {
    identifiers: Vec<IdentifierRecord>,
    /// The variables that a parameter list declares.
    declared: &'a [&'a str],
    is_constant: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct IdentifierRecord {
    start: u32,
    end: u32,
    usage: IdentifierUsage,
    is_shorthand: bool,
}

/// `name` is no reference to a variable, as with the `b` of `a.b`.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum IdentifierUsage {
    Name,
    Global,
    Read,
    Constructed,
    Assigned,
    Destructured,
}

/// Which of an element's attributes are URLs of assets.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct AssetsQuestion {
    base: Option<String>,
    include_absolute: bool,
    /// The attributes of this tag that hold a URL, if not the standard ones.
    covered: Option<Vec<String>>,
    tag: String,
    attributes: Vec<AssetAttribute>,
    /// The paths of the imports so far. Null for one that a transform added.
    imports: Vec<Option<String>>,
}

#[derive(Deserialize, TS)]
pub struct AssetAttribute {
    /// Among the element's props.
    index: usize,
    name: String,
    value: String,
}

#[derive(Serialize, TS)]
pub struct AssetsAnswer<'a> {
    values: Vec<AssetValue<'a>>,
    /// The paths to import.
    added: Vec<&'a str>,
}

/// What becomes of the attribute at `index`: another text, or the code of a binding.
#[derive(Serialize, TS)]
pub struct AssetValue<'a> {
    index: usize,
    kind: AssetKind,
    text: &'a str,
}

#[derive(PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum AssetKind {
    Text,
    File,
    Srcset,
}

/// The question and the answer are both JSON.
pub fn answer(question: &str, arena: Arena) -> serde_json::Result<String> {
    match serde_json::from_str(question)? {
        Question::Identifiers { text, grammar } => {
            serde_json::to_string(&identifiers(arena.0.alloc_str(&text), grammar, arena))
        }
        Question::Style(text) => serde_json::to_string(&Declarations::parse(&text).to_json()),
        Question::Assets(question) => serde_json::to_string(&assets(&question, arena)),
    }
}

fn identifiers<'a>(text: &'a str, grammar: Grammar, arena: Arena<'a>) -> IdentifiersAnswer<'a> {
    let whole = Span::sized(0, text.len() as u32);
    let expr = ExpressionParser::new(arena).parse(text, whole, grammar);
    let only =
        (expr.shape == Shape::Word).then_some(Identifier { span: whole, usage: Usage::Read, is_shorthand: false });
    let offsets = Offsets::new(text);
    let identifiers = only.iter().chain(expr.identifiers).map(|identifier| {
        let usage = match identifier.usage {
            Usage::Name => IdentifierUsage::Name,
            _ if is_global(&text[identifier.span]) => IdentifierUsage::Global,
            Usage::Read => IdentifierUsage::Read,
            Usage::Constructed => IdentifierUsage::Constructed,
            Usage::Assigned { .. } | Usage::Updated { .. } => IdentifierUsage::Assigned,
            Usage::Destructured => IdentifierUsage::Destructured,
        };
        let (start, end) = offsets.units(identifier.span);
        IdentifierRecord { start, end, usage, is_shorthand: identifier.is_shorthand }
    });
    IdentifiersAnswer { identifiers: identifiers.collect(), declared: expr.declared, is_constant: expr.is_constant }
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

fn assets<'a>(question: &'a AssetsQuestion, arena: Arena<'a>) -> AssetsAnswer<'a> {
    let tags = question.covered.clone().map(|names| FxHashMap::from_iter([(question.tag.clone(), names)]));
    let urls =
        AssetUrls { base: question.base.as_deref(), include_absolute: question.include_absolute, tags: tags.as_ref() };
    let mut imports = numbered_imports(question.imports.iter().map(Option::as_deref), arena);
    let mut texts: Vec<_> = question.attributes.iter().map(|attribute| Some(&*attribute.value)).collect();
    let mut values = Vec::new();
    // Vue has a transform for each. The second sees what the first left as an attribute.
    for is_srcset in [false, true] {
        for (attribute, remaining) in question.attributes.iter().zip(&mut texts) {
            let Some(text) = *remaining else { continue };
            let place = (&*question.tag, &*attribute.name);
            let asset = match is_srcset {
                false => urls.url(place, text, arena, &mut imports),
                true => urls.srcset(place, text, || true, arena, &mut imports),
            };
            let (kind, text) = match asset {
                None => continue,
                Some(Asset::Text(value)) => (AssetKind::Text, value),
                Some(Asset::File(url)) => (AssetKind::File, url.code(arena)),
                Some(Asset::Srcset(code)) => (AssetKind::Srcset, code),
            };
            *remaining = (kind == AssetKind::Text).then_some(text);
            values.push(AssetValue { index: attribute.index, kind, text });
        }
    }
    AssetsAnswer { values, added: imports.into_iter().skip(question.imports.len()).collect() }
}
