//! `<Transition>` takes one child, and must know whether `v-show` toggles it.

use oxc_allocator::ArenaVec;
use vuelo_template::Problem;
use vuelo_template::ast::Kind;

use super::{Context, span_of};
use crate::ir::{Build, Js, NodeKind, Nodes, Prop};

impl<'a> Context<'a> {
    pub(super) fn leave_transition(&mut self, props: &mut ArenaVec<'a, Prop<'a>>, children: &'a Nodes<'a>) {
        if children.get().is_empty() {
            return;
        }
        let span = span_of(children.get());
        children.set(self.without_trivia(children).get());
        if self.has_several(children) {
            self.problems.report_in_development(Problem::TransitionChildren, span);
        }
        let child = children.get().first().and_then(|child| child.element());
        if child.is_some_and(|child| child.written.kinds.has(Kind::Show)) {
            props.push(Prop { kind: Kind::Attribute, name: "persisted", ..Prop::binding(Js::None, Js::None, span) });
        }
    }

    fn without_trivia(&self, nodes: &Nodes<'a>) -> &'a Nodes<'a> {
        self.arena.nodes(self.arena.collect(nodes.get().iter().copied().filter(|node| !node.is_trivia())))
    }

    /// Branches already have their code, which keeps its comments. Only hoisting sees the shorter lists.
    fn has_several(&self, nodes: &Nodes<'a>) -> bool {
        let [only] = nodes.get() else { return true };
        match only.kind {
            NodeKind::For(_) => true,
            NodeKind::If(branches) => branches.iter().any(|branch| {
                branch.children.set(self.without_trivia(branch.children.get()));
                self.has_several(branch.children.get())
            }),
            _ => false,
        }
    }
}
