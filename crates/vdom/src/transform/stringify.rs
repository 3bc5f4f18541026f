//! A long run of constant siblings becomes `createStaticVNode("<p>…</p>", count)`, which mounts through `innerHTML`.

use vuelo_source::Span;
use vuelo_template::ast::{Kind, Namespace};
use vuelo_template::constant::{self, Constant};
use vuelo_template::html::{self, escape};

use super::v_bind::bound_name;
use crate::corrections::STATIC_HTML;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Code, Constancy, Element, Js, Node, NodeKind, Nodes, Origin, Prop};
use crate::state::Input;

/// A run is worth it from this many nodes, or from this many elements with attributes.
const ENOUGH: Weight = Weight { nodes: 20, with_props: 5 };

#[derive(Clone, Copy, Default)]
struct Weight {
    nodes: usize,
    with_props: usize,
}

/// HTML, with imported URLs between its parts.
#[derive(Default)]
struct Markup<'a> {
    parts: Vec<Js<'a>>,
    text: String,
    /// The first interpolation that [`evaluate`] gets wrong, as Vue does.
    misread: Option<Span>,
}

fn is_plain_attribute(name: &str, namespace: Namespace) -> bool {
    let is_known = match namespace {
        Namespace::Html => html::is_html_attribute(name),
        Namespace::Svg => html::is_svg_attribute(name),
        Namespace::Math => html::is_math_attribute(name),
    };
    is_known || name.starts_with("data-") || name.starts_with("aria-")
}

fn evaluate(code: &Code) -> Option<Constant> {
    let Origin::Written(expr) = code.origin else { return None };
    if !code.is_compound {
        return constant::evaluate(expr);
    }
    // Of `[NaN, 1]`, Vue's `evaluateConstant` sees only the words, and joins their values.
    expr.tree?;
    expr.words().map(|name| Some(constant::word(name)?.to_text())).collect::<Option<_>>().map(Constant::Text)
}

fn counts_by_presence(name: &str) -> bool {
    html::is_boolean_attribute(name) || name == "hidden"
}

/// Replaces each heavy enough run of `is_constant` nodes by its first, which then renders them all.
pub fn stringify_runs<'a>(
    children: &'a Nodes<'a>,
    is_constant: impl Fn(&Node) -> bool,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
) {
    let nodes = children.get();
    let mut kept = input.arena.vec(0);
    let (mut copied, mut start) = (0, 0);
    let mut weight = Weight::default();
    for end in 0..=nodes.len() {
        let added = nodes.get(end).filter(|node| is_constant(node)).and_then(|node| root_weight(node, input));
        if let Some(added) = added {
            weight = Weight { nodes: weight.nodes + added.nodes, with_props: weight.with_props + added.with_props };
            continue;
        }
        if (weight.nodes >= ENOUGH.nodes || weight.with_props >= ENOUGH.with_props)
            && let Some(js) = static_vnode(&nodes[start..end], input, helpers)
        {
            nodes[start].js.set(js);
            kept.extend(nodes[copied..=start].iter().copied());
            copied = end;
        }
        (start, weight) = (end + 1, Weight::default());
    }
    if copied > 0 {
        kept.extend(nodes[copied..].iter().copied());
        children.set(kept.into_arena_slice());
    }
}

fn root_weight<'a>(node: &Node<'a>, input: &Input<'a>) -> Option<Weight> {
    // `innerHTML` drops these when they have no table around them.
    let needs_table =
        |tag| matches!(tag, "caption" | "col" | "colgroup" | "tbody" | "td" | "tfoot" | "th" | "thead" | "tr");
    if node.element().is_some_and(|element| needs_table(element.written.tag) || element.written.kinds.has(Kind::Once)) {
        return None;
    }
    let mut weight = Weight::default();
    weigh(node, &mut weight, input).then_some(weight)
}

/// Adds `node` to `weight`, and tells whether HTML can express it.
fn weigh<'a>(node: &Node<'a>, weight: &mut Weight, input: &Input<'a>) -> bool {
    weight.nodes += 1;
    let Some(element) = node.element() else { return true };
    weight.with_props += usize::from(!element.props.is_empty());
    element.props.iter().all(|prop| is_expressible(element, prop, input))
        && element.children.get().iter().all(|child| weigh(child, weight, input))
}

fn is_expressible<'a>(element: &Element<'a>, prop: &Prop<'a>, input: &Input<'a>) -> bool {
    let (tag, namespace) = (element.written.tag, element.written.namespace);
    match (prop.kind, prop.argument) {
        (Kind::Attribute, _) => is_plain_attribute(prop.name, namespace),
        (Kind::Bind, Js::Text(name)) => {
            let name = bound_name(name, prop.modifiers, input);
            // These are set as properties, with values that need not be strings.
            let is_property = (counts_by_presence(name) && input.is_custom_element(tag))
                || (name == "value" && tag == "option" && namespace == Namespace::Html);
            let is_literal = prop.value.as_simple_code().is_some_and(|code| code.constancy == Constancy::Literal);
            is_plain_attribute(name, namespace) && is_literal && !is_property
        }
        (Kind::Bind, _) => false,
        _ => true,
    }
}

/// Gives nothing where a constant is beyond [`evaluate`], or HTML cannot say the same. The run then stays vnodes.
fn static_vnode<'a>(run: &[&'a Node<'a>], input: &Input<'a>, helpers: &mut Helpers<'a>) -> Option<Js<'a>> {
    let mut markup = Markup::default();
    run.iter().try_for_each(|node| write_node(node, &mut markup, input))?;
    // Vue's `stringifyStatic` writes out `<p><div/></p>`, which `innerHTML` turns into three siblings.
    let rearranged = run.iter().find_map(|node| html::first_rearranged(node.element()?.written, input.arena));
    if rearranged.or(markup.misread).is_some_and(|span| input.options.corrects(&STATIC_HTML, span)) {
        return None;
    }
    markup.parts.push(Js::Text(input.arena.str(markup.text)));
    Some(helpers.call(Helper::CreateStatic, &[input.arena.joined(&markup.parts), Js::Number(run.len() as i32)]))
}

fn write_node<'a>(node: &Node<'a>, out: &mut Markup<'a>, input: &Input<'a>) -> Option<()> {
    match node.kind {
        NodeKind::Text(text) => out.text.push_str(&escape(text)),
        NodeKind::Comment(text) => out.text.extend(["<!--", &escape(text), "-->"]),
        NodeKind::Interpolation(code) => {
            out.misread = out.misread.or(code.is_compound.then_some(node.span));
            out.text.push_str(&escape(&evaluate(code)?.to_display()));
        }
        NodeKind::TextRun(parts) => parts.iter().try_for_each(|part| write_node(part, out, input))?,
        NodeKind::TextVNode(text) => write_node(text, out, input)?,
        NodeKind::Element(element) => write_element(element, out, input)?,
        NodeKind::If(_) | NodeKind::For(_) => return None,
    }
    Some(())
}

fn write_element<'a>(element: &Element<'a>, out: &mut Markup<'a>, input: &Input<'a>) -> Option<()> {
    let tag = element.written.tag;
    out.text.extend(["<", tag]);
    let mut content = None;
    for prop in element.props {
        match (prop.kind, prop.argument, prop.value) {
            (Kind::Attribute, _, Js::Text(value)) => out.text.extend([" ", prop.name, "=\"", &escape(value), "\""]),
            (Kind::Attribute, ..) => out.text.extend([" ", prop.name]),
            (Kind::Bind, Js::Text(name), Js::Code(code)) => {
                write_binding(bound_name(name, prop.modifiers, input), code, out, input)?
            }
            (Kind::Html, _, Js::Code(code)) => {
                content = Some(
                    Some(evaluate(code)?)
                        .filter(|html| !html.is_nullish())
                        .map(|html| html.to_text())
                        .unwrap_or_default(),
                );
            }
            (Kind::Text, _, Js::Code(code)) => content = Some(escape(&evaluate(code)?.to_display()).into_owned()),
            _ => {}
        }
    }
    out.text.extend(input.options.scope_id.into_iter().flat_map(|id| [" ", id]));
    out.text.push('>');
    match content {
        Some(content) => out.text.push_str(&content),
        None => element.children.get().iter().try_for_each(|child| write_node(child, out, input))?,
    }
    if !html::is_void_tag(tag) {
        out.text.extend(["</", tag, ">"]);
    }
    Some(())
}

fn write_binding<'a>(name: &str, code: &'a Code<'a>, out: &mut Markup<'a>, input: &Input<'a>) -> Option<()> {
    let value = match code.origin {
        Origin::Style(text) => html::style::Declarations::parse(text).to_css(),
        Origin::Import | Origin::Hoisted(_) => {
            out.text.extend([" ", name, "=\""]);
            let before = input.arena.str(std::mem::replace(&mut out.text, "\"".to_owned()));
            out.parts.extend([Js::Text(before), Js::Raw(" + "), Js::Code(code), Js::Raw(" + ")]);
            return Some(());
        }
        Origin::Generated => String::new(),
        Origin::Written(_) => match (evaluate(code)?, name) {
            (value, _) if value.is_nullish() => return Some(()),
            (value, _) if counts_by_presence(name) && !value.is_truthy() && !matches!(value, Constant::Text(_)) => {
                return Some(());
            }
            (value, "class") => value.to_class(),
            (value, "style") => value.to_style(),
            (value, _) => value.to_text(),
        },
    };
    out.text.extend([" ", name, "=\"", &escape(&value), "\""]);
    Some(())
}
