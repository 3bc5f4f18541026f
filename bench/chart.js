// The headline results as an SVG bar chart, legible on a light or a dark page.
import { number } from './figures.js'

/** @import { Results } from './run.js' */

const NAMES = { vuelo: 'Vuelo', vize: 'Vize', official: 'Official' }
const [WIDTH, MARGIN, BAR_LEFT, LONGEST_BAR, ROW] = [720, 20, 90, 520, 26]

const STYLE = `
  text { font: 14px system-ui, sans-serif; fill: #24292f }
  .title, text.vuelo { font-weight: 600 }
  rect { fill: #9aa4af } rect.vuelo { fill: #1a9e6c } rect.page { fill: #fff }
  @media (prefers-color-scheme: dark) { text { fill: #e6edf3 } rect { fill: #59636e } rect.page { fill: #0d1117 } }
`

/** @param {Results} results */
export function drawChart({ counts, compile, build, save }) {
  const panels = {
    [`Compile ${number(counts.files)} published components, one thread`]: compile,
    [`Whole vite build of ${number(counts.bundled)} components`]: build,
    'Save to updated module, 1,000-line component': save,
  }
  const shapes = []
  let y = 4
  for (const [title, race] of Object.entries(panels)) {
    shapes.push(`<text class="title" x="${MARGIN}" y="${(y += ROW)}">${title}</text>`)
    const slowest = Math.max(...Object.values(race).map(({ milliseconds }) => milliseconds))
    for (const [contender, name] of Object.entries(NAMES).filter(([contender]) => race[contender])) {
      const { milliseconds } = race[contender]
      const width = Math.ceil((LONGEST_BAR * milliseconds) / slowest)
      y += ROW
      shapes.push(
        `<text class="${contender}" x="${MARGIN}" y="${y}">${name}</text>`,
        `<rect class="${contender}" x="${BAR_LEFT}" y="${y - 14}" width="${width}" height="18" rx="3"/>`,
        `<text class="${contender}" x="${BAR_LEFT + width + 8}" y="${y}">${number(milliseconds)} ms</text>`,
      )
    }
    y += ROW / 2
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + 8}" viewBox="0 0 ${WIDTH} ${y + 8}" role="img">
<title>Time taken by Vuelo and by other Vue compilers. Shorter is better.</title>
<style>${STYLE}</style>
<rect class="page" width="100%" height="100%" rx="8"/>
${shapes.join('\n')}
</svg>
`
}
