//! Prints the IR's JavaScript.
//!
//! Coverage tools count a statement, branch or function if the line that it starts on has a mapping. So lines break
//! where Vue's `generate` breaks them, and what Vue leaves unmapped is unmapped here.

mod words;

use vuelo_source::Writer;
use vuelo_source::text::is_simple_identifier;

use crate::helpers::{Helper, HelperSet};
use crate::ir::{Cache, CacheStyle, Code, Conditional, Function, Js, Node, NodeKind, Origin, Property, VNode, flags};
use crate::state::Input;

/// A line break and the deepest indentation, past which output would grow with the square of the depth.
const LINE_BREAK: &str = "\n                                                                ";

pub struct Printer<'a, 's> {
    pub out: Writer<'s>,
    source: &'a str,
    /// The helpers that the printed code mentions.
    pub helpers: HelperSet,
    /// The variables of `setup` that it mentions.
    pub variables: Vec<&'a str>,
    pub depth: usize,
    indent_width: usize,
    /// Mark calls as free of side effects, so that bundlers can drop an unused hoist.
    pub is_pure: bool,
    on_server: bool,
    /// Spell out patch flags in comments.
    explains_flags: bool,
}

impl<'a, 's> Printer<'a, 's> {
    pub fn new(input: &Input<'a>, blank: &Writer<'s>) -> Self {
        Self {
            out: blank.fork(),
            source: input.source,
            helpers: HelperSet::EMPTY,
            variables: Vec::new(),
            depth: 0,
            indent_width: if input.options.indent { 2 } else { 0 },
            is_pure: false,
            on_server: input.on_server(),
            explains_flags: input.options.development,
        }
    }

    pub fn newline(&mut self) {
        self.out.push(&LINE_BREAK[..LINE_BREAK.len().min(1 + self.depth * self.indent_width)]);
    }

    pub fn helper(&mut self, helper: Helper) {
        self.helpers.add(helper);
        self.out.push(helper.alias());
    }

    pub fn print(&mut self, js: Js<'a>) {
        match js {
            Js::None => {}
            Js::Raw(place @ "") => self.out.mark_slice(place),
            Js::Raw(text) => self.out.push(text),
            Js::Variable(name) => {
                self.variables.push(name);
                self.out.push(name);
            }
            Js::Number(number) => self.out.push_number(number),
            Js::PatchFlag(flag) => self.patch_flag(flag),
            Js::Text(text) => {
                self.out.mark_slice(text);
                self.out.push_quoted(text);
                self.out.mark_end(text);
            }
            Js::Code(code) => self.code(code),
            Js::Helper(helper) => self.helper(helper),
            Js::Concat(parts) => parts.iter().for_each(|&part| self.print(part)),
            Js::Array(items) => self.array(items),
            Js::Object(properties) => self.object(properties),
            Js::Call(helper, arguments) => self.call(helper, arguments, None),
            Js::At(&(source, Js::Call(helper, arguments))) => self.call(helper, arguments, Some(source)),
            Js::At(&(source, Js::Function(function))) => self.function(function, Some(source)),
            Js::At(&(source, js)) => {
                self.out.mark_slice(source);
                self.print(js);
                self.out.mark_end(source);
            }
            Js::VNode(vnode) => self.vnode(vnode),
            Js::Function(function) => self.function(function, None),
            Js::Conditional(conditional) => self.conditional(conditional),
            Js::Cache(cache) => self.cache(cache),
            Js::Nodes(nodes) => self.lines(["[", ",", "]"], nodes.get(), |printer, node| printer.node(node)),
            Js::Block(statements) => self.lines(["{", "", "}"], statements, Self::print),
            Js::If(statement) => self.if_statement(statement),
            Js::Template(_) | Js::Markup(_) => {
                self.out.push("`");
                self.template_part(js, count_parts(js, &mut false) > 3);
                self.out.push("`");
            }
        }
    }

    /// Writes `(` after `head`, which stands for `source`.
    #[inline]
    fn open(&mut self, head: &str, source: Option<&str>) {
        source.inspect(|source| self.out.mark_slice(source));
        self.out.push_all([head, "("]);
        source.inspect(|source| self.out.mark_end(source));
    }

    /// Strings that stand for nothing that runs, such as a tag's name.
    fn unmapped(&mut self, js: Js<'a>) {
        if let Js::Text(text) = js { self.out.push_quoted(text) } else { self.print(js) }
    }

    fn node(&mut self, node: &Node<'a>) {
        // Condensed text is a copy, which has no place of its own.
        let is_text = match node.kind {
            NodeKind::TextVNode(_) => !matches!(node.js.get(), Js::Call(_, [])),
            kind => matches!(kind, NodeKind::Comment(_)),
        };
        if is_text && let Some(written) = self.source.get(node.span.start as usize..) {
            self.out.mark_slice(written);
        }
        self.print(node.js.get());
    }

    fn call(&mut self, helper: Helper, arguments: &[Js<'a>], source: Option<&str>) {
        if self.is_pure {
            self.out.push("/*@__PURE__*/");
        }
        self.helpers.add(helper);
        self.open(helper.alias(), source);
        let takes_name = matches!(
            helper,
            Helper::ResolveComponent | Helper::ResolveDirective | Helper::SsrRenderSlot | Helper::SsrRenderSlotInner
        );
        self.separated(arguments, |printer, argument| match argument {
            Js::Function(function) => printer.function(function, source),
            _ if takes_name => printer.unmapped(argument),
            _ => printer.print(argument),
        });
        self.out.push(")");
    }

    fn array(&mut self, items: &[Js<'a>]) {
        if items.iter().all(|item| matches!(item, Js::Text(_))) {
            self.out.push("[");
            self.separated(items, Self::unmapped);
            self.out.push("]");
        } else if items.len() > 3
            || !items.iter().all(|&item| is_simple(item) || matches!(item, Js::Code(_) | Js::Concat(_)))
        {
            self.lines(["[", ",", "]"], items, Self::print);
        } else {
            self.list("[", items, "]");
        }
    }

    fn code(&mut self, code: &Code<'a>) {
        if code.calls_unref {
            self.helpers.add(Helper::Unref);
        }
        if code.calls_is_ref {
            self.helpers.add(Helper::IsRef);
        }
        self.variables.extend(code.variables);
        match code.origin {
            Origin::Written(expr) if self.out.is_mapping() => {
                let written = self.source.get(expr.span.start as usize..expr.span.end as usize).unwrap_or_default();
                return words::write(code.pieces, expr, written, &mut self.out);
            }
            Origin::Style(written) => self.out.mark_slice(written),
            _ => {}
        }
        code.pieces.iter().for_each(|piece| self.out.push(piece));
    }

    fn patch_flag(&mut self, flag: i32) {
        self.out.push_number(flag);
        if self.explains_flags {
            for (index, name) in flags::names(flag).enumerate() {
                self.out.push_all([if index == 0 { " /* " } else { ", " }, name]);
            }
            self.out.push(" */");
        }
    }

    #[inline]
    pub fn list(&mut self, open: &str, items: &[Js<'a>], close: &str) {
        self.out.push(open);
        self.separated(items, Self::print);
        self.out.push(close);
    }

    #[inline]
    fn separated(&mut self, items: &[Js<'a>], mut print: impl FnMut(&mut Self, Js<'a>)) {
        for (index, &item) in items.iter().enumerate() {
            if index > 0 {
                self.out.push(", ");
            }
            print(self, item);
        }
    }

    /// One item a line.
    #[inline]
    fn lines<T: Copy>(&mut self, [open, separator, close]: [&str; 3], items: &[T], print: impl Fn(&mut Self, T)) {
        self.out.push(open);
        self.depth += 1;
        for (index, &item) in items.iter().enumerate() {
            if index > 0 {
                self.out.push(separator);
            }
            self.newline();
            print(self, item);
        }
        self.depth -= 1;
        if !items.is_empty() {
            self.newline();
        }
        self.out.push(close);
    }

    fn object(&mut self, properties: &[Property<'a>]) {
        match *properties {
            [only] if is_simple(only.value) => {
                self.out.push("{ ");
                self.property(only);
                self.out.push(" }");
            }
            _ => self.lines(["{", ",", "}"], properties, Self::property),
        }
    }

    fn property(&mut self, property: Property<'a>) {
        match property.key {
            Js::Text(name) if name.is_ascii() && is_simple_identifier(name) => {
                self.out.mark_slice(name);
                self.out.push(name);
                self.out.mark_end(name);
            }
            Js::Text(_) => self.print(property.key),
            computed => self.list("[", &[computed], "]"),
        }
        self.out.push(": ");
        match property.value {
            // A comma would end the property.
            Js::Code(Code { origin: Origin::Written(expr), .. }) if expr.is_sequence() => {
                self.list("(", &[property.value], ")");
            }
            value => self.print(value),
        }
    }

    fn vnode(&mut self, vnode: &VNode<'a>) {
        let has_directives = !vnode.directives.is_none();
        if has_directives {
            self.helper(Helper::WithDirectives);
            self.out.push("(");
        }
        if vnode.is_block.get() {
            self.out.push("(");
            self.helper(Helper::OpenBlock);
            self.out.push(if vnode.is_untracked { "(true), " } else { "(), " });
        }
        let creator = vnode.creator(self.on_server);
        self.helpers.add(creator);
        self.open(creator.alias(), Some(vnode.source));
        self.unmapped(vnode.tag);
        let flag = Some(vnode.patch_flag.get()).filter(|&flag| flag != 0).map_or(Js::None, Js::PatchFlag);
        let arguments = [vnode.props.get(), vnode.children.get(), flag, vnode.dynamic_props.get()];
        let count = arguments.iter().rposition(|argument| !argument.is_none()).map_or(0, |last| last + 1);
        let separator = if count > 0 { ", " } else { "" };
        self.list(separator, &arguments.map(|argument| argument.or(Js::Raw("null")))[..count], ")");
        if vnode.is_block.get() {
            self.out.push(")");
        }
        if has_directives {
            self.list(", ", &[vnode.directives], ")");
        }
    }

    /// Without a `source`, a slot's function stands for its first child.
    fn function(&mut self, function: &Function<'a>, source: Option<&str>) {
        let content = if let Js::Cache(cache) = function.body.get() { cache.value } else { function.body.get() };
        let first = if let Js::Nodes(nodes) = content { nodes.get().first() } else { None };
        let written = first.and_then(|node| self.source.get(node.span.start as usize..node.span.end as usize));
        self.open("", source.or(written));
        self.list("", function.parameters, ") => ");
        self.print(function.body.get());
    }

    fn conditional(&mut self, mut conditional: &Conditional<'a>) {
        let is_short = !matches!(
            conditional.consequent,
            Js::VNode(_) | Js::At(_) | Js::Object(_) | Js::Cache(_) | Js::Call(Helper::WithMemo, _)
        );
        let separate = |printer: &mut Self| if is_short { printer.out.push(" ") } else { printer.newline() };
        self.depth += 1;
        loop {
            self.list("(", &[conditional.test], ")");
            separate(self);
            self.list("? ", &[conditional.consequent], "");
            separate(self);
            self.out.push(": ");
            let Js::Conditional(next) = conditional.alternate else { break };
            conditional = next;
        }
        self.print(conditional.alternate);
        self.depth -= 1;
    }

    fn if_statement(&mut self, mut statement: &Conditional<'a>) {
        loop {
            self.list("if (", &[statement.test], ") ");
            self.print(statement.consequent);
            if statement.alternate.is_none() {
                return;
            }
            self.out.push(" else ");
            let Js::If(next) = statement.alternate else { return self.print(statement.alternate) };
            statement = next;
        }
    }

    fn cache(&mut self, &Cache { holder, index, value, style }: &Cache<'a>) {
        let mut digits = itoa::Buffer::new();
        let index = digits.format(index);
        self.out.push_all([if style == CacheStyle::Spread { "[...(" } else { "" }, holder, "[", index, "] || ("]);
        if style == CacheStyle::Once {
            self.newline();
            self.helper(Helper::SetBlockTracking);
            self.out.push("(-1, true),");
            self.newline();
            self.out.push("(");
        }
        self.out.push_all([holder, "[", index, "] = "]);
        self.print(value);
        match style {
            CacheStyle::Plain => self.out.push(")"),
            CacheStyle::Spread => self.out.push("))]"),
            CacheStyle::Once => {
                self.out.push_all([").cacheIndex = ", index, ","]);
                self.newline();
                self.out.push_all(["_setBlockTracking(1), ", holder, "[", index, "])"]);
            }
        }
    }

    fn template_part(&mut self, part: Js<'a>, breaks_lines: bool) {
        match part {
            Js::None => {}
            Js::Template(parts) => parts.iter().for_each(|&part| self.template_part(part, breaks_lines)),
            Js::Markup(mut text) => {
                while let Some(at) = text.bytes().position(|byte| matches!(byte, b'`' | b'$' | b'\\')) {
                    self.out.push_all([&text[..at], "\\", &text[at..=at]]);
                    text = &text[at + 1..];
                }
                self.out.push(text);
            }
            expression if breaks_lines => self.lines(["${", "", "}"], &[expression], Self::print),
            expression => self.list("${", &[expression], "}"),
        }
    }
}

/// Whether Vue holds `js` as one piece of text.
fn is_simple(js: Js) -> bool {
    match js {
        Js::Code(code) => !code.is_compound,
        _ => matches!(js, Js::Raw(_) | Js::Text(_) | Js::Variable(_) | Js::Number(_) | Js::Helper(_)),
    }
}

/// The holes of a template literal, and the runs of text between them.
fn count_parts(part: Js, is_in_text: &mut bool) -> usize {
    match part {
        Js::None | Js::Markup("") => 0,
        Js::Template(parts) => parts.iter().map(|&part| count_parts(part, is_in_text)).sum(),
        _ => {
            let is_text = matches!(part, Js::Markup(_));
            usize::from(!(std::mem::replace(is_in_text, is_text) && is_text))
        }
    }
}
