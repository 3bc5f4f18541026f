//! A component's content becomes its slots: `{ "title": () => { … }, $: [ … ] }`, with the changing ones under `$`.

use rustc_hash::FxHashSet;
use vuelo_source::text::key_order;
use vuelo_template::ast::{self, Element, Kind, Prop};
use vuelo_template::html::is_blank;
use vuelo_template::{Arena, Expr, Problem, Problems, names};

use super::place::{Holder, Place};
use super::{Built, Presence, Walk, children, v_for};
use crate::corrections::{BLANK_SLOT, LOOPED_SLOT};
use crate::ir::{Alternative, Block, LoopHead, Slot, SlotSource};
use crate::roots::is_spacing;
use crate::value::{Numbers, Value};

enum Group<'a> {
    Listed(Vec<Slot<'a>>),
    /// With whether a `v-else` may still follow.
    Choice(Vec<Alternative<'a>>, bool),
    Repeated(LoopHead<'a>, Slot<'a>),
}

/// The slots of one component, as far as they have been met.
pub struct Slots<'a> {
    groups: Vec<Group<'a>>,
    fixed_names: FxHashSet<&'a str>,
    pub drops_comments: bool,
    /// Whether anything but whitespace stands outside the slot templates.
    has_content: bool,
}

fn is_template(node: &ast::Node) -> bool {
    node.element().is_some_and(Element::is_slot_template)
}

pub fn collect<'a>(walk: &mut Walk<'a>, component: &'a Element<'a>, place: Place<'_, 'a>) -> &'a [SlotSource<'a>] {
    let (nodes, holder, arena) = (component.children, Holder::Component(component), walk.arena);
    if nodes.is_empty() {
        return &[];
    }
    let has_templates = nodes.iter().any(is_template);
    let drops_comments = has_templates || holder.is_transition_or_group();
    let mut slots = Slots { groups: Vec::new(), fixed_names: FxHashSet::default(), drops_comments, has_content: false };
    let content = nodes.iter().find(|&node| !is_template(node) && !slots.leaves_out(*node));
    // Vue's `transformComponentSlot` asks `trim`, which leaves nothing of `&nbsp;`.
    let is_visible = |node: &&ast::Node| matches!(node, ast::Node::Text(text, _) if !is_blank(text));
    let content = content
        .or_else(|| nodes.iter().find(is_visible).filter(|text| walk.options.corrects(&BLANK_SLOT, text.span())));
    slots.has_content = content.is_some();
    let own = component.directive(Kind::Slot);
    let outer = walk.slot_props.enter(own.and_then(Prop::expr));
    let (block, _) = children::block(walk, nodes, holder, place, Some(&mut slots));
    walk.slot_props.leave(outer);

    match (own, content) {
        (Some(directive), _) if has_templates => walk.problems.report(Problem::MixedSlotSyntax, directive.span),
        (_, Some(first)) if slots.fixed_names.contains("default") => {
            walk.problems.report(Problem::ContentBesideDefaultSlot, first.span());
        }
        (_, Some(_)) => slots.add(slot(own, block, arena, &mut walk.problems)),
        (_, None) => {}
    }
    arena.collect(slots.groups.into_iter().map(|group| match group {
        Group::Listed(mut list) => {
            list.sort_by_key(|slot| key_order(slot.name.content()));
            SlotSource::Listed(arena.collect(list))
        }
        Group::Choice(list, _) => SlotSource::Choice(arena.collect(list)),
        Group::Repeated(head, slot) => SlotSource::Repeated(head, slot),
    }))
}

fn slot<'a>(directive: Option<&Prop<'a>>, block: Block<'a>, arena: Arena<'a>, problems: &mut Problems) -> Slot<'a> {
    let name = directive.and_then(|it| Value::of_argument(it.argument, arena)).unwrap_or(Value::Text("default"));
    let parameters = directive.and_then(Prop::expr).filter(|expr| !expr.is_blank());
    names::check_variables(&[parameters], problems);
    Slot { name, parameters, block }
}

impl<'a> Slots<'a> {
    /// Whether `node`, a child of the component, is in no slot.
    pub fn leaves_out(&self, node: ast::Node) -> bool {
        (self.drops_comments && matches!(node, ast::Node::Comment(..))) || (!self.has_content && is_spacing(node))
    }

    fn add(&mut self, slot: Slot<'a>) {
        match (slot.name, self.groups.last_mut()) {
            (Value::Text(_), Some(Group::Listed(list))) => list.push(slot),
            (Value::Text(_), _) => self.groups.push(Group::Listed(vec![slot])),
            _ => self.groups.push(Group::Choice(vec![Alternative { condition: None, head: None, slot }], false)),
        }
    }

    pub fn add_template(&mut self, walk: &mut Walk<'a>, template: &'a Element<'a>, place: Place<'_, 'a>) -> Built<'a> {
        let (arena, directive) = (walk.arena, template.directive(Kind::Slot));
        let repeated = template.directive(Kind::For);
        let aliases = if let Some(ast::Value::Loop(it)) = repeated.map(|it| it.value) { &it.aliases[..] } else { &[] };
        let outer = walk.slot_props.hide(aliases);
        walk.slot_props.enter(directive.and_then(Prop::expr));
        let holder = Holder::Group { is_loop: repeated.is_some() };
        let (block, _) = children::block(walk, template.children, holder, place.of(template), None);
        walk.slot_props.leave(outer);
        let Walk { options, problems, .. } = walk;
        let mut slot = slot(directive, block, arena, problems);
        slot.name = slot.name.simplified(Numbers::AsText, arena);

        if let Some(branch) = template.props.iter().find(|prop| prop.kind.is_branch()) {
            // Vue's `transformTemplateSlot` loses a `v-for` beside a `v-if`.
            let repeated = repeated.filter(|it| options.corrects(&LOOPED_SLOT, it.span));
            let head = repeated.and_then(|it| v_for::head(template, it, options, arena, problems));
            self.add_branch(branch, head, slot, arena, problems);
        } else if let Some(repeated) = repeated {
            self.groups.extend(
                v_for::head(template, repeated, options, arena, problems).map(|head| Group::Repeated(head, slot)),
            );
        } else if slot.name.text().is_some_and(|name| !self.fixed_names.insert(name)) {
            problems.report(Problem::DuplicateSlotName, directive.map_or(template.span, |it| it.span));
        } else {
            self.add(slot);
        }
        Built::bare(Presence::Absorbed)
    }

    fn add_branch(
        &mut self,
        branch: &Prop<'a>,
        head: Option<LoopHead<'a>>,
        slot: Slot<'a>,
        arena: Arena<'a>,
        problems: &mut Problems,
    ) {
        if branch.kind != Kind::Else && branch.expr().is_none_or(Expr::is_blank) {
            problems.report(Problem::IfWithoutCondition, branch.span);
        }
        let condition = branch.expr().filter(|expr| !expr.is_blank()).map(|expr| Value::of(expr, arena));
        let alternative = Alternative { condition, head, slot };
        match self.groups.last_mut() {
            _ if branch.kind == Kind::If => self.groups.push(Group::Choice(vec![alternative], true)),
            Some(Group::Choice(list, is_open @ true)) => {
                *is_open = condition.is_some();
                list.push(alternative);
            }
            _ => problems.report(Problem::ElseWithoutIf, branch.span),
        }
    }
}
