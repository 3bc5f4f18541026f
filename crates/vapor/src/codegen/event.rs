//! Prints listeners, and the functions that handle them.

use std::borrow::Cow;

use oxc_ast::ast::{ChainElement, Expression};
use vuelo_source::Binding;
use vuelo_source::text::{camelize, capitalize};
use vuelo_template::events::{Event, click_substitutes, is_option};
use vuelo_template::expression::Shape;

use super::{Printer, expression};
use crate::helpers::Helper;
use crate::ir::{Delegation, Hook, Id, Listener, Modifiers};
use crate::value::{Code, Value};

/// `click` to `onClick`.
pub fn handler_key(event: &str) -> Cow<'static, str> {
    if event.is_empty() { "".into() } else { ["on", &capitalize(event)].concat().into() }
}

pub fn options(modifiers: Modifiers<'_>) -> impl Iterator<Item = &str> {
    modifiers.names.iter().copied().filter(|name| is_option(name))
}

/// What a listener's options add to the name of its prop.
pub fn options_suffix(modifiers: Modifiers) -> String {
    options(modifiers).map(capitalize).collect()
}

/// The prop that a component's listener is.
pub fn listener_prop(event: &str, modifiers: Modifiers) -> String {
    handler_key(&camelize(event)).into_owned() + &options_suffix(modifiers)
}

pub fn listen<'a>(p: &mut Printer<'_, 'a, '_>, node: Id, listener: &Listener<'a>) {
    let Listener { event, handler, modifiers, delegation } = *listener;
    let function = |p: &mut Printer<'_, 'a, '_>| function(p, handler, true);
    if delegation != Delegation::None {
        p.delegated.insert(event.content());
    }
    if delegation == Delegation::Sole {
        p.node(node);
        p.out.push_all([".$evt", event.content(), " = "]);
        return match modifiers
            .names
            .iter()
            .any(|name| modifiers.event.takes_as_guard(name) || modifiers.event.takes_as_key(name))
        {
            true => guarded(p, modifiers, true, &function),
            false => p.call(Helper::CreateInvoker).with(p, function).end(p),
        };
    }
    let helper = match (event, delegation) {
        (Value::Text(_), Delegation::None) => Helper::On,
        (Value::Text(_), _) => Helper::Delegate,
        _ => Helper::OnBinding,
    };
    let name = |p: &mut Printer<'_, 'a, '_>| {
        let Some(substitute) = click_substitutes(modifiers.names).next().filter(|_| modifiers.event == Event::Unknown)
        else {
            return expression::single(p, event);
        };
        p.list("(", ")").value(p, event).end(p);
        p.out.push_all([" === \"click\" ? \"", substitute, "\" : "]);
        p.list("(", ")").value(p, event).end(p);
    };
    let call = p.call(helper).node(p, node).with(p, name).with(p, |p| guarded(p, modifiers, false, &function));
    call.maybe(p, options(modifiers).next(), |p, _| p.flags_object(options(modifiers))).end(p);
}

/// The handler gets `{ el }` for the vnode. The element goes when the scope of its block is disposed of.
pub fn hook<'a>(p: &mut Printer<'_, 'a, '_>, node: Id, hook: Hook, handler: Value<'a>) {
    let wrappers: &[Helper] = match hook {
        Hook::BeforeMount => &[],
        Hook::Mounted => &[Helper::QueuePostFlushCb],
        Hook::BeforeUnmount => &[Helper::OnScopeDispose],
        Hook::Unmounted => &[Helper::OnScopeDispose, Helper::QueuePostFlushCb],
    };
    for &wrapper in wrappers {
        p.helper(wrapper);
        p.push("(() => ");
    }
    p.call(Helper::CreateInvoker).with(p, |p| function(p, Some(handler), true)).end(p);
    p.list("({ el: ", " })").node(p, node).end(p);
    wrappers.iter().for_each(|_| p.push(")"));
}

/// Wraps a handler in the checks of its modifiers. The outermost of a delegated one also does what `createInvoker` does.
pub fn guarded<'t, 'a, 's>(
    p: &mut Printer<'t, 'a, 's>,
    modifiers: Modifiers,
    invokes: bool,
    handler: &dyn Fn(&mut Printer<'t, 'a, 's>),
) {
    let Modifiers { names, event } = modifiers;
    let (guards, keys): (Vec<&str>, Vec<&str>) = (
        names.iter().copied().filter(|name| event.takes_as_guard(name)).collect(),
        names.iter().copied().filter(|name| event.takes_as_key(name)).collect(),
    );
    let wrap = |p: &mut Printer<'t, 'a, 's>, helper, names: &[&str], inner: &dyn Fn(&mut Printer<'t, 'a, 's>)| {
        if names.is_empty() {
            return inner(p);
        }
        let list = |p: &mut Printer| p.list("[", "]").each(p, names, |p, name| p.out.push_quoted(name)).end(p);
        p.call(helper).with(p, inner).with(p, list).end(p);
    };
    let guard_helper = if invokes && keys.is_empty() { Helper::WithVaporModifiers } else { Helper::WithModifiers };
    let key_helper = if invokes { Helper::WithVaporKeys } else { Helper::WithKeys };
    wrap(p, key_helper, &keys, &|p| wrap(p, guard_helper, &guards, handler));
}

/// Whether `code` names a function, and is not one to be run.
pub fn is_method(code: &Code) -> bool {
    code.expr.is_member() && !code.text().contains(';')
}

/// With `is_kept`, the runtime holds on to the function, so a name that may change has to be read at each event.
pub fn function<'a>(p: &mut Printer<'_, 'a, '_>, handler: Option<Value<'a>>, is_kept: bool) {
    let Some(code) = handler.and_then(Value::code).filter(|code| !code.expr.is_blank()) else {
        return p.push("() => {}");
    };
    let is_constant = code.word().is_some_and(|word| p.template.options.binding(word) == Some(Binding::SetupConst));
    let has_braces = code.expr.is_block || code.text().contains(';');
    let outer = p.scope.len();
    let (before, after) = match code.node {
        _ if code.expr.shape == Shape::Function || (is_method(code) && (is_constant || !is_kept)) => ("", ""),
        Some(node) if is_method(code) && is_typed(node) => ("e => (", ")(e)"),
        _ if is_method(code) => ("e => ", "(e)"),
        _ => {
            let reads_event = code.text().contains("$event");
            if reads_event {
                p.scope.add("$event", &[]);
            }
            p.push(if reads_event { "$event => " } else { "() => " });
            if has_braces { ("{", "}") } else { ("(", ")") }
        }
    };
    p.push(before);
    expression::print(p, Value::Code(code));
    p.push(after);
    p.scope.truncate(outer);
}

fn is_typed(node: &Expression) -> bool {
    node.is_typescript_syntax()
        || matches!(node, Expression::ChainExpression(chain) if matches!(chain.expression, ChainElement::TSNonNullExpression(_)))
}
