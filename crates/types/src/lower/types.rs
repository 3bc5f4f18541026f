//! Type syntax.

use oxc_ast::ast::{
    FormalParameters, PropertyKey, TSImportType, TSImportTypeQualifier, TSLiteral, TSMappedTypeModifierOperator,
    TSMethodSignatureKind, TSSignature, TSThisParameter, TSTupleElement, TSType, TSTypeAnnotation, TSTypeName,
    TSTypeOperatorOperator, TSTypeParameterDeclaration, TSTypeParameterInstantiation, TSTypeQueryExprName,
    TemplateElement,
};
use oxc_span::{GetSpan, Span};
use oxc_syntax::number::ToJsString;

use super::Lowering;
use crate::ir::{
    Computed, Conditional, Generic, Keyword, LiteralKind, Mapped, Member, Name, Property, Reference, Signature, Type,
    UNKNOWN_TYPE,
};

pub type Arguments<'r, 'a> = Option<&'r TSTypeParameterInstantiation<'a>>;

impl Lowering {
    pub fn ty(&mut self, ty: &TSType) -> Type {
        if !self.ignored.is_empty() && self.take_ignore(ty.span()) {
            return Type::Ignored(self.boxed(ty));
        }
        match ty {
            TSType::TSAnyKeyword(_) => Type::Keyword(Keyword::Any),
            TSType::TSBigIntKeyword(_) => Type::Keyword(Keyword::BigInt),
            TSType::TSBooleanKeyword(_) | TSType::TSTypePredicate(_) => Type::Keyword(Keyword::Boolean),
            TSType::TSNeverKeyword(_) => Type::Keyword(Keyword::Never),
            TSType::TSNullKeyword(_) => Type::Keyword(Keyword::Null),
            TSType::TSNumberKeyword(_) => Type::Keyword(Keyword::Number),
            TSType::TSObjectKeyword(_) => Type::Keyword(Keyword::Object),
            TSType::TSStringKeyword(_) => Type::Keyword(Keyword::String),
            TSType::TSSymbolKeyword(_) => Type::Keyword(Keyword::Symbol),
            TSType::TSUndefinedKeyword(_) | TSType::TSVoidKeyword(_) => Type::Keyword(Keyword::Undefined),
            TSType::TSLiteralType(literal) => self.literal(&literal.literal),
            TSType::TSTemplateLiteralType(template) => {
                Type::Template(texts(&template.quasis), self.all(&template.types))
            }
            TSType::TSTypeReference(reference) => {
                let arguments = reference.type_arguments.as_deref();
                Type::Reference(Box::new(self.reference(&reference.type_name, arguments, reference.span)))
            }
            TSType::TSImportType(import) => Type::Reference(self.import_type(import, "default")),
            TSType::TSTypeQuery(query) => Type::Query(match &query.expr_name {
                TSTypeQueryExprName::TSImportType(import) => self.import_type(import, "*"),
                name => Box::new(self.reference(name.to_ts_type_name(), query.type_arguments.as_deref(), query.span)),
            }),
            TSType::TSTypeLiteral(literal) => Type::Object(self.members(&literal.members).into()),
            TSType::TSFunctionType(function) => {
                let (generics, this) = (function.type_parameters.as_deref(), function.this_param.as_deref());
                let result = self.ty(&function.return_type.type_annotation);
                Type::Function(self.signature(generics, this, &function.params, result))
            }
            TSType::TSConstructorType(function) => {
                let result = self.ty(&function.return_type.type_annotation);
                self.constructor(function.type_parameters.as_deref(), &function.params, result)
            }
            TSType::TSArrayType(array) => Type::Array(self.boxed(&array.element_type)),
            TSType::TSTupleType(tuple) => Type::Tuple(tuple.element_types.iter().map(|it| self.element(it)).collect()),
            TSType::TSNamedTupleMember(member) => self.element(&member.element_type),
            TSType::TSUnionType(union) => Type::Union(self.all(&union.types)),
            TSType::TSIntersectionType(intersection) => Type::Intersection(self.all(&intersection.types)),
            TSType::TSParenthesizedType(inner) => Type::Parenthesized(self.boxed(&inner.type_annotation)),
            TSType::TSTypeOperatorType(operator) => match operator.operator {
                TSTypeOperatorOperator::Keyof => Type::KeyOf(self.boxed(&operator.type_annotation)),
                _ => Type::Modified(self.boxed(&operator.type_annotation)),
            },
            TSType::TSIndexedAccessType(access) => {
                Type::Index(Box::new([self.ty(&access.object_type), self.ty(&access.index_type)]))
            }
            TSType::TSMappedType(mapped) => Type::Mapped(Box::new(Mapped {
                key: mapped.key.name.as_str().into(),
                constraint: self.ty(&mapped.constraint),
                rename: mapped.name_type.as_ref().map(|ty| self.ty(ty)),
                value: mapped.type_annotation.as_ref().map_or(UNKNOWN_TYPE, |ty| self.ty(ty)),
                optional: mapped.optional.map(|sign| sign != TSMappedTypeModifierOperator::Minus),
            })),
            TSType::TSConditionalType(conditional) => Type::Conditional(Box::new(Conditional {
                check: self.ty(&conditional.check_type),
                extends: self.ty(&conditional.extends_type),
                then: self.ty(&conditional.true_type),
                otherwise: self.ty(&conditional.false_type),
            })),
            TSType::TSInferType(infer) => {
                let constraint = infer.type_parameter.constraint.as_ref().map(|ty| self.boxed(ty));
                Type::Infer(infer.type_parameter.name.name.as_str().into(), constraint)
            }
            _ => UNKNOWN_TYPE,
        }
    }

    fn boxed(&mut self, ty: &TSType) -> Box<Type> {
        Box::new(self.ty(ty))
    }

    fn all(&mut self, types: &[TSType]) -> Box<[Type]> {
        types.iter().map(|ty| self.ty(ty)).collect()
    }

    pub fn annotation(&mut self, annotation: Option<&TSTypeAnnotation>) -> Type {
        annotation.map_or(UNKNOWN_TYPE, |annotation| self.ty(&annotation.type_annotation))
    }

    pub fn arguments(&mut self, arguments: Arguments) -> Box<[Type]> {
        arguments.map(|arguments| self.all(&arguments.params)).unwrap_or_default()
    }

    fn literal(&mut self, literal: &TSLiteral) -> Type {
        match literal {
            TSLiteral::BooleanLiteral(it) => Type::Literal(LiteralKind::Boolean, it.as_str().into()),
            TSLiteral::NumericLiteral(it) => Type::Literal(LiteralKind::Number, it.value.to_js_string().into()),
            TSLiteral::BigIntLiteral(it) => Type::Literal(LiteralKind::BigInt, it.value.as_str().into()),
            TSLiteral::StringLiteral(it) => Type::Literal(LiteralKind::String, it.value.as_str().into()),
            TSLiteral::TemplateLiteral(it) => Type::Template(texts(&it.quasis[..1]), Box::default()),
            TSLiteral::UnaryExpression(it) => self.unary(it),
        }
    }

    fn element(&mut self, element: &TSTupleElement) -> Type {
        match element {
            TSTupleElement::TSOptionalType(optional) => Type::Optional(self.boxed(&optional.type_annotation)),
            TSTupleElement::TSRestType(rest) => Type::Rest(self.boxed(&rest.type_annotation)),
            _ => self.ty(element.to_ts_type()),
        }
    }

    pub fn reference(&mut self, mut name: &TSTypeName, arguments: Arguments, span: Span) -> Reference {
        let mut members = Vec::new();
        while let TSTypeName::QualifiedName(qualified) = name {
            members.push(qualified.right.name.as_str().into());
            name = &qualified.left;
        }
        members.reverse();
        let name = if let TSTypeName::IdentifierReference(first) = name { first.name.as_str() } else { "this" };
        let (arguments, span) = (self.arguments(arguments), self.in_file(span));
        Reference { source: None, name: name.into(), members: members.into(), arguments, span }
    }

    fn import_type(&mut self, import: &TSImportType, unqualified: &str) -> Box<Reference> {
        let (mut qualifier, mut members) = (import.qualifier.as_ref(), Vec::new());
        while let Some(TSImportTypeQualifier::QualifiedName(qualified)) = qualifier {
            members.push(qualified.right.name.as_str().into());
            qualifier = Some(&qualified.left);
        }
        members.reverse();
        let name = if let Some(TSImportTypeQualifier::Identifier(it)) = qualifier { &it.name } else { unqualified };
        Box::new(Reference {
            source: Some(import.source.value.as_str().into()),
            name: name.into(),
            members: members.into(),
            arguments: self.arguments(import.type_arguments.as_deref()),
            span: self.in_file(import.span),
        })
    }

    pub fn generics(&mut self, declaration: Option<&TSTypeParameterDeclaration>) -> Box<[Generic]> {
        let parameters = declaration.iter().flat_map(|declaration| &declaration.params);
        parameters
            .map(|parameter| Generic {
                name: parameter.name.name.as_str().into(),
                constraint: parameter.constraint.as_ref().map(|ty| self.ty(ty)),
                default: parameter.default.as_ref().map(|ty| self.ty(ty)),
            })
            .collect()
    }

    pub fn signature(
        &mut self,
        generics: Option<&TSTypeParameterDeclaration>,
        this: Option<&TSThisParameter>,
        parameters: &FormalParameters,
        result: Type,
    ) -> Box<Signature> {
        let mut elements = Vec::with_capacity(parameters.items.len() + usize::from(parameters.rest.is_some()));
        for parameter in &parameters.items {
            let ty = self.annotation(parameter.type_annotation.as_deref());
            let is_optional = parameter.optional || parameter.initializer.is_some();
            elements.push(if is_optional { Type::Optional(Box::new(ty)) } else { ty });
        }
        if let Some(rest) = &parameters.rest {
            elements.push(Type::Rest(Box::new(self.annotation(rest.type_annotation.as_deref()))));
        }
        Box::new(Signature {
            generics: self.generics(generics),
            this: this.map(|this| self.annotation(this.type_annotation.as_deref())),
            parameters: elements.into(),
            result,
            is_constructor: false,
        })
    }

    fn constructor(
        &mut self,
        generics: Option<&TSTypeParameterDeclaration>,
        parameters: &FormalParameters,
        result: Type,
    ) -> Type {
        let mut signature = self.signature(generics, None, parameters, result);
        signature.is_constructor = true;
        Type::Function(signature)
    }

    pub fn members(&mut self, signatures: &[TSSignature]) -> Vec<Member> {
        signatures.iter().map(|signature| self.member(signature)).collect()
    }

    fn member(&mut self, signature: &TSSignature) -> Member {
        let is_ignored = !self.ignored.is_empty() && self.take_ignore(signature.span());
        let mut member = match signature {
            TSSignature::TSPropertySignature(it) => {
                let value = self.annotation(it.type_annotation.as_deref());
                self.property(&it.key, it.computed, it.optional, value)
            }
            TSSignature::TSMethodSignature(it) => {
                let result = self.annotation(it.return_type.as_deref());
                let method =
                    self.signature(it.type_parameters.as_deref(), it.this_param.as_deref(), &it.params, result);
                self.property(&it.key, it.computed, it.optional, Type::Function(method))
            }
            TSSignature::TSIndexSignature(it) => {
                let key = self.ty(&it.parameter.type_annotation.type_annotation);
                Member::Index(Box::new([key, self.ty(&it.type_annotation.type_annotation)]))
            }
            TSSignature::TSCallSignatureDeclaration(it) => {
                let result = self.annotation(it.return_type.as_deref());
                let call = self.signature(it.type_parameters.as_deref(), it.this_param.as_deref(), &it.params, result);
                Member::Call(Type::Function(call))
            }
            TSSignature::TSConstructSignatureDeclaration(it) => {
                let result = self.annotation(it.return_type.as_deref());
                Member::Call(self.constructor(it.type_parameters.as_deref(), &it.params, result))
            }
        };
        if let Member::Property(property) = &mut member {
            property.is_ignored = is_ignored;
            property.is_accessor =
                matches!(signature, TSSignature::TSMethodSignature(it) if it.kind != TSMethodSignatureKind::Method);
            (property.is_method, property.is_untyped) = match signature {
                TSSignature::TSMethodSignature(it) => (true, it.return_type.is_none()),
                _ => (false, matches!(signature, TSSignature::TSPropertySignature(it) if it.type_annotation.is_none())),
            };
        }
        member
    }

    pub fn property(&mut self, key: &PropertyKey, is_computed: bool, is_optional: bool, value: Type) -> Member {
        let is_static = !is_computed || matches!(key, PropertyKey::TemplateLiteral(_));
        let name = match key {
            PropertyKey::NumericLiteral(number) => Some(number.value.to_js_string().into()),
            _ => key.static_name(),
        };
        match name.filter(|_| is_static) {
            Some(name) => {
                let is_numeric = matches!(key, PropertyKey::NumericLiteral(_));
                Member::Property(Property { is_optional, is_numeric, ..Property::new(&name, value) })
            }
            None => {
                let key = key.as_expression().map_or(UNKNOWN_TYPE, |key| self.value(key));
                Member::Computed(Box::new(Computed { key, value, is_optional }))
            }
        }
    }
}

impl Property {
    pub fn new(key: &str, value: Type) -> Self {
        Self {
            key: key.into(),
            value,
            is_optional: false,
            is_method: false,
            is_accessor: false,
            is_untyped: false,
            is_numeric: false,
            is_ignored: false,
        }
    }
}

fn texts(quasis: &[TemplateElement]) -> Box<[Name]> {
    quasis.iter().map(|quasi| quasi.value.raw.as_str().into()).collect()
}
