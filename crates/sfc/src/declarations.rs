//! Generates `lib/boundary.d.ts` from the types that cross into JavaScript, and its hash in `lib/boundary.json`.

use sha2::{Digest, Sha256};
use ts_rs::{Config, TS};
use vuelo_script::{Export, LookUp, Requests};
use vuelo_source::{Code, Report};
use vuelo_template::ComponentIndex;
use vuelo_template::open_names::ImportKinds;
use vuelo_types::{Alias, GlobalTypes};

use crate::needs::{html, imports, sources, transforms, vue_compiler};
use crate::scripts::ScannedModule;
use crate::style::BlockRange;
use crate::*;

const LIB: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../lib");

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
        whole::<Description>(),
        partial::<PluginOptions>(),
        partial::<PluginFileOptions>(),
        partial::<TypeScriptOptions>(),
        whole::<Alias>(),
        whole::<GlobalTypes>(),
        whole::<WebpackModule>(),
        whole::<Part>(),
        whole::<Output>(),
        whole::<BlockInfo>(),
        whole::<BlockRow>(),
        whole::<Module>(),
        partial::<StyleOptions>(),
        whole::<BlockRange>(),
        whole::<StyleOutput>(),
        partial::<Needs>(),
        whole::<ImportKinds>(),
        whole::<Need>(),
        whole::<html::HtmlNeed>(),
        partial::<html::Html>(),
        whole::<html::Origin>(),
        whole::<html::HtmlError>(),
        whole::<sources::SourcesNeed>(),
        whole::<sources::SourceRequest>(),
        whole::<transforms::TransformsNeed>(),
        whole::<transforms::TemplateSettings>(),
        whole::<transforms::Transformed>(),
        whole::<vue_compiler::VueCompilerNeed>(),
        whole::<vue_compiler::Cause>(),
        partial::<vue_compiler::VueOutput>(),
        whole::<vue_compiler::VueCode>(),
        whole::<vue_compiler::VueError>(),
        whole::<imports::ImportsNeed>(),
        whole::<imports::Imports>(),
        whole::<imports::Import>(),
        whole::<HotVersions>(),
        whole::<Changes>(),
        whole::<ScannedModule>(),
        whole::<Export>(),
        whole::<LookUp>(),
        whole::<Requests>(),
        whole::<ModuleImports>(),
        whole::<VueSupport>(),
        vuelo_transforms::declarations(&config()),
    ];
    sections.join("\n").lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn files() -> [(String, String); 2] {
    let declarations = declarations();
    let fingerprint: String = Sha256::digest(&declarations)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    [(format!("{LIB}/boundary.d.ts"), declarations), (format!("{LIB}/boundary.json"), format!("\"{fingerprint}\"\n"))]
}

#[test]
fn the_declarations_are_current() {
    for (file, text) in files() {
        assert!(std::fs::read_to_string(file).unwrap() == text, "run `npm run declarations`");
    }
}

#[test]
#[ignore = "writes into the checkout"]
fn write_the_declarations() {
    files().into_iter().for_each(|(file, text)| std::fs::write(file, text).unwrap());
}
