//! The state that transforms share.

use rustc_hash::FxHashMap;
use vuelo_source::{Binding, NameStack, Span};
use vuelo_template::assets::{FileUrl, Imports};
use vuelo_template::components::Components;
use vuelo_template::expression::Expr;
use vuelo_template::{Arena, OrderedSet, Problems, ast};

use crate::helpers::{Helper, HelperSet};
use crate::ir::{Build, Cache, CacheStyle, Constancy, Js, Origin, VNode};
use crate::{Options, Target};

pub struct Context<'a> {
    pub arena: Arena<'a>,
    pub source: &'a str,
    pub options: Options<'a>,
    /// Whether nodes become strings. Off in the vnode branch of a server slot.
    pub pushes_strings: bool,

    /// How often each helper has been asked for. Vue imports these even where hoisting later drops the call.
    helper_counts: [u32; Helper::ALL.len()],
    pub components: Components<'a>,
    pub directives: OrderedSet<&'a str>,
    pub imports: Imports<'a>,
    pub hoisted_urls: FxHashMap<FileUrl<'a>, usize>,
    pub hoists: Vec<Js<'a>>,
    pub cache_slots: u32,
    pub temporaries: usize,
    pub problems: Problems,

    /// The variables of the enclosing `v-for` and `v-slot`.
    pub scope: NameStack<'a>,
    pub for_depth: u32,
    pub slot_depth: u32,
    pub in_once: bool,
    /// On the server: the element that gets the component's fallthrough attributes.
    pub attrs_target: Option<&'a ast::Element<'a>>,
    /// On the server: whether this is slot content, which gets the slot's scope id.
    pub in_server_slot: bool,
}

impl<'a> Context<'a> {
    pub fn new(arena: Arena<'a>, source: &'a str, mut options: Options<'a>) -> Self {
        let on_server = options.target == Target::Server;
        options.hoist_static &= !on_server;
        options.cache_handlers &= options.target == Target::Client;
        Self {
            arena,
            source,
            options,
            pushes_strings: on_server,
            helper_counts: [0; Helper::ALL.len()],
            components: Components::new(arena, options.filename, options.bindings, options.components),
            directives: OrderedSet::default(),
            imports: Imports::default(),
            hoisted_urls: FxHashMap::default(),
            hoists: Vec::new(),
            cache_slots: 0,
            temporaries: 0,
            problems: Problems { development: options.development, ..Problems::default() },
            scope: NameStack::default(),
            for_depth: 0,
            slot_depth: 0,
            in_once: false,
            attrs_target: None,
            in_server_slot: false,
        }
    }

    pub fn on_server(&self) -> bool {
        self.options.target == Target::Server
    }

    /// Whether names are rewritten to reach their variables, rather than found through `with`.
    pub fn rewrites_names(&self) -> bool {
        self.options.target != Target::Function
    }

    pub fn binding(&self, name: &str) -> Option<Binding> {
        self.options.bindings?.get(name)
    }

    pub fn is_custom_element(&self, tag: &str) -> bool {
        self.options.custom_elements.iter().any(|custom| custom == tag)
    }

    /// Parses an expression that is not part of the template.
    pub fn parse(&mut self, text: &'a str) -> &'a Expr<'a> {
        Expr::parse(self.arena, text, vuelo_source::span_in(self.source, text).unwrap_or_default(), &mut self.problems)
    }

    #[inline]
    pub fn helper(&mut self, helper: Helper) -> Js<'a> {
        self.helper_counts[helper as usize] += 1;
        Js::Helper(helper)
    }

    pub fn release(&mut self, helper: Helper) {
        let count = &mut self.helper_counts[helper as usize];
        *count = count.saturating_sub(1);
    }

    pub fn requested_helpers(&self) -> HelperSet {
        let mut set = HelperSet::default();
        Helper::ALL
            .iter()
            .filter(|&&helper| self.helper_counts[helper as usize] > 0)
            .for_each(|&helper| set.add(helper));
        set
    }

    #[inline]
    pub fn call(&mut self, helper: Helper, arguments: &[Js<'a>]) -> Js<'a> {
        self.helper(helper);
        Js::Call(helper, self.arena.slice(arguments))
    }

    pub fn vnode(&mut self, vnode: VNode<'a>) -> &'a VNode<'a> {
        self.request_creator(&vnode);
        if !vnode.directives.is_none() {
            self.helper(Helper::WithDirectives);
        }
        self.arena.alloc(vnode)
    }

    pub fn request_creator(&mut self, vnode: &VNode) {
        if vnode.is_block.get() {
            self.helper(Helper::OpenBlock);
        }
        self.helper(vnode.creator(self.on_server()));
    }

    pub fn set_block(&mut self, vnode: &VNode, is_block: bool) {
        if vnode.is_block.get() {
            self.release(Helper::OpenBlock);
        }
        self.release(vnode.creator(self.on_server()));
        vnode.is_block.set(is_block);
        self.request_creator(vnode);
    }

    /// A block without an element of its own.
    pub fn fragment(&mut self, props: Js<'a>, children: Js<'a>, patch_flag: i32, span: Span) -> VNode<'a> {
        VNode {
            props: props.into(),
            children: children.into(),
            patch_flag: patch_flag.into(),
            is_block: true.into(),
            ..VNode::new(self.helper(Helper::Fragment), &self.source[span])
        }
    }

    pub fn next_cache_slot(&mut self) -> u32 {
        self.cache_slots += 1;
        self.cache_slots - 1
    }

    pub fn cache(&mut self, value: Js<'a>, style: CacheStyle) -> Js<'a> {
        Js::Cache(self.arena.alloc(Cache { index: self.next_cache_slot(), value, style }))
    }

    pub fn hoist(&mut self, value: Js<'a>, constancy: Constancy) -> Js<'a> {
        self.hoists.push(value);
        self.arena.derived(
            self.arena.numbered("_hoisted_", self.hoists.len()),
            constancy,
            Origin::Hoisted(self.hoists.len() - 1),
        )
    }

    /// Runs `visit` with the variables that `patterns` declare in scope.
    pub fn with_scope<T>(&mut self, patterns: &[Option<&'a Expr<'a>>], visit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        if self.rewrites_names() {
            vuelo_template::names::check_variables(patterns, &mut self.problems);
            self.scope.extend(patterns.iter().flatten().flat_map(|pattern| pattern.declared).copied());
        }
        let result = visit(self);
        self.scope.truncate(outer);
        result
    }

    /// Whether any word of `expr` is a variable of the template. Vue counts property names too.
    pub fn mentions_scope(&self, expr: &Expr) -> bool {
        !self.scope.is_empty() && expr.words().any(|word| self.scope.contains(word))
    }
}
