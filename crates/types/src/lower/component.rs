//! The default export of a `.vue` file, as far as its props: `new () => { $props: … }`.

use oxc_ast::ast::{Argument, BindingPattern, CallExpression, Expression, Statement, VariableDeclarator};
use oxc_span::Span;

use super::Lowering;
use crate::ir::{Body, Declaration, Export, ExportTarget, Keyword, LiteralKind, Member, Name, Property, Reference};
use crate::ir::{INHERITED_PROPS, Signature, Symbol, Type};

/// Names that no script can declare, for the types that are needed twice.
const OPTIONS: &str = "the options";
const PROPS: &str = "the props";

impl Lowering {
    /// The types whose intersection is the props that the macros in `statements` declare.
    pub fn declared_props(&mut self, statements: &[Statement]) -> Vec<Type> {
        let mut parts = Vec::new();
        for statement in statements {
            match statement {
                Statement::ExpressionStatement(it) => parts.extend(self.macro_props(&it.expression, Vec::new())),
                Statement::VariableDeclaration(variables) => {
                    for variable in &variables.declarations {
                        let defaults = destructured_defaults(variable);
                        parts.extend(variable.init.as_ref().and_then(|init| self.macro_props(init, defaults)));
                    }
                }
                _ => {}
            }
        }
        parts
    }

    fn macro_props(&mut self, expression: &Expression, mut defaults: Vec<Type>) -> Option<Type> {
        let Expression::CallExpression(call) = expression.get_inner_expression() else { return None };
        let argument = |index: usize| call.arguments.get(index).and_then(Argument::as_expression);
        let ty = call.type_arguments.as_ref().and_then(|types| types.params.first());
        match (call.callee.get_identifier_reference()?.name.as_str(), ty) {
            ("withDefaults", _) => {
                defaults.push(Type::KeyOf(Box::new(self.value(argument(1)?))));
                self.macro_props(argument(0)?, defaults)
            }
            ("defineProps", Some(ty)) => {
                let declaration =
                    Declaration { generics: Box::default(), body: Body::Alias(self.ty(ty)), is_ignored: false };
                self.module.scopes[0]
                    .symbols
                    .insert(PROPS.into(), Symbol { declaration: Some(declaration), ..Symbol::default() });
                let props = || Type::Reference(name(PROPS, []));
                if defaults.is_empty() {
                    return Some(props());
                }
                // One that is optional on one side of a union is optional.
                let rest = Type::Reference(name("Omit", [props(), Type::Union(defaults.into())]));
                Some(Type::Union(Box::new([props(), rest])))
            }
            ("defineProps", None) => Some(extracted(self.value(argument(0)?))),
            ("defineOptions", _) => Some(from_vue(INHERITED_PROPS, self.value(argument(0)?))),
            ("defineModel", _) => Some(self.model(call)),
            _ => None,
        }
    }

    fn model(&mut self, call: &CallExpression) -> Type {
        let (key, options) = match &call.arguments[..] {
            [Argument::StringLiteral(key), options @ ..] => (key.value.as_str(), options),
            options => ("modelValue", options),
        };
        let options = options.first().and_then(Argument::as_expression);
        let mut options = options.map_or(Type::Object(Box::default()), |options| self.value(options));
        if let Some(ty) = call.type_arguments.as_ref().and_then(|types| types.params.first()) {
            let typed = field("type", from_vue("PropType", self.ty(ty)));
            options = Type::Object(Box::new([Member::Spread(options), typed]));
        }
        extracted(Type::Object(Box::new([field(key, options)])))
    }

    /// Makes the default export a component with the props of its options, and with `parts`.
    pub fn export_component(&mut self, mut parts: Vec<Type>) {
        let scope = &mut self.module.scopes[0];
        let is_other = matches!(scope.exports.get("default"), Some(it) if !matches!(it.target, ExportTarget::Declared));
        if is_other || scope.symbols.get("default").is_some_and(|symbol| symbol.declaration.is_some()) {
            return;
        }
        let options = match scope.symbols.remove("default").and_then(|symbol| symbol.value) {
            // `defineComponent({ … })`
            Some(Type::Call(call)) => call.arguments.into_iter().next_back(),
            options => options,
        };
        let options = options.unwrap_or(Type::Object(Box::default()));
        scope.symbols.insert(OPTIONS.into(), Symbol { value: Some(options), ..Symbol::default() });
        let options = || Type::Query(name(OPTIONS, []));
        parts.push(extracted(Type::Index(Box::new([options(), Type::Literal(LiteralKind::String, "props".into())]))));
        parts.push(from_vue(INHERITED_PROPS, options()));
        let result = Type::Object(Box::new([field("$props", Type::Intersection(parts.into()))]));
        let parameters = Box::new([Type::Rest(Box::new(Type::Keyword(Keyword::Any)))]);
        let signature = Signature { generics: Box::default(), this: None, parameters, result, is_constructor: true };
        let value =
            Type::Object(Box::new([Member::Spread(options()), Member::Call(Type::Function(Box::new(signature)))]));
        scope.symbols.insert("default".into(), Symbol { value: Some(value), ..Symbol::default() });
        scope.exports.insert("default".into(), Export { target: ExportTarget::Declared, stars_before: 0 });
    }
}

/// The keys that have a default in `const { a = 1 } = …`.
fn destructured_defaults(variable: &VariableDeclarator) -> Vec<Type> {
    let BindingPattern::ObjectPattern(pattern) = &variable.id else { return Vec::new() };
    let defaulted = pattern.properties.iter().filter(|it| matches!(it.value, BindingPattern::AssignmentPattern(_)));
    defaulted.filter_map(|it| Some(Type::Literal(LiteralKind::String, it.key.static_name()?.into()))).collect()
}

fn name<const N: usize>(name: &str, arguments: [Type; N]) -> Box<Reference> {
    let (members, span) = (Box::default(), Span::default());
    Box::new(Reference { source: None, name: name.into(), members, arguments: Box::new(arguments), span })
}

fn from_vue(export: &str, argument: Type) -> Type {
    Type::Reference(Box::new(Reference { source: Some(Name::new("vue")), ..*name(export, [argument]) }))
}

fn extracted(options: Type) -> Type {
    from_vue("ExtractPublicPropTypes", options)
}

fn field(key: &str, value: Type) -> Member {
    Member::Property(Property::new(key, value))
}
