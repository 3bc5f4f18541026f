//! Prints the render function, and what it needs at the top of its module.

pub mod printer;
mod user_imports;

use vuelo_source::Writer;
use vuelo_template::backend::{Head, Options, Output, Target, write_imports};
use vuelo_template::components::{Resolution, asset_variable};
use vuelo_template::{Arena, Problems};

use self::printer::Printer;
use crate::helpers::{Helper, HelperSet};
use crate::ir::{Build, Js};
use crate::state::Input;
use crate::transform::component::COPY_PREFIX;
use crate::walk::Transformed;

pub fn generate<'a, 's>(
    template: &Transformed<'a>,
    input: &Input<'a>,
    problems: Problems,
    blank: &Writer<'s>,
) -> Output<'a, 's> {
    let Options { head, prunes_imports, .. } = input.options;
    let mut printer = Printer::new(input, blank);
    if !prunes_imports {
        printer.helpers = template.helpers.requested();
    }
    for helper in template.helpers.requested_own() {
        printer.out.push_all(["const ", helper.name(), " = ", helper.code(), "\n"]);
    }
    printer.is_pure = true;
    printer.out.reserve(template.hoists.values.len() * 96);
    for (index, &hoisted) in template.hoists.values.iter().enumerate() {
        printer.out.push("const _hoisted_");
        printer.out.push_number(index + 1);
        printer.list(" = ", &[hoisted], "");
        printer.newline();
    }
    printer.is_pure = false;
    let hoists = std::mem::replace(&mut printer.out, blank.fork());

    let uses_with = input.options.target == Target::Function;
    printer.out.reserve(input.source.len().min(1 << 14));
    // Inside `with`, the helpers come between the signature and the body, and only the body tells which they are.
    let mut signature = blank.fork();
    let (head, opening) = match head {
        Head::Inline => ("", ") => {"),
        Head::Function(head) => (head, ") {"),
    };
    if uses_with { &mut signature } else { &mut printer.out }.push_all([head, "(", parameters(input), opening]);
    printer.depth = if uses_with { 2 } else { 1 };
    print_locals(template, input.arena, &mut printer);
    match template.body {
        Js::Block(statements) => statements.iter().for_each(|&statement| {
            printer.newline();
            printer.print(statement);
        }),
        value => {
            printer.newline();
            printer.list("return ", &[value], "");
        }
    }

    let mut preamble = blank.fork();
    preamble.reserve(hoists.code().len() + 768);
    let mut render = std::mem::replace(&mut printer.out, blank.fork());
    if uses_with {
        destructure_helpers(&printer.helpers, !template.hoists.values.is_empty(), &mut preamble, &mut signature);
        signature.append(&render);
        signature.push("\n  }");
        render = signature;
    } else {
        let changes = input.user_changes();
        let others = changes
            .map(|changes| user_imports::add_helpers(changes, prunes_imports, &mut printer.helpers))
            .unwrap_or_default();
        import_helpers(&printer.helpers, &others, &input.options, &mut preamble);
        if let Some(changes) = changes {
            user_imports::print_imports(changes, prunes_imports, [hoists.code(), render.code()], &mut preamble);
        }
        let printed = changes.map_or(0, |changes| changes.imports.len());
        write_imports(&template.imports, printed, &template.components, input.arena, &mut preamble);
    }
    preamble.append(&hoists);
    render.push("\n}");
    let imports_unref = printer.helpers.has(Helper::Unref);
    Output { preamble, render, imports_unref, variables: printer.variables, problems }
}

fn parameters(input: &Input) -> &'static str {
    match (input.on_server(), input.options.bindings.is_some() && !input.options.is_inline()) {
        (false, false) => "_ctx, _cache",
        (false, true) => "_ctx, _cache, $props, $setup, $data, $options",
        (true, false) => "_ctx, _push, _parent, _attrs",
        (true, true) => "_ctx, _push, _parent, _attrs, $props, $setup, $data, $options",
    }
}

/// The look-ups and temporaries at the start of the render function. Other plugins match these lines as text.
fn print_locals<'a>(template: &Transformed<'a>, arena: Arena<'a>, printer: &mut Printer<'a, '_>) {
    let components = &template.components;
    let mut declare = |variable, value: Js<'a>| {
        printer.newline();
        printer.out.push_all(["const ", variable, " = "]);
        printer.print(value);
    };
    for (&tag, resolution) in &components.named {
        let variable = components.variable("_component_", tag);
        let arguments = arena.slice(&[Js::Text(tag), Js::Raw("true")]);
        match resolution {
            Resolution::Imported(_) => {}
            // Unlike `resolveComponent`, this gives the name back without a warning.
            Resolution::RegisteredOrImported(_) => {
                let imported = Js::Raw(components.variable("_imported_", tag));
                let found = Js::Call(Helper::ResolveDynamicComponent, &arguments[..1]);
                let choice = [
                    Js::Raw("(found => typeof found === \"string\" ? "),
                    imported,
                    Js::Raw(" : found)("),
                    found,
                    Js::Raw(")"),
                ];
                declare(variable, arena.joined(&choice));
            }
            Resolution::Itself => declare(variable, Js::Call(Helper::ResolveComponent, arguments)),
            _ => declare(variable, Js::Call(Helper::ResolveComponent, &arguments[..1])),
        }
    }
    for &name in &components.directives {
        let found = Js::Call(Helper::ResolveDirective, arena.slice(&[Js::Text(name)]));
        declare(asset_variable(arena, "_directive_", name), found);
    }
    for &name in &components.inheritable_directives {
        declare(asset_variable(arena, "_directive_", name), Js::Raw(components.inherited_or_imported(name)));
    }
    for &name in &template.helpers.copied_variables {
        printer.newline();
        printer.out.push_all(["const ", COPY_PREFIX, name, " = "]);
        printer.print(Js::Variable(name));
    }
    for index in 0..template.temporaries.0 {
        if index == 0 {
            printer.newline();
        }
        printer.out.push(if index == 0 { "let _temp" } else { ", _temp" });
        printer.out.push_number(index);
    }
}

fn import_helpers(helpers: &HelperSet, others: &[&str], options: &Options, out: &mut Writer) {
    let client = options.runtime_module.unwrap_or("vue");
    let server = options.server_runtime_module.unwrap_or("vue/server-renderer");
    for (module, is_server) in [(client, false), (server, true)] {
        let names = helpers.iter().filter(|helper| helper.is_from_server_renderer() == is_server).map(Helper::name);
        let others = others.iter().copied().filter(|name| name.starts_with("ssr") == is_server);
        out.push_helper_import(others.chain(names.map(|name| -> &str { name })), module);
    }
}

/// Helpers are declared inside `with`, where finding them costs no look-up on the instance.
fn destructure_helpers(helpers: &HelperSet, has_hoists: bool, preamble: &mut Writer, render: &mut Writer) {
    render.push("\n  with (_ctx) {");
    let entries: Vec<_> = helpers.iter().map(|helper| format!("{}: {}", helper.name(), helper.alias())).collect();
    if !entries.is_empty() {
        let declaration = format!("const {{ {} }} = _Vue\n", entries.join(", "));
        preamble.push_all(["const _Vue = Vue\n", if has_hoists { &declaration } else { "" }]);
        render.push_all(["\n    ", &declaration]);
    }
}
