//! Types that are large, but whose cost is linear.

use crate::project::Project;

fn joined(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

/// The first is read by its syntax, and the others are evaluated.
const WRAPPERS: [&str; 3] = ["P", "NonNullable<P>", "Required<NonNullable<P>>"];

#[test]
fn many_props_share_one_large_union() {
    let icons = joined(7000, " | ", |index| format!("'icon{index}'"));
    let members = joined(7000, ", ", |index| format!("M{index} = '{index}'"));
    let types = format!("export type Icon = {icons}; export enum Named {{ {members} }}");
    let project = Project::new(&[("src/icons.ts", &types)]);
    for ty in ["Icon", "Icon | 'own'", "Maybe<Icon>", "Holder['icon']", "Named"] {
        for wrapper in WRAPPERS {
            let script = format!(
                "import {{ Icon, Named }} from './icons'; type Maybe<T> = T | ''; interface Holder {{ icon: Icon }}
                 interface P {{ {} }}; f<{wrapper}>()",
                joined(300, "; ", |index| format!("p{index}?: {ty}"))
            );
            assert_eq!(project.props(&script).matches(": String").count(), 300, "{ty} in {wrapper}");
        }
    }
}

#[test]
fn many_props_come_through_one_large_barrel() {
    let project = Project::new(&[]);
    for index in 0..700 {
        project.write(&format!("src/all/t{index}.ts"), &format!("export type T{index} = boolean"));
    }
    project.write("src/all/index.ts", &joined(700, "\n", |index| format!("export * from './t{index}'")));
    project.write("src/index.ts", "export * from './all'");
    for wrapper in WRAPPERS {
        let script = format!(
            "import {{ {} }} from '.'; interface P {{ {} }}; f<{wrapper}>()",
            joined(700, ", ", |index| format!("T{index}")),
            joined(700, "; ", |index| format!("p{index}: T{index}"))
        );
        project.workspace.clear();
        for _ in 0..2 {
            assert_eq!(project.props(&script).matches(": Boolean").count(), 700, "{wrapper}");
        }
    }
}

#[test]
fn the_values_of_a_doubling_enum_are_never_spelled_out() {
    let members = joined(60, ", ", |index| format!("M{} = M{index} + M{index}", index + 1));
    for wrapper in WRAPPERS {
        let script = format!("enum E {{ M0 = 'a', {members} }}; interface P {{ a: E }}; f<{wrapper}>()");
        assert!(Project::new(&[]).props(&script).starts_with("a: String"));
    }
}
