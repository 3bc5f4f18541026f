//! The one place that knows both back ends.

use vuelo_source::Writer;
use vuelo_template::backend::{Backend, Options, Output, Template};
use vuelo_transforms::ChangedTree;
use vuelo_vapor::Vapor;
use vuelo_vdom::Vdom;

pub enum AnyBackend<'a> {
    Vdom(Vdom<'a>),
    Vapor(Vapor),
}

impl<'a> AnyBackend<'a> {
    /// Vapor `creates_dom` itself. `changed` is what users' transforms have done.
    pub fn choose(creates_dom: bool, changed: Option<&'a ChangedTree<'a>>) -> Self {
        if creates_dom { Self::Vapor(Vapor) } else { Self::Vdom(Vdom { changed }) }
    }
}

impl<'a> Backend<'a> for AnyBackend<'a> {
    fn compile<'s>(&self, template: Template<'a>, options: Options<'a>, blank: &Writer<'s>) -> Output<'a, 's> {
        match self {
            Self::Vdom(backend) => backend.compile(template, options, blank),
            Self::Vapor(backend) => backend.compile(template, options, blank),
        }
    }

    fn inspect(&self, template: Template<'a>, options: Options<'a>) -> serde_json::Value {
        match self {
            Self::Vdom(backend) => backend.inspect(template, options),
            Self::Vapor(backend) => backend.inspect(template, options),
        }
    }
}
