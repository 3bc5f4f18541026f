//! A component's children become `{ name: withCtx((props) => [children]), _: flag }`.

use rustc_hash::FxHashSet;
use vuelo_template::Problem;
use vuelo_template::ast::{self, Kind, Role, Value};
use vuelo_template::expression::Expr;

use super::Context;
use super::element::Host;
use super::v_for::{loop_parameters, returning};
use crate::helpers::Helper;
use crate::ir::{Build, Element, Function, Js, Node, NodeKind, Nodes, Origin, Prop, Property};

/// The content of one slot.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    /// The `v-slot`, if it has one.
    pub directive: Option<&'a Prop<'a>>,
    /// The `<template>`, if it has one.
    pub template: Option<&'a Element<'a>>,
    pub children: &'a Nodes<'a>,
}

impl<'a> Slot<'a> {
    pub fn parameters(self) -> Js<'a> {
        self.directive.filter(|slot| slot.expr.is_some_and(|expr| !expr.is_blank())).map_or(Js::None, |slot| slot.value)
    }

    pub fn v_for(self) -> Option<&'a ast::Loop<'a>> {
        if let Value::Loop(v_for) = self.template?.written.directive(Kind::For)?.value { Some(v_for) } else { None }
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
    Some(Slot { directive: find(template.props, Kind::Slot), template: Some(template), children: template.children })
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

impl<'a> Context<'a> {
    pub(super) fn client_slots(&mut self, host: Host<'a, 'a>) -> Slots<'a> {
        self.slots(host, &mut |this, slot| {
            let parameters = Some(slot.parameters()).filter(|parameters| !parameters.is_none());
            let function: &Function = this.arena.function(parameters.as_slice(), Js::Nodes(slot.children));
            if let Some(template) =
                slot.template.filter(|_| slot.directive.is_some_and(|slot| !slot.argument.is_none()))
            {
                template.slot_function.set(Some(function));
            }
            Js::Call(Helper::WithCtx, this.arena.slice(&[Js::Function(function)]))
        })
    }

    /// `render` makes the function of each slot.
    pub fn slots(&mut self, host: Host<'a, 'a>, render: &mut dyn FnMut(&mut Self, Slot<'a>) -> Js<'a>) -> Slots<'a> {
        let arena = self.arena;
        self.helper(Helper::WithCtx);
        let nodes = host.children.get();
        let template_count = nodes.iter().filter(|node| node.has_role(Role::Template)).count();

        let own = find(host.props, Kind::Slot);
        let mut fixed = arena.vec(template_count + 2);
        let mut dynamic = Vec::new();
        if template_count == 0 || own.is_some() {
            if let Some(misplaced) = nodes.iter().find_map(|node| template_slot(node)?.directive) {
                self.problems.report(Problem::MixedSlotSyntax, misplaced.span);
            }
            let slot = Slot { directive: own, template: None, children: host.children };
            fixed.push(Property { key: slot.name(), value: render(self, slot) });
        } else {
            self.template_slots(nodes, &mut fixed, &mut dynamic, render);
        }

        let has_computed_name = fixed.iter().any(|slot| slot.key.as_text().is_none());
        let are_dynamic = has_computed_name || !dynamic.is_empty() || self.closes_over_scope(host);
        let flag = match () {
            () if are_dynamic => ["2", "2 /* DYNAMIC */"],
            () if forwards_slots(host.children) => ["3", "3 /* FORWARDED */"],
            () => ["1", "1 /* STABLE */"],
        };
        fixed.push(Property::new("_", Js::Raw(flag[usize::from(self.options.development)])));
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
            js = self.call(Helper::CreateSlots, &[js, Js::Array(arena.collect(entries))]);
        }
        Slots { js, are_dynamic }
    }

    fn template_slots(
        &mut self,
        nodes: &'a [&'a Node<'a>],
        fixed: &mut super::props::Properties<'a>,
        dynamic: &mut Vec<DynamicSlot<'a>>,
        render: &mut dyn FnMut(&mut Self, Slot<'a>) -> Js<'a>,
    ) {
        let arena = self.arena;
        let mut names = FxHashSet::default();
        let mut loose = arena.vec(0);
        let mut next_key = 0;
        let mut follows_condition = false;
        for &node in nodes {
            let Some(slot @ Slot { template: Some(template), directive: Some(directive), .. }) = template_slot(node)
            else {
                loose.extend(Some(node).filter(|node| !node.is_comment()));
                follows_condition &= node.is_trivia();
                continue;
            };
            let mut entry = vec![Property::new("name", slot.name()), Property::new("fn", render(self, slot))];
            let condition = template.props.iter().find(|prop| prop.kind == Kind::If && prop.expr.is_some());
            let branch =
                condition.or_else(|| template.props.iter().find(|prop| matches!(prop.kind, Kind::Else | Kind::ElseIf)));
            if let Some(branch) = branch {
                // A condition wins over a loop, but Vue still imports what the loop's source needs.
                if let Some(v_for) = slot.v_for() {
                    self.code(v_for.source);
                }
                entry.push(Property::new("key", Js::Text(arena.numbered("", next_key))));
                next_key += 1;
                let condition = branch.expr.filter(|expr| !expr.is_blank()).map_or(Js::None, |_| branch.value);
                if condition.is_none() && branch.kind == Kind::If {
                    self.problems.report(Problem::IfWithoutCondition, branch.span);
                }
                let link = (condition, arena.object(&entry));
                match dynamic.last_mut() {
                    _ if branch.kind == Kind::If => dynamic.push(DynamicSlot::Branches(vec![link])),
                    Some(DynamicSlot::Branches(branches)) if follows_condition => branches.push(link),
                    _ => self.problems.report(Problem::ElseWithoutIf, branch.span),
                }
            } else if let Some(v_for) = slot.v_for() {
                let source = Js::Code(self.code(v_for.source));
                let parameters = loop_parameters(arena, &self.aliases(v_for));
                let item = Js::Function(arena.function(parameters, returning(arena, arena.object(&entry))));
                dynamic.push(DynamicSlot::Loop(self.call(Helper::RenderList, &[source, item])));
            } else if slot.name().as_text().is_some_and(|name| !names.insert(name)) {
                self.problems.report(Problem::DuplicateSlotName, directive.span);
            } else {
                fixed.push(Property { key: slot.name(), value: entry[1].value });
            }
            follows_condition = branch.is_some_and(|branch| branch.kind != Kind::Else && branch.expr.is_some());
        }
        if let Some(content) = loose.iter().find(|node| !node.is_trivia()) {
            if names.contains("default") {
                self.problems.report(Problem::ContentBesideDefaultSlot, content.span);
            }
            let slot = Slot { directive: None, template: None, children: arena.nodes(loose.into_arena_slice()) };
            fixed.push(Property::new("default", render(self, slot)));
        }
    }

    /// Whether the slots may use variables of an enclosing `v-for` or `v-slot`.
    fn closes_over_scope(&self, host: Host<'_, 'a>) -> bool {
        if self.pushes_strings || !self.rewrites_names() {
            return self.slot_depth > 0 || self.for_depth > 0;
        }
        !self.scope.is_empty()
            && (host.props.iter().any(|prop| prop.kind == Kind::Slot && self.prop_mentions_scope(prop))
                || self.nodes_mention_scope(host.children.get()))
    }

    fn nodes_mention_scope(&self, nodes: &[&Node<'a>]) -> bool {
        nodes.iter().any(|node| match node.kind {
            NodeKind::Element(element) => {
                element.props.iter().any(|prop| self.prop_mentions_scope(prop))
                    || self.nodes_mention_scope(element.children.get())
            }
            NodeKind::If(branches) => branches.iter().any(|branch| {
                self.js_mentions_scope(branch.condition) || self.nodes_mention_scope(branch.children.get().get())
            }),
            NodeKind::For(repeated) => {
                self.js_mentions_scope(Js::Code(repeated.source)) || self.nodes_mention_scope(repeated.children.get())
            }
            NodeKind::Interpolation(code) => self.js_mentions_scope(Js::Code(code)),
            NodeKind::TextRun(parts) => self.nodes_mention_scope(parts),
            NodeKind::TextVNode(text) => self.nodes_mention_scope(&[text]),
            NodeKind::Text(_) | NodeKind::Comment(_) => false,
        })
    }

    fn prop_mentions_scope(&self, prop: &Prop<'a>) -> bool {
        // Vue has turned the `name` of `:[name]` into `name || ""` by now, and no longer sees the variable.
        let is_hidden = prop.kind == Kind::Bind && prop.argument.as_simple_code().is_some();
        prop.expr.is_some_and(|expr: &Expr| self.mentions_scope(expr))
            || (!is_hidden && self.js_mentions_scope(prop.argument))
    }

    fn js_mentions_scope(&self, js: Js<'a>) -> bool {
        matches!(js, Js::Code(code) if matches!(code.origin, Origin::Written(expr) if self.mentions_scope(expr)))
    }
}
