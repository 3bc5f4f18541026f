//! Finding files, and noticing that they changed.

use std::fs;

use vuelo_types::{Dependency, TsConfig, ViteRules, tsconfig_for};

use crate::project::Project;

pub fn declares(key: &str) -> String {
    format!("export interface P {{ {key}: 1 }}")
}

#[test]
fn finds_aliases_packages_and_components() {
    let mut project = Project::new(&[
        ("tsconfig.json", r#"{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }"#),
        ("tsconfig.app.json", r#"{ "extends": "./config/base", "include": ["src"], } // Not plain JSON."#),
        ("config/base.json", r#"{ "compilerOptions": { "paths": { "~/*": ["${configDir}/src/*"] } } }"#),
        ("package.json", r##"{ "imports": { "#own": "./src/own.ts" } }"##),
        ("src/own.ts", &declares("own")),
        ("src/folder/index.d.ts", &declares("folder")),
        ("src/esm.mts", &declares("esm")),
        ("src/Card.vue", &format!("<script>{}</script>", declares("card"))),
        ("src/globals.d.ts", "declare interface Global { global: 1 }"),
        (
            "node_modules/@ui/kit/package.json",
            r#"{ "exports": { "./a": { "types": "./x.d.ts" }, "./*.vue": "./*.vue" } }"#,
        ),
        ("node_modules/@ui/kit/x.d.ts", &declares("kit")),
        ("node_modules/@ui/kit/Tab.vue", &format!("<script>{}</script>", declares("tab"))),
        ("node_modules/plain/index.js", ""),
        ("node_modules/@types/plain/index.d.ts", &declares("plain")),
    ]);
    for (source, key) in [
        ("#own", "own"),
        ("~/folder", "folder"),
        ("./esm.mjs", "esm"),
        ("~/Card.vue", "card"),
        ("@ui/kit/a", "kit"),
        ("@ui/kit/Tab.vue", "tab"),
        ("plain", "plain"),
    ] {
        assert_eq!(project.props(&format!("import {{ P }} from '{source}'; f<P>()")), format!("{key}: Number"));
    }
    project.globals = vec![project.path("src/globals.d.ts")];
    assert_eq!(project.props("f<Global>()"), "global: Number");
}

#[test]
fn sees_each_change_at_once() {
    let project = Project::new(&[]);
    let script = "import { P } from '@/types'; f<P>()";
    let alias = |folder: &str| format!(r#"{{ "compilerOptions": {{ "paths": {{ "@/*": ["./{folder}/*"] }} }} }}"#);
    project.write("b/types.ts", &declares("e"));
    let changes: [(&dyn Fn(), Option<&str>); 8] = [
        (&|| project.write("tsconfig.json", &alias("a")), None),
        (&|| project.write("a/types/index.ts", &declares("a")), Some("a")),
        (&|| project.write("a/types/index.ts", &declares("b")), Some("b")),
        (&|| project.write("a/types.ts", &declares("c")), Some("c")),
        (&|| fs::remove_file(project.path("a/types.ts")).unwrap(), Some("b")),
        (&|| project.write("tsconfig.json", &alias("b")), Some("e")),
        (&|| project.write("src/tsconfig.json", "{}"), None),
        (&|| project.write("node_modules/@/types/index.d.ts", &declares("f")), Some("f")),
    ];
    for (index, (change, key)) in changes.into_iter().enumerate() {
        let dependencies = project.ask(script, |resolver, ty| resolver.props(ty)).1;
        project.write("src/unrelated.ts", &index.to_string());
        assert!(dependencies.iter().all(Dependency::is_current), "before change {index}");
        change();
        assert!(!dependencies.iter().all(Dependency::is_current), "after change {index}");
        assert_eq!(project.try_props(script).ok(), key.map(|key| format!("{key}: Number")), "change {index}");
    }
}

#[test]
fn follows_a_type_that_moves_within_a_barrel() {
    let project = Project::new(&[
        ("src/index.ts", "export * from './a'; export * from './b'"),
        ("src/a.ts", &declares("a")),
        ("src/b.ts", ""),
    ]);
    let script = "import { P } from '.'; f<P>()";
    let files = || {
        let dependencies = project.ask(script, |resolver, ty| resolver.props(ty)).1;
        dependencies.iter().filter(|it| it.is_watchable()).map(|it| it.path().to_owned()).collect::<Vec<_>>()
    };
    for _ in 0..2 {
        assert_eq!(files(), [project.path("src/index.ts"), project.path("src/a.ts")]);
    }
    project.write("src/a.ts", "");
    project.write("src/b.ts", &declares("b"));
    assert_eq!(project.props(script), "b: Number");
}

#[test]
fn a_panic_while_a_file_is_loading_leaves_the_caches_usable() {
    // The tests' splitter panics on a script that is never closed.
    let project = Project::new(&[("src/A.vue", "<script>")]);
    let script = "import { P } from './A.vue'; f<P>()";
    assert!(std::panic::catch_unwind(|| project.props(script)).is_err());
    project.write("src/A.vue", &format!("<script>{}</script>", declares("a")));
    assert_eq!(project.props(script), "a: Number");
}

#[test]
fn applies_the_tsconfig_that_vite_does() {
    let project = Project::new(&[("src/tsconfig.json", "{}")]);
    let options = |config: &str| {
        project.write("tsconfig.json", config);
        tsconfig_for(&project.workspace, &project.path("src/App.vue"), ViteRules::Oxc, &[]).0
    };
    let with = |lists: &str| format!(r#"{{ "compilerOptions": {{ "verbatimModuleSyntax": true }}, {lists} }}"#);
    let applied = TsConfig {
        verbatim_module_syntax: true,
        use_define_for_class_fields: false,
        inline_enums: true,
        ..TsConfig::default()
    };
    for lists in [r#""include": ["**/*.vue"]"#, r#""files": ["src/App.vue"]"#] {
        assert_eq!(options(&with(lists)), applied, "{lists}");
    }
    for lists in [r#""include": ["src"]"#, r#""include": ["**/*"]"#, r#""include": ["**/*.vue"], "exclude": ["src"]"#] {
        assert_eq!(options(&with(lists)), TsConfig::default(), "{lists}");
    }
    project.write("app.json", &with(r#""include": ["src/*.vue"]"#));
    assert_eq!(options(r#"{ "include": ["**/*.vue"], "references": [{ "path": "./app.json" }] }"#), applied);
    assert!(
        options(r#"{ "compilerOptions": { "target": "ES2022" }, "include": ["**/*.vue"] }"#)
            .use_define_for_class_fields
    );
    project.write("src/tsconfig.json", "{ oops");
    assert!(options("{}").error.unwrap().contains("src/tsconfig.json is not valid JSON"));
}

#[test]
fn applies_the_tsconfig_that_each_vite_does() {
    let with = |lists: &str| format!(r#"{{ "compilerOptions": {{ "verbatimModuleSyntax": true }}, {lists} }}"#);
    let project = Project::new(&[("tsconfig.json", r#"{ "files": [], "references": [{ "path": "./app.json" }] }"#)]);
    let options = |rules| tsconfig_for(&project.workspace, &project.path("src/.docs/App.vue"), rules, &[]).0;
    let [dev, build] = [false, true].map(|is_own_module| ViteRules::Esbuild { is_own_module });
    let named = project.path("app.json");
    for (lists, is_applied_in_build) in [
        (r#""include": ["src"]"#, true),
        (r#""include": ["src/**/*.ts"]"#, true),
        (r#""exclude": []"#, true),
        (r#""include": ["src/**/*.vue"]"#, false),
        (r#""include": ["**/*"], "exclude": ["src"]"#, false),
    ] {
        project.write("app.json", &with(lists));
        let applied = [dev, build, ViteRules::Named(&named)].map(|rules| options(rules).verbatim_module_syntax);
        assert_eq!(applied, [false, is_applied_in_build, true], "{lists}");
    }
    project.write("tsconfig.json", &with(r#""files": []"#));
    assert!(options(dev).verbatim_module_syntax && !options(ViteRules::Oxc).verbatim_module_syntax);
    fs::remove_file(project.path("tsconfig.json")).unwrap();
    assert!(!options(dev).use_define_for_class_fields && options(ViteRules::Oxc).use_define_for_class_fields);
    assert!(options(ViteRules::Named(&project.path("gone.json"))).error.is_some());
}

#[test]
fn prefers_the_file_that_vue_finds() {
    let project = Project::new(&[
        ("tsconfig.json", r#"{ "files": [], "references": [{ "path": "./app.json" }] }"#),
        ("app.json", r#"{ "include": ["src/**/*.{ts,vue}"], "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }"#),
        ("src/both.ts", &declares("file")),
        ("src/both/index.ts", &declares("folder")),
        ("src/kit/package.json", r#"{ "types": "kit.d.ts" }"#),
        ("src/kit/kit.d.ts", &declares("declared")),
        ("src/kit/index.ts", &declares("index")),
        ("node_modules/old/package.json", r#"{ "types": "old.d.ts", "exports": "./main.js" }"#),
        ("node_modules/old/main.js", ""),
        ("node_modules/old/old.d.ts", &declares("hidden")),
    ]);
    for (source, key) in
        [("@/both", "file"), ("./both/", "folder"), ("@/kit", "declared"), ("old", "hidden"), ("old/old", "hidden")]
    {
        let props = project.props(&format!("import {{ P }} from '{source}'; f<{{ p: P }} & P>()"));
        assert_eq!(props, format!("p: Object, {key}: Number"), "{source}");
    }
}

#[cfg(unix)]
#[test]
fn sees_files_come_and_go_in_a_linked_package() {
    let project = Project::new(&[
        ("kit/package.json", r#"{ "main": "main.js" }"#),
        ("kit/main.js", ""),
        ("kit/types.ts", &declares("file")),
        ("node_modules/.keep", ""),
    ]);
    std::os::unix::fs::symlink(project.path("kit"), project.path("node_modules/kit")).unwrap();
    let props = |source: &str| project.try_props(&format!("import {{ P }} from '{source}'; f<P>()")).ok();
    assert_eq!((props("kit"), props("kit/types")), (None, Some("file: Number".into())));
    project.write("kit/main.d.ts", &declares("built"));
    fs::remove_file(project.path("kit/types.ts")).unwrap();
    project.write("kit/types/index.ts", &declares("folder"));
    assert_eq!((props("kit"), props("kit/types")), (Some("built: Number".into()), Some("folder: Number".into())));
}

#[test]
fn a_tsconfig_and_a_type_file_may_be_saved_as_typescript_reads_them() {
    let with_cr = |text: &str| text.replace('\n', "\r").into_bytes();
    let little = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let encodings: [fn(&str) -> Vec<u8>; 3] = [with_cr, little, big];
    for encode in encodings {
        let project = Project::new(&[]);
        for (name, text) in [
            ("tsconfig.json", "// é\n{ \"extends\": \"./base.json\" }"),
            ("base.json", "{\n// Aliases\n\"compilerOptions\": { \"paths\": { \"@/*\": [\"./*\"] } } }"),
            ("t.ts", "// é\nexport interface P { é: string }"),
        ] {
            std::fs::write(project.path(name), encode(text)).unwrap();
        }
        assert_eq!(project.props("import { P } from '@/t'; f<P>()"), "é: String");
    }
}
