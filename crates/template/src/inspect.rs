//! Each stage as plain data, for people who want to see the compiler's work.
//!
//! Positions are indexes into the JavaScript string.

use serde_json::{Value as Json, json};
use vuelo_source::{LineIndex, Span, Writer};

use crate::ast::{self, Argument, Kind, Value};
use crate::ir::{self, Js, NodeKind, flags};
use crate::tokenizer::Token;
use crate::transform::Context;
use crate::transform::component::Resolution;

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

impl<'a> Context<'a> {
    pub(crate) fn describe_resolutions(&self) -> Json {
        let describe = |(tag, resolution): (&&str, &Resolution)| {
            let (by, target) = match *resolution {
                Resolution::BuiltIn(helper) => ("built-in", Some(helper.name())),
                Resolution::Dynamic => ("dynamic", None),
                Resolution::Binding(name) => ("binding", Some(name)),
                Resolution::Itself => ("self", None),
                Resolution::Registered => ("registration", None),
                Resolution::Imported(path) => ("import", Some(path)),
                Resolution::RegisteredOrImported(path) => ("registration-or-import", Some(path)),
            };
            json!({ "tag": tag, "by": by, "target": target })
        };
        self.resolutions.iter().flatten().map(describe).collect()
    }

    /// The code on one line, or null.
    fn show(&self, js: Js<'a>) -> Json {
        let hoisted =
            js.as_simple_code().and_then(|code| code.pieces.first()?.strip_prefix("_hoisted_")?.parse::<usize>().ok());
        let mut printer = self.printer(&Writer::new("", false));
        printer.print(hoisted.and_then(|number| self.hoists.get(number.checked_sub(1)?).copied()).unwrap_or(js));
        let lines: Vec<_> = printer.out.code().lines().map(str::trim_start).collect();
        if js.is_none() { Json::Null } else { lines.join(" ").into() }
    }

    pub(crate) fn describe(&self, nodes: &ir::Nodes<'a>) -> Json {
        nodes.get().iter().map(|node| self.describe_node(node)).collect()
    }

    fn describe_node(&self, node: &ir::Node<'a>) -> Json {
        let is_cached = matches!(node.js.get(), Js::Cache(_));
        let js = if let Js::Cache(cache) = node.js.get() { cache.value } else { node.js.get() };
        let mut json = match (node.kind, js) {
            (_, Js::Call(crate::helpers::Helper::CreateStatic, [html, _])) => {
                json!({ "type": "static", "code": self.show(*html) })
            }
            (NodeKind::Element(element), _) => {
                let (tag, role) = (element.written.tag, element.written.role);
                let mut json = json!({ "type": "element", "tag": tag, "role": role });
                json["children"] = self.describe(element.children);
                json
            }
            (NodeKind::If(branches), _) => {
                let describe = |branch: &ir::Branch<'a>| {
                    let mut json = json!({ "type": "branch", "code": self.show(branch.condition) });
                    json["children"] = self.describe(branch.children.get());
                    json
                };
                let mut json = json!({ "type": "if" });
                json["children"] = branches.iter().map(describe).collect();
                json
            }
            (NodeKind::For(repeated), _) => {
                let mut json = json!({ "type": "for", "code": self.show(Js::Code(repeated.source)) });
                json["children"] = self.describe(repeated.children);
                json
            }
            (NodeKind::Comment(text), _) => json!({ "type": "comment", "code": self.show(Js::Text(text)) }),
            (NodeKind::Interpolation(code), Js::None) => json!({ "type": "text", "code": self.show(Js::Code(code)) }),
            (NodeKind::TextVNode(text), _) => json!({ "type": "text", "code": self.show(text.js.get()) }),
            _ => json!({ "type": "text", "code": self.show(js) }),
        };
        let patch_flag = match (crate::transform::inner_vnode(js), js) {
            (Some(vnode), _) => {
                json["block"] = vnode.is_block.get().into();
                json["props"] = self.show(vnode.props.get());
                json["hoistedProps"] =
                    matches!(vnode.props.get(), Js::Code(code) if matches!(code.origin, ir::Origin::Generated)).into();
                json["dynamicProps"] = self.show(vnode.dynamic_props.get());
                vnode.patch_flag.get()
            }
            (_, Js::Call(_, [.., Js::PatchFlag(flag)])) => *flag,
            (_, Js::Template(_)) => {
                json["code"] = self.show(js);
                0
            }
            _ => 0,
        };
        json["cached"] = (is_cached || patch_flag == flags::CACHED).into();
        json["patchFlag"] = patch_flag.into();
        json["patchFlagNames"] = flags::names(patch_flag).collect();
        json
    }
}
