//! The state that transforms share.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use vuelo_source::text::is_reserved_in_modules;
use vuelo_source::{Binding, Diagnostic, NameStack, Span};

use super::component::Resolution;
use crate::arena::Arena;
use crate::ast;
use crate::errors::Problem;
use crate::expression::{Expr, ExpressionParser};
use crate::helpers::{Helper, HelperSet};
use crate::ir::{Cache, CacheStyle, Constancy, Js, VNode};
use crate::{Options, Target};

pub type OrderedMap<K, V> = IndexMap<K, V, FxBuildHasher>;

pub struct Context<'a> {
    pub arena: Arena<'a>,
    pub source: &'a str,
    pub options: Options<'a>,
    /// Whether nodes become strings. Off in the vnode branch of a server slot.
    pub pushes_strings: bool,

    /// How often each helper has been asked for. Vue imports these even where hoisting later drops the call.
    helper_counts: [u32; Helper::ALL.len()],
    /// The components that the render function looks up or imports, by tag.
    pub components: OrderedMap<&'a str, Resolution<'a>>,
    /// How each component tag was resolved, for [`crate::inspect`].
    pub resolutions: Option<OrderedMap<&'a str, Resolution<'a>>>,
    pub directives: OrderedMap<&'a str, ()>,
    pub imports: OrderedMap<&'a str, ()>,
    pub hoists: Vec<Js<'a>>,
    pub cache_slots: u32,
    pub temporaries: usize,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,

    /// The variables of the enclosing `v-for` and `v-slot`.
    pub scope: NameStack<'a>,
    pub for_depth: u32,
    pub slot_depth: u32,
    pub in_once: bool,
    /// On the server: the element that gets the component's fallthrough attributes.
    pub attrs_target: Option<&'a ast::Element<'a>>,
    /// On the server: whether this is slot content, which gets the slot's scope id.
    pub in_server_slot: bool,
    /// The component's name as its file gives it.
    pub self_name: Option<&'a str>,
}

impl<'a> Context<'a> {
    pub fn new(arena: Arena<'a>, source: &'a str, mut options: Options<'a>) -> Self {
        let on_server = options.target == Target::Server;
        options.hoist_static &= !on_server;
        options.cache_handlers &= options.target == Target::Client;
        let path = options.filename.split('?').next().unwrap_or_default();
        Self {
            arena,
            source,
            options,
            pushes_strings: on_server,
            helper_counts: [0; Helper::ALL.len()],
            components: OrderedMap::default(),
            resolutions: None,
            directives: OrderedMap::default(),
            imports: OrderedMap::default(),
            hoists: Vec::new(),
            cache_slots: 0,
            temporaries: 0,
            errors: Vec::new(),
            warnings: Vec::new(),
            scope: NameStack::default(),
            for_depth: 0,
            slot_depth: 0,
            in_once: false,
            attrs_target: None,
            in_server_slot: false,
            self_name: vuelo_source::text::file_stem(path).map(|stem| arena.str(vuelo_source::text::pascalize(stem))),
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

    #[cold]
    pub fn report(&mut self, problem: Problem, span: Span) {
        self.errors.push(problem.at(span));
    }

    /// Reports what Vue lets pass in production.
    pub fn report_in_development(&mut self, problem: Problem, span: Span) {
        if self.options.development {
            self.report(problem, span);
        }
    }

    /// Parses an expression that is not part of the template.
    pub fn parse(&mut self, text: &'a str) -> &'a Expr<'a> {
        let mut parser = ExpressionParser::new(self.arena);
        let expr = parser.required(text, vuelo_source::span_in(self.source, text).unwrap_or_default());
        self.errors.append(&mut parser.errors);
        expr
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
        self.arena.generated(self.arena.numbered("_hoisted_", self.hoists.len()), constancy)
    }

    /// The variables of a loop or a slot become the parameters of a function in a module.
    fn check_variables(&mut self, patterns: &[Option<&'a Expr<'a>>]) {
        let mut names = NameStack::default();
        let count: usize = patterns.iter().flatten().map(|pattern| pattern.declared.len()).sum();
        for pattern in patterns.iter().flatten() {
            for &name in pattern.declared {
                let reason = if is_reserved_in_modules(name) || matches!(name, "eval" | "arguments") {
                    "is a reserved word"
                } else if names.contains(name) {
                    "is declared twice"
                } else {
                    names.extend((count > 1).then_some(name));
                    continue;
                };
                let error = Diagnostic {
                    message: format!("`{name}` {reason}."),
                    ..Problem::InvalidExpression.at(pattern.span)
                };
                self.errors.push(error.with_hint("Give the variable another name."));
            }
        }
    }

    /// Runs `visit` with the variables that `patterns` declare in scope.
    pub fn with_scope<T>(&mut self, patterns: &[Option<&'a Expr<'a>>], visit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        if self.rewrites_names() {
            self.check_variables(patterns);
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
