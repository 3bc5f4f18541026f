//! Finds the variables that share a component's tag, as `function routeMap` does with `import RouteMap`.

use oxc_allocator::Allocator;
use oxc_ast::ast::{Declaration, Expression, IdentifierReference, JSXElement, JSXFragment, Statement};
use oxc_ast_visit::VisitJs;
use rustc_hash::{FxHashMap, FxHashSet};
use vuelo_source::Bindings;

use crate::block::Block;
use crate::imports::Imports;

/// A variable that is made with one of these may well be a component itself.
const COMPONENT_MAKERS: [&str; 7] = [
    "h",
    "createVNode",
    "defineComponent",
    "defineAsyncComponent",
    "defineVaporComponent",
    "markRaw",
    "resolveComponent",
];

/// What the declaration of a variable mentions, apart from types.
#[derive(Default)]
struct Mentions<'a> {
    names: FxHashSet<&'a str>,
    has_jsx: bool,
    /// The whole value is a component, or its options.
    defines_component: bool,
}

impl<'a> VisitJs<'a> for Mentions<'a> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.names.insert(it.name.as_str());
    }

    fn visit_jsx_element(&mut self, _: &JSXElement<'a>) {
        self.has_jsx = true;
    }

    fn visit_jsx_fragment(&mut self, _: &JSXFragment<'a>) {
        self.has_jsx = true;
    }
}

/// Fills in [`Bindings::namesakes`].
pub fn add_namesakes<'a>(
    blocks: [Option<&Block<'a>>; 2],
    imports: &Imports<'a>,
    arena: &'a Allocator,
    bindings: &mut Bindings<'a>,
) {
    let mut declared = None;
    for &component in bindings.kinds.keys().filter(|name| name.starts_with(|first: char| first.is_ascii_uppercase())) {
        let mut first = [0];
        let first = char::from(component.as_bytes()[0].to_ascii_lowercase()).encode_utf8(&mut first);
        let namesake = arena.alloc_concat_strs_array([&*first, &component[1..]]);
        if !bindings.kinds.contains_key(namesake) {
            continue;
        }
        let declared = declared.get_or_insert_with(|| declarations(blocks));
        let is_component = imports.by_name.contains_key(component)
            || declared.get(component).is_some_and(|mentions| mentions.defines_component);
        // `const myButton = (props) => h(MyButton, props)` is written to take the tag.
        let may_be_meant = imports
            .by_name
            .get(namesake)
            .is_some_and(|import| import.source.ends_with(".vue") && import.imported == "default")
            || declared.get(namesake).is_some_and(|Mentions { names, has_jsx, defines_component }| {
                *has_jsx
                    || *defines_component
                    || COMPONENT_MAKERS.iter().chain([&component]).any(|name| names.contains(name))
            });
        if is_component && !may_be_meant {
            bindings.namesakes.insert(namesake, component);
        }
    }
}

#[cold]
fn declarations<'a>(blocks: [Option<&Block<'a>>; 2]) -> FxHashMap<&'a str, Mentions<'a>> {
    let mut declared = FxHashMap::default();
    for statement in blocks.into_iter().flatten().flat_map(|block| &block.program.body) {
        let declaration = match statement {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            _ => statement.as_declaration(),
        };
        match declaration {
            Some(whole @ Declaration::FunctionDeclaration(function)) => {
                let mut mentions = Mentions::default();
                mentions.visit_declaration(whole);
                declared.extend(function.id.as_ref().map(|id| (id.name.as_str(), mentions)));
            }
            Some(Declaration::VariableDeclaration(variables)) => {
                for variable in &variables.declarations {
                    let (Some(id), Some(value)) = (variable.id.get_binding_identifier(), &variable.init) else {
                        continue;
                    };
                    let mut mentions = Mentions { defines_component: defines_component(value), ..Mentions::default() };
                    mentions.visit_expression(value);
                    declared.insert(id.name.as_str(), mentions);
                }
            }
            _ => {}
        }
    }
    declared
}

fn defines_component(value: &Expression) -> bool {
    match value.get_inner_expression() {
        Expression::CallExpression(call) => {
            call.callee_name().is_some_and(|name| name.ends_with("Component") && COMPONENT_MAKERS.contains(&name))
        }
        Expression::ObjectExpression(options) => {
            let mut keys = options.properties.iter().filter_map(|property| property.as_property()?.key.static_name());
            keys.any(|key| matches!(&*key, "render" | "setup" | "template"))
        }
        _ => false,
    }
}
