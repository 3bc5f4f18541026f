//! `defineModel("size", { default: 1, set })` becomes a prop, an event and `useModel(__props, "size", { set })`.

use oxc_ast::ast::{CallExpression, Expression, ObjectProperty, TSType};
use oxc_span::GetSpan;
use vuelo_source::text::model_modifiers_prop;
use vuelo_source::{Since, Span};
use vuelo_types::{ModelType, Resolver};

use super::runtime_props::Check;
use super::type_argument;
use crate::block::argument;
use crate::component::Printer;
use crate::options_object::{as_object, key_name, properties};
use crate::setup::Analyzer;

pub struct Model<'a> {
    pub name: &'a str,
    /// The options that move from the call to the prop.
    pub prop_options: Vec<&'a ObjectProperty<'a>>,
    options: Options,
    ty: Option<&'a TSType<'a>>,
    types: Option<ModelType>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Options {
    None,
    /// A literal, split between the prop and the call.
    Split,
    /// The expression here, which both get.
    Opaque(Span),
}

impl<'a> Analyzer<'_, 'a> {
    pub(super) fn define_model(&mut self, call: &'a CallExpression<'a>) {
        let first = argument(call, 0).map(Expression::get_inner_expression);
        let given_name = match first {
            Some(Expression::StringLiteral(name)) => Some(name.value.as_str()),
            Some(Expression::TemplateLiteral(name)) => name.single_quasi().map(|name| name.as_str()),
            _ => None,
        };
        let name = given_name.unwrap_or("modelValue");
        if !self.setup.model_names.insert(name) {
            self.error(
                "duplicate-model",
                call.span,
                format!("The model `{name}` is already defined."),
                "Give each model its own name.",
            );
        }
        let options = if given_name.is_some() { argument(call, 1) } else { first };
        let is_static = |object: &&oxc_ast::ast::ObjectExpression| {
            object.properties.iter().all(|property| property.as_property().is_some_and(|property| !property.computed))
        };
        let mut model =
            Model { name, prop_options: Vec::new(), options: Options::None, ty: type_argument(call), types: None };
        let edits = &mut self.setup.edits;
        let mut call_keeps_options = options.is_some();
        if let Some(object) = options.and_then(as_object).filter(is_static) {
            model.options = Options::Split;
            for (index, property) in properties(object).enumerate() {
                if !matches!(key_name(&property.key), Some("get" | "set")) {
                    let end = object.properties.get(index + 1).map_or(object.span.end - 1, |next| next.span().start);
                    edits.remove(Span::new(property.span.start, end));
                    model.prop_options.push(property);
                }
            }
            call_keeps_options = model.prop_options.len() < object.properties.len();
            if !call_keeps_options {
                let first = call.arguments[0].span();
                edits.remove(if given_name.is_some() {
                    Span::new(first.end, call.arguments[1].span().end)
                } else {
                    first
                });
            }
        } else if let Some(options) = options {
            model.options = Options::Opaque(options.span());
        }
        edits.replace(call.callee.span(), "_useModel");
        let leading = match (given_name, call_keeps_options) {
            (Some(_), _) => "__props, ",
            (None, true) => "__props, \"modelValue\", ",
            (None, false) => "__props, \"modelValue\"",
        };
        edits.insert(call.arguments.first().map_or(call.span.end - 1, |first| first.span().start), leading);
        self.setup.models.push(model);
    }

    pub fn resolve_models(&mut self, resolver: &mut Resolver) {
        for model in &mut self.setup.models {
            let has_type_option = model.prop_options.iter().any(|option| key_name(&option.key) == Some("type"));
            model.types = model.ty.map(|ty| resolver.model(ty, has_type_option));
        }
    }
}

impl Printer<'_, '_, '_> {
    pub(super) fn model_props(&mut self) {
        self.out.push("{");
        for model in &self.setup.models {
            self.out.push("\n    ");
            self.out.push_quoted(model.name);
            self.out.push(": ");
            self.model_prop(model);
            self.out.push(",\n    ");
            self.out.push_quoted(&match model.name {
                name if name == "modelValue" || self.input.vue.has(Since::DistinctModifierProps) => {
                    model_modifiers_prop(name)
                }
                name => [name, "Modifiers"].concat(),
            });
            self.out.push(": {},");
        }
        self.out.push("\n  }");
    }

    fn model_prop(&mut self, model: &Model) {
        let has_options = model.options != Options::None;
        let check = model.types.as_ref().map(|it| Check::new(&it.types).cast(it.is_cast));
        let check = check.filter(|check| self.needs_type(check, has_options));
        if let Some(check) = &check {
            self.out.push("{ ");
            self.prop_type(check);
            self.out.push(if check.is_skipped && !self.input.is_production { ", skipCheck: true" } else { "" });
            self.out.push(if model.types.as_ref().is_some_and(|it| it.is_cast) { ", default: undefined" } else { "" });
            self.out.push(if has_options { ", ..." } else { "" });
        }
        match model.options {
            Options::None if check.is_some() => {}
            Options::Opaque(span) => self.copy(span),
            Options::None | Options::Split => {
                self.out.push("{");
                for (index, option) in model.prop_options.iter().enumerate() {
                    self.out.push(if index > 0 { ", " } else { "" });
                    self.copy(option.span);
                }
                self.out.push("}");
            }
        }
        self.out.push(if check.is_some() { " }" } else { "" });
    }
}
