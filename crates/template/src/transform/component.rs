//! Finds what a component tag or a custom directive refers to.

use vuelo_source::text::{camelize, capitalize, is_word_byte, pascalize, quoted};
use vuelo_source::{Binding, Diagnostic, Span};

use super::Context;
use super::element::Host;
use crate::ComponentIndex;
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
                if is.expr.is_some_and(|expr| expr.is_blank()) {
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

    /// Follows Vue's order at run time: the component's own name, local registration, and then the rest.
    fn look_up(&self, tag: &str) -> Resolution<'a> {
        let name = pascalize(tag);
        if self.self_name == Some(&name) {
            return Resolution::Itself;
        }
        match self.options.components.and_then(|index| index.files.get(&*name)) {
            Some(_) if self.is_registered_locally(tag) => Resolution::Registered,
            Some(path) if self.may_register_more() => Resolution::RegisteredOrImported(path),
            Some(path) => Resolution::Imported(path),
            None => Resolution::Registered,
        }
    }

    fn is_registered_locally(&self, tag: &str) -> bool {
        let locals = self.options.bindings.map_or(&[][..], |bindings| &bindings.local_components);
        [tag.into(), camelize(tag), pascalize(tag)].iter().any(|name| locals.contains(&&**name))
    }

    fn may_register_more(&self) -> bool {
        self.options.bindings.is_some_and(|bindings| bindings.has_unknown_components)
    }

    fn warn_if_unknown(&mut self, tag: &str, span: Span, index: &ComponentIndex) {
        let name = pascalize(tag);
        let is_global = index.globals.iter().any(|global| pascalize(global) == name);
        if is_global || self.is_registered_locally(tag) || self.may_register_more() || is_component_tag(tag) {
            return;
        }
        let mut known: Vec<&str> = index.files.keys().chain(&index.globals).map(String::as_str).collect();
        if let Some(bindings) = self.options.bindings {
            known.extend(&bindings.local_components);
            known.extend(bindings.kinds.keys().filter(|name| name.starts_with(char::is_uppercase)));
        }
        let wanted = name.to_lowercase();
        let distances =
            known.iter().map(|known| (strsim::osa_distance(&pascalize(known).to_lowercase(), &wanted), known));
        let hint = match distances.min().filter(|&(distance, _)| distance <= wanted.len().div_ceil(4)) {
            Some((_, nearest)) => format!("Did you mean <{nearest}>?"),
            None => "If the app registers it, list it in `components.globals`.".to_owned(),
        };
        let message = format!("No component is known by the name <{tag}>.");
        self.warnings.push(Diagnostic::new("unknown-component", span, message).with_hint(hint));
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
        let js = match binding {
            Binding::Props => self.call(Helper::Unref, &[indexed(if inline { "__props" } else { "$props" })]),
            _ if !inline => indexed("$setup"),
            _ if binding.may_be_ref() => self.call(Helper::Unref, &[Js::Variable(name)]),
            _ => Js::Variable(name),
        };
        Some((name, js))
    }
}
