//! What each case compiles to, so that a review shows what a change does to the output. Whether that output is right
//! is for the differential tests to say. `npm run snapshots` writes the files in `snapshots/`.

use std::fmt::Write;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use vuelo_sfc::{Compiler, ComponentId, FileOptions, Options, Output, Vue};

const SNAPSHOTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots");

#[test]
fn cases() {
    let mut modes = modes(Vue::default());
    modes.push(("vapor build", Options { vapor: true, ..options(Vue::FOLLOWED_3_6, true, false) }));
    check("cases", modes);
}

#[test]
fn cases_of_vue_3_6() {
    check("cases-3.6", modes(Vue::FOLLOWED_3_6));
}

#[test]
fn vapor_cases() {
    check("vapor/cases", modes(Vue::FOLLOWED_3_6));
}

fn modes(vue: Vue) -> Vec<(&'static str, Options)> {
    vec![
        ("dev", options(vue, false, false)),
        ("build", options(vue, true, false)),
        ("server build", options(vue, true, true)),
    ]
}

fn options(vue: Vue, is_production: bool, ssr: bool) -> Options {
    Options {
        root: Some(test_folder()),
        vue,
        is_production,
        ssr,
        // A build is otherwise printed without indentation, which is hard to read.
        indent: Some(true),
        // With one id in all modes, a style is listed once.
        component_id: Some(ComponentId::Filepath),
        ..Options::default()
    }
}

fn test_folder() -> String {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    repository.join("test").to_str().unwrap().replace('\\', "/")
}

/// Compares each component under `test/<folder>` with the snapshot of the same path.
fn check(folder: &str, modes: Vec<(&str, Options)>) {
    let compilers: Vec<_> = modes.into_iter().map(|(mode, options)| (mode, Compiler::new(options))).collect();
    let cases = format!("{}/{folder}", test_folder());
    let snapshots = format!("{SNAPSHOTS}/{folder}");
    let names = names_in(&cases, ".vue");
    assert!(!names.is_empty(), "there is no case in {cases}");

    let differs = |name: &&String| {
        let text = listing(&format!("{cases}/{name}.vue"), &compilers);
        // insta stops at the first difference, and a review wants them all.
        catch_unwind(AssertUnwindSafe(|| assert_snapshot(&format!("{snapshots}/{name}"), &text))).is_err()
    };
    let changed: Vec<_> = names.iter().filter(differs).collect();
    assert!(changed.is_empty(), "the output of {changed:#?} has changed. If that is intended, run `npm run snapshots`");
    assert_eq!(names_in(&snapshots, ".snap"), names, "a snapshot has no case. Run `npm run snapshots`");
}

fn assert_snapshot(path: &str, text: &str) {
    let (folder, name) = path.rsplit_once('/').unwrap();
    insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

/// The files below `folder` that end in `extension`, as sorted paths from there, without it.
fn names_in(folder: &str, extension: &str) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            let below = names_in(&format!("{folder}/{name}"), extension);
            names.extend(below.iter().map(|below| format!("{name}/{below}")));
        } else {
            names.extend(name.strip_suffix(extension).map(str::to_owned));
        }
    }
    names.sort();
    names
}

/// Each part of the output, under the modes that give it.
fn listing(file: &str, compilers: &[(&str, Compiler)]) -> String {
    let source = fs::read_to_string(file).unwrap();
    let mut sections: Vec<(Part, Vec<&str>)> = Vec::new();
    for (mode, compiler) in compilers {
        for part in parts(&compiler.compile(&source, file, &FileOptions::default())) {
            match sections.iter_mut().find(|(listed, _)| *listed == part) {
                Some((_, modes)) => modes.push(mode),
                None => sections.push((part, vec![mode])),
            }
        }
    }
    let mut listing = String::new();
    for (Part { title, text }, modes) in sections {
        writeln!(listing, "=== {title}: {}\n{text}", modes.join(", ")).unwrap();
    }
    // insta ignores carriage returns and the whitespace at the end, and Git takes a file with a NUL for binary.
    listing.replace(&test_folder(), "/test").replace('\r', "␍").replace('\0', "␀") + "=== end"
}

#[derive(PartialEq)]
struct Part {
    title: String,
    text: String,
}

fn parts(output: &Output) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut add = |title: &str, text: &str| parts.push(Part { title: title.to_owned(), text: text.to_owned() });
    if !output.code.is_empty() {
        add("module", &output.code);
    }
    if let Some(script) = &output.script_module {
        add("script", &script.code);
    }
    for (index, style) in output.styles.iter().enumerate() {
        if let Some(css) = &style.code {
            add(&format!("style {index}"), css);
        }
    }
    for error in &output.errors {
        add(&format!("error at {}:{}", error.line, error.column), &format!("{}\n{}", error.message, error.frame));
    }
    parts
}
