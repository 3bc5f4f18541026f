//! The transformed tree as plain data, for people who want to see the compiler's work.

use serde_json::{Value as Json, json};
use vuelo_source::Writer;

use crate::codegen::printer::Printer;
use crate::ir::{self, Js, NodeKind, flags};
use crate::state::{Hoists, Input};

pub struct Describer<'t, 'a> {
    pub input: &'t Input<'a>,
    pub hoists: &'t Hoists<'a>,
}

impl<'a> Describer<'_, 'a> {
    /// The code on one line, or null.
    fn show(&self, js: Js<'a>) -> Json {
        let mut printer = Printer::new(self.input, &Writer::new("", false));
        printer.print(match js {
            Js::Code(&ir::Code { origin: ir::Origin::Hoisted(index), .. }) => self.hoists.values[index],
            _ => js,
        });
        let lines: Vec<_> = printer.out.code().lines().map(str::trim_start).collect();
        if js.is_none() { Json::Null } else { lines.join(" ").into() }
    }

    pub fn describe(&self, nodes: &ir::Nodes<'a>) -> Json {
        nodes.get().iter().map(|node| self.describe_node(node)).collect()
    }

    fn describe_node(&self, node: &ir::Node<'a>) -> Json {
        let is_cached = matches!(node.js.get(), Js::Cache(_));
        let js = if let Js::Cache(cache) = node.js.get() { cache.value } else { node.js.get() };
        let mut json = match (node.kind, js) {
            (_, Js::Call(crate::helpers::Helper::CreateStatic, [html, _])) => {
                json!({ "type": "static", "code": self.show(*html) })
            }
            (NodeKind::Element(element), _) => {
                let (tag, role) = (element.written.tag, element.written.role);
                let mut json = json!({ "type": "element", "tag": tag, "role": role });
                json["children"] = self.describe(element.children);
                json
            }
            (NodeKind::If(branches), _) => {
                let describe = |branch: &ir::Branch<'a>| {
                    let mut json = json!({ "type": "branch", "code": self.show(branch.condition) });
                    json["children"] = self.describe(branch.children.get());
                    json
                };
                let mut json = json!({ "type": "if" });
                json["children"] = branches.iter().map(describe).collect();
                json
            }
            (NodeKind::For(repeated), _) => {
                let mut json = json!({ "type": "for", "code": self.show(Js::Code(repeated.source)) });
                json["children"] = self.describe(repeated.children);
                json
            }
            (NodeKind::Comment(text), _) => json!({ "type": "comment", "code": self.show(Js::Text(text)) }),
            (NodeKind::Interpolation(code), Js::None) => json!({ "type": "text", "code": self.show(Js::Code(code)) }),
            (NodeKind::TextVNode(text), _) => json!({ "type": "text", "code": self.show(text.js.get()) }),
            _ => json!({ "type": "text", "code": self.show(js) }),
        };
        let patch_flag = match (js.inner_vnode(), js) {
            (Some(vnode), _) => {
                json["block"] = vnode.is_block.get().into();
                json["props"] = self.show(vnode.props.get());
                json["hoistedProps"] =
                    matches!(vnode.props.get(), Js::Code(code) if matches!(code.origin, ir::Origin::Hoisted(_))).into();
                json["dynamicProps"] = self.show(vnode.dynamic_props.get());
                vnode.patch_flag.get()
            }
            (_, Js::Call(_, [.., Js::PatchFlag(flag)])) => *flag,
            (_, Js::Template(_)) => {
                json["code"] = self.show(js);
                0
            }
            _ => 0,
        };
        json["cached"] = (is_cached || patch_flag == flags::CACHED).into();
        json["patchFlag"] = patch_flag.into();
        json["patchFlagNames"] = flags::names(patch_flag).collect();
        json
    }
}
