//! Whether a browser builds the same tree from constant nodes that are written out as HTML.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction>

use vuelo_source::Span;

use super::{is_blank, standard};
use crate::ast::{Element, Kind, Namespace, Node};
use crate::{Arena, Dialect, ParseOptions, constant, parse};

/// The open elements that a later start tag would end, or be dropped for.
#[derive(Clone, Copy, Default)]
struct Open {
    paragraph: bool,
    link: bool,
    button: bool,
    form: bool,
    list_item: bool,
    definition: bool,
    ruby: bool,
    select: bool,
}

impl Open {
    fn inside(mut self, element: &Element) -> Self {
        let tag = element.tag;
        if element.namespace != Namespace::Html || standard::ends_scope(tag) {
            let link = self.link && (element.namespace != Namespace::Html || tag == "table");
            return Self { form: self.form && tag != "template", link, ..Self::default() };
        }
        if (self.list_item || self.definition) && standard::shields_list_item(tag) {
            (self.list_item, self.definition) = (false, false);
        }
        match tag {
            "p" => self.paragraph = true,
            "a" => self.link = true,
            "button" => (self.button, self.paragraph) = (true, false),
            "form" => self.form = true,
            "li" => self.list_item = true,
            "dd" | "dt" => self.definition = true,
            "ruby" => self.ruby = true,
            "select" => self.select = true,
            _ => {}
        }
        self
    }

    /// Whether the HTML element `tag` stays in `parent`.
    fn keeps(self, parent: &str, tag: &str) -> bool {
        let is_disturbed = match tag {
            "option" => false,
            "optgroup" | "hr" if self.select => parent != "select",
            "optgroup" => parent == "option",
            // Browsers from before `<selectedcontent>` drop every other tag.
            _ if self.select => !matches!(tag, "script" | "template"),
            "a" => self.link,
            "button" => self.button,
            "form" => self.form,
            "li" => self.list_item,
            "dd" | "dt" => self.definition,
            "rp" | "rt" => self.ruby && standard::has_implied_end(parent) && parent != "rtc",
            "rb" | "rtc" => self.ruby && standard::has_implied_end(parent),
            _ => false,
        };
        let ends_paragraph = self.paragraph && standard::closes_paragraph(tag);
        !is_disturbed && !ends_paragraph && standard::may_contain(parent, tag)
    }
}

/// The place of the first node that `innerHTML` would move, drop or change, of the constant `root` and all inside it.
pub fn first_rearranged<'a>(root: &Element<'a>, arena: Arena<'a>) -> Option<Span> {
    in_element(root, "div", Open::default(), arena)
}

fn in_element<'a>(element: &Element<'a>, parent: &str, open: Open, arena: Arena<'a>) -> Option<Span> {
    let is_html = element.namespace == Namespace::Html;
    let stays = match is_html {
        true => open.keeps(parent, element.tag) || (holds_rows(parent) && is_hidden_input(element)),
        false => !standard::leaves_foreign_content(element.tag) && !holds_rows(parent) && !open.select,
    };
    if !stays {
        return Some(element.span);
    }
    let (tag, open) = (if is_html { element.tag } else { "div" }, open.inside(element));
    let Some(directive) = element.directive(Kind::Html).or_else(|| element.directive(Kind::Text)) else {
        return in_children(element.children, tag, open, arena);
    };
    let content = arena.str(constant::evaluate(directive.expr()?).filter(|value| !value.is_nullish())?.to_text());
    let is_rearranged = if directive.kind == Kind::Html && content.contains('<') {
        // A tag that is left open, or closed too often, reaches beyond the element.
        let html = parse(arena.0, content, Dialect::Html, ParseOptions { skips_code: true, ..ParseOptions::default() });
        !html.errors.is_empty() || (is_html && in_children(html.children, tag, open, arena).is_some())
    } else {
        in_children(&[Node::Text(content, directive.span)], tag, open, arena).is_some()
    };
    is_rearranged.then_some(directive.span)
}

fn in_children<'a>(nodes: &[Node<'a>], parent: &str, open: Open, arena: Arena<'a>) -> Option<Span> {
    nodes.iter().enumerate().find_map(|(index, &node)| {
        let text = match node {
            Node::Element(element) => return in_element(element, parent, open, arena),
            Node::Comment(_, span) => return standard::holds_only_text(parent).then_some(span),
            Node::Text(text, _) => text,
            Node::Interpolation(expr, _) => arena.str(constant::evaluate(expr)?.to_display()),
        };
        let loses_newline = index == 0 && text.starts_with('\n') && matches!(parent, "pre" | "textarea");
        (loses_newline || (holds_rows(parent) && !is_blank(text))).then_some(node.span())
    })
}

/// The parts of a table that hold only other parts. Anything else goes in front of the table.
fn holds_rows(tag: &str) -> bool {
    matches!(tag, "colgroup" | "table" | "tbody" | "tfoot" | "thead" | "tr")
}

fn is_hidden_input(element: &Element) -> bool {
    element.tag == "input" && element.prop("type").and_then(|kind| kind.text()) == Some("hidden")
}
