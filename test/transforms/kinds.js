// Transforms of each kind that applications and frameworks have. Each entry makes `compilerOptions`, and may write what
// it sees to `log`, which has to be the same under both compilers.
import { createCompoundExpression, createObjectProperty, createSimpleExpression } from '@vue/compiler-dom'
import { processExpression, TO_DISPLAY_STRING } from '@vue/compiler-dom'

const [ROOT, ELEMENT, TEXT, COMMENT, SIMPLE, INTERPOLATION, ATTRIBUTE, DIRECTIVE] = [0, 1, 2, 3, 4, 5, 6, 7]
const [IF, BRANCH, FOR] = [9, 10, 11]

const nodes = (...nodeTransforms) => ({ nodeTransforms })
const elements = (edit) => nodes((node, context) => void (node.type === ELEMENT && edit(node, context)))
const nameOf = (prop) => (prop.type === ATTRIBUTE ? prop.name : prop.arg?.content)
const attribute = (name, content, { loc }) => ({ type: ATTRIBUTE, name, value: { type: TEXT, content, loc }, loc })
const directive = (name, arg, exp, { loc }) => ({
  type: DIRECTIVE,
  name,
  arg: arg && createSimpleExpression(arg, true),
  exp: exp && createSimpleExpression(exp, false),
  modifiers: [],
  loc,
})
const assetId = (kind, name) => `_${kind}_${name.replace(/\W/g, (mark) => (mark === '-' ? '_' : mark.charCodeAt(0)))}`

/** Edits each element before any is visited. */
const beforehand = (edit) =>
  nodes((root) => {
    const descend = (node) => {
      if (node.type === ELEMENT) edit(node)
      if (node.type <= ELEMENT) node.children.forEach(descend)
    }
    if (root.type === ROOT) descend(root)
  })

const place = ({ loc }) => `${loc.start.line}:${loc.start.column}-${loc.end.offset} ${loc.source.length}`
const code = (exp) => {
  if (typeof exp !== 'object') return exp
  return exp.type === SIMPLE
    ? `${exp.content.replaceAll('"', "'")}|${exp.isStatic}|${exp.constType}`
    : `[${exp.children.map(pieces).join('').replaceAll('"', "'")}]`
}
const pieces = (part) => (typeof part === 'object' ? part.content : part)
const shown = (prop) =>
  prop.type === ATTRIBUTE
    ? `${prop.name}=${prop.value?.content} ${place(prop)}`
    : `${prop.name} ${prop.rawName} ${code(prop.arg)} ${prop.modifiers.map(pieces)} ${prop.name === 'on' || prop.name === 'model' || code(prop.exp)} ${place(prop)}`

export const KINDS = {
  'defines a hidden member on places and expressions, and then copies them': (log) =>
    elements(({ props }) => {
      for (const part of props.flatMap(({ loc, exp }) => (exp ? [loc, exp] : [loc]))) {
        if (!('mark' in part)) Object.defineProperty(part, 'mark', { value: 1 })
        log.push(`${part.mark} ${'mark' in { ...part }}`)
      }
    }),

  'dropping attributes': () =>
    elements(
      (node) => (node.props = node.props.filter((prop) => !/^(data-|aria-|class|title|src)/.test(nameOf(prop)))),
    ),
  'dropping styles and listeners in place': () =>
    elements(({ props }) => {
      for (let index = props.length; index--;) {
        if (nameOf(props[index]) === 'style' || props[index].name === 'on') props.splice(index, 1)
      }
    }),
  'adding attributes': () =>
    elements((node) => {
      node.props.push(attribute('data-at', `${node.loc.start.line}:${node.loc.start.column}`, node))
      if (node.tag === 'span') node.props.unshift(attribute('style', 'top: 0', node), attribute('class', 'a  b', node))
      if (node.tag === 'img') node.props.push(attribute('srcset', './late.png 2x', node))
    }),
  'adding directives': () =>
    elements((node) => {
      if (node.tag === 'div') node.props.push(directive('bind', 'data-n', '_ctx.n + 1', node))
      if (node.tag === 'p') node.props.push(directive('track', undefined, '"p"', node))
      if (node.tag === 'button') node.props.push(directive('on', 'focus', 'focused($event, n)', node))
    }),
  'editing attributes': () =>
    elements((node) => {
      for (const prop of node.props) {
        if (prop.name === 'class' && prop.value) prop.value.content = prop.value.content.replace(/\S+/g, 'x-$&')
        else if (prop.name === 'id') prop.name = 'data-id'
        else if (prop.name === 'bind' && nameOf(prop) === 'src') prop.arg.content = 'data-src'
        else if (prop.name === 'on' && nameOf(prop) === 'click')
          prop.modifiers.push(createSimpleExpression('stop', true))
      }
    }),
  'copying props': () => elements((node) => (node.props = node.props.map((prop) => ({ ...prop })).reverse())),
  'wrapping expressions': () =>
    nodes((node) => {
      if (node.type === INTERPOLATION) node.content = createCompoundExpression(['String(', node.content, ')'])
      if (node.type !== ELEMENT || node.tagType === 2) return
      for (const prop of node.props) {
        if (
          prop.name === 'bind' &&
          prop.arg &&
          prop.exp?.type === SIMPLE &&
          !/^(key|is|src|srcset|href)$/.test(nameOf(prop))
        ) {
          prop.exp.content = `(${prop.exp.content}) ?? null`
        }
      }
    }),
  'editing before the visit': () =>
    beforehand((node) => {
      node.props = node.props.filter((prop) => nameOf(prop) !== 'class' && prop.name !== 'show')
      if (node.tag === 'div')
        node.props.push(directive('bind', 'title', 'a.b + c', node), attribute('style', 'top: 0', node))
      if (node.tag === 'img') node.props.push(attribute('srcset', './early.png 2x', node))
      if (node.tag === 'span' && !node.props.length) node.props.push(directive('if', undefined, 'shown', node))
      if (node.tag === 'a') Object.assign(node, { tag: 'RouterLink', tagType: 1 })
      node.children = node.children.filter((child) => child.tag !== 'br' && child.type !== COMMENT)
    }),
  'renaming tags': () =>
    elements((node) => {
      if (node.tag === 'div') node.tag = 'section'
      else if (node.tagType === 1 && /^[A-M]\w+$/.test(node.tag) && node.tag !== 'KeepAlive')
        node.tag = `App${node.tag}`
    }),
  'making components of elements': () =>
    elements((node, context) => {
      if (!context.ssr && node.tag === 'span') Object.assign(node, { tag: 'AppText', tagType: 1 })
    }),
  'editing text': () =>
    nodes((node) => {
      if (node.type === TEXT || node.type === COMMENT) node.content = node.content.toUpperCase().trim() || '_'
    }),
  'filtering children': () =>
    nodes((node, context) => {
      // In a vnode branch, Vue would print a dropped comment without importing its helper.
      const isKept = (child) => child.tag !== 'hr' && (child.type !== COMMENT || context.inSSR !== context.ssr)
      if (node.children) node.children = node.children.filter(isKept)
    }),
  'adding children': () =>
    elements((node) => {
      if (!/^(div|ul|button)$/.test(node.tag) || node.props.some(({ name }) => name === 'html' || name === 'text'))
        return
      const { loc } = node
      const counter = { type: INTERPOLATION, content: createSimpleExpression('count'), loc }
      node.children.unshift({ type: TEXT, content: '<', loc })
      node.children.push({ type: ELEMENT, ns: 0, tag: 'i', tagType: 0, props: [], children: [counter], loc })
    }),
  'emptying elements': () => elements((node) => /^(svg|p|button|[A-M]\w+)$/.test(node.tag) && (node.children = [])),
  'removing comments and text': () =>
    nodes((node, context) => {
      if (node.type === COMMENT || (node.type === TEXT && !node.content.trim())) context.removeNode()
      else if (node.type === INTERPOLATION && node.loc.source.includes('.')) context.removeNode()
    }),
  'removing elements': () =>
    elements((node, context) => {
      const hasScope = node.props.some(({ name }) => name === 'slot' || name === 'once') || context.parent.type === FOR
      if (!hasScope && /^(span|img|slot|input|[A-F]\w+)$/.test(node.tag)) context.removeNode()
    }),
  'removing the element of a loop': () =>
    elements((node, context) => {
      const isEmpty =
        !node.children.length && node.tagType !== 2 && !node.props.some(({ name }) => /slot|once|memo/.test(name))
      const hasPlainKey = node.props.every((prop) => nameOf(prop) !== 'key' || prop.exp?.type !== 8)
      if (context.parent.type === FOR && isEmpty && hasPlainKey) context.removeNode()
    }),
  'removing a lone v-if': () =>
    nodes((node, context) => {
      const later = context.parent?.children.slice(context.childIndex + 1) ?? []
      const goesOn = later.some((sibling) => sibling.props?.some(({ name }) => name.startsWith('else')))
      if (node.type === IF && !goesOn && !node.loc.source.includes('v-once')) context.removeNode()
    }),
  'replacing with text': () =>
    nodes((node, context) => {
      const { loc } = node
      if (node.type === COMMENT) context.replaceNode({ type: TEXT, content: 'note', loc })
      if (node.type !== ELEMENT || context.parent.type === FOR || node.props.some(({ name }) => /once|memo/.test(name)))
        return
      if (/^(br|hr|img)$/.test(node.tag)) context.replaceNode({ type: TEXT, content: node.tag, loc })
      else if (node.tag === 'span') context.replaceNode({ type: COMMENT, content: 'span', loc })
    }),
  'replacing with elements': () =>
    nodes((node, context) => {
      if (context.ssr || node.props?.some(({ name }) => /once|memo/.test(name))) return
      const fresh = (tag, children) => ({ type: ELEMENT, ns: 0, tag, tagType: 0, props: [], children, loc: node.loc })
      if (node.tag === 'div') context.replaceNode({ ...node, tag: 'article' })
      else if (node.tag === 'span') context.replaceNode(fresh('em', [...node.children]))
      else if (node.type === COMMENT && context.parent.tag === 'article') context.replaceNode(fresh('hr', []))
    }),
  'editing on the way out': () =>
    nodes((node) => {
      if (node.type !== ELEMENT || node.tagType !== 0) return
      return () => {
        node.props.push(attribute('data-children', node.children.map((child) => child.type).join(), node))
        for (const child of node.children) if (child.type === TEXT) child.content += '!'
      }
    }),
  'editing conditions': () =>
    nodes((node) => {
      if (node.type === BRANCH && node.condition)
        node.condition = createCompoundExpression(['!!(', node.condition, ')'])
    }),
  'importing on exit': () =>
    nodes((node, context) => {
      if (node.type !== ROOT || context.inSSR !== context.ssr) return
      return () => {
        for (const kind of ['component', 'directive']) {
          for (const name of context[`${kind}s`]) {
            if (!/^[a-m][a-z-]*$/i.test(name)) continue
            context[`${kind}s`].delete(name)
            context.imports.push({ exp: assetId(kind, name), path: `kit/${name}` })
          }
        }
      }
    }),
  'importing on the way in': () => {
    const imported = new WeakMap()
    return nodes((node, context) => {
      const tags = imported.get(context.imports) ?? imported.set(context.imports, new Set()).get(context.imports)
      if (node.type === ROOT) return () => tags.forEach((tag) => context.components.delete(tag))
      if (
        node.tagType !== 1 ||
        !/^[A-Z]\w+$/.test(node.tag) ||
        tags.has(node.tag) ||
        node.tag in context.bindingMetadata
      )
        return
      if (/^(Tran|Tele|Susp|Keep|Base|Comp)/.test(node.tag) || node.tag === context.selfName) return
      tags.add(node.tag)
      context.imports.push({ exp: createSimpleExpression(`{ ${node.tag} as _component_${node.tag} }`), path: 'kit' })
    })
  },
  'a short v-model': () =>
    elements((node, context) => {
      node.props.forEach((prop, index) => {
        if (prop.type !== ATTRIBUTE || prop.name[0] !== '$') return
        const { loc } = prop.value
        loc.source = loc.source.slice(1, -1)
        const exp = processExpression(createSimpleExpression(prop.value.content, false, loc), context)
        node.props[index] = { ...directive('model', prop.name.slice(1) || undefined, undefined, prop), exp }
      })
    }),
  directives: () => {
    const asProp = ({ exp, name }) => ({ props: exp ? [createObjectProperty(`data-${name}`, exp)] : [] })
    const marking = () => ({
      props: [createObjectProperty('class', createSimpleExpression('on', true))],
      needRuntime: true,
    })
    const translating = ({ exp }, node, context) => {
      const call = createCompoundExpression([`${context.helperString(TO_DISPLAY_STRING)}(_ctx.$t(`, exp, '))'])
      node.children.push({ type: INTERPOLATION, content: createCompoundExpression([call, createSimpleExpression('')]) })
      return { props: [] }
    }
    return {
      directiveTransforms: {
        tip: asProp,
        focus: asProp,
        loading: asProp,
        ripple: marking,
        tooltip: marking,
        t: translating,
      },
    }
  },
  reading: (log) =>
    nodes((node, context) => {
      const { parent, grandParent, childIndex, scopes, ssr } = context
      const around = `${parent?.type} ${grandParent?.type} ${childIndex} ${scopes.vFor} ${ssr}`
      log.push(`${node.type} ${node.tag} ${node.tagType} ${node.ns} ${node.isSelfClosing} ${place(node)} ${around}`)
      if (node.type === ELEMENT) log.push(node.props.map(shown).join('; '))
      if (node.type === INTERPOLATION) log.push(code(node.content), `${node.content.ast?.type} ${place(node.content)}`)
      if (node.type === BRANCH) log.push(`${code(node.condition)} ${node.isTemplateIf} ${node.children.length}`)
      if (node.type === FOR) log.push([node.source, node.valueAlias, node.keyAlias].map(code).join())
      return () => {
        log.push(
          `left ${node.type} ${node.children?.map((child) => `${child.type}(${child.children?.map(({ type }) => type)})`)}`,
        )
        if (node.type !== ROOT) return
        const imports = context.imports.map(({ exp, path }) => `${exp.content} ${path}`)
        log.push(`${[...context.components]} ${[...context.directives]} ${imports}`)
        log.push(`${context.inline} ${context.isTS} ${context.scopeId} ${context.selfName} ${context.hoistStatic}`)
      }
    }),
}
