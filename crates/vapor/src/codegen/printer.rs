//! The text being written, and the punctuation of calls, lists and getters.

use vuelo_source::text::is_simple_identifier;
use vuelo_source::{Correction, Writer};
use vuelo_template::{Arena, OrderedSet, Problems};

use super::expression;
use super::instance::Needs;
use super::names::{Names, Scope};
use crate::helpers::Helper;
use crate::ir::Id;
use crate::transform::Transformed;
use crate::value::{Code, Value};

pub struct Printer<'t, 'a, 's> {
    pub template: &'t Transformed<'a>,
    pub arena: Arena<'a>,
    pub out: Writer<'s>,
    pub depth: usize,
    pub names: Names<'a>,
    pub scope: Scope<'a>,
    pub problems: Problems,
    /// The variables of `setup` that the code mentions.
    pub variables: Vec<&'a str>,
    /// The events that the document has to listen to.
    pub delegated: OrderedSet<&'a str>,
    /// Whether the code calls `_setTemplateRef`.
    pub sets_refs: bool,
    pub instance: Needs<'a>,
}

impl<'t, 'a, 's> Printer<'t, 'a, 's> {
    pub fn new(template: &'t Transformed<'a>, problems: Problems, blank: &Writer<'s>) -> Self {
        Self {
            template,
            arena: template.arena,
            out: blank.fork(),
            depth: 0,
            names: Names::new(template.arena, template.options.bindings, template.templates.len()),
            scope: Scope::default(),
            problems,
            variables: Vec::new(),
            delegated: OrderedSet::default(),
            sets_refs: false,
            instance: Needs::default(),
        }
    }

    /// Whether to make `correction` at `code`.
    pub fn corrects(&self, correction: &'static Correction, code: &Code) -> bool {
        self.template.options.corrects(correction, code.place(code.range))
    }

    #[inline]
    pub fn push(&mut self, text: &str) {
        self.out.push(text);
    }

    /// Starts a line with `text`.
    #[inline]
    pub fn line(&mut self, text: &str) {
        const BREAK: &str = "\n                                                                ";
        let width = if self.template.options.indent { 2 * self.depth } else { 0 };
        self.out.push_all([&BREAK[..BREAK.len().min(width + 1)], text]);
    }

    /// Prints aside, for text that is worked out before what precedes it.
    pub fn capture(&mut self, print: impl FnOnce(&mut Self)) -> Writer<'s> {
        let mut blank = self.out.fork();
        blank.reserve(512);
        let outer = std::mem::replace(&mut self.out, blank);
        print(self);
        std::mem::replace(&mut self.out, outer)
    }

    /// Prints lines between braces.
    pub fn braces(&mut self, print: impl FnOnce(&mut Self)) {
        self.push("{");
        self.depth += 1;
        print(self);
        self.depth -= 1;
        self.line("}");
    }

    pub fn node(&mut self, id: Id) {
        self.push("n");
        self.out.push_number(id);
    }

    /// Starts the line `const n0 = `.
    pub fn declare(&mut self, id: Id) {
        self.line("const ");
        self.node(id);
        self.push(" = ");
    }

    pub fn template_variable(&mut self, index: usize) {
        self.push("t");
        self.out.push_number(self.names.templates[index]);
    }

    #[inline]
    pub fn helper(&mut self, helper: Helper) {
        let variable = self.names.mention(helper, &self.scope);
        self.push(variable);
    }

    pub fn call(&mut self, helper: Helper) -> List {
        self.helper(helper);
        self.list("(", ")")
    }

    /// A call as a statement of its own.
    pub fn call_line(&mut self, helper: Helper) -> List {
        self.line("");
        self.call(helper)
    }

    pub fn list(&mut self, open: &str, close: &'static str) -> List {
        self.push(open);
        List { close, placeholder: "null", written: 0, skipped: 0, is_multiline: false }
    }

    /// An object or array, with a line for each item if `is_multiline`.
    pub fn multiline_list(&mut self, [open, close]: [&'static str; 2], is_multiline: bool) -> List {
        self.depth += usize::from(is_multiline);
        List { is_multiline, ..self.list(if is_multiline { open.trim_end() } else { open }, close) }
    }

    /// `() => (value)`
    pub fn getter(&mut self, value: Value<'a>) {
        self.push("() => (");
        expression::print(self, value);
        self.push(")");
    }

    /// `name: `, in quotes where it needs them.
    pub fn key(&mut self, name: &str) {
        self.out.mark_slice(name);
        if name.is_ascii() && is_simple_identifier(name) {
            self.push(name)
        } else {
            self.out.push_quoted(name)
        }
        self.push(": ");
    }

    /// `{ a: true, b: true }`
    pub fn flags_object<'n>(&mut self, names: impl IntoIterator<Item = &'n str>) {
        let entry = |p: &mut Self, name: &str| {
            p.key(name);
            p.push("true");
        };
        self.list("{ ", " }").each(self, names, entry).end(self);
    }
}

/// Items between brackets. One that is skipped gets a placeholder if another follows, and is left out otherwise.
#[must_use]
pub struct List {
    close: &'static str,
    placeholder: &'static str,
    written: u32,
    skipped: u32,
    is_multiline: bool,
}

impl List {
    /// Sets the placeholder, which is `null` at first.
    pub fn or(self, placeholder: &'static str) -> Self {
        Self { placeholder, ..self }
    }

    fn separate(&mut self, p: &mut Printer) {
        match (self.written, self.is_multiline) {
            (0, false) => {}
            (_, false) => p.push(", "),
            (written, true) => {
                p.push(if written > 0 { "," } else { "" });
                p.line("");
            }
        }
        self.written += 1;
    }

    #[inline]
    pub fn with<'t, 'a, 's>(
        mut self,
        p: &mut Printer<'t, 'a, 's>,
        print: impl FnOnce(&mut Printer<'t, 'a, 's>),
    ) -> Self {
        for _ in 0..std::mem::take(&mut self.skipped) {
            self.separate(p);
            p.push(self.placeholder);
        }
        self.separate(p);
        print(p);
        self
    }

    #[inline]
    pub fn maybe<'t, 'a, 's, T>(
        self,
        p: &mut Printer<'t, 'a, 's>,
        item: Option<T>,
        print: impl FnOnce(&mut Printer<'t, 'a, 's>, T),
    ) -> Self {
        match item {
            Some(item) => self.with(p, |p| print(p, item)),
            None => Self { skipped: self.skipped + 1, ..self },
        }
    }

    #[inline]
    pub fn each<'t, 'a, 's, T>(
        self,
        p: &mut Printer<'t, 'a, 's>,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Printer<'t, 'a, 's>, T),
    ) -> Self {
        items.into_iter().fold(self, |list, item| list.with(p, |p| print(p, item)))
    }

    pub fn node(self, p: &mut Printer, id: Id) -> Self {
        self.with(p, |p| p.node(id))
    }

    pub fn text(self, p: &mut Printer, text: &str) -> Self {
        self.with(p, |p| p.out.push_quoted(text))
    }

    pub fn value<'a>(self, p: &mut Printer<'_, 'a, '_>, value: Value<'a>) -> Self {
        self.with(p, |p| expression::argument(p, value))
    }

    pub fn getter<'a>(self, p: &mut Printer<'_, 'a, '_>, value: Value<'a>) -> Self {
        self.with(p, |p| p.getter(value))
    }

    /// `true`, or nothing.
    pub fn flag(self, p: &mut Printer, is_set: bool) -> Self {
        self.maybe(p, is_set.then_some("true"), Printer::push)
    }

    /// The number, or nothing for zero.
    pub fn number(self, p: &mut Printer, number: u32) -> Self {
        self.maybe(p, Some(number).filter(|&number| number != 0), |p, number| p.out.push_number(number))
    }

    pub fn end(self, p: &mut Printer) {
        if self.is_multiline {
            p.depth -= 1;
            p.line(self.close.trim_start());
        } else {
            p.push(self.close);
        }
    }
}

/// Packs flags into a number.
pub fn bits<const N: usize>(flags: [(bool, u32); N]) -> u32 {
    flags.into_iter().map(|(is_set, bit)| if is_set { bit } else { 0 }).sum()
}
