//! What the virtual DOM finds on a component's instance, such as `$t` and `$style`. Vapor has no such object: Vue's
//! `genIdentifier` leaves the name bare inside `setup`, and elsewhere looks only at what `setup` returned.

use vuelo_source::text::is_reserved_in_modules;
use vuelo_source::{Binding, Diagnostic, Span};
use vuelo_template::OrderedSet;
use vuelo_template::backend::Options;
use vuelo_template::expression::is_keyword;
use vuelo_template::names::is_ambient;

use super::Printer;
use crate::corrections::{GLOBAL_PROPERTY, UNWRAPPED_REF};
use crate::helpers::Helper;

/// What the render code has to start with.
#[derive(Default)]
pub struct Needs<'a> {
    /// The names that nothing declares.
    names: OrderedSet<&'a str>,
    unwraps_refs: bool,
}

/// The prototype keeps getters such as the router's `$route` alive.
const GLOBALS: &str = "__proto__: it.appContext.config.globalProperties, ...it.type.__cssModules";

const MEMBERS: &str = "$props: it.props, $attrs: it.attrs, $slots: it.slots, $emit: it.emit, \
    $options: it.type, $host: it.ce, get $refs() { return it.refs }, \
    get $parent() { return view(it.parent) }, get $root() { return view(it.root) }";

/// A block is a node, a list of blocks, a component or a fragment.
const FIRST_NODE: &str = "get $el() { let at = it.block; \
    while (at && !at.nodeType) at = at[0] ?? at.block ?? at.nodes; return at }";

/// Whether `name` can only be on the instance. A bundler's `define` replaces `__VERSION__` and `process.env.A` by their text.
pub fn is_open(name: &str, options: &Options) -> bool {
    let is_given = is_ambient(name) || matches!(name, "$props" | "$emit" | "$attrs" | "$slots");
    let is_defined = name.starts_with("__") || name == "process";
    // Without a script every name lacks a binding, so there only its form says that it is the instance's.
    let is_known = options.bindings.is_some() || name.starts_with('$') || options.css_modules.contains(&name);
    options.binding(name).is_none() && !is_given && !is_defined && is_known
}

pub fn is_reserved(name: &str) -> bool {
    is_keyword(name) || is_reserved_in_modules(name)
}

/// Prints the way to `name`, which the script does not declare. Returns false, and prints nothing, to leave it to Vue's.
pub fn reach<'a>(p: &mut Printer<'_, 'a, '_>, name: &'a str, place: Span) -> bool {
    let options = &p.template.options;
    if matches!(name, "$" | "$data" | "$forceUpdate" | "$watch") {
        let error = Diagnostic::new("vapor-unsupported", place, format!("A Vapor component has no `{name}`."));
        p.problems.errors.push(error.with_hint("Keep state in the script's refs, and follow it with `watch()`."));
    }
    if !is_open(name, options) || !options.corrects(&GLOBAL_PROPERTY, place) {
        return false;
    }
    p.instance.names.insert(name);
    p.out.push_all(match options.is_inline() {
        false => ["_ctx", "", ".", name],
        true if is_reserved(name) => ["__instance", "", ".", name],
        true => ["__holder_", name, ".", name],
    });
    true
}

/// Notes a read of what the script declares, which goes through `_ctx` or does not reach it at all.
pub fn note_declared(p: &mut Printer, name: &str, binding: Binding, place: Span) {
    let options = &p.template.options;
    if matches!(binding, Binding::Data | Binding::Options) {
        let message = format!("`{name}` comes from the Options API, which a Vapor component does not run.");
        let error = Diagnostic::new("vapor-unsupported", place, message);
        p.problems.errors.push(error.with_hint("Declare it in <script setup>."));
    } else if binding.may_be_ref() && !(options.is_inline() || options.development || p.instance.unwraps_refs) {
        // Vue's `handleSetupResult` calls `proxyRefs` in development only.
        p.instance.unwraps_refs = options.corrects(&UNWRAPPED_REF, place);
    }
}

/// Prints the statements that the render code needs before all others.
pub fn declare(p: &mut Printer) {
    let Needs { names, unwraps_refs } = std::mem::take(&mut p.instance);
    let options = &p.template.options;
    // Where the script's options cannot be read, any of the names may be a ref that its `setup` returns.
    if unwraps_refs || !(names.is_empty() || options.is_inline() || options.development) {
        p.line("_ctx = ");
        p.call(Helper::ProxyRefs).with(p, |p| p.push("_ctx")).end(p);
    }
    if names.is_empty() {
        return;
    }
    p.line("const __instance = (function view(it) { return it && (it.proxy ?? { ");
    p.push(GLOBALS);
    if names.iter().any(|&name| matches!(name, "$host" | "$options" | "$parent" | "$refs" | "$root")) {
        p.out.push_all([", ", MEMBERS]);
    }
    if names.contains("$el") {
        p.out.push_all([", ", FIRST_NODE]);
    }
    if names.contains("$nextTick") {
        p.push(", $nextTick: ");
        p.helper(Helper::NextTick);
    }
    p.push(" }) })");
    p.list("(", ")").with(p, |p| p.helper(Helper::CurrentInstance)).end(p);
    if !options.is_inline() {
        // Other plugins import a name by the text `_ctx.name`, so that stays.
        return p.line(
            "_ctx = new Proxy(_ctx, { get: (own, name) => ([own, $props, __instance].find(it => name in it) ?? own)[name] })",
        );
    }
    // Failing the instance, the name is still the window's, or one that another plugin imports.
    for name in names.into_iter().filter(|name| !is_reserved(name)) {
        p.line("const __holder_");
        p.out.push_all([
            name,
            " = \"",
            name,
            "\" in __instance || typeof ",
            name,
            " === \"undefined\" ? __instance : ",
        ]);
        p.out.push_all([name, " === globalThis.", name, " ? globalThis : { ", name, ": ", name, " }"]);
    }
}
