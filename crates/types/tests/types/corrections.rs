//! Types that Vue's compiler accepts and misreads.

use vuelo_types::Alias;

use crate::project::Project;

fn correcting(files: &[(&str, &str)]) -> Project {
    let mut project = Project::new(files);
    project.corrects = true;
    project
}

/// Whether a prop of the type `ty` is cast. A model must be cast alike.
#[track_caller]
fn is_cast(project: &Project, declarations: &str, ty: &str) -> bool {
    let is_cast = project.props(&format!("{declarations}; f<{{ a?: {ty} }}>()")) == "a?: cast";
    let model = project.ask(&format!("{declarations}; f<{ty}>()"), |resolver, ty| resolver.model(ty, false)).0;
    assert_eq!(model.is_cast, is_cast, "{ty}");
    is_cast
}

#[test]
fn a_type_parameter_within_boolean_is_cast() {
    let mut project = correcting(&[("src/props.ts", "export interface Props<M> { many?: M; size: number }")]);
    project.generic =
        Some("B extends boolean = false, C extends B, O extends { on: true }, S extends boolean | string, T");
    for ty in ["B", "C", "B | undefined", "B | 'auto'", "NonNullable<B>", "O['on']", "T extends 1 ? boolean : never"] {
        assert!(is_cast(&project, "", ty), "{ty}");
    }
    for ty in ["T", "S", "O", "B[]", "B & boolean", "string | B", "B | T", "B extends true ? boolean : string"] {
        assert!(!is_cast(&project, "", ty), "{ty}");
    }
    assert_eq!(project.props("import { Props } from './props'; f<Props<B>>()"), "many?: cast, size: Number");
    assert_eq!(project.props("f<{ /* @vue-ignore */ a: B }>()"), "a: Unknown");
}

#[test]
fn other_types_that_come_to_boolean_are_cast() {
    let project = correcting(&[("src/flags.ts", "export type Flag = boolean")]);
    let declarations = "import * as flags from './flags'; type If<C, A, B> = C extends true ? A : B; const on = true";
    for ty in [
        "If<true, boolean, 1>",
        "If<true, boolean | string, 1>",
        "flags.Flag",
        "typeof on",
        "ReturnType<() => true>",
        "Boolean",
    ] {
        assert!(is_cast(&project, declarations, ty), "{ty}");
    }
    for ty in ["If<false, boolean, 1>", "If<true, string | boolean, 1>", "boolean", "any", "HTMLElement"] {
        assert!(!is_cast(&project, declarations, ty), "{ty}");
    }
}

#[test]
fn the_bundlers_aliases_lead_to_types() {
    let mut project = correcting(&[
        ("types/flag.ts", "export type Flag = boolean; export interface Props { on?: Flag }"),
        ("src/barrel.ts", "export * from '@types-of/flag'"),
    ]);
    let alias = |pattern: &str, replacements: &[&str]| Alias {
        pattern: pattern.to_owned(),
        flags: "i".to_owned(),
        replacements: replacements.iter().map(|target| project.path(target)).collect(),
    };
    project.aliases = vec![
        alias("^@types-of(?=/|$)", &["nowhere", "types"]),
        alias("^~(?<a>ty)(pes):", &["$<a>$2/"]),
        alias("(", &[]),
    ];
    for source in ["@types-of/flag", "@TYPES-OF/flag.js", "~types:flag", "./barrel"] {
        let script = format!("import type {{ Flag, Props }} from '{source}'");
        assert!(is_cast(&project, &script, "Flag"), "{source}");
        assert_eq!(project.props(&format!("{script}; f<Props>()")), "on?: Boolean");
    }
    let warnings = |source: &str| {
        let script = format!("import type {{ Flag }} from '{source}'; f<{{ a: Flag }}>()");
        project.ask(&script, |resolver, ty| resolver.props(ty).map(|_| resolver.take_warnings().len())).0.unwrap()
    };
    assert_eq!([warnings("@types-of/flag"), warnings("@types-of/gone"), warnings("@types-off/flag")], [0, 1, 1]);
}

#[test]
fn other_declarations_add_to_an_interface() {
    let project = correcting(&[
        ("tsconfig.json", "{}"),
        (
            "src/props.ts",
            "export interface Props { a: 1 } export interface Emits { a: [] } export interface Plain { a: 1 }",
        ),
        ("src/other.ts", "export interface Props { a: 1 }"),
        (
            "more.d.ts",
            "export {}; declare module './src/props' { interface Props { b?: true } interface Emits { b: [] } }",
        ),
    ]);
    let imports = "import type { Props, Emits, Plain } from './props';";
    for (script, expected) in [
        ("f<Props>()", "a: Number, b?: Boolean"),
        ("interface Own extends Props { c: '' }; f<Omit<Own, 'a'>>()", "c: String, b?: Boolean"),
        ("f<Omit<Props, 'b'>>()", "a: Number"),
        ("interface Own extends /* @vue-ignore */ Props { c: '' }; f<Own>()", "c: String"),
        ("declare module './props' { interface Plain { c: '' } }; f<Plain>()", "a: Number, c: String"),
        ("interface Own { c: '' } interface Own extends Plain {}; f<Own>()", "c: String, a: Number"),
        ("f<import('./other').Props>()", "a: Number"),
    ] {
        assert_eq!(project.props(&[imports, script].concat()), expected, "{script}");
    }
    assert_eq!(project.events(&[imports, "f<Emits>()"].concat()).unwrap(), "a b");

    let watches_it = |script: &str| {
        let dependencies = project.ask(&[imports, script].concat(), |resolver, ty| resolver.props(ty)).1;
        dependencies.iter().any(|it| it.is_watchable() && it.path().ends_with("more.d.ts"))
    };
    assert!(watches_it("f<Props>()") && !watches_it("f<Plain>()"));
}

#[test]
fn a_union_requires_what_all_its_sides_do() {
    let project = correcting(&[]);
    let declarations = "type Link = { id: 1, href: '' } | { id: 1, to: '' };";
    for (ty, expected) in [
        ("Link", "id: Number, href?: String, to?: String"),
        ("Link & { to: '' }", "id: Number, href?: String, to: String"),
        ("Link | { to: '' }", "id?: Number, href?: String, to?: String"),
        ("Required<Readonly<Link>>", "id: Number, href?: String, to?: String"),
        ("{ a: { b: 1 }, c: {} }['a' | 'c']", "b?: Number"),
    ] {
        assert_eq!(project.props(&format!("{declarations} f<{ty}>()")), expected, "{ty}");
    }
}

#[test]
fn a_components_props_include_those_of_its_mixins() {
    let project = Project::new(&[
        ("src/sized.js", "export default { mixins: [{ props: ['deep'] }], props: { size: Number } }"),
        (
            "src/named.ts",
            "import { defineComponent } from 'vue'; export default defineComponent({ props: { name: String } })",
        ),
        ("src/Base.vue", "<script setup>defineProps<{ base: true }>()</script>"),
        (
            "src/Card.vue",
            "<script>import sized from './sized.js'; import named from './named'; import Base from './Base.vue'
            export default { extends: Base, mixins: [sized, named, {}], props: ['own'] }</script>",
        ),
        ("src/Setup.vue", "<script setup>import named from './named'; defineOptions({ mixins: [named] })</script>"),
        ("src/Lost.vue", "<script>import gone from './gone'; export default { mixins: [gone] }</script>"),
    ]);
    let props =
        |name: &str| project.try_props(&format!("import C from './{name}.vue'; f<InstanceType<typeof C>['$props']>()"));
    assert_eq!(props("Card").unwrap(), "own?: Unknown, base: Boolean, size?: Number, deep?: Unknown, name?: String");
    assert_eq!(props("Setup").unwrap(), "name?: String");
    assert!(props("Lost").unwrap_err().message.contains("./gone"));
}
