//! Tells the plugin which `src` files a component requests, so that it can tie each to the component.

use serde::Serialize;
use ts_rs::TS;

use super::{Caller, Need};
use crate::blocks::{Block, Blocks};
use crate::component::Job;
use crate::plan::{Destination, Plan};
use crate::problems::Problems;

/// The blocks of one component that have a `src`.
#[derive(Serialize, TS)]
pub struct SourcesNeed<'a> {
    /// The component id.
    id: &'a str,
    sources: Vec<SourceRequest<'a>>,
}

/// The request for a block's `src` file.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SourceRequest<'a> {
    r#type: &'a str,
    src: &'a str,
    /// It names the component's id already.
    is_scoped: bool,
    /// No other component can use the module. If one has it, the request names the id too.
    is_exclusive: bool,
}

/// The types of the blocks whose module another component has taken.
pub async fn ask(
    job: Job<'_>,
    plan: Plan<'_>,
    blocks: &Blocks<'_>,
    caller: &Caller,
    problems: &mut Problems,
) -> Vec<String> {
    if job.options.plugin.needs.is_none() || !job.is_main() || !matches!(plan.destination, Destination::Vite) {
        return Vec::new();
    }
    // A template is compiled with its component's bindings, and a script's export is given its render function.
    let holds_render = |block: &Block| blocks.template.is_some() && matches!(block.element.tag, "template" | "script");
    let all = blocks.template.iter().chain(&blocks.script).chain(&blocks.styles).chain(&blocks.custom);
    let requests = all.filter_map(|block| {
        let src = block.get("src")?;
        let is_scoped = match block.element.tag {
            "template" => blocks.has_scoped_style(),
            tag => tag == "style" && block.has("scoped"),
        };
        Some(SourceRequest {
            r#type: block.element.tag,
            src,
            is_scoped,
            is_exclusive: !is_scoped && holds_render(block),
        })
    });
    let sources: Vec<_> = requests.collect();
    if sources.is_empty() {
        return Vec::new();
    }
    caller.ask(Need::Sources(SourcesNeed { id: job.id, sources }), problems).await.unwrap_or_default()
}
