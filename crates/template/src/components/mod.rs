//! The order in which a tag finds its component: `is`, Vue's own, a variable of the script, and then a look-up by name.

mod index;
mod spelling;

use oxc_ast::ast::Expression;
use rustc_hash::{FxHashMap, FxHashSet};
use vuelo_source::text::{camelize, capitalize, file_stem, is_simple_identifier, is_word_byte, pascalize};
use vuelo_source::{Binding, Bindings, Corrections, Diagnostic, Span};

pub use self::index::{ComponentIndex, unknown_tag};
pub use self::spelling::Dictionary;
use crate::ast::{Element, Prop};
use crate::corrections::HIDDEN_COMPONENT;
use crate::html::is_native_tag;
use crate::open_names::OpenNames;
use crate::{Arena, Expr, OrderedMap, OrderedSet, Problem, Problems};

/// A component of Vue's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the component of that name")]
pub enum BuiltIn {
    Teleport,
    Suspense,
    KeepAlive,
    BaseTransition,
    Transition,
    TransitionGroup,
}

impl BuiltIn {
    /// The one that `tag` names.
    #[inline]
    pub fn of(tag: &str) -> Option<Self> {
        Some(match tag {
            "Teleport" | "teleport" => Self::Teleport,
            "Suspense" | "suspense" => Self::Suspense,
            "KeepAlive" | "keep-alive" => Self::KeepAlive,
            "BaseTransition" | "base-transition" => Self::BaseTransition,
            "Transition" | "transition" => Self::Transition,
            "TransitionGroup" | "transition-group" => Self::TransitionGroup,
            _ => return None,
        })
    }

    /// Whether its children are slots, as any other component's are.
    pub fn takes_slots(self) -> bool {
        !matches!(self, Self::Teleport | Self::KeepAlive)
    }

    /// The name under which Vue exports it.
    pub fn name(self) -> &'static str {
        ["Teleport", "Suspense", "KeepAlive", "BaseTransition", "Transition", "TransitionGroup"][self as usize]
    }
}

/// Where a tag's component comes from.
#[derive(Clone, Copy)]
pub enum Resolution<'a> {
    /// Vue's runtime.
    BuiltIn(BuiltIn),
    /// The value of `is`.
    Dynamic,
    /// The script's variable of this name.
    Binding(&'a str),
    /// Looked up at run time, with the component itself as the last resort.
    Itself,
    /// Looked up at run time.
    Registered,
    /// Imported from this path, or else by the caller.
    Imported(Option<&'a str>),
    /// Looked up at run time, with such an import as the last resort.
    RegisteredOrImported(Option<&'a str>),
}

/// The variable that holds the component or directive `name`.
pub fn asset_variable<'a>(arena: Arena<'a>, prefix: &str, name: &str) -> &'a str {
    if name.bytes().all(is_word_byte) {
        return arena.concat([prefix, name]);
    }
    let mut variable = String::from(prefix);
    for unit in name.encode_utf16() {
        match u8::try_from(unit) {
            Ok(b'-') => variable.push('_'),
            Ok(byte) if is_word_byte(byte) => variable.push(byte.into()),
            _ => variable.push_str(itoa::Buffer::new().format(unit)),
        }
    }
    arena.str(variable)
}

/// Whether `tag` is `<component>`, which takes its component from `is`.
pub fn is_component_tag(tag: &str) -> bool {
    matches!(tag, "component" | "Component")
}

/// The name under which `element` asks for its component, or else the `is` that chooses one at run time.
pub fn component_name<'a>(element: &Element<'a>) -> Result<&'a str, &'a Prop<'a>> {
    match element.valued_prop("is") {
        Some(is) if is_component_tag(element.tag) => Err(is),
        is => Ok(is.and_then(|is| is.text()?.strip_prefix("vue:")).unwrap_or(element.tag)),
    }
}

/// A variable of `<script setup>` that stands for a component or directive.
#[derive(Clone, Copy, Debug)]
pub struct ScriptVariable<'a> {
    /// Its name in the script.
    pub name: &'a str,
    /// Its kind.
    pub binding: Binding,
}

impl<'a> ScriptVariable<'a> {
    /// The variable that `written`, such as `my-list` or `v-focus`, names in any of its spellings.
    pub fn find(written: &'a str, bindings: Option<&Bindings>, arena: Arena<'a>) -> Option<Self> {
        const PRECEDENCE: [Binding; 7] = [
            Binding::SetupConst,
            Binding::SetupReactiveConst,
            Binding::LiteralConst,
            Binding::SetupLet,
            Binding::SetupRef,
            Binding::SetupMaybeRef,
            Binding::Props,
        ];
        let bindings = bindings.filter(|bindings| !bindings.from_options)?;
        let camel = arena.str(camelize(written));
        let spellings = [written, camel, arena.str(capitalize(camel))];
        let distinct = (0..3).filter(|&index| index == 0 || spellings[index] != spellings[index - 1]);
        let ranked = distinct.map(|index| spellings[index]).filter_map(|name| {
            let binding = bindings.get(name)?;
            Some((PRECEDENCE.iter().position(|&other| other == binding)?, Self { name, binding }))
        });
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, variable)| variable)
    }
}

/// The component of one tag.
#[derive(Clone, Copy, Debug)]
pub enum Found<'a> {
    /// One of Vue's.
    BuiltIn(BuiltIn),
    /// The value of this `is`, which may turn out to name an element.
    Dynamic(&'a Prop<'a>),
    /// A variable of the script, and what follows it in a dotted tag, such as `.Item`.
    Variable(ScriptVariable<'a>, &'a str),
    /// The entry of [`Components::named`] under this name.
    Named(&'a str),
}

/// Finds the components and custom directives of one template.
pub struct Components<'a> {
    arena: Arena<'a>,
    bindings: Option<&'a Bindings<'a>>,
    index: Option<&'a ComponentIndex>,
    /// The component's file.
    path: &'a str,
    /// The component's name as its file gives it.
    pub own_name: Option<&'a str>,
    /// Each tag with an `_`, as its variable spells it.
    underscored: FxHashSet<&'a str>,
    /// What stands in for each tag whose variable another has taken.
    renamed: FxHashMap<&'a str, &'a str>,
    /// Whether the instance has `$options`, which a Vapor component's lacks.
    pub has_options: bool,
    /// The imported directives that a mixin's may hide.
    pub inheritable_directives: Vec<&'a str>,
    /// Those that are looked up or imported, by tag, in order of first use.
    pub named: OrderedMap<&'a str, Resolution<'a>>,
    /// The custom directives that are looked up, without `v-`, in order of first use.
    pub directives: OrderedSet<&'a str>,
    /// The tags whose variables the module declares by other means, so that they need no look-up.
    pub declared_tags: &'a [&'a str],
    /// The same for directives, without `v-`.
    pub declared_directives: &'a [&'a str],
    /// Takes the tags and directives that the caller may import.
    pub open: Option<&'a OpenNames<'a>>,
    /// See [`crate::backend::Options::corrections`].
    pub corrections: Option<&'a Corrections>,
    /// Whether Vue's own compiler has declared each `_component_` variable, so that an import needs another name.
    pub is_declared_by_others: bool,
    /// If set, it records how every tag was resolved, for [`crate::inspect::resolutions`].
    pub log: Option<OrderedMap<&'a str, Resolution<'a>>>,
}

impl<'a> Components<'a> {
    /// For the template of the component at `filename`.
    pub fn new(
        arena: Arena<'a>,
        filename: &'a str,
        bindings: Option<&'a Bindings<'a>>,
        index: Option<&'a ComponentIndex>,
    ) -> Self {
        let path = &filename[..memchr::memchr(b'?', filename.as_bytes()).unwrap_or(filename.len())];
        let own_name = file_stem(path).map(|stem| arena.str(pascalize(stem)));
        Self {
            arena,
            bindings,
            index,
            path,
            own_name,
            underscored: FxHashSet::default(),
            renamed: FxHashMap::default(),
            has_options: true,
            inheritable_directives: Vec::new(),
            named: OrderedMap::default(),
            directives: OrderedSet::default(),
            declared_tags: &[],
            declared_directives: &[],
            open: None,
            corrections: None,
            is_declared_by_others: false,
            log: None,
        }
    }

    /// Finds the component of `element`, whose role is that of a component.
    pub fn resolve(&mut self, element: &Element<'a>, problems: &mut Problems) -> Found<'a> {
        let span = Span::sized(element.span.start + 1, element.tag.len() as u32);
        let tag = match component_name(element) {
            Ok(name) => name,
            Err(is) => {
                if is.expr().is_some_and(Expr::is_blank) {
                    problems.report(Problem::BindWithoutExpression, is.span);
                }
                return self.dynamic(is);
            }
        };
        if let Some(built_in) = BuiltIn::of(tag) {
            self.note(tag, Resolution::BuiltIn(built_in));
            return Found::BuiltIn(built_in);
        }
        let (head, path) = tag.split_at(tag.find('.').unwrap_or(tag.len()));
        if let Some(variable) = ScriptVariable::find(head, self.bindings, self.arena).filter(|_| !self.is_supplied(tag))
        {
            // Vue's `resolveComponentType` prints `<Menu.sub-item>` as a subtraction, which parses.
            if !path.is_empty() && !path[1..].split(['.', '-']).all(is_simple_identifier) {
                let message = "Each part of a dotted tag must be an identifier.";
                problems.errors.push(Diagnostic::new("invalid-tag", span, message));
            }
            // In `<form.Field>`, a plain variable is what is meant.
            let variable =
                if path.is_empty() { self.component_behind(variable, span).unwrap_or(variable) } else { variable };
            self.note(tag, Resolution::Binding(variable.name));
            return Found::Variable(variable, path);
        }
        self.look_for(tag, span, problems);
        Found::Named(tag)
    }

    /// For `<route-map>`, Vue's `resolveSetupReference` finds `function routeMap` before `import RouteMap`.
    pub fn component_behind(&self, variable: ScriptVariable<'a>, span: Span) -> Option<ScriptVariable<'a>> {
        let bindings = self.bindings?;
        let name = *bindings.namesakes.get(variable.name)?;
        let component = ScriptVariable { name, binding: bindings.get(name)? };
        self.corrections.is_none_or(|corrections| corrections.make(&HIDDEN_COMPONENT, span)).then_some(component)
    }

    /// Adds `tag`, which stands at `span` and is neither Vue's nor the script's, to [`Self::named`].
    pub fn look_for(&mut self, tag: &'a str, span: Span, problems: &mut Problems) {
        if !self.named.contains_key(tag) && !self.declared_tags.contains(&tag) {
            self.reserve_variable(tag);
            let resolution = self.look_up(tag);
            self.open.inspect(|open| open.place_tag(tag, span));
            if let (Resolution::Registered, Some(index)) = (resolution, self.index) {
                self.warn_if_unknown(tag, span, index, problems);
            }
            self.register(tag, resolution);
        }
    }

    /// The script's variable for `v-name`. Where there is none, `name` joins [`Self::directives`].
    pub fn resolve_directive(&mut self, name: &'a str) -> Option<ScriptVariable<'a>> {
        let variable = ScriptVariable::find(self.arena.concat(["v-", name]), self.bindings, self.arena);
        self.directives.extend((variable.is_none() && !self.declared_directives.contains(&name)).then_some(name));
        variable
    }

    /// `<component is="my-list">` and `:is="'my-list'"` are imported like `<my-list>`.
    pub fn dynamic(&mut self, is: &'a Prop<'a>) -> Found<'a> {
        if self.imports_tags()
            && let Some(name) = is.text().or_else(|| string_literal(is.expr()?, self.arena))
            && !is_native_tag(name)
            && BuiltIn::of(name).is_none()
            && (ScriptVariable::find(name, self.bindings, self.arena).is_none() || self.is_supplied(name))
            && self.import_by_is(name)
        {
            return Found::Named(name);
        }
        self.note("component", Resolution::Dynamic);
        Found::Dynamic(is)
    }

    /// The variable that holds the component of `tag`, which is one of [`Self::named`].
    pub fn variable(&self, prefix: &str, tag: &str) -> &'a str {
        asset_variable(self.arena, prefix, self.renamed.get(tag).map_or(tag, |renamed| renamed))
    }

    /// Vue's `toValidAssetId` gives `<x-y>` and `<x_y>` one variable, which is then declared twice.
    fn reserve_variable(&mut self, tag: &'a str) {
        let has_underscore = tag.contains('_');
        if (!has_underscore && self.underscored.is_empty()) || self.named.contains_key(tag) {
            return;
        }
        let spelled = asset_variable(self.arena, "", tag);
        if self.underscored.contains(spelled) || self.named.contains_key(&*tag.replace('_', "-")) {
            self.renamed.insert(tag, self.arena.str(format!("{tag}${}", self.renamed.len())));
        }
        self.underscored.extend(has_underscore.then_some(spelled));
    }

    /// Adds to the [`Self::log`], if there is one.
    pub fn note(&mut self, tag: &'a str, resolution: Resolution<'a>) {
        if let Some(log) = &mut self.log {
            log.insert(tag, resolution);
        }
    }

    fn register(&mut self, tag: &'a str, resolution: Resolution<'a>) {
        self.note(tag, resolution);
        self.named.insert(tag, resolution);
    }
}

fn string_literal<'a>(expr: &Expr<'a>, arena: Arena<'a>) -> Option<&'a str> {
    if !expr.text.contains(['\'', '"', '`']) {
        return None;
    }
    match expr.full_tree(arena)?.get_inner_expression() {
        Expression::StringLiteral(literal) => Some(literal.value.as_str()),
        Expression::TemplateLiteral(literal) => Some(literal.single_quasi()?.as_str()),
        _ => None,
    }
}
