//! Reads a start tag's attributes, and takes directives apart: `v-name:argument.modifier="value"`.

use rustc_hash::FxHashSet;
use vuelo_source::text::{camelize, trim};
use vuelo_source::{Span, span_in};

use super::Parser;
use super::whitespace::single_spaced;
use crate::ast::{Argument, Kind, Prop, Value};
use crate::errors::Problem;
use crate::expression::Grammar;
use crate::tokenizer::{RawAttribute, is_directive_name};

/// Up to this many attributes, comparing each pair beats hashing.
const FEW_ATTRIBUTES: usize = 24;

fn is_v_pre(name: &str) -> bool {
    name.strip_prefix("v-pre").is_some_and(|rest| rest.is_empty() || rest.starts_with([':', '.']))
}

impl<'a> Parser<'a> {
    /// Turns the attributes gathered since the tag's start into its props.
    pub(super) fn props(&mut self) -> &'a [Prop<'a>] {
        let mut attributes = std::mem::take(&mut self.attributes);
        self.report_duplicates(&mut attributes);
        if self.v_pre_depth.is_none()
            && let Some(v_pre) = attributes.iter().position(|attribute| is_v_pre(&self.source[attribute.name]))
        {
            attributes.remove(v_pre);
            (self.v_pre_depth, self.tokenizer.interpolates) = (Some(self.open.len()), false);
        }
        let props = self.arena.collect(attributes.drain(..).map(|attribute| self.prop(attribute)));
        self.attributes = attributes;
        props
    }

    fn report_duplicates(&mut self, attributes: &mut Vec<RawAttribute>) {
        let source = self.source;
        if attributes.len() > FEW_ATTRIBUTES {
            // They are dropped too, since transforms search all props for each `className` and the like.
            let mut seen = FxHashSet::default();
            for duplicate in attributes.extract_if(.., |attribute| !seen.insert(&source[attribute.name])) {
                self.report(Problem::DuplicateAttribute, duplicate.name);
            }
            return;
        }
        for (index, attribute) in attributes.iter().enumerate() {
            let same_length = |other: &&RawAttribute| other.name.size() == attribute.name.size();
            if attributes[..index].iter().filter(same_length).any(|other| source[other.name] == source[attribute.name])
            {
                self.report(Problem::DuplicateAttribute, attribute.name);
            }
        }
    }

    fn prop(&mut self, raw: RawAttribute) -> Prop<'a> {
        let name = &self.source[raw.name];
        let span = Span::new(raw.name.start, raw.end);
        let value = raw.value.map(|at| (self.arena.str(self.decode(at, htmlize::Context::Attribute)), at));
        if self.v_pre_depth.is_none() && is_directive_name(name) {
            return self.directive(name, value, span);
        }
        if raw.value.is_some_and(|value| value.is_empty() && value.end == raw.end) {
            self.report(Problem::MissingAttributeValue, span);
        }
        let value = match value {
            Some((text, _)) if name == "class" => Value::Text(trim(self.arena.str(single_spaced(text)))),
            Some((text, _)) => Value::Text(text),
            None => Value::None,
        };
        Prop { kind: Kind::Attribute, name, argument: Argument::None, modifiers: &[], value, span }
    }

    fn directive(&mut self, written: &'a str, value: Option<(&'a str, Span)>, span: Span) -> Prop<'a> {
        let (name, rest) = match written.as_bytes()[0] {
            b':' | b'.' => ("bind", &written[1..]),
            b'@' => ("on", &written[1..]),
            b'#' => ("slot", &written[1..]),
            _ => {
                let end = written.bytes().position(|byte| byte == b':' || byte == b'.').unwrap_or(written.len());
                (&written[2..end], written[end..].strip_prefix(':').unwrap_or(&written[end..]))
            }
        };
        if name.is_empty() {
            self.report(Problem::MissingDirectiveName, span);
        }
        let kind = Kind::of_directive(name);
        let (argument, modifiers) = self.argument(kind, rest, span);
        let implied = written.starts_with('.').then_some("prop");
        let modifiers = if implied.is_some() || !modifiers.is_empty() {
            self.arena.collect(implied.into_iter().chain(modifiers.split('.').skip(1)))
        } else {
            &[]
        };
        let value = match (kind, value) {
            (Kind::Bind, None) => self.same_name_value(argument, span),
            (Kind::For, None) => {
                self.report(Problem::ForWithoutExpression, span);
                Value::None
            }
            (_, None) => Value::None,
            (Kind::For, Some((text, place))) => self.v_for(text, place),
            (Kind::Slot, Some((text, place))) => Value::Expr(self.expressions.parse(text, place, Grammar::Parameters)),
            (Kind::On, Some((text, place))) if !matches!(argument, Argument::None) => {
                Value::Expr(self.expressions.parse(text, place, Grammar::Handler))
            }
            (_, Some((text, place))) => Value::Expr(self.expressions.parse(text, place, Grammar::Expression)),
        };
        Prop { kind, name, argument, modifiers, value, span }
    }

    /// Splits `argument.a.b` into the argument and `.a.b`.
    fn argument(&mut self, kind: Kind, text: &'a str, span: Span) -> (Argument<'a>, &'a str) {
        let mut in_brackets = false;
        let first_dot = text.bytes().position(|byte| {
            in_brackets = byte == b'[' || (in_brackets && byte != b']');
            byte == b'.' && !in_brackets
        });
        if in_brackets {
            self.report(Problem::UnclosedDynamicArgument, span);
            return (Argument::Static(text), "");
        }
        let (argument, modifiers) = text.split_at(first_dot.unwrap_or(text.len()));
        if let Some(inner) = argument.strip_prefix('[') {
            let inner = &inner[..inner.floor_char_boundary(inner.len() - 1)];
            let place = span_in(self.source, inner).unwrap_or(span);
            // Vue reads `#[a].b` as `#[a.b]`.
            let is_path = kind == Kind::Slot && !modifiers.is_empty();
            let (inner, modifiers) =
                if is_path { (self.arena.concat([inner, modifiers]), "") } else { (inner, modifiers) };
            let name = self.expressions.required(inner, place);
            // These become computed keys, which cannot hold a comma.
            if matches!(kind, Kind::Slot | Kind::Model) && name.is_sequence() {
                self.report(Problem::InvalidExpression, place);
            }
            (Argument::Dynamic(name), modifiers)
        } else if argument.is_empty() {
            (Argument::None, modifiers)
        } else if kind == Kind::Slot {
            // Slots have no modifiers, and names such as `item.title` are common.
            (Argument::Static(text), "")
        } else {
            (Argument::Static(argument), modifiers)
        }
    }

    /// `:foo-bar` alone means `:foo-bar="fooBar"`.
    fn same_name_value(&mut self, argument: Argument<'a>, span: Span) -> Value<'a> {
        match argument {
            Argument::Static(name) if !name.starts_with(|first: char| first.is_ascii_digit()) => {
                let place = span_in(self.source, name).unwrap_or(span);
                return Value::Expr(self.expressions.parse(self.arena.str(camelize(name)), place, Grammar::Expression));
            }
            Argument::Dynamic(_) => self.report(Problem::DynamicShorthand, span),
            _ => self.report(Problem::BindWithoutExpression, span),
        }
        Value::None
    }
}
