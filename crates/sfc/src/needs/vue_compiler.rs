//! Has the project's own `vue/compiler-sfc` compile what Vuelo cannot.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vuelo_source::{Code, Diagnostic, LineIndex, Since, Span};

use super::transforms::TemplateSettings;
use super::{Caller, Need};
use crate::component::Component;
use crate::problems::Problems;

/// Why Vue compiles a component.
#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Cause {
    /// It is a Vapor component, on a version that Vuelo has not been compared with.
    UncomparedVapor,
    /// It is a Vapor component, and there are users' transforms.
    VaporTransforms,
    /// The transforms need more than Vuelo shows them.
    HandOver { reason: String },
}

/// What Vue's compiler has to make, and what Vuelo has found out for it.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct VueCompilerNeed<'a> {
    cause: Cause,
    /// `<script setup>`, with the template if that is inlined.
    makes_script: bool,
    makes_render: bool,
    settings: TemplateSettings<'a>,
    /// The files that types were read from.
    dependencies: Vec<String>,
}

/// What Vue's compiler has made.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct VueOutput {
    /// It declares `_sfc_main`.
    pub script: Option<VueCode>,
    /// A module, or an arrow function where the template is inlined.
    pub render: Option<VueCode>,
    errors: Vec<VueError>,
}

/// A script or a render function from Vue's compiler.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct VueCode {
    pub code: String,
    /// The imports and hoisted constants of an inlined template.
    pub preamble: Option<String>,
    /// They lead to the `.vue` source or, for a render function, to the HTML that stands in for the template.
    pub mappings: Option<String>,
}

/// An error in the template, at these indexes of its text.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub struct VueError {
    message: String,
    code: Option<u16>,
    start: u32,
    end: u32,
}

/// Why Vue compiles the component, as far as that is known before users' transforms have run.
pub fn cause(component: &Component) -> Option<Cause> {
    let Component { job, plan, markup, .. } = *component;
    let vue = job.options.vue;
    if plan.is_vapor && job.needs().uncompared_vapor && vue.has(Since::Vapor) && !vue.is_vapor_compared() {
        return Some(Cause::UncomparedVapor);
    }
    (plan.creates_dom() && job.needs().transforms && markup.is_some()).then_some(Cause::VaporTransforms)
}

/// Nothing without a `cause`. A component that has errors already gets no code.
pub async fn ask(
    component: &Component<'_>,
    cause: Option<Cause>,
    caller: &Caller,
    problems: &mut Problems,
) -> Option<VueOutput> {
    let cause = cause?;
    if problems.has_errors() {
        return Some(VueOutput::default());
    }
    let Component { job, plan, blocks, markup, .. } = *component;
    let makes_script = matches!(cause, Cause::UncomparedVapor) && blocks.setup.is_some() && job.is_main();
    let need = VueCompilerNeed {
        cause,
        makes_script,
        makes_render: markup.is_some() && !(makes_script && plan.is_inline()),
        settings: TemplateSettings::new(component),
        dependencies: problems.dependency_paths(),
    };
    let mut output: VueOutput = caller.ask(Need::VueCompiler(need), problems).await.unwrap_or_default();
    let lines = LineIndex::new(markup.map_or(job.source, |markup| markup.source));
    problems.template.errors.extend(output.errors.drain(..).map(|VueError { message, code, start, end }| {
        let span = Span::new(lines.byte_offset(start), lines.byte_offset(end.max(start)));
        Diagnostic { code: code.map_or(Code::Named("template-transform"), Code::Vue), message, hint: None, span }
    }));
    Some(output)
}
