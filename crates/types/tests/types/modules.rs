//! Types that come from `declare module` and from other components.

use crate::project::Project;

#[test]
fn reads_ambient_modules() {
    let mut project = Project::new(&[
        ("tsconfig.json", r#"{ "include": ["src", "env.d.ts"], "exclude": ["src/old"] }"#),
        ("env.d.ts", "declare module 'virtual:*' { interface P { pattern: 1 } }"),
        (
            "src/deep/shims.d.ts",
            "declare module 'plain' { import { Flag } from 'inner'; export interface P { open: Flag } }
             declare module 'inner' { type Flag = boolean }
             declare module 'starred' { export * from 'plain' }",
        ),
        ("src/old/shims.d.ts", "declare module 'excluded' { interface P {} }"),
        ("node_modules/plain/index.js", ""),
        (
            "node_modules/wrapped/index.d.ts",
            "declare module 'wrapped' { namespace N { interface P { n: 1 } } export = N }",
        ),
        ("globals.d.ts", "declare module 'given' { interface P { given: 1 } }"),
    ]);
    project.globals = vec![project.path("globals.d.ts")];
    let props = |source: &str| project.try_props(&format!("import {{ P }} from '{source}'; f<P>()")).ok();
    for (source, expected) in [
        ("plain", Some("open: Boolean")),
        ("starred", Some("open: Boolean")),
        ("virtual:a", Some("pattern: Number")),
        ("wrapped", Some("n: Number")),
        ("given", Some("given: Number")),
        ("excluded", None),
    ] {
        assert_eq!(props(source).as_deref(), expected, "{source}");
    }
    project.write("src/deep/new.d.ts", "declare module 'excluded' { interface P { late: 1 } }");
    assert_eq!(props("excluded").as_deref(), Some("late: Number"));
}

#[test]
fn merges_augmentations_only_where_vue_refuses_the_type() {
    let project = Project::new(&[
        ("tsconfig.json", "{}"),
        ("src/a.ts", "export interface Sizes { small: 1 }"),
        ("src/b.ts", "export interface Sizes { other: 1 }"),
        (
            "src/more/a.d.ts",
            "type Flag = boolean; export {}; declare module '../a' { interface Sizes { huge?: Flag } }",
        ),
    ]);
    let props = |source: &str, ty: &str| project.props(&format!("import {{ Sizes }} from '{source}'; f<{ty}>()"));
    assert_eq!(props("./a", "Sizes"), "small: Number");
    assert_eq!(props("./a", "NonNullable<Sizes>"), "small: Number, huge?: Boolean");
    assert_eq!(props("./b", "NonNullable<Sizes>"), "other: Number");
}

#[test]
fn reads_the_props_of_another_component() {
    let project = Project::new(&[]);
    for (script, expected) in [
        ("defineProps<{ a: string, b?: boolean }>()", "a: String, b?: Boolean"),
        ("const p = withDefaults(defineProps<{ a: string, b: 1 }>(), { a: '' })", "a?: String, b: Number"),
        ("const { a = '', b } = defineProps<{ a: string, b: 1 }>()", "a?: String, b: Number"),
        ("defineProps({ a: Boolean, b: { type: Date, required: true } })", "a?: Boolean, b: Date"),
        ("defineProps(['a'])", "a?: Unknown"),
        (
            "const m = defineModel<string>({ required: true }); defineModel('on', { type: Boolean })",
            "modelValue: String, on?: Boolean",
        ),
        ("export default defineComponent({ props: { a: [String, Number] } })", "a?: String|Number"),
        ("export default { props: ['a'] }", "a?: Unknown"),
        ("export default { name: 'Card' }", ""),
    ] {
        project.write("src/Card.vue", &format!("<script setup>{script}</script>"));
        for ty in ["InstanceType<typeof Card>['$props']", "Of<typeof import('./Card.vue').default>"] {
            let asking = format!(
                "import Card from './Card.vue'
                 type Of<T> = T extends new (...list: any) => {{ $props: infer P }} ? NonNullable<P> : {{}}; f<{ty}>()"
            );
            assert_eq!(project.props(&asking), expected, "{script}");
        }
    }
}
