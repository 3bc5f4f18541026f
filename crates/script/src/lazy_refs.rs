//! Finds the refs that start empty and are filled once, as by `import('./Chart.vue').then((m) => (Chart.value = m.default))`.

use oxc_ast::ast::{Argument, Expression, Program, Statement};
use oxc_ast_visit::VisitJs;
use vuelo_semantic::Finder;
use vuelo_source::{Binding, Bindings};

/// Fills in [`Bindings::lazy_refs`].
pub fn add_lazy_refs<'a>(program: &Program<'a>, bindings: &mut Bindings<'a>) {
    let mut filled = Vec::new();
    program.body.iter().for_each(|statement| collect(statement, &mut filled));
    filled.retain(|name| bindings.get(name) == Some(Binding::SetupRef) && starts_empty(program, name));
    if filled.is_empty() {
        return;
    }
    let mut finder = Finder::new(&|_| true);
    finder.visit_statements(&program.body);
    // Any other mention may write to it.
    filled.retain(|&name| finder.found.iter().filter(|reference| reference.name == name).count() == 1);
    bindings.lazy_refs = filled;
}

/// Looks only at statements that run at most once.
fn collect<'a>(statement: &Statement<'a>, filled: &mut Vec<&'a str>) {
    match statement {
        Statement::IfStatement(branch) => collect(&branch.consequent, filled),
        Statement::BlockStatement(block) => block.body.iter().for_each(|statement| collect(statement, filled)),
        Statement::ExpressionStatement(statement) => filled.extend(filled_by_import(&statement.expression)),
        _ => {}
    }
}

fn filled_by_import<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    let Expression::CallExpression(call) = expression else { return None };
    let Expression::StaticMemberExpression(then) = &call.callee else { return None };
    let [Argument::ArrowFunctionExpression(callback)] = call.arguments.as_slice() else { return None };
    let Expression::AssignmentExpression(assignment) = callback.get_expression()?.without_parentheses() else {
        return None;
    };
    let name = assignment.left.as_member_expression()?.object().get_identifier_reference()?.name.as_str();
    matches!(then.object, Expression::ImportExpression(_)).then_some(name)
}

fn starts_empty(program: &Program, name: &str) -> bool {
    let declarations = program.body.iter().filter_map(|statement| match statement {
        Statement::VariableDeclaration(declaration) => Some(&declaration.declarations),
        _ => None,
    });
    declarations.flatten().any(|declarator| {
        declarator.id.get_binding_identifier().is_some_and(|id| id.name == name)
            && matches!(&declarator.init, Some(Expression::CallExpression(call)) if call.arguments.is_empty())
    })
}
