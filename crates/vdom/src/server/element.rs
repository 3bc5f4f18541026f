//! `<a id="x" :title="t">` becomes `` `<a id="x"${ssrRenderAttr("title", t)}>` ``.

use oxc_allocator::ArenaVec;
use vuelo_template::ast::{self, Kind, Namespace};
use vuelo_template::html::style::Declarations;
use vuelo_template::html::{self, escape};
use vuelo_template::{Arena, Problem, Problems};

use super::model::v_model;
use crate::corrections::SERVER_CLASS;
use crate::helpers::{Helper, Helpers};
use crate::ir::{Build, Js, NodeKind, Prop, Property};
use crate::state::{Input, Temporaries};
use crate::transform::element::{PropsOwner, bind_static_style};
use crate::transform::v_bind::v_bind;

/// A start tag being written. Classes and styles are held back, since several props can add to each.
struct StartTag<'t, 'a> {
    input: &'t Input<'a>,
    helpers: &'t mut Helpers<'a>,
    problems: &'t mut Problems,
    owner: PropsOwner<'t, 'a>,
    parts: ArenaVec<'a, Js<'a>>,
    /// The place and value of the last bound class.
    bound_class: Option<(usize, Js<'a>)>,
    /// The place and text of the `class` attribute.
    static_class: Option<(usize, &'a str)>,
    style_place: Option<usize>,
    styles: Vec<Js<'a>>,
    has_bound_style: bool,
}

/// The attribute behind a DOM property of another name.
fn attribute_of(property: &str) -> Option<&'static str> {
    Some(match property {
        "acceptCharset" => "accept-charset",
        "className" => "class",
        "htmlFor" => "for",
        "httpEquiv" => "http-equiv",
        _ => return None,
    })
}

fn overrides_content(owner: PropsOwner) -> bool {
    owner.props.iter().any(|prop| matches!(prop.kind, Kind::Html | Kind::Text) && prop.expr.is_some())
}

/// Orders the props, and tells whether they must be merged because their names are known only at run time.
pub fn prepare<'a>(props: &mut [Prop<'a>], arena: Arena<'a>) -> bool {
    // `v-show` must win over any other style.
    if let Some(show) = props.iter().position(|prop| prop.kind == Kind::Show) {
        props[show..].rotate_left(1);
    }
    let is_merged = props.iter().any(|prop| prop.binds_unknown_names() || prop.kind == Kind::Custom);
    if is_merged {
        bind_static_style(props, arena);
    }
    is_merged
}

/// All of an element's props as one value.
#[derive(Clone, Copy)]
pub struct Merged<'a> {
    pub props: Js<'a>,
    pub has_directives: bool,
}

/// The start tag without its `>`, and what is rendered in place of the children, if anything.
pub fn start_tag<'a>(
    owner: PropsOwner<'_, 'a>,
    merged: Option<Merged<'a>>,
    input: &Input<'a>,
    helpers: &mut Helpers<'a>,
    temporaries: &mut Temporaries,
    problems: &mut Problems,
) -> (Js<'a>, Js<'a>) {
    let (arena, name) = (input.arena, owner.written.tag);
    let mut tag = StartTag {
        input,
        helpers,
        problems,
        owner,
        parts: arena.vec(owner.props.len() + 3),
        bound_class: None,
        static_class: None,
        style_place: None,
        styles: Vec::new(),
        has_bound_style: false,
    };
    tag.parts.extend([Js::Markup("<"), Js::Markup(name)]);
    let mut content = merged.map_or(Js::None, |merged| tag.merged_attributes(merged, temporaries));
    for prop in owner.props {
        let is_textarea_value = name == "textarea" && prop.sets("value");
        match (prop.kind, prop.value) {
            _ if name == "input" && (prop.sets("true-value") || prop.sets("false-value")) => {}
            (Kind::Html, Js::Code(_)) if prop.is_blank() => {
                tag.problems.report(Problem::HtmlWithoutExpression, prop.span)
            }
            (Kind::Html, Js::Code(_)) => content = arena.joined(&[Js::Raw("("), prop.value, Js::Raw(") ?? ''")]),
            (Kind::Text, Js::Code(_)) => replace_children(owner, prop, arena),
            (Kind::Slot, _) => tag.problems.report(Problem::MisplacedSlot, prop.span),
            (Kind::Attribute, Js::Text(text)) if is_textarea_value => {
                content = if text.is_empty() { Js::None } else { Js::Markup(arena.str(escape(text))) };
            }
            _ if merged.is_some() => {}
            (Kind::Bind, _) if is_textarea_value => replace_children(owner, prop, arena),
            (Kind::Attribute, _) => tag.static_attribute(prop),
            (Kind::Bind | Kind::Model | Kind::Show, _) => tag.bound_attributes(prop),
            _ => {}
        }
    }
    (tag.finish(), content)
}

/// Makes the value of `prop` the element's text.
pub(super) fn replace_children<'a>(owner: PropsOwner<'_, 'a>, prop: &Prop<'a>, arena: Arena<'a>) {
    if let Js::Code(code) = prop.value {
        owner.children.set(arena.slice(&[arena.node(NodeKind::Interpolation(code), Js::None, prop.span)]));
    }
}

pub(super) fn attribute_if<'a>(name: &str, condition: Js<'a>, helpers: &mut Helpers<'a>) -> Js<'a> {
    let test = helpers.call(Helper::SsrIncludeBooleanAttr, &[condition]);
    helpers.arena.conditional(test, Js::Text(helpers.arena.concat([" ", name])), Js::Text(""))
}

pub(super) fn scope_attribute<'a>(input: &Input<'a>) -> Js<'a> {
    Js::Markup(input.options.scope_id.map_or("", |id| input.arena.concat([" ", id])))
}

/// `v-show="x"` is `:style="x ? null : { display: 'none' }"`.
pub fn v_show<'a>(prop: &Prop<'a>, arena: Arena<'a>, problems: &mut Problems) -> Option<Property<'a>> {
    if prop.value.is_none() || prop.is_blank() {
        problems.report(Problem::ShowWithoutCondition, prop.span);
        return None;
    }
    Some(Property::new("style", arena.conditional(prop.value, Js::Raw("null"), Js::Raw("{ display: \"none\" }"))))
}

impl<'a> StartTag<'_, 'a> {
    /// Writes all attributes through one call. Returns the content, where the merged props may hold it.
    fn merged_attributes(
        &mut self,
        Merged { props: merged, has_directives }: Merged<'a>,
        temporaries: &mut Temporaries,
    ) -> Js<'a> {
        let (arena, owner) = (self.input.arena, self.owner);
        let tag = owner.written.tag;
        if merged.is_none() {
            return Js::None;
        }
        let first_child = owner.children.get().first().map(|child| child.kind);
        let is_textarea = tag == "textarea";
        let is_control = !is_textarea && (tag == "input" || self.input.is_custom_element(tag));
        let model = owner.props.iter().find(|prop| is_control && prop.kind == Kind::Model && prop.expr.is_some());
        let may_set_content = !overrides_content(owner)
            && match is_textarea {
                true => !matches!(first_child, Some(NodeKind::Interpolation(_))),
                false => tag != "input" && has_directives && first_child.is_none(),
            };

        let (mut props, mut content) = (merged, Js::None);
        if model.is_some() || may_set_content {
            let temporary = temporaries.take(arena);
            let property = |name| Js::Raw(arena.concat([temporary, name]));
            let has = |name| Js::Raw(arena.concat(["\"", name, "\" in ", temporary]));
            props = arena.joined(&[Js::Raw(temporary), Js::Raw(" = "), merged]);
            if let Some(model) = model {
                let from_model = self.helpers.call(Helper::SsrGetDynamicModelProps, &[Js::Raw(temporary), model.value]);
                let with_model = self.helpers.call(Helper::MergeProps, &[Js::Raw(temporary), from_model]);
                props = arena.joined(&[Js::Raw("("), props, Js::Raw(", "), with_model, Js::Raw(")")]);
            }
            if may_set_content && is_textarea {
                let written = Js::Text(if let Some(NodeKind::Text(text)) = first_child { text } else { "" });
                content = self
                    .helpers
                    .call(Helper::SsrInterpolate, &[arena.conditional(has("value"), property(".value"), written)]);
            } else if may_set_content {
                let text = self.helpers.call(Helper::SsrInterpolate, &[property(".textContent")]);
                content = arena.conditional(has("textContent"), text, property(".innerHTML ?? ''"));
            }
        }
        let attributes = self.call_with_tag(Helper::SsrRenderAttrs, &[props]);
        self.parts.push(attributes);
        content
    }

    /// Adds the tag as the last argument, where it changes how the runtime spells attributes.
    fn call_with_tag(&mut self, helper: Helper, arguments: &[Js<'a>]) -> Js<'a> {
        let ast::Element { tag, namespace, .. } = *self.owner.written;
        let is_svg = html::is_svg_tag(tag) && (namespace == Namespace::Svg || !html::is_html_tag(tag));
        match tag == "textarea" || tag.contains('-') || is_svg {
            true => self.helpers.call(helper, self.input.arena.appended(arguments, Js::Text(tag))),
            false => self.helpers.call(helper, arguments),
        }
    }

    fn static_attribute(&mut self, prop: &Prop<'a>) {
        let arena = self.input.arena;
        let name = match (prop.name, prop.value) {
            ("key" | "ref", _) => return,
            ("style", Js::Text(text)) => {
                let style = Declarations::parse(text);
                self.styles.push(Js::Raw(arena.str(style.to_json())));
                if self.style_place.is_none() {
                    self.style_place = Some(self.parts.len());
                    self.parts.push(Js::Markup(arena.concat([" style=\"", &escape(&style.to_css()), "\""])));
                }
                return;
            }
            ("class", Js::Text(text)) => {
                self.static_class = Some((self.parts.len(), text));
                "class"
            }
            (name, _) => self.reflected_attribute(name).unwrap_or(name),
        };
        self.parts.push(Js::Markup(match prop.value {
            Js::Text(text) => arena.concat([" ", name, "=\"", &escape(text), "\""]),
            _ => arena.concat([" ", name]),
        }));
    }

    /// The attribute that the client would set through the DOM property `name`.
    fn reflected_attribute(&self, name: &str) -> Option<&'static str> {
        let attribute = attribute_of(name)?;
        let ast::Element { tag, namespace, .. } = *self.owner.written;
        let is_property = match (name, tag) {
            ("className", _) => namespace != Namespace::Svg,
            ("acceptCharset", "form") | ("htmlFor", "label" | "output" | "script") | ("httpEquiv", "meta") => {
                namespace == Namespace::Html
            }
            _ => false,
        };
        (is_property && !self.input.is_custom_element(tag) && !self.owner.props.iter().any(|prop| prop.sets(attribute)))
            .then_some(attribute)
    }

    fn bound_attributes(&mut self, prop: &Prop<'a>) {
        let mut properties = self.input.arena.vec(1);
        match prop.kind {
            Kind::Bind => properties.push(v_bind(prop, self.input, self.helpers, self.problems)),
            Kind::Show => properties.extend(v_show(prop, self.input.arena, self.problems)),
            _ => self.parts.extend(v_model(prop, self.owner, &mut properties, self.input, self.helpers, self.problems)),
        }
        for Property { key, value } in properties {
            match key.as_text() {
                Some("key" | "ref") => {}
                Some("class") => {
                    self.bound_class = Some((self.parts.len(), value));
                    let class = self.quoted_call(" class=\"", Helper::SsrRenderClass, value);
                    self.parts.push(class);
                }
                Some("style") => {
                    self.has_bound_style = true;
                    self.styles.push(value);
                    if self.style_place.is_none() {
                        self.style_place = Some(self.parts.len());
                        self.parts.push(Js::None);
                    }
                }
                Some(name) => {
                    let attribute = self.named_attribute(name, value, prop);
                    self.parts.push(attribute);
                }
                None => {
                    let attribute = self.call_with_tag(Helper::SsrRenderDynamicAttr, &[key, value]);
                    self.parts.push(attribute);
                }
            }
        }
    }

    fn named_attribute(&mut self, written: &'a str, value: Js<'a>, prop: &Prop) -> Js<'a> {
        let name = match attribute_of(written) {
            _ if self.owner.written.tag.contains('-') => written,
            Some(attribute) => attribute,
            None if written.chars().any(char::is_uppercase) => self.input.arena.str(written.to_lowercase()),
            None => written,
        };
        if html::is_boolean_attribute(name) {
            return attribute_if(name, value, self.helpers);
        }
        if name.contains(['"', '\'']) {
            self.problems.report(Problem::UnsafeAttributeName, prop.span);
        }
        self.helpers.call(
            if name == "hidden" { Helper::SsrRenderDynamicAttr } else { Helper::SsrRenderAttr },
            &[Js::Text(written), value],
        )
    }

    fn quoted_call(&mut self, opening: &'a str, helper: Helper, value: Js<'a>) -> Js<'a> {
        Js::Template(self.input.arena.slice(&[
            Js::Markup(opening),
            self.helpers.call(helper, &[value]),
            Js::Markup("\""),
        ]))
    }

    fn finish(mut self) -> Js<'a> {
        if let Some(place) = self.style_place.filter(|_| self.has_bound_style) {
            let style = if let [only] = self.styles[..] { only } else { self.input.arena.array(&self.styles) };
            self.parts[place] = self.quoted_call(" style=\"", Helper::SsrRenderStyle, style);
        }
        if let (Some((place, bound)), Some((written_place, written))) = (self.bound_class, self.static_class) {
            self.parts[place] = self.quoted_call(
                " class=\"",
                Helper::SsrRenderClass,
                self.input.arena.array(&[bound, Js::Text(written)]),
            );
            // In `class="" :class="a"`, Vue's `ssrTransformElement` leaves the empty attribute where it is.
            let span = || self.owner.written.prop("class").map_or(self.owner.written.span, |class| class.span);
            if !written.is_empty() || (written_place < place && self.input.options.corrects(&SERVER_CLASS, span())) {
                self.parts[written_place] = Js::None;
            }
        }
        self.parts.push(scope_attribute(self.input));
        Js::Template(self.parts.into_arena_slice())
    }
}
