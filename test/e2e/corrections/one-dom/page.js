// The browser's side: mounts an application, takes its steps, and describes the DOM after each.
import { link } from './link.js'

const PROPERTIES = {
  input: ['value', 'checked'],
  textarea: ['value'],
  select: ['value'],
  option: ['value', 'selected'],
}

/** Only the presence of these counts. */
const BOOLEANS = ['checked', 'disabled', 'hidden', 'inert', 'itemscope', 'multiple', 'open', 'readonly', 'required']

function describeAttribute(element, { name, value }) {
  // The server can only write an attribute where the browser may only set the property, so properties are compared.
  if (PROPERTIES[element.localName]?.includes(name)) return []
  // These are settings of `v-model`.
  if (name === 'true-value' || name === 'false-value') return []
  if (BOOLEANS.includes(name)) return [name]
  if (name === 'class') value = [...element.classList].sort().join(' ')
  if (name === 'style') {
    const declarations = [...element.style].map((property) => `${property}:${element.style.getPropertyValue(property)}`)
    value = declarations.sort().join(';')
  }
  return !value && (name === 'class' || name === 'style') ? [] : [`${name}=${JSON.stringify(value)}`]
}

/** Leaves out what no user can tell: comments, the borders of text nodes, and the order of attributes and classes. */
function describe(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data.replaceAll('<', '‹')
  if (node.nodeType !== Node.ELEMENT_NODE) return ''
  const parts = [
    ...[...node.attributes].flatMap((attribute) => describeAttribute(node, attribute)),
    ...(PROPERTIES[node.localName] ?? []).map((name) => `.${name}=${JSON.stringify(node[name])}`),
  ]
  const tag = (node instanceof SVGElement ? 'svg:' : '') + node.localName
  return `<${[tag, ...parts.sort()].join(' ')}>${node.localName === 'textarea' ? '' : describeContent(node)}</${tag}>`
}

function describeContent(element) {
  const content = [...element.childNodes].map(describe).join('')
  return element.localName === 'pre' ? content : content.replace(/ +/g, ' ')
}

function use(control, { control: number, typed }) {
  if (control.disabled) return
  // Vue's listeners ignore an event that bubbles in the millisecond in which they were added.
  for (const start = Date.now(); Date.now() === start;);
  if (control.matches('select')) {
    const option = control.options[number % control.options.length]
    option.selected = !control.multiple || !option.selected
  } else if (control.matches('textarea, input:not([type=checkbox], [type=radio])')) {
    control.value = control.type === 'number' ? number % 4 : typed
  } else {
    return control.dispatchEvent(new MouseEvent('click', { bubbles: true }))
  }
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }))
}

function take(step, state, container) {
  for (const [name, value] of Object.entries(structuredClone(step.assign ?? {}))) {
    // A `reactive()` constant holds on to this object.
    if (name === 'form') Object.assign(state.form, value)
    else state[name] = value
  }
  const controls = container.querySelectorAll('[data-use]')
  if (!step.assign && controls.length) use(controls[step.control % controls.length], step)
}

let problems = []
console.warn = console.error = (...parts) => problems.push(parts.map(String).join(' ').slice(0, 400))
addEventListener('error', (event) => problems.push(event.message))

/** With `html`, it hydrates that. */
async function run({ codes, runtime, create, html, state: firstState, steps }) {
  const vue = await import(`./${runtime}.js`)
  const container = document.body.appendChild(document.createElement('main'))
  const result = { doms: [], states: [], problems: (problems = []) }
  try {
    const { App, state } = link(codes, { vue }, firstState)
    container.innerHTML = html ?? ''
    const app = vue[create](App)
    app.config.errorHandler = (error) => problems.push(String(error))
    app.mount(container)
    for (const step of [undefined, ...steps]) {
      if (step) take(step, state, container)
      await vue.nextTick()
      result.doms.push(describeContent(container))
      result.states.push(JSON.stringify(state))
    }
    app.unmount()
  } catch (error) {
    problems.push(String(error))
  }
  container.remove()
  for (const style of document.querySelectorAll('style')) style.remove()
  return result
}

function parse(html) {
  const container = document.createElement('main')
  container.innerHTML = html
  return describeContent(container)
}

/** Takes and gives JSON, which crosses far sooner than objects do. */
export async function runAll(json) {
  const results = []
  for (const job of JSON.parse(json)) {
    results.push(job.pages ? { doms: job.pages.map(parse), problems: job.problems } : await run(job))
  }
  return JSON.stringify(results)
}
