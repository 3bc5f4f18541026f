//! The types of expressions, as far as `typeof` can know them without a type checker.
//!
//! `{ size: Number, ...shared }` becomes `{ size: typeof Number, ...typeof shared }`. Literals are never widened.

use oxc_ast::ast::{
    ArrayExpressionElement, ArrowFunctionBody, Class, ClassElement, Expression, Function, FunctionBody,
    MethodDefinitionKind, ObjectPropertyKind, Statement, TSAccessibility, TSTypeAnnotation, UnaryExpression,
    UnaryOperator,
};
use oxc_span::{GetSpan, Span};
use oxc_syntax::number::ToJsString;

use super::Lowering;
use crate::ir::{Call, Interface, Keyword, LiteralKind, Member, Name, Property, Reference, Type, UNKNOWN_TYPE};

impl Lowering {
    pub fn value(&mut self, expression: &Expression) -> Type {
        match expression {
            Expression::BooleanLiteral(it) => Type::Literal(LiteralKind::Boolean, it.as_str().into()),
            Expression::NumericLiteral(it) => Type::Literal(LiteralKind::Number, it.value.to_js_string().into()),
            Expression::StringLiteral(it) => Type::Literal(LiteralKind::String, it.value.as_str().into()),
            Expression::BigIntLiteral(_) => Type::Keyword(Keyword::BigInt),
            Expression::NullLiteral(_) => Type::Keyword(Keyword::Null),
            Expression::TemplateLiteral(it) => match it.single_quasi() {
                Some(text) => Type::Template(Box::new([text.as_str().into()]), Box::default()),
                None => Type::Keyword(Keyword::String),
            },
            Expression::UnaryExpression(it) => self.unary(it),
            Expression::Identifier(it) if it.name == "undefined" => Type::Keyword(Keyword::Undefined),
            Expression::StaticMemberExpression(it) if it.object.is_specific_id("Symbol") => {
                Type::Keyword(Keyword::Symbol)
            }
            Expression::CallExpression(it)
                if it.callee.is_specific_id("Symbol") || it.callee.is_specific_member_access("Symbol", "for") =>
            {
                Type::Keyword(Keyword::Symbol)
            }
            Expression::Identifier(_) | Expression::StaticMemberExpression(_) => {
                self.path(expression).map_or(UNKNOWN_TYPE, Type::Query)
            }
            Expression::ParenthesizedExpression(it) => Type::Parenthesized(Box::new(self.value(&it.expression))),
            Expression::TSSatisfiesExpression(it) => self.value(&it.expression),
            Expression::TSNonNullExpression(it) => self.value(&it.expression),
            Expression::TSAsExpression(it) if it.type_annotation.is_const_type_reference() => {
                self.value(&it.expression)
            }
            Expression::TSAsExpression(it) => self.ty(&it.type_annotation),
            Expression::TSTypeAssertion(it) if it.type_annotation.is_const_type_reference() => {
                self.value(&it.expression)
            }
            Expression::TSTypeAssertion(it) => self.ty(&it.type_annotation),
            Expression::ArrayExpression(it) => Type::Tuple(it.elements.iter().map(|it| self.array_item(it)).collect()),
            Expression::ObjectExpression(it) => Type::Object(it.properties.iter().map(|it| self.entry(it)).collect()),
            Expression::FunctionExpression(it) => self.function(it),
            Expression::ArrowFunctionExpression(it) => {
                let result = match &it.body {
                    ArrowFunctionBody::FunctionBody(body) => self.result(it.return_type.as_deref(), Some(body)),
                    body if it.return_type.is_none() => self.value(body.to_expression()),
                    _ => self.annotation(it.return_type.as_deref()),
                };
                Type::Function(self.signature(it.type_parameters.as_deref(), None, &it.params, result))
            }
            Expression::CallExpression(it) => Type::Call(Box::new(Call {
                callee: self.value(&it.callee),
                type_arguments: self.arguments(it.type_arguments.as_deref()),
                arguments: (it.arguments.iter())
                    .map(|argument| argument.as_expression().map_or(UNKNOWN_TYPE, |it| self.value(it)))
                    .collect(),
            })),
            Expression::NewExpression(it) => self.path(&it.callee).map_or(UNKNOWN_TYPE, Type::Reference),
            _ => UNKNOWN_TYPE,
        }
    }

    pub fn unary(&mut self, unary: &UnaryExpression) -> Type {
        match (unary.operator, &unary.argument) {
            (UnaryOperator::UnaryNegation, Expression::NumericLiteral(number)) => {
                Type::Literal(LiteralKind::Number, (-number.value).to_js_string().into())
            }
            _ => UNKNOWN_TYPE,
        }
    }

    /// The names in `a.b.c`.
    fn path(&self, mut expression: &Expression) -> Option<Box<Reference>> {
        let span: Span = self.in_file(expression.span());
        let mut members: Vec<Name> = Vec::new();
        while let Expression::StaticMemberExpression(member) = expression {
            members.push(member.property.name.as_str().into());
            expression = &member.object;
        }
        members.reverse();
        let Expression::Identifier(first) = expression else { return None };
        let name = first.name.as_str().into();
        Some(Box::new(Reference { source: None, name, members: members.into(), arguments: Box::default(), span }))
    }

    fn array_item(&mut self, element: &ArrayExpressionElement) -> Type {
        match element {
            ArrayExpressionElement::SpreadElement(spread) => Type::Rest(Box::new(self.value(&spread.argument))),
            _ => element.as_expression().map_or(UNKNOWN_TYPE, |element| self.value(element)),
        }
    }

    fn entry(&mut self, entry: &ObjectPropertyKind) -> Member {
        match entry {
            ObjectPropertyKind::SpreadProperty(spread) => Member::Spread(self.value(&spread.argument)),
            ObjectPropertyKind::ObjectProperty(property) => {
                let value = self.value(&property.value);
                self.property(&property.key, property.computed, false, value)
            }
        }
    }

    pub fn function(&mut self, function: &Function) -> Type {
        let result = self.result(function.return_type.as_deref(), function.body.as_deref());
        let (generics, this) = (function.type_parameters.as_deref(), function.this_param.as_deref());
        Type::Function(self.signature(generics, this, &function.params, result))
    }

    /// Without an annotation, only a body that is one `return` is followed: local names have no scope here.
    fn result(&mut self, annotation: Option<&TSTypeAnnotation>, body: Option<&FunctionBody>) -> Type {
        match body.map(|body| body.statements.as_slice()) {
            Some([Statement::ReturnStatement(statement)]) if annotation.is_none() => {
                statement.argument.as_ref().map_or(UNKNOWN_TYPE, |argument| self.value(argument))
            }
            _ => self.annotation(annotation),
        }
    }

    /// The type of a variable or a field: the one that it states, or else that of its first value.
    pub fn annotation_or_value(&mut self, annotation: Option<&TSTypeAnnotation>, value: Option<&Expression>) -> Type {
        match (annotation, value) {
            (None, Some(value)) => self.value(value),
            _ => self.annotation(annotation),
        }
    }

    /// The public side of an instance.
    pub fn instance(&mut self, class: &Class) -> Interface {
        let is_public = |access| matches!(access, None | Some(TSAccessibility::Public));
        let mut instance = Interface::default();
        for element in &class.body.body {
            match element {
                ClassElement::PropertyDefinition(it) if !it.r#static && is_public(it.accessibility) => {
                    let value = self.annotation_or_value(it.type_annotation.as_deref(), it.value.as_ref());
                    instance.members.push(self.property(&it.key, it.computed, it.optional, value));
                }
                ClassElement::MethodDefinition(it) if it.kind == MethodDefinitionKind::Constructor => {
                    for parameter in &it.value.params.items {
                        let is_field = parameter.has_modifier() && is_public(parameter.accessibility);
                        let Some(name) = parameter.pattern.get_identifier_name().filter(|_| is_field) else { continue };
                        let value = self.annotation_or_value(
                            parameter.type_annotation.as_deref(),
                            parameter.initializer.as_deref(),
                        );
                        let field = Property { is_optional: parameter.optional, ..Property::new(&name, value) };
                        instance.members.push(Member::Property(field));
                    }
                }
                ClassElement::MethodDefinition(it) if !it.r#static && is_public(it.accessibility) => {
                    let value = match it.kind {
                        MethodDefinitionKind::Method => self.function(&it.value),
                        MethodDefinitionKind::Get => self.annotation(it.value.return_type.as_deref()),
                        _ => continue,
                    };
                    instance.members.push(self.property(&it.key, it.computed, it.optional, value));
                }
                _ => {}
            }
        }
        if let Some(heritage) = &class.heritage
            && let Some(mut base) = self.path(&heritage.expression)
        {
            base.arguments = self.arguments(heritage.type_arguments.as_deref());
            instance.bases.push(Type::Reference(base));
        }
        instance
    }
}
