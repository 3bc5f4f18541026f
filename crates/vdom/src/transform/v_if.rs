//! `<a v-if="x"/><b v-else/>` becomes `x ? <a key=0> : <b key=1>`.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use vuelo_template::Problem;
use vuelo_template::ast::{self, Kind, Role, Value};
use vuelo_template::branches::{Branch as Written, take_chain};

use super::{Context, Place};
use crate::helpers::Helper;
use crate::ir::{Branch, Build, Constancy, Js, Node, NodeKind, Nodes, Property};

/// The branches so far, by the text of their keys.
type Keyed<'a> = FxHashMap<Option<&'a str>, Vec<&'a ast::Element<'a>>>;

impl<'a> Context<'a> {
    /// Transforms the chain at the start of `nodes`, and takes it off. Its keys continue from `next_key`.
    pub(super) fn v_if(
        &mut self,
        nodes: &mut &[ast::Node<'a>],
        place: Place<'a>,
        starts_root: bool,
        next_key: &mut usize,
    ) -> &'a Node<'a> {
        let chain = take_chain(nodes, &mut self.problems);
        let mut keyed = Keyed::default();
        let is_whole_root = starts_root && nodes.iter().all(|node| node.is_trivia());
        let mut branches = self.arena.vec::<Branch>(chain.len());
        let mut blocks = self.arena.vec(chain.len());
        let mut once_slot = None;
        // Vue takes a later branch that has its own `v-if` for a second root.
        let first_root = chain.iter().rposition(|branch| branch.element.kinds.has(Kind::If)).unwrap_or(0);
        for (index, written) in chain.iter().enumerate() {
            self.check_key(written, &mut keyed);
            // Vue never leaves a `v-once` on a later branch, so nothing after it caches handlers.
            let is_once = self.enter_once(written.element) && index == 0;
            let condition = match (written.directive.kind, written.directive.expr()) {
                (Kind::Else, _) | (_, None) => Js::None,
                (_, Some(condition)) => Js::Code(self.code(condition)),
            };
            let children = self.branch_children(written, place, is_whole_root && index >= first_root);
            if !self.pushes_strings {
                self.merge_text(children, false);
                blocks.push(self.branch_block(written.element, children, *next_key + index));
                if !condition.is_none() {
                    self.helper(Helper::CreateComment);
                }
            }
            branches.push(Branch { condition, children: Cell::new(children) });
            if is_once {
                self.in_once = false;
                once_slot = Some(self.next_cache_slot());
            }
        }
        *next_key += chain.len();

        let label = Js::Text(if self.options.development { "v-if" } else { "" });
        let nothing = Js::Call(Helper::CreateComment, self.arena.slice(&[label, Js::Raw("true")]));
        let js = branches.iter().zip(&blocks).rfold(nothing, |alternate, (branch, &block)| {
            if branch.condition.is_none() { block } else { self.arena.conditional(branch.condition, block, alternate) }
        });
        let js = once_slot.map_or(js, |index| self.render_once(index, js));
        self.arena.node(NodeKind::If(branches.into_arena_slice()), js, chain[0].element.span)
    }

    fn check_key(&mut self, branch: &Written<'_, 'a>, keyed: &mut Keyed<'a>) {
        if let Some(key) = branch.element.prop("key") {
            let earlier = keyed.entry(key.expr().map(|expr| expr.text).or(key.text())).or_default();
            if earlier.iter().any(|other| self.has_same_key(other, key)) {
                self.problems.report(Problem::SameKeyInBranches, key.span);
            }
            earlier.push(branch.element);
        }
    }

    /// Vue compares the new key as written with the earlier one as rewritten, so most equal expressions pass.
    fn has_same_key(&mut self, earlier: &ast::Element<'a>, key: &ast::Prop<'a>) -> bool {
        match (earlier.prop("key").map(|other| other.value), key.value) {
            (Some(Value::Text(other)), Value::Text(text)) => other == text,
            (Some(Value::Expr(other)), Value::Expr(expr)) if other.text == expr.text => {
                let is_rewritten = earlier.role != Role::Template || earlier.kinds.has(Kind::For);
                !is_rewritten
                    || Js::Code(self.code(other)).as_simple_code().is_some_and(|code| code.pieces.concat() == expr.text)
            }
            _ => false,
        }
    }

    fn branch_children(&mut self, branch: &Written<'_, 'a>, place: Place<'a>, is_whole_root: bool) -> &'a Nodes<'a> {
        let element = branch.element;
        let in_transition = place.parent.is_some_and(|parent| matches!(parent.tag, "transition" | "Transition"));
        let keeps_comments = self.options.development && !in_transition;
        let comments = branch.trivia.iter().filter(|node| keeps_comments && matches!(node, ast::Node::Comment(..)));
        let mut body: Vec<_> = comments.copied().collect();
        let inner = Place { branch_parent: place.parent.filter(|_| body.is_empty()), ..place.inner() };
        // `<a v-else v-if="x">` starts a chain of its own inside the branch.
        if branch.directive.kind != Kind::If && element.kinds.has(Kind::If) {
            let props = element.props.iter().filter(|prop| !matches!(prop.kind, Kind::Else | Kind::ElseIf));
            let rest = ast::Element { props: self.arena.collect(props.copied()), ..*element };
            let rest = self.arena.alloc(rest);
            if is_whole_root && body.is_empty() {
                self.attrs_target = Some(rest);
            }
            body.push(ast::Node::Element(rest));
            return self.children(&body, inner);
        }
        if element.role == Role::Template && !element.kinds.has(Kind::For) {
            body.extend(element.children);
            if is_whole_root {
                self.give_attrs_to_only_child(&body);
            }
            return self.children(&body, inner);
        }
        if is_whole_root && body.is_empty() {
            self.attrs_target = Some(element);
        }
        let mut children = self.arena.vec(body.len() + 1);
        children.extend(body.into_iter().map(|comment| self.leaf(comment)));
        let is_transition_child =
            self.pushes_strings && self.is_sole_transition_slot(&[], &[ast::Node::Element(element)], inner);
        children.extend(self.structural(element, Place { is_transition_child, ..inner }));
        self.arena.nodes(children.into_arena_slice())
    }

    fn branch_block(&mut self, element: &ast::Element<'a>, children: &'a Nodes<'a>, key: usize) -> Js<'a> {
        let key = self.arena.generated(self.arena.numbered("", key), Constancy::Cacheable);
        if let [only] = children.get()
            && matches!(only.kind, NodeKind::Element(_) | NodeKind::For(_))
        {
            let js = only.js.get();
            if let Some(vnode) = super::v_once::inner_vnode(js) {
                self.set_block(vnode, true);
                self.add_key(Js::VNode(vnode), key);
                return js;
            }
            return self.add_key(js, key);
        }
        let flag = match element.role {
            Role::Template => crate::ir::flags::STABLE_FRAGMENT,
            _ => self.fragment_flag(children.get()),
        };
        let props = self.arena.object(&[Property::new("key", key)]);
        let fragment = self.fragment(props, Js::Nodes(children), flag, element.span);
        Js::VNode(self.vnode(fragment))
    }
}
