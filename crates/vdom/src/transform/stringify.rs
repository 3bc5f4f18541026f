//! A long run of constant siblings becomes `createStaticVNode("<p>…</p>", count)`, which mounts through `innerHTML`.

use vuelo_template::ast::{Kind, Namespace};
use vuelo_template::constant::{self, Constant};
use vuelo_template::html::{self, escape};

use super::Context;
use crate::helpers::Helper;
use crate::ir::{Build, Code, Constancy, Element, Js, Node, NodeKind, Nodes, Origin, Prop};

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

impl<'a> Context<'a> {
    /// Replaces each heavy enough run of `is_constant` nodes by its first, which then renders them all.
    pub(super) fn stringify_runs(
        &mut self,
        children: &'a Nodes<'a>,
        is_constant: impl Fn(&mut Self, &Node<'a>) -> bool,
    ) {
        let nodes = children.get();
        let mut kept = self.arena.vec(0);
        let (mut copied, mut start) = (0, 0);
        let mut weight = Weight::default();
        for end in 0..=nodes.len() {
            let added = nodes.get(end).filter(|node| is_constant(self, node)).and_then(|node| self.root_weight(node));
            if let Some(added) = added {
                weight = Weight { nodes: weight.nodes + added.nodes, with_props: weight.with_props + added.with_props };
                continue;
            }
            if (weight.nodes >= ENOUGH.nodes || weight.with_props >= ENOUGH.with_props)
                && let Some(js) = self.static_vnode(&nodes[start..end])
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

    fn root_weight(&self, node: &Node<'a>) -> Option<Weight> {
        // `innerHTML` drops these when they have no table around them.
        let needs_table =
            |tag| matches!(tag, "caption" | "col" | "colgroup" | "tbody" | "td" | "tfoot" | "th" | "thead" | "tr");
        if node
            .element()
            .is_some_and(|element| needs_table(element.written.tag) || element.written.kinds.has(Kind::Once))
        {
            return None;
        }
        let mut weight = Weight::default();
        self.weigh(node, &mut weight).then_some(weight)
    }

    /// Adds `node` to `weight`, and tells whether HTML can express it.
    fn weigh(&self, node: &Node<'a>, weight: &mut Weight) -> bool {
        weight.nodes += 1;
        let Some(element) = node.element() else { return true };
        weight.with_props += usize::from(!element.props.is_empty());
        element.props.iter().all(|prop| self.is_expressible(element, prop))
            && element.children.get().iter().all(|child| self.weigh(child, weight))
    }

    fn is_expressible(&self, element: &Element<'a>, prop: &Prop<'a>) -> bool {
        let (tag, namespace) = (element.written.tag, element.written.namespace);
        match (prop.kind, prop.argument) {
            (Kind::Attribute, _) => is_plain_attribute(prop.name, namespace),
            (Kind::Bind, Js::Text(name)) => {
                let name = self.bound_name(name, prop.modifiers);
                // These are set as properties, with values that need not be strings.
                let is_property = (counts_by_presence(name) && self.is_custom_element(tag))
                    || (name == "value" && tag == "option" && namespace == Namespace::Html);
                let is_literal = prop.value.as_simple_code().is_some_and(|code| code.constancy == Constancy::Literal);
                is_plain_attribute(name, namespace) && is_literal && !is_property
            }
            (Kind::Bind, _) => false,
            _ => true,
        }
    }

    /// Gives nothing where a constant is beyond [`evaluate`]. The run then stays vnodes, which render the same.
    fn static_vnode(&mut self, run: &[&'a Node<'a>]) -> Option<Js<'a>> {
        let mut markup = Markup::default();
        run.iter().try_for_each(|node| self.write_node(node, &mut markup))?;
        markup.parts.push(Js::Text(self.arena.str(markup.text)));
        Some(self.call(Helper::CreateStatic, &[self.arena.joined(&markup.parts), Js::Number(run.len() as i32)]))
    }

    fn write_node(&self, node: &Node<'a>, out: &mut Markup<'a>) -> Option<()> {
        match node.kind {
            NodeKind::Text(text) => out.text.push_str(&escape(text)),
            NodeKind::Comment(text) => out.text.extend(["<!--", &escape(text), "-->"]),
            NodeKind::Interpolation(code) => out.text.push_str(&escape(&evaluate(code)?.to_display())),
            NodeKind::TextRun(parts) => parts.iter().try_for_each(|part| self.write_node(part, out))?,
            NodeKind::TextVNode(text) => self.write_node(text, out)?,
            NodeKind::Element(element) => self.write_element(element, out)?,
            NodeKind::If(_) | NodeKind::For(_) => return None,
        }
        Some(())
    }

    fn write_element(&self, element: &Element<'a>, out: &mut Markup<'a>) -> Option<()> {
        let tag = element.written.tag;
        out.text.extend(["<", tag]);
        let mut content = None;
        for prop in element.props {
            match (prop.kind, prop.argument, prop.value) {
                (Kind::Attribute, _, Js::Text(value)) => out.text.extend([" ", prop.name, "=\"", &escape(value), "\""]),
                (Kind::Attribute, ..) => out.text.extend([" ", prop.name]),
                (Kind::Bind, Js::Text(name), Js::Code(code)) => {
                    self.write_binding(self.bound_name(name, prop.modifiers), code, out)?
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
        out.text.extend(self.options.scope_id.into_iter().flat_map(|id| [" ", id]));
        out.text.push('>');
        match content {
            Some(content) => out.text.push_str(&content),
            None => element.children.get().iter().try_for_each(|child| self.write_node(child, out))?,
        }
        if !html::is_void_tag(tag) {
            out.text.extend(["</", tag, ">"]);
        }
        Some(())
    }

    fn write_binding(&self, name: &str, code: &'a Code<'a>, out: &mut Markup<'a>) -> Option<()> {
        let value = match code.origin {
            Origin::Style(text) => html::style::Declarations::parse(text).to_css(),
            Origin::Import | Origin::Hoisted(_) => {
                out.text.extend([" ", name, "=\""]);
                let before = self.arena.str(std::mem::replace(&mut out.text, "\"".to_owned()));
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
}
