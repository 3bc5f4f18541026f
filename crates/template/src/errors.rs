//! Everything that can be wrong with a template. The numbers are Vue's.

use vuelo_source::{Code, Diagnostic, Span};

/// What has been found wrong with a template so far.
#[derive(Debug, Default)]
pub struct Problems {
    /// While there are any, the generated code is meaningless.
    pub errors: Vec<Diagnostic>,
    /// What compiles, but will not do what its author expects.
    pub warnings: Vec<Diagnostic>,
    /// Whether to make the checks that Vue leaves out of production.
    pub development: bool,
}

impl Problems {
    /// Reports an error.
    #[cold]
    pub fn report(&mut self, problem: Problem, span: Span) {
        self.errors.push(problem.at(span));
    }

    /// Reports what Vue lets pass in production.
    pub fn report_in_development(&mut self, problem: Problem, span: Span) {
        if self.development {
            self.report(problem, span);
        }
    }
}

macro_rules! problems {
    ($($name:ident = $code:literal, $message:literal $(, $hint:literal)?;)*) => {
        /// A problem that Vue has a number for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Problem { $(#[doc = concat!("```text\n", $message, "\n```")] $name),* }

        impl Problem {
            /// The error, at its place.
            #[cold]
            pub fn at(self, span: Span) -> Diagnostic {
                match self {
                    $(Self::$name => Diagnostic { code: Code::Vue($code), message: $message.into(), hint: None, span }
                        $(.with_hint($hint))?,)*
                }
            }
        }
    };
}

problems! {
    CdataInHtml = 1, "A CDATA section can only stand inside <svg> or <math>.";
    DuplicateAttribute = 2, "This attribute is already set on the element.", "Remove one of the two, or merge their values.";
    EndBeforeTagName = 5, "The file ends where a tag name should follow.", "Write `&lt;` for a literal `<`.";
    UnclosedCdata = 6, "This CDATA section is never closed.", "End it with `]]>`.";
    UnclosedComment = 7, "This comment is never closed.", "End it with `-->`.";
    UnclosedTag = 9, "The file ends inside this tag.", "Look for a missing `>` or closing quote.";
    MissingAttributeValue = 13, "A value must follow the `=`.", "Give it a value, or remove the `=`.";
    MissingEndTagName = 14, "This end tag has no name.";
    BadCharacterInAttributeName = 17, "An attribute name cannot hold `\"`, `'` or `<`.", "Look for a missing `=` or `>`, or a stray quote.";
    BadCharacterInUnquotedValue = 18, "An unquoted value cannot hold `\"`, `'`, `<`, `=` or a backtick.", "Put the value in quotes.";
    EqualsBeforeAttributeName = 19, "An attribute name must come before the `=`.";
    ProcessingInstruction = 21, "`<?` can only stand inside <svg> or <math>.", "Remove the declaration.";
    StraySlash = 22, "A `/` inside a tag must be followed by `>`.";
    StrayEndTag = 23, "This end tag closes no open element.", "Remove it, or add its start tag. A `</script>` inside a script's string must be written `<\\/script>`.";
    MissingEndTag = 24, "This element is never closed.", "Add its end tag, or close it with `/>`.";
    UnclosedInterpolation = 25, "This interpolation is never closed.", "Add the closing delimiter, or put literal text under `v-pre`.";
    MissingDirectiveName = 26, "A directive name must follow `v-`.";
    UnclosedDynamicArgument = 27, "This dynamic argument has no `]`.", "It cannot hold spaces, `=`, `/` or `>`: move the expression into a computed property.";
    IfWithoutCondition = 28, "`v-if` and `v-else-if` need a condition.";
    SameKeyInBranches = 29, "An earlier branch of this `v-if` has the same key.", "Remove the keys: each branch gets its own.";
    ElseWithoutIf = 30, "This branch does not directly follow a `v-if` or `v-else-if`.", "Only comments and whitespace may stand between branches, and `v-else` comes last.";
    ForWithoutExpression = 31, "`v-for` needs a value.", "Write `v-for=\"item in items\"`.";
    MalformedFor = 32, "This `v-for` has no `in` or `of` followed by what to loop over.", "Write `v-for=\"item in items\"`.";
    KeyInsideTemplateFor = 33, "The key of a `<template v-for>` cannot be on its child.", "Move the key to the <template> tag.";
    BindWithoutExpression = 34, "This binding needs a value.";
    OnWithoutHandler = 35, "This listener needs a handler or a modifier.";
    DirectiveOnSlotOutlet = 36, "A <slot> has no element for this directive to act on.", "Put it on an element around the <slot>.";
    MixedSlotSyntax = 37, "A component with its own `v-slot` cannot also hold slot templates.", "Give the default slot a `<template #default>` too.";
    DuplicateSlotName = 38, "This slot is already filled.";
    ContentBesideDefaultSlot = 39, "This content has no slot, because `#default` is already filled.", "Move it into the `#default` template.";
    MisplacedSlot = 40, "`v-slot` belongs on a component, or on a <template> directly inside one.";
    ModelWithoutExpression = 41, "`v-model` needs a variable or property to bind.";
    ModelNotAssignable = 42, "`v-model` cannot assign to this expression.", "Bind a variable or property, or a computed property with a setter.";
    ModelOnScopeVariable = 43, "`v-model` cannot assign to a variable of `v-for` or `v-slot`.", "Bind a property of it, or `list[index]`.";
    ModelOnProp = 44, "`v-model` cannot assign to a prop.", "Bind the ref that `defineModel()` returns, or pass the value down and emit an update.";
    ModelOnConstant = 45, "`v-model` cannot assign to a constant.", "Declare it with `ref()`.";
    InvalidExpression = 46, "This is not a valid JavaScript expression.";
    KeepAliveChildren = 47, "<KeepAlive> takes exactly one child.";
    VnodeHook = 52, "`@vnode-*` hooks were removed in Vue 3.4.", "Write `@vue:mounted` for `@vnode-mounted`, and so on.";
    DynamicShorthand = 53, "A binding with a dynamic argument needs a value.";
    HtmlWithoutExpression = 54, "`v-html` needs a value.";
    HtmlWithChildren = 55, "`v-html` would replace this element's content.", "Remove the content.";
    TextWithoutExpression = 56, "`v-text` needs a value.";
    TextWithChildren = 57, "`v-text` would replace this element's content.", "Remove the content.";
    ModelOnOtherElement = 58, "`v-model` works on <input>, <textarea>, <select> and components only.";
    ModelArgumentOnElement = 59, "`v-model` takes an argument on components only.", "Remove the argument.";
    ModelOnFileInput = 60, "`v-model` cannot set a file input.", "Read the files in a `@change` listener.";
    ValueBesideModel = 61, "`v-model` already sets this element's value.", "Remove the value.";
    ShowWithoutCondition = 62, "`v-show` needs a condition.";
    TransitionChildren = 63, "<Transition> takes exactly one element or component.", "Use <TransitionGroup> for several, or make them branches of one `v-if`.";
    SideEffectTag = 64, "A template cannot hold <script> or <style>.", "Move it to a block of its own, or use `<component is=\"style\">`.";
    UnsafeAttributeName = 65, "This attribute name cannot be written into HTML.";
    TeleportWithoutTarget = 66, "<Teleport> needs a `to`.";
}
