//! Gathers an element's attributes and directives into its props, and works out which of them can change.

use oxc_allocator::ArenaVec;
use rustc_hash::{FxHashMap, FxHashSet};
use vuelo_source::text::{camelize, trim};
use vuelo_template::ast::Kind;
use vuelo_template::components::{component_name, is_component_tag};
use vuelo_template::{Problem, Problems, placement};

use super::component::unhidden;
use super::element::PropsOwner;
use super::v_bind::v_bind;
use super::v_model;
use super::v_on::v_on;
use crate::corrections::SERVER_CONTENT;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Code, Constancy, Js, Origin, Prop, Property, flags};
use crate::server;
use crate::state::{CacheSlots, Input, Scopes};

/// Where an element's listeners end up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listeners {
    /// On a DOM element, or on what may be one.
    Native,
    /// On a component.
    Emitted,
    /// Nowhere, since the element is printed as HTML.
    Dropped,
}

/// A directive that the runtime applies.
#[derive(Clone, Copy)]
pub struct RuntimeDirective<'a> {
    pub prop: Prop<'a>,
    pub built_in: Option<Helper>,
}

#[derive(Default)]
pub struct BuiltProps<'a> {
    pub js: Js<'a>,
    pub directives: &'a [RuntimeDirective<'a>],
    pub patch_flag: i32,
    /// The names of the props that can change.
    pub dynamic_names: &'a [Js<'a>],
    pub is_keyed: bool,
    pub must_be_block: bool,
    pub needs_patch: bool,
}

pub type Properties<'a> = ArenaVec<'a, Property<'a>>;

struct Builder<'t, 'a> {
    input: &'t Input<'a>,
    scopes: &'t mut Scopes<'a>,
    helpers: &'t mut Helpers<'a>,
    cache: &'t mut CacheSlots<'a>,
    problems: &'t mut Problems,
    owner: PropsOwner<'t, 'a>,
    /// The object literal being filled.
    properties: Properties<'a>,
    /// What `mergeProps` gets, if it is needed.
    sources: ArenaVec<'a, Js<'a>>,
    directives: ArenaVec<'a, RuntimeDirective<'a>>,
    changes: Changes<'a>,
}

/// What the runtime must be told about the props so far.
struct Changes<'a> {
    dynamic_names: ArenaVec<'a, Js<'a>>,
    /// Those of `dynamic_names` after the first [`FEW_PROPS`].
    later_names: FxHashSet<&'a str>,
    flags: i32,
    has_unknown_names: bool,
    has_dynamic_listener: bool,
    has_ref_or_hook: bool,
    binds_dom_property: bool,
    is_keyed: bool,
    must_be_block: bool,
}

/// Past this many props, duplicates are found by hashing.
const FEW_PROPS: usize = 32;

fn is_listener(name: &str) -> bool {
    matches!(name.as_bytes(), [b'o', b'n', third, ..] if !third.is_ascii_lowercase())
}

fn is_vnode_hook(name: &str) -> bool {
    let hook = name.strip_prefix("onVnode");
    matches!(hook, Some("BeforeMount" | "Mounted" | "BeforeUpdate" | "Updated" | "BeforeUnmount" | "Unmounted"))
}

impl<'a> Changes<'a> {
    fn note(&mut self, Property { key, mut value }: Property<'a>, owner: PropsOwner, listeners: Listeners) {
        let Some(name) = key.as_text() else { return self.has_unknown_names = true };
        if is_listener(name) {
            self.has_ref_or_hook |= is_vnode_hook(name);
            // Hydration attaches these without being told.
            let is_implied =
                name.eq_ignore_ascii_case("onclick") || name == "onUpdate:modelValue" || is_vnode_hook(name);
            if listeners == Listeners::Native && !is_implied {
                self.flags |= flags::NEED_HYDRATION;
            }
            if let Js::Call(_, [guarded, ..]) = value {
                value = *guarded;
            }
        }
        self.has_ref_or_hook |= name == "ref";
        if value.constancy() > Constancy::Varies || matches!(name, "key" | "ref") {
            return;
        }
        let own_flag = match name {
            "class" => flags::CLASS,
            "style" => flags::STYLE,
            _ => 0,
        };
        self.flags |= own_flag;
        let is_new = |this: &mut Self| match this.dynamic_names.split_at_checked(FEW_PROPS) {
            Some((first, _)) => {
                first.iter().all(|known| known.as_text() != Some(name)) && this.later_names.insert(name)
            }
            None => this.dynamic_names.iter().all(|known| known.as_text() != Some(name)),
        };
        if (own_flag == 0 || owner.is_component()) && is_new(self) {
            self.dynamic_names.push(key);
        }
    }

    fn patch_flag(&self, owner: PropsOwner) -> i32 {
        let own = if self.has_unknown_names {
            flags::FULL_PROPS
        } else {
            let changing = if owner.is_component() { self.flags & flags::NEED_HYDRATION } else { self.flags };
            changing | if self.dynamic_names.is_empty() { 0 } else { flags::PROPS }
        };
        own | if self.binds_dom_property { flags::NEED_HYDRATION } else { 0 }
    }
}

pub fn build<'a>(
    owner: PropsOwner<'_, 'a>,
    listeners: Listeners,
    input: &Input<'a>,
    scopes: &mut Scopes<'a>,
    helpers: &mut Helpers<'a>,
    cache: &mut CacheSlots<'a>,
    problems: &mut Problems,
) -> BuiltProps<'a> {
    let arena = input.arena;
    let changes = Changes {
        dynamic_names: arena.vec(0),
        later_names: FxHashSet::default(),
        flags: 0,
        has_unknown_names: false,
        has_dynamic_listener: false,
        has_ref_or_hook: false,
        binds_dom_property: false,
        is_keyed: false,
        must_be_block: false,
    };
    let (properties, sources, directives) = (arena.vec(owner.props.len()), arena.vec(0), arena.vec(0));
    let mut builder =
        Builder { input, scopes, helpers, cache, problems, owner, properties, sources, directives, changes };
    for prop in owner.props {
        let names_component = prop.sets("is")
            && (is_component_tag(owner.written.tag) || prop.value.as_text().is_some_and(|is| is.starts_with("vue:")));
        match prop.kind {
            _ if names_component => {}
            Kind::Attribute => builder.add_attribute(prop),
            Kind::Slot if !owner.is_component() => builder.problems.report(Problem::MisplacedSlot, prop.span),
            Kind::On if listeners == Listeners::Dropped => {}
            Kind::Bind | Kind::On if prop.argument.is_none() => builder.add_spread(prop),
            Kind::Custom if prop.name == "is" => {}
            _ => builder.add_directive(prop, listeners),
        }
    }
    builder.finish()
}

impl<'a> Builder<'_, 'a> {
    fn finish(mut self) -> BuiltProps<'a> {
        self.end_object();
        let changes = self.changes;
        let js = match *self.sources.as_slice() {
            [] => Js::None,
            [only] if self.input.on_server() || changes.has_dynamic_listener => only,
            [only] => normalized(only, changes.flags & flags::STYLE != 0, self.helpers),
            ref several => self.helpers.call(Helper::MergeProps, several),
        };
        let Changes { is_keyed, must_be_block, .. } = changes;
        let mut patch_flag = changes.patch_flag(self.owner);
        let needs_patch =
            patch_flag & !flags::NEED_HYDRATION == 0 && (changes.has_ref_or_hook || !self.directives.is_empty());
        if needs_patch && !is_keyed && !must_be_block {
            patch_flag |= flags::NEED_PATCH;
        }
        let (directives, dynamic_names) =
            (self.directives.into_arena_slice(), changes.dynamic_names.into_arena_slice());
        BuiltProps { js, directives, patch_flag, dynamic_names, is_keyed, must_be_block, needs_patch }
    }

    /// Inside a loop, a ref collects an array.
    fn mark_ref_in_loop(&mut self) {
        if self.scopes.for_depth > 0 {
            self.properties.push(Property::new("ref_for", Js::Raw("true")));
        }
    }

    fn add_attribute(&mut self, prop: &Prop<'a>) {
        let mut value = prop.value.or(Js::Text(""));
        if prop.name == "ref" {
            self.changes.has_ref_or_hook = true;
            self.mark_ref_in_loop();
            if let Js::Text(name) = prop.value
                && self.input.options.is_inline()
                && self.input.binding(name).is_some_and(|binding| binding.may_be_ref())
            {
                self.properties.push(Property::new("ref_key", value));
                let copy = self.scopes.contains(name).then(|| unhidden(name, prop.span, self.input, self.helpers));
                value = copy.flatten().unwrap_or(Js::Variable(name));
            }
        }
        self.properties.push(Property::new(prop.name, value));
    }

    /// `v-bind="object"` and `v-on="object"`
    fn add_spread(&mut self, prop: &Prop<'a>) {
        self.changes.has_unknown_names = true;
        if prop.value.is_none() || prop.is_blank() {
            let problem =
                if prop.kind == Kind::On { Problem::OnWithoutHandler } else { Problem::BindWithoutExpression };
            return self.problems.report(problem, prop.span);
        }
        self.end_object();
        let source = if prop.kind == Kind::On {
            // An element's event names keep their case.
            self.helpers.call(
                Helper::ToHandlers,
                &[prop.value, Js::Raw("true")][..if self.owner.is_component() { 1 } else { 2 }],
            )
        } else {
            self.mark_ref_in_loop();
            self.end_object();
            prop.value
        };
        self.sources.push(source);
    }

    fn add_directive(&mut self, prop: &Prop<'a>, listeners: Listeners) {
        self.changes.is_keyed |= prop.binds("key");
        self.changes.binds_dom_property |= prop.kind == Kind::Bind && prop.modifiers.contains(&"prop");
        if prop.binds("ref") {
            self.mark_ref_in_loop();
        }
        // These run before the children are patched, so those must be in a block of their own.
        let is_early_hook = |name: &str| name.starts_with("vue:") && camelize(name) == "vue:beforeUpdate";
        let is_custom = prop.kind == Kind::Custom && prop.compiled.is_none();
        let runs_early = is_custom || (prop.kind == Kind::On && prop.argument.as_text().is_some_and(is_early_hook));
        self.changes.must_be_block |= runs_early && self.owner.has_children;
        let is_dynamic_listener = prop.kind == Kind::On && prop.argument.as_text().is_none();
        if is_dynamic_listener {
            self.changes.has_dynamic_listener = true;
            self.end_object();
        }

        let first = self.properties.len();
        let built_in = self.directive_properties(prop);
        for index in first..self.properties.len() {
            self.changes.note(self.properties[index], self.owner, listeners);
        }
        if is_dynamic_listener {
            self.end_object();
        }
        if built_in.is_some() || is_custom || prop.compiled.is_some_and(|compiled| compiled.needs_runtime) {
            self.directives.push(RuntimeDirective { prop: *prop, built_in });
        }
    }

    /// Adds the props that a directive stands for, and returns the runtime directive that it needs besides.
    fn directive_properties(&mut self, prop: &Prop<'a>) -> Option<Helper> {
        let &mut Self { owner, input, ref mut scopes, ref mut helpers, ref mut cache, ref mut problems, .. } = self;
        let out = &mut self.properties;
        match prop.kind {
            Kind::Custom => out.extend(prop.compiled.iter().flat_map(|compiled| compiled.properties).copied()),
            Kind::Bind => out.push(v_bind(prop, input, helpers, problems)),
            Kind::On => out.push(v_on(prop, owner, input, scopes, helpers, cache, problems)),
            Kind::Model if owner.pushes_strings && !owner.is_component() => {
                server::model::v_model(prop, owner, out, input, helpers, problems);
            }
            Kind::Model => {
                if let Some(listener) = v_model::listener(prop, input, scopes, helpers, cache, problems) {
                    v_model::add_properties(prop, listener, owner, out, input);
                }
                return if owner.is_component() { None } else { v_model::directive(prop, owner, input, problems) };
            }
            Kind::Show if owner.pushes_strings => out.extend(server::element::v_show(prop, input.arena, problems)),
            Kind::Show if prop.value.is_none() => problems.report(Problem::ShowWithoutCondition, prop.span),
            Kind::Show => return Some(Helper::VShow),
            Kind::Html | Kind::Text if !owner.pushes_strings || passes_content(prop, owner, input) => {
                placement::check_content_directive(prop.kind, prop.expr, prop.span, owner.has_children, problems);
                let needs_display = prop.kind == Kind::Text && prop.value.constancy() == Constancy::Varies;
                let value =
                    if needs_display { helpers.call(Helper::ToDisplayString, &[prop.value]) } else { prop.value };
                out.push(Property::new(if prop.kind == Kind::Html { "innerHTML" } else { "textContent" }, value));
            }
            _ => {}
        }
        None
    }

    /// Of props with one name the first wins, except that classes, styles and listeners add up.
    fn end_object(&mut self) {
        if self.properties.is_empty() {
            return;
        }
        let properties = std::mem::replace(&mut self.properties, self.input.arena.vec(0)).into_arena_slice_mut();
        let mut places = FxHashMap::default();
        let mut added = Vec::new();
        let mut kept = 0;
        for index in 0..properties.len() {
            let property = properties[index];
            let name = property.key.as_text();
            let earlier = name.and_then(|name| {
                if properties.len() > FEW_PROPS {
                    return Some(*places.entry(name).or_insert(kept)).filter(|&place| place < kept);
                }
                properties[..kept].iter().position(|other| other.key.as_text() == Some(name))
            });
            match (earlier, name) {
                (Some(earlier), Some(name)) if matches!(name, "class" | "style") || is_listener(name) => {
                    added.push((earlier, property.value));
                }
                (Some(_), _) => {}
                (None, _) => {
                    properties[kept] = property;
                    kept += 1;
                }
            }
        }
        added.sort_by_key(|&(place, _)| place);
        for values in added.chunk_by(|left, right| left.0 == right.0) {
            let first = &mut properties[values[0].0].value;
            *first =
                Js::Array(self.input.arena.collect([*first].into_iter().chain(values.iter().map(|&(_, value)| value))));
        }
        self.sources.push(Js::Object(&properties[..kept]));
    }
}

/// On the server, Vue's `ssrTransformComponent` drops the directive of `<component :is="'h1'" v-html="a">`.
fn passes_content(directive: &Prop, owner: PropsOwner, input: &Input) -> bool {
    owner.is_component()
        && component_name(owner.written).is_err()
        && input.options.corrects(&SERVER_CONTENT, directive.span)
}

/// Turns bound classes and styles into the forms that the runtime patches. `mergeProps` does that by itself.
fn normalized<'a>(props: Js<'a>, style_changes: bool, helpers: &mut Helpers<'a>) -> Js<'a> {
    let properties = match props {
        Js::Call(..) => return props,
        Js::Object(properties) if properties.iter().all(|property| property.key.as_text().is_some()) => properties,
        Js::Object(_) => return helpers.call(Helper::NormalizeProps, &[props]),
        _ => {
            let guarded = helpers.call(Helper::GuardReactiveProps, &[props]);
            return helpers.call(Helper::NormalizeProps, &[guarded]);
        }
    };
    let normalizer = |property: &Property| match property.key.as_text() {
        Some("class") if property.value.as_text().is_none() => Some(Helper::NormalizeClass),
        Some("style") if style_changes || is_array(property.value) => Some(Helper::NormalizeStyle),
        _ => None,
    };
    if !properties.iter().any(|property| normalizer(property).is_some()) {
        return props;
    }
    let arena = helpers.arena;
    Js::Object(arena.collect(properties.iter().map(|property| match normalizer(property) {
        Some(helper) => Property { value: helpers.call(helper, &[property.value]), ..*property },
        None => *property,
    })))
}

/// In `:style="[{ top: 0 }]"`, Vue's `buildProps` knows the array by its first character.
fn is_array(value: Js) -> bool {
    let text = match value.as_simple_code() {
        Some(Code { origin: Origin::Written(expr), .. }) => Some(expr.text),
        _ => value.as_text(),
    };
    matches!(value, Js::Array(_)) || text.is_some_and(|text| trim(text).starts_with('['))
}
