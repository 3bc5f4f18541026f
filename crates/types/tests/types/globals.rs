//! Global types, found through the tsconfig's files.

use std::time::Duration;

use vuelo_types::{GlobalTypes, Workspace};

use crate::project::Project;

const TSCONFIG: (&str, &str) = ("tsconfig.json", r#"{ "include": ["src", "env.d.ts"], "exclude": ["src/old"] }"#);

fn watched(project: &Project, script: &str) -> Vec<String> {
    let dependencies = project.ask(script, |resolver, ty| resolver.props(ty)).1.into_iter();
    let files = dependencies.filter(|it| it.is_watchable()).map(|it| it.path().replace(&project.root, ""));
    files.filter(|file| !file.ends_with(".json")).collect()
}

#[test]
fn each_way_to_declare_one() {
    for (file, text) in [
        ("env.d.ts", "interface P { a: string }"),
        ("src/a/b.d.ts", "declare type P = { a: string }"),
        ("src/b.d.mts", "export {}; declare global { interface P { a: string } }"),
        ("src/b.ts", "import type { A } from './t'\ndeclare  global { type P = A }"),
        ("src/b.ts", "type Own = { a: string }\nexport default 1\ndeclare global { interface P extends Own {} }"),
        ("src/b.ts", "type P = import('./t').A"),
        ("src/b.d.ts", "export {}\ndeclare global {\n  export type { A as P } from './t'\n  import('./t')\n}"),
        ("env.d.ts", "/// <reference path='.hidden/first.d.ts' />"),
        ("env.d.ts", "/// <reference types=\"./.hidden/first\" />"),
        ("env.d.ts", "/// <reference types=\"kit/globals\" />"),
        ("env.d.ts", "import 'kit/globals'"),
        ("node_modules/@types/some/index.d.ts", "interface P { a: string }"),
        ("tsconfig.json", r#"{ "files": [".hidden/second.d.ts"] }"#),
        ("tsconfig.json", r#"{ "include": ["src"], "compilerOptions": { "types": ["kit/globals"] } }"#),
    ] {
        let project = Project::new(&[
            TSCONFIG,
            ("src/t.ts", "export interface A { a: string }"),
            (".hidden/first.d.ts", "/// <reference path=\"second.d.ts\" />"),
            (".hidden/second.d.ts", "/// <reference path=\"first.d.ts\" />\ninterface P { a: string }"),
            ("node_modules/kit/package.json", "{}"),
            ("node_modules/kit/globals.d.ts", "interface P { a: string }"),
        ]);
        assert!(project.try_props("f<P>()").is_err());
        project.write(file, text);
        assert_eq!(project.try_props("f<P>()").as_deref(), Ok("a: String"), "{file}: {text}");
        assert_eq!(project.props("f<Partial<P> & { b: P['a'] }>()"), "a?: String, b: String");
    }
}

#[test]
fn what_typescript_does_not_take_for_global() {
    for (file, text) in [
        ("src/b.d.ts", "export interface P { a: string }"),
        ("src/b.d.ts", "interface P { a: string }; export {}"),
        ("src/b.ts", "interface P { a: string }; export {}"),
        ("src/b.d.ts", "declare module 'm' { interface P { a: string } }"),
        ("src/old/b.d.ts", "interface P { a: string }"),
        ("other.d.ts", "interface P { a: string }"),
        ("node_modules/@types/some/index.d.ts", "interface P { a: string }"),
    ] {
        let config = r#"{ "include": ["src"], "exclude": ["src/old"], "compilerOptions": { "types": [] } }"#;
        assert!(
            Project::new(&[("tsconfig.json", config), (file, text)]).try_props("f<P>()").is_err(),
            "{file}: {text}"
        );
    }
}

#[test]
fn the_reference_that_lists_the_component_decides() {
    for include in [r#""src/**/*", "src/**/*.vue""#, r#""src/**/*""#, r#""src""#] {
        let project = Project::new(&[
            (
                "tsconfig.json",
                r#"{ "files": [], "references": [{ "path": "./app.json" }, { "path": "./node.json" }] }"#,
            ),
            ("app.json", &format!(r#"{{ "include": ["env.d.ts", {include}] }}"#)),
            ("node.json", r#"{ "include": ["node.d.ts"] }"#),
            ("env.d.ts", "interface P { app: 1 }"),
            ("node.d.ts", "interface P { node: 1 }"),
        ]);
        assert_eq!(project.props("f<P>()"), "app: Number");
    }
}

#[test]
fn interfaces_and_namespaces_merge_across_files() {
    let project = Project::new(&[
        TSCONFIG,
        (
            "src/a.d.ts",
            "interface P { a: 1 }; declare namespace Api { type Id = number; namespace User { interface Row { id: Id } } }",
        ),
        (
            "src/b.d.ts",
            "interface P { b: '' }; declare namespace Api.User { interface Row { owner: Id }; type Form = Row & Common.Page }",
        ),
        (
            "src/c.ts",
            "export {}\ndeclare global { namespace Api.Common { interface Page { size: Id } }; type E = { save: [] } }",
        ),
    ]);
    assert_eq!(project.props("f<P>()"), "a: Number, b: String");
    assert_eq!(project.props("f<Api.User.Row>()"), "id: Number, owner: Number");
    assert_eq!(project.props("f<Api.Common.Page>()"), "size: Number");
    assert_eq!(project.props("f<Api.User.Form>()"), "owner: Number, id: Number, size: Number");
    assert_eq!(project.events("f<E>()").unwrap(), "save");
    assert!(project.try_props("f<Api.User.Typo>()").is_err());
}

#[test]
fn a_nearer_name_wins_and_builtins_stay() {
    let globals = "interface P { global: 1 }; interface Date { x(): 1 }; interface Array<T> { y: 1 }; type Q = { d: Date, l: Array<1> }";
    let project = Project::new(&[TSCONFIG, ("env.d.ts", globals), ("src/t.ts", "export interface P { imported: 1 }")]);
    assert_eq!(project.props("interface P { own: 1 }; f<Pick<P, keyof P>>()"), "own: Number");
    assert_eq!(project.props("import { P } from './t'; f<Pick<P, keyof P>>()"), "imported: Number");
    assert!(project.try_props("import { P } from './gone'; f<P>()").is_err());
    assert_eq!(project.props("f<Q>()"), "d: Date, l: Array");
}

#[test]
fn a_prop_that_vue_leaves_unchecked_stays_so_and_a_boolean_is_cast() {
    let mut project = Project::new(&[
        TSCONFIG,
        ("env.d.ts", "type Size = 's' | 'l'; declare namespace Ui { interface Row { open: boolean } }"),
        ("src/flag.ts", "export {}\ndeclare global { type Flag = boolean }"),
    ]);
    project.corrects = true;
    let script = "f<{ a?: Size, b?: Flag, c: Ui.Row['open'], d: HTMLElement }>()";
    assert_eq!(project.props(script), "a?: Unknown, b?: cast, c: cast, d: Unknown");
}

#[test]
fn watchers_get_the_file_of_a_global_or_those_that_could_gain_it() {
    let project = Project::new(&[
        TSCONFIG,
        ("env.d.ts", "interface P { a: 1 }"),
        ("src/other.d.ts", "interface Other {}"),
        ("src/module.ts", "export {}"),
    ]);
    assert_eq!(watched(&project, "f<P>()"), ["/env.d.ts"]);
    assert_eq!(watched(&project, "f<Gone>()"), ["/env.d.ts", "/src/other.d.ts"]);
    assert!(watched(&project, "f<{ a: HTMLElement }>()").is_empty());
}

#[test]
fn given_declarations_need_no_file_and_no_tsconfig() {
    let mut project =
        Project::new(&[("src/t.ts", "export interface A { a: '' }"), ("gen/more.d.ts", "type M = { m: 1 }")]);
    let mut give = |text: &str| {
        project.global_types = Some(GlobalTypes { file: project.path("gen/imports.d.ts"), text: text.to_owned() });
        project.try_props("f<P>()").ok()
    };
    assert_eq!(give("export {}; declare global { export type { A as P } from '../src/t' }").unwrap(), "a: String");
    assert_eq!(give("/// <reference path='more.d.ts' />\ntype P = M").unwrap(), "m: Number");
    assert_eq!(give("type P = M"), None);
}

fn with_many_folders(workspace: Workspace) -> Project {
    let mut project = Project::new(&[TSCONFIG, ("src/t.ts", "export interface A { a: 1 }")]);
    (0..100).for_each(|index| project.write(&format!("src/{index}/index.ts"), "export {}"));
    (project.workspace, project.corrects) = (workspace, true);
    project
}

const IMPORTED: &str = "import { A } from './t'; f<A>()";
const AUGMENTATION: &str = "export {}; declare module '../t' { interface A { b: 1 } }";

#[test]
fn in_a_large_project_a_new_file_mends_an_error_at_once_and_adds_a_correction_soon() {
    let project = with_many_folders(Workspace::checking(usize::MAX));
    assert!(project.try_props("f<P>()").is_err());
    project.write("src/7/p.d.ts", "interface P { p: 1 }");
    assert_eq!(project.props("f<P>()"), "p: Number");

    assert_eq!(project.props(IMPORTED), "a: Number");
    project.write("src/8/more.d.ts", AUGMENTATION);
    std::thread::sleep(Duration::from_millis(10));
    assert_eq!(project.props(IMPORTED), "a: Number, b: Number");
}

#[test]
fn a_trusting_workspace_sees_every_change_that_it_is_told_of() {
    let project = with_many_folders(Workspace::trusting(usize::MAX));
    assert_eq!(project.props(IMPORTED), "a: Number");
    project.write("src/8/more.d.ts", AUGMENTATION);
    project.workspace.invalidate(&project.path("src/8/more.d.ts"));
    assert_eq!(project.props(IMPORTED), "a: Number, b: Number");
}
