//! Puts the component's module together: script, template, styles, custom blocks, hot reload, export.

use vuelo_script::{Assembly, Embedded, Language, Render};
use vuelo_source::text::quoted;
use vuelo_source::{Diagnostic, Printed, Writer};
use vuelo_template::usage;
use vuelo_vdom::Declaration;

use crate::Output;
use crate::blocks::Block;
use crate::job::{Component, Problems, is_inline_html};
use crate::render::Rendered;
use crate::requests::Request;

const ACCEPT_HOT_UPDATES: &str = "
typeof __VUE_HMR_RUNTIME__ !== 'undefined' && __VUE_HMR_RUNTIME__.createRecord(_sfc_main.__hmrId, _sfc_main)
import.meta.hot.on('file-changed', ({ file }) => {
  __VUE_HMR_RUNTIME__.CHANGED_FILE = file
})
import.meta.hot.accept(mod => {
  if (!mod) return
  const { default: updated, _rerender_only } = mod
  if (_rerender_only) {
    __VUE_HMR_RUNTIME__.rerender(updated.__hmrId, updated.render)
  } else {
    __VUE_HMR_RUNTIME__.reload(updated.__hmrId, updated)
  }
})
";

/// Each property to set on the component, and the code of its value.
type Attached = Vec<(&'static str, String)>;

impl<'a> Component<'a> {
    pub fn main_module(&self, problems: &mut Problems, output: &mut Output) -> Printed {
        let job = self.job;
        let mut out = Writer::new(job.source, job.options.source_map);
        let lang = self.blocks.main_script().map_or(self.blocks.empty_script_lang, |script| script.get("lang"));
        let erase =
            Language::named(lang).is_some_and(|language| language.is_typescript).then(|| self.erase_options(problems));
        let prunes_imports = erase.as_ref().is_some_and(|erase| !erase.verbatim_module_syntax);

        let is_inline = self.is_inline();
        let head = if is_inline {
            ""
        } else if job.options.ssr {
            "function _sfc_ssrRender"
        } else {
            "function _sfc_render"
        };
        let template = self.blocks.template.filter(|&template| is_inline || is_inline_html(template));
        let rendered = template.and_then(|_| self.render(Declaration { head, prunes_imports }, &out, problems));
        let rendered_bytes =
            rendered.as_ref().map_or(0, |rendered| rendered.preamble.code().len() + rendered.render.code().len());
        out.reserve(
            rendered_bytes
                + [self.blocks.script, self.blocks.setup]
                    .iter()
                    .flatten()
                    .map(|block| block.content.len())
                    .sum::<usize>()
                + 2048,
        );

        let mut needs_lowering = erase.is_some() && job.file.render.is_some();
        match self.blocks.main_script() {
            None => out.push("const _sfc_main = {}\n"),
            Some(block) if self.has_own_module(block) => {
                let default_lang =
                    block.get("src").and_then(|src| src.rsplit_once('.')).map(|(_, extension)| extension);
                let request = quoted(
                    &Request::new(block, default_lang.filter(|extension| !extension.contains('/')).unwrap_or("js"))
                        .id(job.filename),
                );
                out.push_all(["import _sfc_main from ", &request, "\nexport * from ", &request, "\n"]);
                if block.get("src").is_none() {
                    let mut module = out.fork();
                    if self.script.is_none() {
                        module.copy(block.content);
                    }
                    self.write_script(None, None, rendered.as_ref(), prunes_imports, problems, &mut module);
                    output.script_module = Some(module.finish().into());
                }
            }
            Some(_) => {
                let erase = erase.as_ref().filter(|_| !needs_lowering);
                needs_lowering |=
                    self.write_script(Some("_sfc_main"), erase, rendered.as_ref(), prunes_imports, problems, &mut out);
            }
        }

        let mut attached = Attached::new();
        if let Some(template) = self.blocks.template.filter(|_| !is_inline) {
            self.write_template(template, rendered.as_ref(), &mut out, &mut attached);
        }
        self.write_styles(problems, &mut out, &mut attached);
        self.write_custom_blocks(&mut out);
        self.write_export(&mut out, attached);

        match erase.filter(|_| needs_lowering && problems.file.errors.is_empty() && problems.template.errors.is_empty())
        {
            Some(erase) => vuelo_erase::lower(&out, job.filename, &erase)
                .map_err(|error| problems.file.errors.push(error))
                .map(Writer::finish)
                .unwrap_or_default(),
            None => out.finish(),
        }
    }

    fn erase_options(&self, problems: &mut Problems) -> vuelo_erase::Options {
        let (tsconfig, read) = vuelo_types::tsconfig_for(self.job.filename, &problems.file.dependencies);
        problems.file.dependencies.extend(read);
        if let Some(error) = &tsconfig.error {
            let span = self.blocks.main_script().map(|script| script.tag_span()).unwrap_or_default();
            problems.file.errors.push(Diagnostic::new("tsconfig", span, &**error));
        }
        self.job.options.typescript.over(&tsconfig)
    }

    /// Other plugins compile JSX and other languages, and know them by the extension of the request.
    fn has_own_module(&self, script: Block) -> bool {
        script.get("src").is_some()
            || Language::named(script.get("lang")).is_none_or(|language| {
                language.has_jsx || (language.is_typescript && self.job.options.split_type_script)
            })
    }

    /// Returns whether TypeScript is left in it.
    fn write_script<'s>(
        &self,
        variable: Option<&str>,
        erase: Option<&vuelo_erase::Options>,
        rendered: Option<&Rendered<'a, 's>>,
        prunes_imports: bool,
        problems: &mut Problems,
        out: &mut Writer<'s>,
    ) -> bool {
        let Some(script) = self.script else { return false };
        // A TypeScript import may be a type, so `setup` returns only those that the template uses.
        let is_typescript =
            self.blocks.setup.and_then(|setup| setup.get("lang")).is_some_and(|lang| lang.starts_with("ts"));
        let readable = self
            .blocks
            .template
            .filter(|template| is_typescript && template.get("src").or(template.get("lang")).is_none());
        let used = std::cell::OnceCell::new();
        let is_used = |name: &str| {
            readable
                .is_none_or(|template| used.get_or_init(|| usage::used_names(template.element.children)).contains(name))
        };
        let render = match rendered {
            _ if !self.is_inline() => Render::Separate(&is_used),
            Some(Rendered { preamble, render, variables, .. }) => Render::Inline {
                preamble,
                function: Embedded { code: render, variables },
                is_server: self.job.options.ssr,
            },
            None => Render::Absent,
        };
        let css_vars = self.client_css_vars(out, problems);
        let shares_module = variable.is_some() || self.is_inline();
        let imports_unref = css_vars.as_ref().is_some_and(|css_vars| css_vars.calls_unref || !prunes_imports)
            && !rendered.is_some_and(|rendered| rendered.imports_unref && shares_module);
        let css_vars =
            css_vars.as_ref().map(|css_vars| Embedded { code: &css_vars.code, variables: &css_vars.variables });
        let runtime_module = self.job.options.runtime_module_name.as_deref().unwrap_or("vue");
        script.write(&Assembly { variable, render, css_vars, imports_unref, erase, runtime_module }, out)
    }

    fn write_template<'s>(
        &self,
        block: Block,
        rendered: Option<&Rendered<'a, 's>>,
        out: &mut Writer<'s>,
        attached: &mut Attached,
    ) {
        let name = self.render_name();
        if let Some(rendered) = rendered {
            out.append(&rendered.preamble);
            out.push("\n");
            out.append(&rendered.render);
            out.push("\n");
        } else {
            let request = Request {
                scope: self.blocks.has_scoped_style().then_some(self.job.id),
                lang: "js",
                ..Request::new(block, "js")
            };
            out.push_all([
                "import { ",
                name,
                " as _sfc_",
                name,
                " } from ",
                &quoted(&request.id(self.job.filename)),
                "\n",
            ]);
        }
        attached.push((name, ["_sfc_", name].concat()));
    }

    fn write_styles(&self, problems: &mut Problems, out: &mut Writer, attached: &mut Attached) {
        let is_inline = self.job.file.custom_element;
        let mut variables = Vec::new();
        let mut modules: Vec<(&str, String)> = Vec::new();
        for (index, &style) in self.blocks.styles.iter().enumerate() {
            let request = Request {
                index: Some(index),
                scope: style.has("scoped").then_some(self.job.id),
                is_inline,
                ..Request::new(style, "css")
            };
            out.push("import ");
            if style.has("module") {
                if is_inline {
                    let error = Diagnostic::new(
                        "module-in-custom-element",
                        style.tag_span(),
                        "A custom element cannot have <style module>.",
                    );
                    problems
                        .file
                        .errors
                        .push(error.with_hint("Its shadow root already keeps class names apart: remove `module`."));
                }
                let (name, variable) = (style.get("module").unwrap_or("$style"), format!("style{index}"));
                out.push_all([&variable, " from "]);
                match modules.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, earlier)) => *earlier = variable,
                    None => modules.push((name, variable)),
                }
            } else if is_inline {
                variables.push(format!("_style_{index}"));
                out.push_all([&variables[variables.len() - 1], " from "]);
            }
            out.push_quoted(&request.id(self.job.filename));
            out.push("\n");
        }
        if !variables.is_empty() {
            attached.push(("styles", format!("[{}]", variables.join(", "))));
        }
        if !modules.is_empty() {
            let entries: Vec<_> =
                modules.iter().map(|(name, variable)| format!("{}: {variable}", quoted(name))).collect();
            out.push_all(["const cssModules = { ", &entries.join(", "), " }\n"]);
            attached.push(("__cssModules", "cssModules".to_owned()));
        }
    }

    fn write_custom_blocks(&self, out: &mut Writer) {
        for (index, &block) in self.blocks.custom.iter().enumerate() {
            let request =
                quoted(&Request { index: Some(index), ..Request::new(block, block.element.tag) }.id(self.job.filename));
            out.push(&format!(
                "import block{index} from {request}\nif (typeof block{index} === 'function') block{index}(_sfc_main)\n"
            ));
        }
    }

    fn write_export(&self, out: &mut Writer, mut attached: Attached) {
        let (job, options) = (self.job, self.job.options);
        if self.blocks.has_scoped_style() {
            attached.push(("__scopeId", quoted(&["data-v-", job.id].concat())));
        }
        if options.dev_tools.unwrap_or(!options.is_production) {
            let file = if options.is_production { job.filename.rsplit(['/', '\\']).next() } else { Some(job.filename) };
            attached.push(("__file", quoted(file.unwrap_or_default())));
        }
        if options.ssr {
            out.push(
                "import { useSSRContext as __vite_useSSRContext } from \"vue\"\nconst _sfc_setup = _sfc_main.setup\n",
            );
            out.push("_sfc_main.setup = (props, ctx) => {\n  const ssrContext = __vite_useSSRContext()\n");
            out.push("  ;(ssrContext.modules || (ssrContext.modules = new Set())).add(");
            out.push_quoted(job.relative_path);
            out.push(")\n  return _sfc_setup ? _sfc_setup(props, ctx) : undefined\n}\n");
        } else if options.hmr {
            out.push("_sfc_main.__hmrId = ");
            out.push_quoted(job.id);
            out.push(ACCEPT_HOT_UPDATES);
        }
        if attached.is_empty() {
            return out.push("export default _sfc_main\n");
        }
        out.push("import _export_sfc from \"\\0plugin-vue:export-helper\"\nexport default /*#__PURE__*/_export_sfc(_sfc_main, [");
        for (index, (name, value)) in attached.iter().enumerate() {
            out.push_all([if index > 0 { ",['" } else { "['" }, name, "',", value, "]"]);
        }
        out.push("])\n");
    }
}
