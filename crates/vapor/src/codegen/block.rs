//! Prints a block: it creates its nodes, runs its operations and effects, and returns its roots.

use super::printer::bits;
use super::selector::Keyed;
use super::{Printer, component, directive, effects, operation, paths, props, v_for, v_if, v_model};
use crate::helpers::Helper;
use crate::ir::{Block, Checkpoint, Effect, Id, Link, NestedKind, Node, Operation, Outlet, Tag};
use crate::value::Value;

/// What a root is to the slot whose content it is. The runtime has to know where content may turn out empty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Root {
    /// It is in no slot, or the slot always shows something.
    Plain,
    /// It alone decides whether the slot is empty.
    Sole,
    /// It decides that together with others.
    Shared,
}

/// Whether `block` always shows something.
pub fn is_stable(p: &Printer, block: &Block) -> bool {
    block.roots.iter().any(|root| match root.nested.map(|nested| &nested.kind) {
        None => root.template.is_some_and(|index| !p.template.templates[index].escaped.starts_with("<!--")),
        Some(NestedKind::Component(component)) => !matches!(component.tag, Tag::Dynamic(..)),
        Some(NestedKind::Keyed(_, content)) => is_stable(p, content),
        Some(_) => false,
    })
}

/// `(parameter) => { … }`
pub fn function<'a>(p: &mut Printer<'_, 'a, '_>, parameter: &str, block: &Block<'a>, root: Root) {
    p.out.push_all(["(", parameter, ") => "]);
    p.braces(|p| statements(p, block, root, None));
}

pub fn statements<'a>(p: &mut Printer<'_, 'a, '_>, block: &Block<'a>, root: Root, keyed: Option<&Keyed<'a>>) {
    let root = match root {
        _ if root == Root::Plain || is_stable(p, block) => Root::Plain,
        _ if block.roots.iter().filter(|node| node.nested.is_some()).count() > 1 => Root::Shared,
        _ => root,
    };
    let outer_cursors = std::mem::take(&mut p.names.block_cursors);
    let mut pending = Pending {
        operations: block.operations,
        done: 0,
        effects: keyed.map_or(block.effects, |keyed| keyed.remaining),
    };
    for node in block.roots {
        create(p, node, None, root, &mut pending);
    }
    pending.operations[pending.done..].iter().for_each(|it| operation::print_line(p, it));
    effects::print(p, pending.effects, keyed);
    block.models.iter().for_each(|model| v_model::on_element(p, model));
    block.directives.iter().for_each(|directives| directive::print(p, directives));
    p.line("return ");
    match block.roots {
        [Node { id: Some(only), .. }] => p.node(*only),
        roots => p.list("[", "]").each(p, roots.iter().filter_map(|node| node.id), Printer::node).end(p),
    }
    p.names.block_cursors = outer_cursors;
}

/// The operations and effects of a block that have not been printed.
pub struct Pending<'a> {
    operations: &'a [Operation<'a>],
    done: usize,
    effects: &'a [Effect<'a>],
}

impl<'a> Pending<'a> {
    /// What stands before a nested block in the template runs before it.
    fn flush(&mut self, p: &mut Printer<'_, 'a, '_>, until: Checkpoint) {
        self.operations[self.done..until.operations.max(self.done)].iter().for_each(|it| operation::print_line(p, it));
        self.done = until.operations.max(self.done);
        let due;
        (due, self.effects) = self.effects.split_at(self.effects.partition_point(|effect| effect.time < until.time));
        effects::print(p, due, None);
    }
}

/// Creates a node that is not part of its parent's HTML, and whatever is inside it.
pub fn create<'a>(
    p: &mut Printer<'_, 'a, '_>,
    node: &Node<'a>,
    into: Option<(Id, Link)>,
    root: Root,
    pending: &mut Pending<'a>,
) {
    let Some(id) = node.id else { return };
    if let Some(template) = node.template {
        p.declare(id);
        p.template_variable(template);
        p.push("()");
        if let Some((parent, link)) = into.filter(|&(_, link)| link != Link::Loose) {
            let anchor = if let Link::Anchored(anchor) = link { Some(anchor) } else { None };
            p.call_line(Helper::Insert).node(p, id).node(p, parent).maybe(p, anchor, Printer::node).end(p);
        }
    }
    if let Some(nested) = node.nested {
        pending.flush(p, nested.start);
        if let Some((parent, link)) = into {
            let call = p.call_line(Helper::SetInsertionState).node(p, parent);
            match link {
                Link::Anchored(anchor) => call.node(p, anchor).end(p),
                Link::Appended(earlier) => call.number(p, earlier).end(p),
                _ => call.end(p),
            }
        }
        match &nested.kind {
            NestedKind::If(chain) => v_if::print(p, id, chain, root),
            NestedKind::For(repeated) => v_for::print(p, id, repeated, root),
            NestedKind::Component(component) => component::print(p, id, component, root),
            NestedKind::Outlet(outlet) => print_outlet(p, id, outlet, root),
            NestedKind::Keyed(key, content) => {
                p.declare(id);
                let call = p.call(Helper::CreateKeyedFragment).getter(p, *key);
                call.with(p, |p| function(p, "", content, root)).flag(p, root != Root::Plain).end(p);
            }
        }
    }
    paths::print(p, node, id, pending);
}

fn print_outlet<'a>(p: &mut Printer<'_, 'a, '_>, id: Id, outlet: &Outlet<'a>, root: Root) {
    let options = &p.template.options;
    let hides_scope = options.scope_id.is_some() && !options.slotted;
    let flags = bits([(hides_scope, 1), (outlet.once, 2), (root != Root::Plain, 4), (root == Root::Shared, 8)]);
    let is_bare =
        outlet.name.text() == Some("default") && outlet.props.is_empty() && outlet.fallback.is_none() && flags == 0;
    let fallback_root = if p.scope.in_slot { Root::Sole } else { Root::Plain };
    p.declare(id);
    p.call(Helper::CreateSlot)
        .maybe(p, (!is_bare).then_some(outlet.name), |p, name| match name {
            Value::Text(_) => super::expression::print(p, name),
            _ => p.getter(name),
        })
        .maybe(p, Some(outlet.props).filter(|sources| !sources.is_empty()), |p, sources| {
            props::getters(p, sources, &[])
        })
        .maybe(p, outlet.fallback.as_ref(), |p, fallback| function(p, "", fallback, fallback_root))
        .number(p, flags)
        .end(p);
}
