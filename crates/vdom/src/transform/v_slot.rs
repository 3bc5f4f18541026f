//! A component's children become `{ name: withCtx((props) => [children]), _: flag }`.

use rustc_hash::FxHashSet;
use vuelo_template::ast::{self, Kind, Role, Value};
use vuelo_template::{Arena, Problem, Problems};

use super::element::PropsOwner;
use super::props::Properties;
use super::rewrite::rewrite;
use super::row_cache::row_function;
use super::v_for::{aliases, loop_parameters};
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Element, Js, Node, NodeKind, Nodes, Origin, Prop, Property};
use crate::state::{Input, Scopes};

/// The content of one slot.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    /// The `v-slot`, if it has one.
    pub directive: Option<&'a Prop<'a>>,
    /// The `<template>`, if it has one.
    pub template: Option<&'a Element<'a>>,
    pub children: &'a Nodes<'a>,
    /// Whether only comments and whitespace stand between it and the slot before.
    is_adjacent: bool,
    /// What renders it, which the target fills in.
    pub function: Js<'a>,
}

impl<'a> Slot<'a> {
    fn new(directive: Option<&'a Prop<'a>>, children: &'a Nodes<'a>) -> Self {
        Self { directive, template: None, children, is_adjacent: false, function: Js::None }
    }

    pub fn parameters(self) -> Js<'a> {
        self.directive.filter(|slot| slot.expr.is_some_and(|expr| !expr.is_blank())).map_or(Js::None, |slot| slot.value)
    }

    pub fn v_for(self) -> Option<&'a ast::Loop<'a>> {
        if let Value::Loop(v_for) = self.template?.written.directive(Kind::For)?.value { Some(v_for) } else { None }
    }

    /// Maps the slot's `function` to its `<template>`, or else to `owner`.
    pub fn placed(self, function: Js<'a>, owner: PropsOwner<'_, 'a>, input: &Input<'a>) -> Js<'a> {
        let span = self.template.map_or(owner.written, |template| template.written).span;
        Js::At(input.arena.alloc((&input.source[span], function)))
    }

    fn name(self) -> Js<'a> {
        self.directive.map_or(Js::None, |slot| slot.argument).or(Js::Text("default"))
    }
}

pub struct Slots<'a> {
    pub js: Js<'a>,
    /// Whether the component must be patched whenever its parent is.
    pub are_dynamic: bool,
}

/// A slot that is not always there.
enum DynamicSlot<'a> {
    Loop(Js<'a>),
    /// Each branch's condition and slot.
    Branches(Vec<(Js<'a>, Js<'a>)>),
}

fn find<'a>(props: &'a [Prop<'a>], kind: Kind) -> Option<&'a Prop<'a>> {
    props.iter().find(|prop| prop.kind == kind)
}

fn template_slot<'a>(node: &Node<'a>) -> Option<Slot<'a>> {
    let template = node.element().filter(|element| element.written.is_slot_template())?;
    Some(Slot { template: Some(template), ..Slot::new(find(template.props, Kind::Slot), template.children) })
}

/// Whether a `<slot>` stands anywhere in `nodes`.
fn forwards_slots(nodes: &Nodes) -> bool {
    nodes.get().iter().any(|node| match node.kind {
        NodeKind::Element(element) => element.written.role == Role::Slot || forwards_slots(element.children),
        NodeKind::If(branches) => branches.iter().any(|branch| forwards_slots(branch.children.get())),
        NodeKind::For(repeated) => forwards_slots(repeated.children),
        _ => false,
    })
}

/// The slots that the children of `owner` fill. Content outside the templates comes last.
pub fn gather<'a>(owner: PropsOwner<'a, 'a>, arena: Arena<'a>, problems: &mut Problems) -> &'a mut [Slot<'a>] {
    let nodes = owner.children.get();
    let template_count = nodes.iter().filter(|node| node.has_role(Role::Template)).count();
    let own = find(owner.props, Kind::Slot);
    let mut slots = arena.vec(template_count + 1);
    if template_count == 0 || own.is_some() {
        if let Some(misplaced) = nodes.iter().find_map(|node| template_slot(node)?.directive) {
            problems.report(Problem::MixedSlotSyntax, misplaced.span);
        }
        slots.push(Slot::new(own, owner.children));
        return slots.into_arena_slice_mut();
    }
    let mut loose = arena.vec(0);
    let mut is_adjacent = true;
    for &node in nodes {
        if let Some(slot) = template_slot(node) {
            slots.push(Slot { is_adjacent: std::mem::replace(&mut is_adjacent, true), ..slot });
        } else {
            loose.extend(Some(node).filter(|node| !node.is_comment()));
            is_adjacent &= node.is_trivia();
        }
    }
    if !loose.iter().all(|node| node.is_trivia()) {
        slots.push(Slot::new(None, arena.nodes(loose.into_arena_slice())));
    }
    slots.into_arena_slice_mut()
}

/// `withCtx((props) => [children])`
pub fn client_function<'a>(slot: Slot<'a>, owner: PropsOwner<'_, 'a>, input: &Input<'a>) -> Js<'a> {
    let arena = input.arena;
    let parameters = Some(slot.parameters()).filter(|parameters| !parameters.is_none());
    let function = arena.function(parameters.as_slice(), Js::Nodes(slot.children));
    if let Some(template) = slot.template.filter(|_| slot.directive.is_some_and(|slot| !slot.argument.is_none())) {
        template.slot_function.set(Some(function));
    }
    // A function is mapped to its first child, so one without any needs a place.
    let is_empty = slot.template.is_some() && slot.children.get().is_empty();
    let function = if is_empty { slot.placed(Js::Function(function), owner, input) } else { Js::Function(function) };
    Js::Call(Helper::WithCtx, arena.slice(&[function]))
}

/// Puts `slots`, which have their functions, into one object.
pub fn assemble<'a>(
    owner: PropsOwner<'_, 'a>,
    slots: &[Slot<'a>],
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> Slots<'a> {
    let arena = input.arena;
    helpers.request(Helper::WithCtx);
    let (mut fixed, dynamic) = sort(slots, input, scopes, helpers, problems);
    let has_computed_name = fixed.iter().any(|slot| slot.key.as_text().is_none());
    let are_dynamic = has_computed_name || !dynamic.is_empty() || closes_over_scope(owner, input, scopes);
    let flag = match () {
        () if are_dynamic => ["2", "2 /* DYNAMIC */"],
        () if forwards_slots(owner.children) => ["3", "3 /* FORWARDED */"],
        () => ["1", "1 /* STABLE */"],
    };
    fixed.push(Property::new("_", Js::Raw(flag[usize::from(input.options.development)])));
    let mut js = Js::Object(fixed.into_arena_slice());
    if !dynamic.is_empty() {
        let entries = dynamic.iter().map(|slot| match slot {
            DynamicSlot::Loop(list) => *list,
            DynamicSlot::Branches(branches) => {
                branches.iter().rfold(Js::Raw("undefined"), |alternate, &(test, slot)| {
                    if test.is_none() { slot } else { arena.conditional(test, slot, alternate) }
                })
            }
        });
        js = helpers.call(Helper::CreateSlots, &[js, Js::Array(arena.collect(entries))]);
    }
    Slots { js, are_dynamic }
}

/// The slots that are always there, and the others.
fn sort<'a>(
    slots: &[Slot<'a>],
    input: &Input<'a>,
    scopes: &Scopes<'a>,
    helpers: &mut Helpers<'a>,
    problems: &mut Problems,
) -> (Properties<'a>, Vec<DynamicSlot<'a>>) {
    let arena = input.arena;
    let (mut fixed, mut dynamic) = (arena.vec(slots.len() + 1), Vec::new());
    let mut names = FxHashSet::default();
    let mut next_key = 0;
    let mut follows_condition = false;
    for &slot in slots {
        let (Some(template), Some(directive)) = (slot.template, slot.directive) else {
            if names.contains("default")
                && let Some(content) = slot.children.get().iter().find(|node| !node.is_trivia())
            {
                problems.report(Problem::ContentBesideDefaultSlot, content.span);
            }
            fixed.push(Property { key: slot.name(), value: slot.function });
            continue;
        };
        let entry = [Property::new("name", slot.name()), Property::new("fn", slot.function)];
        let condition = template.props.iter().find(|prop| prop.kind == Kind::If && prop.expr.is_some());
        let branch =
            condition.or_else(|| template.props.iter().find(|prop| matches!(prop.kind, Kind::Else | Kind::ElseIf)));
        if let Some(branch) = branch {
            // In `<template #a v-if="b" v-for="c in d">` the condition wins, but Vue's `trackVForSlotScopes` has
            // already asked for the helpers that `d` needs.
            if let Some(v_for) = slot.v_for() {
                rewrite(v_for.source, input, scopes, helpers, problems);
            }
            let key = Property::new("key", Js::Text(arena.numbered("", next_key)));
            next_key += 1;
            let condition = branch.expr.filter(|expr| !expr.is_blank()).map_or(Js::None, |_| branch.value);
            if condition.is_none() && branch.kind == Kind::If {
                problems.report(Problem::IfWithoutCondition, branch.span);
            }
            let link = (condition, Js::Object(arena.appended(&entry, key)));
            match dynamic.last_mut() {
                _ if branch.kind == Kind::If => dynamic.push(DynamicSlot::Branches(vec![link])),
                Some(DynamicSlot::Branches(branches)) if follows_condition && slot.is_adjacent => branches.push(link),
                _ => problems.report(Problem::ElseWithoutIf, branch.span),
            }
        } else if let Some(v_for) = slot.v_for() {
            let source = Js::Code(rewrite(v_for.source, input, scopes, helpers, problems));
            let parameters = loop_parameters(arena, &aliases(v_for, input, scopes, helpers, problems));
            let body = arena.returning(arena.object(&entry));
            let item = row_function(parameters, body, template.row_caches.get(), slot.name(), arena);
            dynamic.push(DynamicSlot::Loop(helpers.call(Helper::RenderList, &[source, item])));
        } else if slot.name().as_text().is_some_and(|name| !names.insert(name)) {
            problems.report(Problem::DuplicateSlotName, directive.span);
        } else {
            fixed.push(Property { key: slot.name(), value: slot.function });
        }
        follows_condition = branch.is_some_and(|branch| branch.kind != Kind::Else && branch.expr.is_some());
    }
    (fixed, dynamic)
}

/// Whether the slots may use variables of an enclosing `v-for` or `v-slot`.
fn closes_over_scope(owner: PropsOwner, input: &Input, scopes: &Scopes) -> bool {
    if owner.pushes_strings || !input.rewrites_names() {
        return scopes.slot_depth > 0 || scopes.for_depth > 0;
    }
    scopes.has_variables()
        && (owner.props.iter().any(|prop| prop.kind == Kind::Slot && prop_mentions(prop, scopes))
            || nodes_mention(owner.children.get(), scopes))
}

fn nodes_mention(nodes: &[&Node], scopes: &Scopes) -> bool {
    nodes.iter().any(|node| match node.kind {
        NodeKind::Element(element) => {
            element.props.iter().any(|prop| prop_mentions(prop, scopes))
                || nodes_mention(element.children.get(), scopes)
        }
        NodeKind::If(branches) => branches
            .iter()
            .any(|branch| js_mentions(branch.condition, scopes) || nodes_mention(branch.children.get().get(), scopes)),
        NodeKind::For(repeated) => {
            js_mentions(Js::Code(repeated.source), scopes) || nodes_mention(repeated.children.get(), scopes)
        }
        NodeKind::Interpolation(code) => js_mentions(Js::Code(code), scopes),
        NodeKind::TextRun(parts) => nodes_mention(parts, scopes),
        NodeKind::TextVNode(text) => nodes_mention(&[text], scopes),
        NodeKind::Text(_) | NodeKind::Comment(_) => false,
    })
}

fn prop_mentions(prop: &Prop, scopes: &Scopes) -> bool {
    // Vue's `transformBind` has turned the `name` of `:[name]` into `name || ""`, where `hasScopeRef` sees no variable.
    let is_hidden = prop.kind == Kind::Bind && prop.argument.as_simple_code().is_some();
    prop.expr.is_some_and(|expr| scopes.are_mentioned_by(expr)) || (!is_hidden && js_mentions(prop.argument, scopes))
}

fn js_mentions(js: Js, scopes: &Scopes) -> bool {
    matches!(js, Js::Code(code) if matches!(code.origin, Origin::Written(expr) if scopes.are_mentioned_by(expr)))
}
