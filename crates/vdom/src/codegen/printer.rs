//! Prints the IR's JavaScript.

use vuelo_source::Writer;
use vuelo_source::text::is_simple_identifier;

use crate::helpers::{Helper, HelperSet};
use crate::ir::{Cache, CacheStyle, Code, Conditional, Function, Js, Origin, Property, VNode, flags};
use crate::state::Input;

/// A line break and the deepest indentation, past which output would grow with the square of the depth.
const LINE_BREAK: &str = "\n                                                                ";

pub struct Printer<'a, 's> {
    pub out: Writer<'s>,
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
    pub fn new(input: &Input, blank: &Writer<'s>) -> Self {
        Self {
            out: blank.fork(),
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
            }
            Js::Code(code) => self.code(code),
            Js::Helper(helper) => self.helper(helper),
            Js::Concat(parts) => parts.iter().for_each(|&part| self.print(part)),
            Js::Array(items)
                if items.iter().any(|item| matches!(item, Js::Array(_) | Js::Conditional(_) | Js::Call(..))) =>
            {
                self.lines(["[", ",", "]"], items.iter().copied());
            }
            Js::Array(items) => self.list("[", items, "]"),
            Js::Object(properties) => self.object(properties),
            Js::Call(helper, arguments) => {
                if self.is_pure {
                    self.out.push("/*@__PURE__*/");
                }
                self.helper(helper);
                self.list("(", arguments, ")");
            }
            Js::At(&(source, js)) => {
                self.out.mark_slice(source);
                self.print(js);
            }
            Js::VNode(vnode) => self.vnode(vnode),
            Js::Function(function) => self.function(function),
            Js::Conditional(conditional) => self.conditional(conditional),
            Js::Cache(cache) => self.cache(cache),
            Js::Nodes(nodes) => self.lines(["[", ",", "]"], nodes.get().iter().map(|node| node.js.get())),
            Js::Block(statements) => self.lines(["{", "", "}"], statements.iter().copied()),
            Js::If(statement) => self.if_statement(statement),
            Js::Template(_) | Js::Markup(_) => {
                self.out.push("`");
                self.template_part(js);
                self.out.push("`");
            }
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
        for piece in code.pieces {
            if piece.is_empty() { self.out.mark_slice(piece) } else { self.out.copy(piece) }
        }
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
        for (index, &item) in items.iter().enumerate() {
            if index > 0 {
                self.out.push(", ");
            }
            self.print(item);
        }
        self.out.push(close);
    }

    /// One item a line.
    #[inline]
    fn lines(&mut self, [open, separator, close]: [&str; 3], items: impl Iterator<Item = Js<'a>>) {
        self.out.push(open);
        self.depth += 1;
        let mut is_empty = true;
        for item in items {
            if !is_empty {
                self.out.push(separator);
            }
            is_empty = false;
            self.newline();
            self.print(item);
        }
        self.depth -= 1;
        if !is_empty {
            self.newline();
        }
        self.out.push(close);
    }

    fn object(&mut self, properties: &[Property<'a>]) {
        if let [only] = properties {
            self.out.push("{ ");
            self.property(only);
            return self.out.push(" }");
        }
        self.out.push("{");
        self.depth += 1;
        for (index, property) in properties.iter().enumerate() {
            if index > 0 {
                self.out.push(",");
            }
            self.newline();
            self.property(property);
        }
        self.depth -= 1;
        self.newline();
        self.out.push("}");
    }

    fn property(&mut self, property: &Property<'a>) {
        match property.key {
            Js::Text(name) if name.is_ascii() && is_simple_identifier(name) => self.out.copy(name),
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
        self.out.mark_slice(vnode.source);
        self.helper(vnode.creator(self.on_server));
        let flag = Some(vnode.patch_flag.get()).filter(|&flag| flag != 0).map_or(Js::None, Js::PatchFlag);
        let arguments = [vnode.tag, vnode.props.get(), vnode.children.get(), flag, vnode.dynamic_props.get()];
        let count = arguments.iter().rposition(|argument| !argument.is_none()).unwrap_or(0) + 1;
        self.list("(", &arguments.map(|argument| argument.or(Js::Raw("null")))[..count], ")");
        if vnode.is_block.get() {
            self.out.push(")");
        }
        if has_directives {
            self.list(", ", &[vnode.directives], ")");
        }
    }

    fn function(&mut self, function: &Function<'a>) {
        self.list("(", function.parameters, ") => ");
        self.print(function.body.get());
    }

    fn conditional(&mut self, mut conditional: &Conditional<'a>) {
        let is_short = !matches!(conditional.consequent, Js::VNode(_) | Js::At(_) | Js::Object(_) | Js::Cache(_));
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

    fn cache(&mut self, &Cache { index, value, style }: &Cache<'a>) {
        let mut digits = itoa::Buffer::new();
        let index = digits.format(index);
        self.out.push_all([if style == CacheStyle::Spread { "[...(_cache[" } else { "_cache[" }, index, "] || ("]);
        if style == CacheStyle::Once {
            self.helper(Helper::SetBlockTracking);
            self.out.push("(-1, true), (");
        }
        self.out.push_all(["_cache[", index, "] = "]);
        self.print(value);
        match style {
            CacheStyle::Plain => self.out.push(")"),
            CacheStyle::Spread => self.out.push("))]"),
            CacheStyle::Once => {
                self.out.push_all([").cacheIndex = ", index, ", _setBlockTracking(1), _cache[", index, "])"])
            }
        }
    }

    fn template_part(&mut self, part: Js<'a>) {
        match part {
            Js::None => {}
            Js::Template(parts) => parts.iter().for_each(|&part| self.template_part(part)),
            Js::Markup(mut text) => {
                self.out.mark_slice(text);
                while let Some(at) = text.bytes().position(|byte| matches!(byte, b'`' | b'$' | b'\\')) {
                    self.out.push_all([&text[..at], "\\", &text[at..=at]]);
                    text = &text[at + 1..];
                }
                self.out.push(text);
            }
            expression => self.list("${", &[expression], "}"),
        }
    }
}
