//! The differences between Vue's versions.
//!
//! No other file compares versions. A stage asks `vue.has(Since::…)`, and [`Since::version`] holds the answer.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Something that Vue's compiler or runtime has had from one version on.
///
/// A fix in the compiler alone is not here, since every version gets it. Those of 3.5 are what an older runtime would
/// misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Since {
    /// `ssrRenderStyle` takes the `:` off the key `:--a`, which marks a `v-bind()`. Before, the page would get it.
    MarkedCssVars,
    /// A cached text vnode gets its element in a keyed fragment, so a lone space can safely be one too.
    CachedSpaces,
    /// `renderSlot` takes the key of a branch or loop as its sixth argument. Before, it is among the props.
    SlotKeyArgument,
    /// `ssrRenderDynamicModel` takes a checkbox's `true-value`.
    TrueValueArgument,
    /// Components can be compiled to DOM operations. `.delegate` is their modifier, and no key's name.
    Vapor,
    /// In an inlined template, `$props`, `$emit`, `$attrs` and `$slots` are variables of `setup`.
    InstanceNamesInSetup,
    /// In `<List v-slot="{ Row }"><Row /></List>`, the tag is the slot's prop.
    SlotPropsAsTags,
    /// A model's modifiers are passed under the names in [`crate::text::model_modifiers_prop`].
    DistinctModifierProps,
    /// `v-bind()` in a style reads a prop that a type declares through `__props`.
    TypedPropsInCss,
    /// `<path>` opens the namespace of SVG as `<svg>` does, and `<mi>` that of MathML.
    NamespaceOfAnyTag,
}

impl Since {
    /// The first version that has it.
    const fn version(self) -> Vue {
        match self {
            Self::MarkedCssVars => Vue::of_3_5(18),
            Self::CachedSpaces => Vue::of_3_5(28),
            Self::SlotKeyArgument => Vue::of_3_5(40),
            Self::TrueValueArgument => Vue::of_3_5(47),
            Self::Vapor
            | Self::InstanceNamesInSetup
            | Self::SlotPropsAsTags
            | Self::DistinctModifierProps
            | Self::TypedPropsInCss
            | Self::NamespaceOfAnyTag => Vue::FIRST_OF_3_6,
        }
    }
}

/// The version of Vue that the output is for. Versions are ordered as they were released.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Vue {
    major: u32,
    minor: u32,
    patch: u32,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Stage {
    Alpha(u16),
    Beta(u16),
    Candidate(u16),
    Release,
}

impl Vue {
    /// The oldest version that can be compiled for.
    pub const OLDEST: Self = Self::of_3_5(0);
    /// The newest 3.5 whose compiler has been compared with this one. It is the default.
    pub const FOLLOWED_3_5: Self = Self::of_3_5(48);
    /// The 3.6 whose compiler has been compared with this one.
    pub const FOLLOWED_3_6: Self = Self::of_3_6(Stage::Candidate(9));
    const FIRST_OF_3_6: Self = Self::of_3_6(Stage::Alpha(0));

    const fn of_3_5(patch: u32) -> Self {
        Self { major: 3, minor: 5, patch, stage: Stage::Release }
    }

    const fn of_3_6(stage: Stage) -> Self {
        Self { major: 3, minor: 6, patch: 0, stage }
    }

    /// Whether this version has `feature`.
    #[inline]
    pub fn has(self, feature: Since) -> bool {
        let first = feature.version();
        first <= if first < Self::FIRST_OF_3_6 { self.level_in_3_5() } else { self }
    }

    /// The newest 3.5 whose runtime this one is sure to include. 3.6 was made beside 3.5 and took in its fixes later.
    /// Too low a level does no harm, since every runtime reads the older forms.
    fn level_in_3_5(self) -> Self {
        match () {
            () if self < Self::FIRST_OF_3_6 => self,
            () if self < Self::of_3_6(Stage::Candidate(1)) => Self::of_3_5(17),
            () => Self::of_3_5(40),
        }
    }

    /// The version whose compiler is the model for this one's output.
    pub fn followed(self) -> Self {
        if self < Self::FIRST_OF_3_6 { Self::FOLLOWED_3_5 } else { Self::FOLLOWED_3_6 }
    }

    /// Whether ordinary components are known to run on this version.
    pub fn is_compared(self) -> bool {
        self <= Self::FOLLOWED_3_5 || self == Self::FOLLOWED_3_6
    }

    /// Whether Vapor components are known to run on this version. Their helpers change between candidates.
    pub fn is_vapor_compared(self) -> bool {
        self == Self::FOLLOWED_3_6
    }
}

impl Default for Vue {
    fn default() -> Self {
        Self::FOLLOWED_3_5
    }
}

impl FromStr for Vue {
    type Err = String;

    /// Reads a version as a `package.json` has it. `3.5` and `3.6` stand for the ones that are followed.
    fn from_str(text: &str) -> Result<Self, String> {
        let vue = match text {
            "3.5" => Self::FOLLOWED_3_5,
            "3.6" => Self::FOLLOWED_3_6,
            _ => parse(text).ok_or_else(|| {
                let (a, b) = (Self::FOLLOWED_3_5, Self::FOLLOWED_3_6);
                format!("{text:?} is not a version of Vue. Give one in full, such as \"{a}\" or \"{b}\".")
            })?,
        };
        if vue < Self::OLDEST {
            return Err(format!("Vuelo needs Vue {} or later, and the version given is {text}.", Self::OLDEST));
        }
        Ok(vue)
    }
}

fn parse(text: &str) -> Option<Vue> {
    let version = semver::Version::parse(text).ok()?;
    let mut labels = version.pre.split('.');
    let (label, number) = (labels.next()?, labels.next().and_then(|number| number.parse().ok()).unwrap_or(0));
    let stage = match label {
        "" => Stage::Release,
        "rc" => Stage::Candidate(number),
        "beta" => Stage::Beta(number),
        "alpha" => Stage::Alpha(number),
        // A nightly build or a fork could be anywhere before its release.
        _ => Stage::Alpha(0),
    };
    let [major, minor, patch] = [version.major, version.minor, version.patch].map(|part| part.try_into().ok());
    Some(Vue { major: major?, minor: minor?, patch: patch?, stage })
}

impl TryFrom<String> for Vue {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Vue> for String {
    fn from(vue: Vue) -> Self {
        vue.to_string()
    }
}

impl fmt::Display for Vue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)?;
        match self.stage {
            Stage::Alpha(number) => write!(f, "-alpha.{number}"),
            Stage::Beta(number) => write!(f, "-beta.{number}"),
            Stage::Candidate(number) => write!(f, "-rc.{number}"),
            Stage::Release => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vue(text: &str) -> Vue {
        text.parse().unwrap()
    }

    #[test]
    fn versions_are_ordered_as_they_were_released() {
        let texts = ["3.5.0", "3.5.9", "3.5.13", "3.6.0-alpha.7", "3.6.0-beta.2", "3.6.0-rc.9", "3.6.0-rc.15", "3.6.0"];
        assert!(texts.map(vue).is_sorted_by(|a, b| a < b));
        assert_eq!(texts.map(|text| vue(text).to_string()), texts);
        assert_eq!(["3.5", "3.5.48+patched", "3.6"].map(vue), [Vue::default(), Vue::default(), vue("3.6.0-rc.9")]);
    }

    #[test]
    fn only_some_versions_have_been_compared() {
        let versions = ["3.5.0", "3.5.49", "3.6.0-rc.8", "3.6.0-rc.9", "4.0.0"].map(vue);
        assert_eq!(versions.map(Vue::is_compared), [true, false, false, true, false]);
        assert_eq!(versions.map(|vue| vue.has(Since::Vapor)), [false, false, true, true, true]);
    }

    #[test]
    fn a_candidate_of_3_6_lacks_what_came_late_to_3_5() {
        let versions = ["3.5.39", "3.5.40", "3.5.48", "3.6.0-beta.1", "3.6.0-rc.1"].map(vue);
        assert_eq!(versions.map(|vue| vue.has(Since::SlotKeyArgument)), [false, true, true, false, true]);
        assert_eq!(versions.map(|vue| vue.has(Since::TrueValueArgument)), [false, false, true, false, false]);
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "3", "^3.5.0", "latest", "3.5.99999999999"] {
            assert!(text.parse::<Vue>().unwrap_err().contains("is not a version of Vue"), "{text}");
        }
        for text in ["2.7.16", "3.4.38", "3.5.0-rc.1"] {
            assert!(
                text.parse::<Vue>()
                    .unwrap_err()
                    .ends_with(&format!("3.5.0 or later, and the version given is {text}."))
            );
        }
    }
}
