// A template as a tree, which can be printed and made smaller. A node is a string or an element.

/**
 * `needs` holds the attributes without which the element would mean something else, or nothing. The `attributes` and
 * `children` can go one by one. With `isWrapper`, the children are valid in the element's place, and with
 * `isWhole` they all stay.
 */
export const element = (tag, { needs = [], attributes = [], children = [], isWrapper = false } = {}) => ({
  tag,
  needs,
  attributes,
  children,
  isWrapper,
})

export function print(node) {
  if (typeof node === 'string') return node
  const start = [node.tag, ...node.needs, ...node.attributes].filter(Boolean).join(' ')
  return node.children.length ? `<${start}>${node.children.map(print).join('')}</${node.tag}>` : `<${start} />`
}

/** Each list that lacks one part of `nodes`, the large parts first. */
export function* smaller(nodes) {
  for (const [at, node] of nodes.entries()) {
    yield nodes.toSpliced(at, 1)
    if (node.isWrapper) yield nodes.toSpliced(at, 1, ...node.children)
  }
  for (const [at, node] of nodes.entries()) {
    if (typeof node === 'string') continue
    if (!node.isWhole) for (const children of smaller(node.children)) yield nodes.with(at, { ...node, children })
    for (const index of node.attributes.keys()) {
      yield nodes.with(at, { ...node, attributes: node.attributes.toSpliced(index, 1) })
    }
  }
}
