//! Prints the blocks, and what they need at the top of their module.

mod block;
mod cache;
mod class;
mod component;
mod directive;
mod early_reads;
mod effects;
mod event;
mod expression;
mod instance;
mod local_names;
mod names;
mod occurrences;
mod operation;
mod paths;
mod patterns;
mod printer;
mod props;
mod selector;
mod slots;
mod v_for;
mod v_if;
mod v_model;

use vuelo_source::Writer;
use vuelo_template::backend::{Head, Options, Output, write_imports};
use vuelo_template::components::{Resolution, asset_variable};

pub use self::event::{handler_key, listener_prop};
pub use self::operation::print as print_operation;
pub use self::paths::is_passed_once;
pub use self::printer::Printer;
use crate::helpers::Helper;
use crate::transform::Transformed;

pub fn print<'a, 's>(mut template: Transformed<'a>, blank: &Writer<'s>) -> Output<'a, 's> {
    let Options { head, prunes_imports, .. } = template.options;
    let problems = std::mem::take(&mut template.problems);
    let mut printer = Printer::new(&template, problems, blank);
    let p = &mut printer;
    p.depth = 1;
    let body = p.capture(|p| {
        p.out.reserve(1 << 12);
        look_ups(p);
        block::statements(p, &template.root, block::Root::Plain, None);
    });
    let render = p.capture(|p| {
        if let Head::Function(head) = head {
            p.out.push_all([head, "(_ctx, $props, $emit, $attrs, $slots) {"]);
        }
        instance::declare(p);
        if p.sets_refs {
            p.line("const _setTemplateRef = ");
            p.call(Helper::CreateTemplateRefSetter).end(p);
        }
        p.out.append(&body);
        p.out.push(if head == Head::Inline { "\n" } else { "\n}" });
    });
    p.depth = 0;
    let constants = p.capture(constants);
    imports(p, prunes_imports);
    p.out.append(&constants);
    let Printer { out: preamble, names, variables, problems, .. } = printer;
    Output { preamble, render, imports_unref: names.has(Helper::Unref), variables, problems }
}

/// Other plugins match these lines as text.
fn look_ups(p: &mut Printer) {
    let (externals, arena) = (&p.template.externals, p.arena);
    for (&tag, &resolution) in &externals.components.named {
        if matches!(resolution, Resolution::Imported(_)) || component::is_found_in_place(externals, tag) {
            continue;
        }
        p.line("const ");
        p.out.push_all([component::variable(tag, &externals.components, arena), " = "]);
        if let Resolution::RegisteredOrImported(_) = resolution {
            // Unlike `resolveComponent`, this gives the name back without a warning.
            p.out.push_all([
                "(found => typeof found === \"string\" ? ",
                externals.components.variable("_imported_", tag),
                " : found)(",
            ]);
            p.call(Helper::ResolveDynamicComponent).text(p, tag).end(p);
            p.push(")");
        } else {
            p.call(Helper::ResolveComponent).text(p, tag).flag(p, matches!(resolution, Resolution::Itself)).end(p);
        }
    }
    for &name in &externals.components.directives {
        p.line("const ");
        p.out.push_all([asset_variable(arena, "_directive_", name), " = "]);
        p.call(Helper::ResolveDirective).text(p, name).end(p);
    }
}

fn constants(p: &mut Printer) {
    for (index, html) in p.template.templates.iter().enumerate() {
        p.push("const ");
        p.template_variable(index);
        p.push(" = ");
        let flags = u32::from(html.is_root) | u32::from(html.is_static) << 1;
        let call = p.call(Helper::Template).or("0").with(p, |p| p.out.push_all(["\"", html.escaped, "\""]));
        call.number(p, flags).number(p, html.namespace.into()).end(p);
        p.push("\n");
    }
    let events = std::mem::take(&mut p.delegated);
    if !events.is_empty() {
        events.iter().fold(p.call(Helper::DelegateEvents), |call, event| call.text(p, event)).end(p);
        p.push("\n");
    }
}

fn imports(p: &mut Printer, prunes: bool) {
    let (out, externals, arena) = (&mut p.out, &p.template.externals, p.arena);
    let mut is_first = true;
    for (helper, variable) in p.names.helpers(prunes) {
        out.push_all([if std::mem::take(&mut is_first) { "import { " } else { ", " }, helper.name(), " as ", variable]);
    }
    if !is_first {
        out.push(" } from ");
        out.push_quoted(p.template.options.runtime_module.unwrap_or("vue"));
        out.push("\n");
    }
    write_imports(&externals.files, 0, &externals.components, arena, out);
}
