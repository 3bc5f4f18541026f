//! The functions that some corrections need at run time. Vue has none for them, so a module declares those that it calls.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OwnHelper {
    /// `(cache, slot)` starts one run of a loop, and gives the function from a row's key to that row's cache.
    ///
    /// A row without a key goes by its position, and one that the run does not reach is dropped. Vue forgets a cached
    /// vnode when it is unmounted, but only in the instance's cache, so a row's does that through a hook.
    RowCaches,
    /// `(push, props, isModel, render)` pushes the content of a `<select>`, with the options of `props.value` marked.
    ///
    /// It reads the HTML, since slots and components render options too. Of several marks a browser takes the last.
    Select,
    /// `(push, props, renderAttributes, render)` pushes a `<TransitionGroup>`, whose own props are no attributes.
    Group,
}

impl OwnHelper {
    pub const ALL: [Self; 3] = [Self::RowCaches, Self::Select, Self::Group];

    pub fn name(self) -> &'static str {
        ["_rowCaches", "_ssrRenderOptions", "_ssrRenderGroup"][self as usize]
    }

    /// The arrow function.
    pub fn code(self) -> &'static str {
        [ROW_CACHES, SELECT, GROUP][self as usize]
    }
}

const ROW_CACHES: &str = r#"(cache, slot) => {
  const before = cache[slot], now = cache[slot] = new Map()
  const set = (row, index, value) => {
    row[index] = value
    if (value.__v_isVNode) {
      const props = value.props || {}, forget = () => { if (row[index] === value) row[index] = void 0 }
      value.props = { ...props, onVnodeBeforeUnmount: [].concat(props.onVnodeBeforeUnmount || [], forget) }
    }
    return true
  }
  return (key) => {
    if (key == null) key = now.size
    if (now.has(key)) return []
    now.set(key, before && before.get(key) || new Proxy([], { set }))
    return now.get(key)
  }
}"#;

const SELECT: &str = r##"(push, props, isModel, render) => {
  if (!props || !("value" in props)) return render(push)
  const { value } = props, isList = isModel && (Array.isArray(value) || value instanceof Set)
  const values = isList ? [...value] : [isModel || value != null ? value : ""]
  const wanted = new Set(values.filter((it) => it != null && !(isModel && typeof it === "object")).map(String))
  const entities = { quot: '"', amp: "&", "#39": "'", lt: "<", gt: ">" }
  const attribute = /\s+([^\s=]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?/g
  let isTaken = false
  const mark = (html) => html.replace(/<!--[^]*?-->|<option(\s[^>]*)?>([^]*?)(?=<\/?opt(?:ion|group)[\s>]|$)/g, (whole, attributes = "", content) => {
    if (content === void 0) return whole
    let own = content.replace(/<!--[^]*?-->|<[^>]*>/g, "").replace(/[\t\n\f\r ]+/g, " ").replace(/^ | $/g, "")
    const others = attributes.replace(attribute, (written, name, double, single, bare) => {
      if (name === "value") own = double || single || bare || ""
      return name === "selected" ? "" : written
    })
    if (isTaken) return `<option${others}>${content}`
    if (!wanted.has(own.replace(/&(quot|amp|#39|lt|gt);/g, (_, name) => entities[name]))) return whole
    isTaken = !isList
    return `<option${others} selected>${content}`
  })
  const join = (item) => {
    if (typeof item === "string") return item
    if (!Array.isArray(item)) return item.then(join)
    const parts = item.map(join)
    return parts.every((part) => typeof part === "string") ? parts.join("") : Promise.all(parts).then(join)
  }
  const buffer = []
  render((item) => { buffer.push(item) })
  const html = join(buffer)
  push(typeof html === "string" ? mark(html) : html.then(mark))
}"##;

const GROUP: &str = r#"(push, props, renderAttributes, render) => {
  const own = /^(tag|name|type|css|duration|appear|persisted|(move|(enter|appear|leave)-?(from|active|to))-?class)$/i
  const tag = props && props.tag
  push(tag ? `<${tag}${renderAttributes(Object.fromEntries(Object.entries(props).filter(([name]) => !own.test(name))))}>` : "<!--[-->")
  render()
  push(tag ? `</${tag}>` : "<!--]-->")
}"#;
