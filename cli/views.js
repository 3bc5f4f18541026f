// Each stage of the compiler as lines of text.
import { counted, paint } from './terminal.js'

/** @import { ComponentResolution, TemplateNode, TemplateProp, TransformedNode } from '../lib/stages.js' */
/** @import { Stages } from './inspect.js' */

/** @typedef {{ label: string, children?: Branch[] }} Branch */

const NO_TEMPLATE = ['(no inline HTML template)']
const NOT_REACHED = ['(not reached: the component has errors)']

/** @param {{ line: number, column: number }} place */
const position = ({ line, column }) => `${line}:${column}`

/** @param {string} text */
const dim = (text) => paint('dim', text)

/**
 * @param {Branch[]} branches
 * @returns {string[]}
 */
function drawTree(branches, indent = '') {
  return branches.flatMap(({ label, children = [] }, index) => {
    const isLast = index === branches.length - 1
    return [dim(indent + (isLast ? '└─ ' : '├─ ')) + label, ...drawTree(children, indent + (isLast ? '   ' : '│  '))]
  })
}

/** @param {TemplateProp} prop */
function describeProp(prop) {
  if (prop.type === 'attribute') {
    return `attribute ${paint('yellow', prop.name)}${prop.value === null ? '' : ` = ${JSON.stringify(prop.value)}`}`
  }
  const argument = prop.argument === null ? '' : prop.dynamicArgument ? `:[${prop.argument}]` : `:${prop.argument}`
  const name = [`v-${prop.name}${argument}`, ...prop.modifiers].join('.')
  const aliases = prop.aliases ? `(${prop.aliases.join(', ').replace(/(, )+$/, '')}) in ` : ''
  return `directive ${paint('yellow', name)}${prop.expression === null ? '' : ` = ${aliases}${oneLine(prop.expression)}`}`
}

/** @param {string} code */
const oneLine = (code) => code.trim().replace(/\s*\n\s*/g, ' ')

/**
 * @param {TemplateNode} node
 * @returns {Branch}
 */
function parsedBranch(node) {
  const place = dim(position(node))
  if (node.type === 'interpolation') return { label: `interpolation ${oneLine(node.expression)} ${place}` }
  if (node.type !== 'element') return { label: `${node.type} ${JSON.stringify(node.content)} ${place}` }
  const namespace = node.namespace === 'html' ? '' : ` (${node.namespace})`
  const children = [...node.props.map((prop) => ({ label: describeProp(prop) })), ...node.children.map(parsedBranch)]
  return { label: `${node.role} ${paint('cyan', `<${node.tag}>`)}${namespace} ${place}`, children }
}

/**
 * @param {TransformedNode} node
 * @returns {Branch}
 */
function transformedBranch(node) {
  const subject = node.tag ? `${node.role} ${paint('cyan', `<${node.tag}>`)}` : `${node.type} ${node.code ?? ''}`.trim()
  const marks = [node.variable, node.block && 'block', node.cached && 'cached'].filter(Boolean).join(', ')
  const details = [
    node.patchFlag && `patch flag: ${node.patchFlag} = ${paint('magenta', node.patchFlagNames?.join(' | ') ?? '')}`,
    node.tag && node.code && `start tag: ${node.code}`,
    node.props && `props${node.hoistedProps ? ' (hoisted)' : ''}: ${node.props}`,
    node.dynamicProps && `dynamic props: ${node.dynamicProps}`,
  ]
  return {
    label: (subject === 'branch' ? 'else' : subject) + (marks && paint('green', ` [${marks}]`)),
    children: [
      ...details.flatMap((label) => (label ? { label } : [])),
      ...(node.children ?? []).map(transformedBranch),
    ],
  }
}

/** @param {ComponentResolution} resolution */
function describeResolution({ tag, by, target }) {
  const explanation = {
    'built-in': `Vue's built-in ${target}`,
    dynamic: 'chosen at run time by resolveDynamicComponent',
    binding: `the script's variable ${target}`,
    self: 'looked up at run time by resolveComponent, and else this component itself',
    registration: 'looked up at run time by resolveComponent',
    import: `imported from ${target}`,
    'registration-or-import': `looked up at run time, and else imported from ${target}`,
  }[by]
  return `${paint('cyan', `<${tag}>`)} is ${explanation}`
}

/** @type {Record<keyof Stages, (stages: Stages) => string[]>} */
export const VIEWS = {
  blocks: ({ blocks }) =>
    blocks.map((block) => {
      const attributes = Object.entries(block.attrs).map(([name, value]) =>
        value === true ? name : `${name}="${value}"`,
      )
      const tag = paint('cyan', `<${[block.type, ...attributes].join(' ')}>`)
      return `${dim(position(block).padEnd(8))}${tag} ${counted(block.content.trim().split('\n').length, 'line')}`
    }),

  tokens: ({ tokens }) =>
    tokens?.map((token) => `${dim(position(token).padEnd(8))}${token.type.padEnd(15)}${JSON.stringify(token.text)}`) ??
    NO_TEMPLATE,

  ast: ({ ast }) => (ast ? ['root', ...drawTree(ast.map(parsedBranch))] : NO_TEMPLATE),

  transformed({ transformed, code }) {
    if (!transformed) return code ? NO_TEMPLATE : NOT_REACHED
    const resolutions = transformed.components.map(describeResolution)
    return [
      'root',
      ...drawTree(transformed.children.map(transformedBranch)),
      ...(resolutions.length ? [''] : []),
      ...resolutions,
    ]
  },

  code({ code }) {
    if (!code) return NOT_REACHED
    const styles = code.styles.map(
      (css, index) => `\n${dim(`/* style ${index} */`)}\n${css?.trim() ?? '(left to the bundler)'}`,
    )
    return [
      code.module.trim(),
      ...(code.script ? [`\n${dim('// script module')}\n${code.script.trim()}`] : []),
      ...styles,
    ]
  },
}
