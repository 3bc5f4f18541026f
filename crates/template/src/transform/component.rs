//! Finds what a component tag or a custom directive refers to.

use vuelo_source::text::{camelize, capitalize, is_word_byte, quoted};
use vuelo_source::{Binding, Diagnostic, Span};

use super::Context;
use super::element::Host;
use crate::arena::Arena;
use crate::errors::Problem;
use crate::helpers::Helper;
use crate::html::is_native_tag;
use crate::ir::Js;

#[derive(Clone, Copy)]
pub enum Tag<'a> {
    BuiltIn(Helper),
    /// It may turn out to be an element.
    Dynamic(Js<'a>),
    Value(Js<'a>),
}

impl Tag<'_> {
    pub fn built_in(self) -> Option<Helper> {
        if let Self::BuiltIn(helper) = self { Some(helper) } else { None }
    }
}

/// Where a tag's component comes from.
#[derive(Clone, Copy)]
pub enum Resolution<'a> {
    BuiltIn(Helper),
    Dynamic,
    /// The script's variable of this name.
    Binding(&'a str),
    /// Looked up at run time, with the component itself as the last resort.
    Itself,
    /// Looked up at run time.
    Registered,
    /// Imported from this path.
    Imported(&'a str),
    /// Looked up at run time, with the import from this path as the last resort.
    RegisteredOrImported(&'a str),
}

/// The variable that holds the component or directive `name`.
pub fn asset_variable<'a>(arena: Arena<'a>, prefix: &str, name: &str) -> &'a str {
    if name.bytes().all(is_word_byte) {
        return arena.concat([prefix, name]);
    }
    let mut variable = String::from(prefix);
    for unit in name.encode_utf16() {
        match u8::try_from(unit) {
            Ok(b'-') => variable.push('_'),
            Ok(byte) if is_word_byte(byte) => variable.push(byte.into()),
            _ => variable.push_str(itoa::Buffer::new().format(unit)),
        }
    }
    arena.str(variable)
}

pub fn is_component_tag(tag: &str) -> bool {
    matches!(tag, "component" | "Component")
}

impl<'a> Context<'a> {
    pub fn resolve_component(&mut self, host: Host<'_, 'a>) -> Tag<'a> {
        let mut tag = host.written.tag;
        let span = Span::sized(host.written.span.start + 1, tag.len() as u32);
        if let Some(is) = host.props.iter().find(|prop| prop.sets("is") && !prop.value.is_none()) {
            if is_component_tag(tag) {
                if is.is_blank() {
                    self.report(Problem::BindWithoutExpression, is.span);
                }
                return self.dynamic_component(is.value);
            }
            if let Some(name) = is.value.as_text().and_then(|name| name.strip_prefix("vue:")) {
                tag = name;
            }
        }
        if let Some(helper) = Helper::built_in(tag) {
            self.note(tag, Resolution::BuiltIn(helper));
            return Tag::BuiltIn(helper);
        }
        let (head, path) = tag.split_at(tag.find('.').unwrap_or(tag.len()));
        if let Some((name, js)) = self.script_variable(head) {
            self.note(tag, Resolution::Binding(name));
            return Tag::Value(if path.is_empty() { js } else { self.member_of(js, path, span) });
        }
        if !self.components.contains_key(tag) {
            let resolution = self.look_up(tag);
            if let (Resolution::Registered, Some(index)) = (resolution, self.options.components) {
                self.warn_if_unknown(tag, span, index);
            }
            self.register(tag, resolution);
        }
        Tag::Value(Js::Raw(asset_variable(self.arena, "_component_", tag)))
    }

    /// `<Menu.Item>`
    fn member_of(&mut self, object: Js<'a>, path: &'a str, span: Span) -> Js<'a> {
        // Vue prints `<Menu.sub-item>` as a subtraction, which parses. What would not parse is refused.
        if !path[1..].split(['.', '-']).all(vuelo_source::text::is_simple_identifier) {
            self.errors.push(Diagnostic::new("invalid-tag", span, "Each part of a dotted tag must be an identifier."));
        }
        self.arena.joined(&[object, Js::Raw(path)])
    }

    fn dynamic_component(&mut self, is: Js<'a>) -> Tag<'a> {
        if self.options.components.is_some()
            && let Some(name) = is.as_text().filter(|name| !is_native_tag(name))
            && self.script_variable(name).is_none()
            && let resolution @ (Resolution::Imported(_) | Resolution::RegisteredOrImported(_)) = self.look_up(name)
        {
            self.register(name, resolution);
            return Tag::Value(Js::Raw(asset_variable(self.arena, "_component_", name)));
        }
        self.note("component", Resolution::Dynamic);
        Tag::Dynamic(self.call(Helper::ResolveDynamicComponent, &[is]))
    }

    fn note(&mut self, tag: &'a str, resolution: Resolution<'a>) {
        if let Some(resolutions) = &mut self.resolutions {
            resolutions.insert(tag, resolution);
        }
    }

    fn register(&mut self, tag: &'a str, resolution: Resolution<'a>) {
        self.note(tag, resolution);
        self.components.insert(tag, resolution);
    }

    /// The variable of `<script setup>` that `written` names in any of its spellings, and how to reach it.
    pub fn script_variable(&mut self, written: &'a str) -> Option<(&'a str, Js<'a>)> {
        const PRECEDENCE: [Binding; 7] = [
            Binding::SetupConst,
            Binding::SetupReactiveConst,
            Binding::LiteralConst,
            Binding::SetupLet,
            Binding::SetupRef,
            Binding::SetupMaybeRef,
            Binding::Props,
        ];
        let bindings = self.options.bindings.filter(|bindings| !bindings.from_options)?;
        let camel = self.arena.str(camelize(written));
        let spellings = [written, camel, self.arena.str(capitalize(camel))];
        let distinct = (0..3).filter(|&index| index == 0 || spellings[index] != spellings[index - 1]);
        let (_, name, binding) = distinct
            .filter_map(|index| {
                let binding = bindings.get(spellings[index])?;
                Some((PRECEDENCE.iter().position(|&other| other == binding)?, spellings[index], binding))
            })
            .min_by_key(|&(rank, ..)| rank)?;
        let inline = self.options.inline;
        let indexed = |object| Js::Raw(self.arena.concat([object, "[", &quoted(name), "]"]));
        // Where a loop or a slot has a variable of this name, the script's goes unused.
        let variable = if self.scope.contains(name) { Js::Raw(name) } else { Js::Variable(name) };
        let js = match binding {
            Binding::Props => self.call(Helper::Unref, &[indexed(if inline { "__props" } else { "$props" })]),
            _ if !inline => indexed("$setup"),
            _ if binding.may_be_ref() => self.call(Helper::Unref, &[variable]),
            _ => variable,
        };
        Some((name, js))
    }
}
