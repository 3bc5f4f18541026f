//! Generates `lib/boundary.d.ts` from the types that cross into JavaScript.

use ts_rs::{Config, TS};
use vuelo_script::{Export, ModuleFacts};
use vuelo_source::{Code, Report};
use vuelo_template::ComponentIndex;
use vuelo_template::open_names::AutoImport;

use crate::options::host::HotVersions;
use crate::output::Extras;
use crate::*;

fn config() -> Config {
    Config::new().with_large_int("number")
}

fn whole<T: TS>() -> String {
    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config()))
}

/// For a type whose every field may be left out.
fn partial<T: TS>() -> String {
    let (name, fields) = (T::ident(&config()), T::inline(&config()));
    format!("{}export interface {name} extends Partial<{fields}> {{}}\n", T::docs().unwrap_or_default())
}

fn declarations() -> String {
    let header = "// Generated from the Rust types: `npm run declarations` writes it again.\n".to_owned();
    let sections = [
        header,
        partial::<Options>(),
        partial::<FileOptions>(),
        partial::<AssetUrlOptions>(),
        partial::<ComponentIndex>(),
        whole::<Linker>(),
        whole::<OrFalse<()>>(),
        whole::<Refusal>(),
        whole::<ComponentId>(),
        whole::<Whitespace>(),
        whole::<Report>(),
        whole::<Code>(),
        whole::<cache::Stats>(),
        "// What follows serves only the plugins and the command line, and is free to change.\n".to_owned(),
        partial::<HostOptions>(),
        partial::<HostFileOptions>(),
        partial::<TypeScriptOptions>(),
        partial::<ForeignRender>(),
        partial::<StyleOptions>(),
        partial::<Extras>(),
        whole::<AutoImport>(),
        whole::<WebpackModule>(),
        whole::<HotVersions>(),
        whole::<Part>(),
        whole::<Module>(),
        whole::<Unlinked>(),
        whole::<Changes>(),
        whole::<ModuleFacts>(),
        whole::<Export>(),
        whole::<VueSupport>(),
        vuelo_transforms::declarations(&config()),
    ];
    sections.join("\n").lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[test]
fn the_declarations_are_current() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../lib/boundary.d.ts");
    assert!(std::fs::read_to_string(file).unwrap() == declarations(), "run `npm run declarations`");
}

#[test]
#[ignore = "writes into the checkout"]
fn write_the_declarations() {
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/../../lib/boundary.d.ts"), declarations()).unwrap();
}
