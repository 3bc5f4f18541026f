//! Works out, for each top-level variable, whether it can be a ref.

use indexmap::IndexMap;
use oxc_ast::ast::{BindingPattern, Declaration, Expression, VariableDeclaration};
use rustc_hash::FxBuildHasher;
use vuelo_source::Binding;

use crate::block::named_call;
use crate::imports::Imports;

/// In the order of declaration.
pub type Declared<'a> = IndexMap<&'a str, Binding, FxBuildHasher>;

pub struct Classifier<'i, 'a> {
    pub imports: &'i Imports<'a>,
    /// Whether constants made of literals end up outside `setup`.
    pub literals_are_shared: bool,
}

fn is_literal_only(expression: &Expression) -> bool {
    match expression.get_inner_expression() {
        Expression::UnaryExpression(unary) => is_literal_only(&unary.argument),
        Expression::BinaryExpression(binary) => is_literal_only(&binary.right) && is_literal_only(&binary.left),
        Expression::LogicalExpression(logical) => is_literal_only(&logical.right) && is_literal_only(&logical.left),
        Expression::ConditionalExpression(choice) => {
            [&choice.test, &choice.consequent, &choice.alternate].into_iter().all(is_literal_only)
        }
        Expression::SequenceExpression(sequence) => sequence.expressions.iter().all(is_literal_only),
        Expression::TemplateLiteral(template) => template.expressions.iter().all(is_literal_only),
        Expression::RegExpLiteral(_) => false,
        other => other.is_literal(),
    }
}

impl<'a> Classifier<'_, 'a> {
    /// Adds what `declaration` declares, and tells whether it is made of literals alone.
    pub fn classify(
        &self,
        declaration: &Declaration<'a>,
        destructures_props: bool,
        declared: &mut Declared<'a>,
    ) -> bool {
        let (name, is_literal) = match declaration {
            _ if declaration.declare() => return false,
            Declaration::VariableDeclaration(variables) => {
                return self.variables(variables, destructures_props, declared);
            }
            Declaration::FunctionDeclaration(function) if function.body.is_some() => (function.id.as_ref(), false),
            Declaration::ClassDeclaration(class) => (class.id.as_ref(), false),
            Declaration::TSEnumDeclaration(members) => (
                Some(&members.id),
                members.body.members.iter().filter_map(|member| member.initializer.as_ref()).all(is_literal_only),
            ),
            _ => return false,
        };
        declared.extend(
            name.map(|name| (name.name.as_str(), if is_literal { Binding::LiteralConst } else { Binding::SetupConst })),
        );
        is_literal
    }

    fn variables(
        &self,
        variables: &VariableDeclaration<'a>,
        destructures_props: bool,
        declared: &mut Declared<'a>,
    ) -> bool {
        let is_const = variables.kind.is_const();
        let mut all_literal = is_const;
        for declarator in &variables.declarations {
            let value = declarator.init.as_ref().map(Expression::get_inner_expression).filter(|_| is_const);
            let callee =
                declarator.init.as_ref().and_then(|init| named_call(init.get_inner_expression())).map(|(name, _)| name);
            let is_macro =
                is_const && matches!(callee, Some("defineProps" | "defineEmits" | "defineSlots" | "withDefaults"));
            let BindingPattern::BindingIdentifier(name) = &declarator.id else {
                all_literal = false;
                if !(destructures_props && callee == Some("defineProps")) {
                    pattern(&declarator.id, is_const, is_macro, true, declared);
                }
                continue;
            };
            let is_literal = value.is_some_and(is_literal_only);
            all_literal &= is_literal;
            let binding = match (value, callee.and_then(|callee| self.vue_export(callee))) {
                (None, _) => Binding::SetupLet,
                _ if is_literal && self.literals_are_shared => Binding::LiteralConst,
                (_, from_vue) if from_vue == Some("reactive") || callee == Some("defineProps") => {
                    Binding::SetupReactiveConst
                }
                (Some(value), _) if is_macro || self.is_never_ref(value) => Binding::SetupConst,
                (_, Some("ref" | "computed" | "shallowRef" | "customRef" | "toRef" | "useTemplateRef")) => {
                    Binding::SetupRef
                }
                _ if callee == Some("defineModel") => Binding::SetupRef,
                _ => Binding::SetupMaybeRef,
            };
            declared.insert(name.name.as_str(), binding);
        }
        all_literal
    }

    fn vue_export(&self, local: &str) -> Option<&'a str> {
        let imported = self.imports.by_name.get(local).filter(|import| import.source == "vue")?.imported;
        // Of two names for one export, Vue knows only the later.
        (!self.imports.renames_vue_export() || self.imports.local_name_of(imported) == Some(local)).then_some(imported)
    }

    fn is_never_ref(&self, expression: &Expression) -> bool {
        match expression.without_parentheses() {
            Expression::ArrayExpression(_)
            | Expression::ArrowFunctionExpression(_)
            | Expression::BinaryExpression(_)
            | Expression::ClassExpression(_)
            | Expression::FunctionExpression(_)
            | Expression::ObjectExpression(_)
            | Expression::TaggedTemplateExpression(_)
            | Expression::TemplateLiteral(_)
            | Expression::UnaryExpression(_)
            | Expression::UpdateExpression(_) => true,
            Expression::SequenceExpression(sequence) => {
                sequence.expressions.last().is_some_and(|last| self.is_never_ref(last))
            }
            other => {
                other.is_literal()
                    || named_call(other).and_then(|(callee, _)| self.vue_export(callee)) == Some("reactive")
            }
        }
    }
}

/// What is taken directly out of a macro's result is never a ref, and neither is a rest.
fn pattern<'a>(
    target: &BindingPattern<'a>,
    is_const: bool,
    is_never_ref: bool,
    is_outermost: bool,
    declared: &mut Declared<'a>,
) {
    let mut inner =
        |target, is_rest: bool| pattern(target, is_const, is_rest || (is_never_ref && is_outermost), false, declared);
    let rest = match target {
        BindingPattern::ObjectPattern(object) => {
            object.properties.iter().for_each(|property| inner(&property.value, false));
            &object.rest
        }
        BindingPattern::ArrayPattern(array) => {
            array.elements.iter().flatten().for_each(|item| inner(item, false));
            &array.rest
        }
        BindingPattern::AssignmentPattern(default) => {
            return pattern(&default.left, is_const, is_never_ref, false, declared);
        }
        BindingPattern::BindingIdentifier(name) => {
            let constant = if is_never_ref { Binding::SetupConst } else { Binding::SetupMaybeRef };
            declared.insert(name.name.as_str(), if is_const { constant } else { Binding::SetupLet });
            return;
        }
    };
    if let Some(rest) = rest {
        inner(&rest.argument, true);
    }
}
