//! What a template asks of its script, which the script compiler needs before the template is compiled.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use vuelo_source::text::{camelize, is_simple_identifier, pascalize, trim};

use crate::ast::{Argument, Element, Kind, Node, Value};
use crate::html::is_native_tag;

/// Calls `visit` with each node, parents first.
pub fn walk<'a>(nodes: &[Node<'a>], visit: &mut impl FnMut(Node<'a>)) {
    for &node in nodes {
        visit(node);
        if let Node::Element(element) = node {
            walk(element.children, visit);
        }
    }
}

/// Every script variable that the template might refer to.
pub fn used_names<'a>(nodes: &[Node<'a>]) -> FxHashSet<Cow<'a, str>> {
    let mut names = FxHashSet::with_capacity_and_hasher(48, rustc_hash::FxBuildHasher);
    walk(nodes, &mut |node| match node {
        Node::Element(element) => add_element_names(element, &mut names),
        Node::Interpolation(expr, _) => names.extend(expr.references().map(Cow::Borrowed)),
        _ => {}
    });
    names
}

fn add_element_names<'a>(element: &Element<'a>, names: &mut FxHashSet<Cow<'a, str>>) {
    let tag = element.tag.split('.').next().unwrap_or_default();
    if !is_native_tag(tag) && !matches!(tag, "Transition" | "transition" | "TransitionGroup" | "transition-group") {
        names.extend([camelize(tag), pascalize(tag)]);
    }
    for prop in element.props {
        if prop.kind == Kind::Custom {
            names.insert(["v", &pascalize(prop.name)].concat().into());
        }
        if let Argument::Dynamic(expr) = prop.argument {
            names.extend(expr.references().map(Cow::Borrowed));
        }
        match prop.value {
            Value::Expr(expr) => names.extend(expr.references().map(Cow::Borrowed)),
            Value::Loop(v_for) => names.extend(v_for.source.references().map(Cow::Borrowed)),
            Value::Text(name) if prop.name == "ref" => _ = names.insert(name.into()),
            _ => {}
        }
    }
}

/// The variables that a `v-model` assigns to directly.
pub fn model_names<'a>(nodes: &[Node<'a>]) -> Vec<&'a str> {
    let mut names = Vec::new();
    walk(nodes, &mut |node| {
        if let Some(element) = node.element().filter(|element| element.kinds.has(Kind::Model)) {
            let models = element.props.iter().filter(|prop| prop.kind == Kind::Model).filter_map(|prop| prop.expr());
            names.extend(models.map(|expr| trim(expr.text)).filter(|name| is_simple_identifier(name)));
        }
    });
    names
}
