//! Creates what never changes only once: constant vnodes go into the cache, and constant props to the module's top.

use vuelo_source::Since;
use vuelo_template::ast::{Kind, Role};

use super::element::switches_namespace;
use super::stringify::stringify_runs;
use super::text::text_constancy;
use crate::helpers::{Helper, Helpers};
use crate::ir::{CacheStyle, Constancy, Element, Function, Js, Node, NodeKind, Nodes, VNode, flags};
use crate::state::{CacheSlots, Hoists, Input};

/// What holds a list of siblings.
#[derive(Clone, Copy, Default)]
struct Holder<'a> {
    node: Option<&'a Node<'a>>,
    /// The element that `node` is a child of.
    parent: Option<&'a Node<'a>>,
    /// Its one child is a block, or takes the component's attributes, so it cannot be shared.
    pins_child: bool,
    /// Slots can be called many times in one render, which static HTML does not allow.
    in_component: bool,
}

fn vnode_of<'a>(node: &Node<'a>) -> Option<&'a VNode<'a>> {
    if let Js::VNode(vnode) = node.js.get() { Some(vnode) } else { None }
}

/// Unlike [`Js::constancy`], it sees through normalising helpers and gives up on compound code: Vue's
/// `getGeneratedPropsConstantType` hoists `:class="[1]"`, but not `:a="[NaN]"`.
fn value_constancy(value: Js) -> Constancy {
    match value {
        Js::Text(_) => Constancy::Literal,
        Js::Call(Helper::NormalizeClass | Helper::NormalizeStyle, [inner]) => value_constancy(*inner),
        _ => value.as_simple_code().map_or(Constancy::Varies, |code| code.constancy),
    }
}

fn props_constancy(vnode: &VNode) -> Constancy {
    let Js::Object(properties) = vnode.props.get() else { return Constancy::Literal };
    properties.iter().map(|property| value_constancy(property.value)).min().unwrap_or(Constancy::Literal)
}

/// The function of the slot whose whole content is the children of `holder`.
fn slot_function<'a>(node: &Node<'a>, element: &Element<'a>, holder: Holder<'a>) -> Option<&'a Function<'a>> {
    let is_template = element.written.role == Role::Template;
    let Js::Object(slots) = vnode_of(if is_template { holder.parent? } else { node })?.children.get() else {
        return None;
    };
    if is_template {
        return element.slot_function.get();
    }
    match slots.iter().find(|slot| slot.key.as_text() == Some("default"))?.value {
        Js::Call(_, [Js::Function(function)]) => Some(function),
        _ => None,
    }
}

fn is_plain_vnode(node: &Node) -> bool {
    node.has_role(Role::Element) || matches!(node.kind, NodeKind::TextVNode(_))
}

/// Whether `node`, whose constancy has been worked out, goes into the cache.
fn is_cached(node: &Node) -> bool {
    is_plain_vnode(node) && node.constancy.get().unwrap_or_else(|| text_constancy(node)) >= Constancy::Cacheable
}

pub fn hoist<'a>(
    root: &'a Nodes<'a>,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
    hoists: &mut Hoists<'a>,
    cache: &mut CacheSlots<'a>,
) {
    let mut nodes = root.get().iter().filter(|child| !child.is_comment());
    let pins_child = matches!((nodes.next(), nodes.next()), (Some(only), None) if only.element().is_some());
    Hoister { input, helpers, hoists, cache }.hoist_children(root, Holder { pins_child, ..Holder::default() });
}

struct Hoister<'t, 'a> {
    input: &'t Input<'a>,
    helpers: &'t mut Helpers<'a>,
    hoists: &'t mut Hoists<'a>,
    cache: &'t mut CacheSlots<'a>,
}

impl<'a> Hoister<'_, 'a> {
    fn hoist_children(&mut self, children: &'a Nodes<'a>, holder: Holder<'a>) {
        let nodes = children.get();
        let mut cached_count = 0;
        for &node in nodes {
            if is_plain_vnode(node) && !holder.pins_child && self.constancy(node) >= Constancy::Cacheable {
                self.flag_as_cached(node);
                cached_count += 1;
            } else {
                self.hoist_inside(node, holder);
            }
        }
        let is_one_array = cached_count == nodes.len() && self.cache_as_array(children, holder);
        if cached_count == 0 {
            return;
        }
        if !holder.in_component {
            stringify_runs(children, is_cached, self.input, self.helpers);
        }
        for node in children.get().iter().filter(|node| !is_one_array && is_cached(node)) {
            node.js.set(self.cache.store(node.js.get(), CacheStyle::Plain));
        }
    }

    fn flag_as_cached(&self, node: &Node<'a>) {
        match (node.kind, node.js.get()) {
            (_, Js::VNode(vnode)) => vnode.patch_flag.set(flags::CACHED),
            (_, Js::Call(Helper::CreateText, [])) if !self.input.options.vue.has(Since::CachedSpaces) => {}
            (NodeKind::TextVNode(text), _) => {
                node.js.set(Js::Call(
                    Helper::CreateText,
                    self.input.arena.slice(&[text.js.get(), Js::PatchFlag(flags::CACHED)]),
                ));
            }
            _ => {}
        }
    }

    fn hoist_inside(&mut self, node: &'a Node<'a>, holder: Holder<'a>) {
        let body = |children: &Nodes| Holder {
            pins_child: children.get().len() == 1,
            in_component: holder.in_component,
            ..Holder::default()
        };
        match node.kind {
            NodeKind::Element(element) => {
                if let Some(vnode) = vnode_of(node).filter(|_| element.written.role == Role::Element)
                    && (holder.pins_child || self.constancy(node) == Constancy::Varies)
                {
                    self.hoist_props(vnode);
                }
                let in_component = holder.in_component || element.written.role == Role::Component;
                self.hoist_children(
                    element.children,
                    Holder { node: Some(node), parent: holder.node, pins_child: false, in_component },
                );
            }
            NodeKind::For(repeated) => self.hoist_children(repeated.children, body(repeated.children)),
            NodeKind::If(branches) => {
                for children in branches.iter().map(|branch| branch.children.get()) {
                    self.hoist_children(children, body(children));
                }
            }
            _ => {}
        }
    }

    fn hoist_props(&mut self, vnode: &VNode<'a>) {
        let are_constant = matches!(vnode.patch_flag.get(), 0 | flags::TEXT | flags::NEED_PATCH)
            && props_constancy(vnode) >= Constancy::Cacheable;
        for (part, is_hoisted) in [(&vnode.props, are_constant), (&vnode.dynamic_props, true)] {
            if is_hoisted && !part.get().is_none() {
                part.set(self.hoists.add(part.get(), Constancy::Cacheable));
            }
        }
    }

    /// Caches the list as a whole, where it is printed as one.
    fn cache_as_array(&mut self, children: &'a Nodes<'a>, holder: Holder<'a>) -> bool {
        let Some((node, element)) = holder.node.and_then(|node| Some((node, node.element()?))) else { return false };
        let place = match element.written.role {
            Role::Element => {
                vnode_of(node).map(|vnode| &vnode.children).filter(|place| matches!(place.get(), Js::Nodes(_)))
            }
            Role::Component | Role::Template => slot_function(node, element, holder).map(|function| &function.body),
            Role::Slot => None,
        };
        place.inspect(|place| place.set(self.cache.store(Js::Nodes(children), CacheStyle::Spread))).is_some()
    }

    fn constancy(&mut self, node: &Node<'a>) -> Constancy {
        let Some(element) = node.element() else { return text_constancy(node) };
        let constancy = node.constancy.get().unwrap_or_else(|| self.element_constancy(node, element));
        node.constancy.set(Some(constancy));
        constancy
    }

    fn element_constancy(&mut self, node: &Node<'a>, element: &Element<'a>) -> Constancy {
        let Some(vnode) = vnode_of(node).filter(|vnode| !vnode.is_component && vnode.patch_flag.get() == 0) else {
            return Constancy::Varies;
        };
        if vnode.is_block.get() && !switches_namespace(element.written) {
            return Constancy::Varies;
        }
        let mut constancy = props_constancy(vnode);
        for child in element.children.get() {
            if constancy == Constancy::Varies {
                break;
            }
            constancy = constancy.min(self.constancy(child));
        }
        if constancy > Constancy::SkipsPatch {
            let bound = element.props.iter().filter(|prop| prop.kind == Kind::Bind);
            constancy = bound.fold(constancy, |least, prop| least.min(prop.value.constancy()));
        }
        if vnode.is_block.get() && constancy > Constancy::Varies {
            if element.props.iter().any(|prop| prop.kind != Kind::Attribute) {
                return Constancy::Varies;
            }
            // What is never patched needs no block.
            self.helpers.set_block(vnode, false);
        }
        constancy
    }
}
