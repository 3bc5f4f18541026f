//! Prints one operation on a node, such as `_setProp(n0, "id", a)`.

use vuelo_source::Binding;

use super::{Printer, class, directive, event, expression, props};
use crate::helpers::Helper;
use crate::ir::{Action, Id, Operation, Property, PropertyUsage};
use crate::value::{Numbers, Value};

pub fn print_line<'a>(p: &mut Printer<'_, 'a, '_>, operation: &Operation<'a>) {
    p.line("");
    print(p, operation);
}

pub fn print<'a>(p: &mut Printer<'_, 'a, '_>, &Operation { node, action }: &Operation<'a>) {
    match action {
        Action::SetKey(key) => p.call(Helper::SetBlockKey).node(p, node).value(p, key).end(p),
        Action::SetHtml(html) => p.call(Helper::SetHtml).node(p, node).value(p, html).end(p),
        Action::ListenToAll(handlers) => p.call(Helper::SetDynamicEvents).node(p, node).value(p, handlers).end(p),
        Action::Append(child) => p.call(Helper::Insert).node(p, child).node(p, node).end(p),
        Action::Hook(hook, handler) => event::hook(p, node, hook, handler),
        Action::Listen(listener) => event::listen(p, node, listener),
        Action::SetProp { tag, is_svg, property } => set_prop(p, node, tag, is_svg, property),
        Action::SetProps { is_svg, sources } => {
            let call = p.call(Helper::SetDynamicProps).node(p, node);
            call.with(p, |p| props::values(p, sources)).flag(p, is_svg).end(p);
        }
        Action::Show { condition, once } => {
            directive::apply(p, once, |p| p.call(Helper::ApplyVShow).node(p, node).getter(p, condition).end(p));
        }
        Action::FindTextChild => {
            p.push("const x");
            p.out.push_number(node);
            p.push(" = ");
            p.call(Helper::Txt).node(p, node).end(p);
        }
        Action::SetText { parts, of_child } => {
            let call = p.call(Helper::SetText).with(p, |p| {
                p.push(if of_child { "x" } else { "n" });
                p.out.push_number(node);
            });
            call.with(p, |p| text(p, parts)).end(p);
        }
        Action::SetRef { value, in_loop } => {
            let call = if value.text().is_some() && !in_loop {
                p.call(Helper::SetStaticTemplateRef)
            } else {
                p.sets_refs = true;
                p.list("_setTemplateRef(", ")")
            };
            let variable = ref_variable(p, value);
            let call = call.node(p, node).with(p, |p| ref_value(p, value, variable)).flag(p, in_loop);
            call.maybe(p, variable, |p, name| p.out.push_quoted(name)).end(p);
        }
    }
}

/// A changing ref that is alone in its effect has a helper that makes the effect itself. Returns whether this is one.
pub fn print_ref_binding<'a>(p: &mut Printer<'_, 'a, '_>, operation: &Operation<'a>) -> bool {
    let Action::SetRef { value, in_loop: false } = operation.action else { return false };
    let variable = ref_variable(p, value);
    let call = p.call_line(Helper::SetTemplateRefBinding).or("undefined").node(p, operation.node).with(p, |p| {
        p.push("() => ");
        if variable.is_some() { ref_value(p, value, variable) } else { expression::body(p, value) }
    });
    call.flag(p, false).maybe(p, variable, |p, name| p.out.push_quoted(name)).end(p);
    true
}

/// Inside `setup`, a ref's name is the variable itself. Vue's `genRefValue` goes by the text, so `:ref="name"` is too.
fn ref_variable<'a>(p: &Printer, value: Value<'a>) -> Option<&'a str> {
    let options = &p.template.options;
    Some(value.content()).filter(|name| options.is_inline() && options.binding(name).is_some_and(Binding::may_be_ref))
}

fn ref_value<'a>(p: &mut Printer<'_, 'a, '_>, value: Value<'a>, variable: Option<&'a str>) {
    match variable {
        Some(name) => {
            p.variables.push(name);
            p.out.copy(name);
        }
        None => expression::print(p, value),
    }
}

fn text<'a>(p: &mut Printer<'_, 'a, '_>, parts: &[Value<'a>]) {
    for (index, &part) in parts.iter().enumerate() {
        p.push(if index > 0 { " + " } else { "" });
        if part.literal(Numbers::Kept).is_some() {
            expression::print(p, part);
        } else {
            p.call(Helper::ToDisplayString).value(p, part).end(p);
        }
    }
}

fn set_prop<'a>(p: &mut Printer<'_, 'a, '_>, node: Id, tag: &str, is_svg: bool, property: &Property<'a>) {
    let name = property.key.content();
    let helper = setter(tag, name, property.usage.prefix(), is_svg);
    if helper == Helper::SetClass && !is_svg && class::print_as_flags(p, node, property.values) {
        return;
    }
    let mut call = p.call(helper).node(p, node);
    if matches!(helper, Helper::SetAttr | Helper::SetProp | Helper::SetDomProp) {
        call = call.value(p, property.key);
    }
    let call = match property.values {
        [only] if matches!(property.usage, PropertyUsage::Switch) => call.with(p, |p| props::switch(p, *only)),
        [only] => call.value(p, *only),
        several => call.with(p, |p| props::value(p, several)),
    };
    call.flag(p, is_svg && matches!(helper, Helper::SetAttr | Helper::SetClass)).end(p);
}

fn setter(tag: &str, name: &str, prefix: Option<&str>, is_svg: bool) -> Helper {
    let is = |other: &str| tag.eq_ignore_ascii_case(other);
    let is_aria_property =
        || name.split("aria").skip(1).any(|rest| rest.starts_with(|it: char| it.is_ascii_uppercase()));
    match name {
        _ if prefix == Some("^") => Helper::SetAttr,
        "value" if !is("progress") && !tag.contains('-') => Helper::SetValue,
        "class" => Helper::SetClass,
        "style" => Helper::SetStyle,
        "innerHTML" => Helper::SetHtml,
        "textContent" => Helper::SetElementText,
        _ if prefix.is_some() || is_aria_property() => Helper::SetDomProp,
        _ if is_svg || name.contains('-') => Helper::SetAttr,
        // The properties of these names are read-only, or take another type than the attribute.
        "autocorrect" | "draggable" | "form" | "spellcheck" | "translate" => Helper::SetAttr,
        "list" if is("input") => Helper::SetAttr,
        "type" if is("textarea") => Helper::SetAttr,
        "sandbox" if is("iframe") => Helper::SetAttr,
        "width" | "height" if ["canvas", "img", "source", "video"].into_iter().any(is) => Helper::SetAttr,
        _ => Helper::SetProp,
    }
}
