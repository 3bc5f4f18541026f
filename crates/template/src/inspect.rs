//! Each stage as plain data, for people who want to see the compiler's work.
//!
//! Positions are indexes into the JavaScript string.

use serde_json::{Value as Json, json};
use vuelo_source::{LineIndex, Span};

use crate::ast::{self, Argument, Kind, Value};
use crate::components::{Components, Resolution};
use crate::tokenizer::Token;

fn placed(mut json: Json, span: Span, lines: &LineIndex) -> Json {
    let position = lines.position(span.start);
    json["start"] = lines.utf16_offset(span.start).into();
    json["end"] = lines.utf16_offset(span.end).into();
    json["line"] = (position.line + 1).into();
    json["column"] = (position.column + 1).into();
    json
}

/// Describes the tokens of `source`.
pub fn tokens(tokens: &[Token], source: &str) -> Json {
    let lines = LineIndex::new(source);
    let describe = |token: &Token| {
        let (json, span) = match *token {
            Token::Text(span) | Token::RawText(span) => (json!({ "type": "text" }), span),
            Token::Interpolation(span) => (json!({ "type": "interpolation" }), span),
            Token::TagStart(name) => (json!({ "type": "tag-open", "name": &source[name] }), name.expand_left(1)),
            Token::Attribute(attribute) => {
                let value = attribute.value.map(|value| &source[value]);
                let span = Span::new(attribute.name.start, attribute.end);
                (json!({ "type": "attribute", "name": &source[attribute.name], "value": value }), span)
            }
            Token::TagEnd { span, self_closing } => (json!({ "type": "tag-close", "selfClosing": self_closing }), span),
            Token::EndTag { name, span } => (json!({ "type": "end-tag", "name": &source[name] }), span),
            Token::Comment { span, .. } => (json!({ "type": "comment" }), span),
            Token::Cdata(span) => (json!({ "type": "cdata" }), span),
            Token::Instruction(span) => (json!({ "type": "instruction" }), span),
        };
        let mut json = placed(json, span, &lines);
        json["text"] = source[span].into();
        json
    };
    tokens.iter().map(describe).collect()
}

/// Describes parsed nodes.
pub fn tree(nodes: &[ast::Node], lines: &LineIndex) -> Json {
    let describe = |node: &ast::Node| match *node {
        ast::Node::Text(text, span) => placed(json!({ "type": "text", "content": text }), span, lines),
        ast::Node::Comment(text, span) => placed(json!({ "type": "comment", "content": text }), span, lines),
        ast::Node::Interpolation(expr, span) => {
            placed(json!({ "type": "interpolation", "expression": expr.text }), span, lines)
        }
        ast::Node::Element(element) => {
            let mut json =
                json!({ "type": "element", "tag": element.tag, "role": element.role, "namespace": element.namespace });
            json["props"] = element.props.iter().map(|prop| placed(describe_prop(prop), prop.span, lines)).collect();
            json["children"] = tree(element.children, lines);
            placed(json, element.span, lines)
        }
    };
    nodes.iter().map(describe).collect()
}

fn describe_prop(prop: &ast::Prop) -> Json {
    if prop.kind == Kind::Attribute {
        return json!({ "type": "attribute", "name": prop.name, "value": prop.text() });
    }
    let (argument, is_dynamic) = match prop.argument {
        Argument::None => (None, false),
        Argument::Static(name) => (Some(name), false),
        Argument::Dynamic(expr) => (Some(expr.text), true),
    };
    let mut json = json!({
        "type": "directive",
        "name": prop.name,
        "argument": argument,
        "dynamicArgument": is_dynamic,
        "modifiers": prop.modifiers,
        "expression": prop.expr().map(|expr| expr.text),
    });
    if let Value::Loop(v_for) = prop.value {
        json["expression"] = v_for.source.text.into();
        json["aliases"] = v_for.aliases.iter().map(|alias| alias.map(|alias| alias.text)).collect();
    }
    json
}

/// Describes how each component tag was resolved.
pub fn resolutions(components: &Components) -> Json {
    let describe = |(tag, resolution): (&&str, &Resolution)| {
        let (by, target) = match *resolution {
            Resolution::BuiltIn(built_in) => ("built-in", Some(built_in.name())),
            Resolution::Dynamic => ("dynamic", None),
            Resolution::Binding(name) => ("binding", Some(name)),
            Resolution::Itself => ("self", None),
            Resolution::Registered => ("registration", None),
            Resolution::Imported(path) => ("import", path),
            Resolution::RegisteredOrImported(path) => ("registration-or-import", path),
        };
        json!({ "tag": tag, "by": by, "target": target })
    };
    components.log.iter().flatten().map(describe).collect()
}
