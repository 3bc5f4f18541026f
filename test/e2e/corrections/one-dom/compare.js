// Runs an application in each mode, and finds where one departs from development.
import fs from 'node:fs'
import path from 'node:path'
import * as vue from 'vue'
import * as serverRenderer from 'vue/server-renderer'
import { compile } from '../../../../lib/compile.js'
import { openFolder } from '../../../plugin/support/browser.js'
import { project, repository } from '../../../plugin/support/project.js'
import { FOLLOWED, modulesWith } from '../../../vapor/support.js'
import { smallerApplications, sources } from './application.js'
import { link } from './link.js'

const PRODUCTION = { isProduction: true }
const VAPOR = { vue: FOLLOWED, vapor: true }

/** `client` and `server` are the compiler's options. A mode with both hydrates, on the Vue that reports mismatches. */
const MODES = {
  development: { client: {}, runtime: 'vue', create: 'createApp' },
  production: { client: PRODUCTION, runtime: 'vue.prod', create: 'createApp' },
  'development server': { server: {} },
  'production server': { server: PRODUCTION },
  'development hydration': { server: {}, client: {}, runtime: 'vue', create: 'createSSRApp' },
  'production hydration': { server: PRODUCTION, client: PRODUCTION, runtime: 'vue', create: 'createSSRApp' },
  'development Vapor': { client: VAPOR, runtime: 'vapor', create: 'createVaporApp' },
  'production Vapor': { client: { ...VAPOR, ...PRODUCTION }, runtime: 'vapor.prod', create: 'createVaporApp' },
}

export async function openPage(t) {
  const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8')
  const stable = path.join(repository, 'node_modules/vue/dist')
  const next = path.join(await modulesWith(), 'vue/dist')
  const root = project({
    'dist/index.html': '<!doctype html><body>',
    'dist/page.js': read(import.meta.dirname, 'page.js'),
    'dist/link.js': read(import.meta.dirname, 'link.js'),
    'dist/vue.js': read(stable, 'vue.runtime.esm-browser.js'),
    'dist/vue.prod.js': read(stable, 'vue.runtime.esm-browser.prod.js'),
    'dist/vapor.js': read(next, 'vue.runtime-with-vapor.esm-browser.js'),
    'dist/vapor.prod.js': read(next, 'vue.runtime-with-vapor.esm-browser.prod.js'),
  })
  return openFolder(t, root)
}

async function runAll(page, jobs) {
  const script = `import('/page.js').then((page) => page.runAll(${JSON.stringify(JSON.stringify(jobs))}))`
  return JSON.parse(await page.evaluate(script))
}

/** A component that is refused becomes a module that throws, and so a problem of that mode. */
function compileAll(files, options) {
  const codeOf = (name) => {
    const file = { filename: `${name}.vue`, id: name.toLowerCase() }
    const { code, errors } = compile(files[name], { linker: 'standalone', ...file, ...options })
    return errors.length ? `throw ${JSON.stringify(errors[0].message)}` : code
  }
  return Object.fromEntries(Object.keys(files).map((name) => [name, codeOf(name)]))
}

async function renderOnServer(codes, states) {
  const [pages, problems] = [[], []]
  try {
    for (const state of states) {
      const app = vue.createSSRApp(link(codes, { vue, 'vue/server-renderer': serverRenderer }, state).App)
      app.config.warnHandler = app.config.errorHandler = (problem) => problems.push(String(problem))
      pages.push(await serverRenderer.renderToString(app))
    }
  } catch (error) {
    problems.push(String(error))
  }
  return { pages, problems }
}

async function job(app, mode, options, states) {
  const { client, server, runtime, create } = MODES[mode]
  const compiled = (own) => compileAll(sources(app), { ...own, ...options })
  const rendered = server && (await renderOnServer(compiled({ ...server, ssr: true }), client ? [app.state] : states))
  if (!client) return rendered
  return { codes: compiled(client), runtime, create, html: rendered?.pages[0], state: app.state, steps: app.steps }
}

function departure(mode, { doms, states, problems }, reference) {
  if (problems.length) return { mode, problem: problems[0] }
  for (const [step, expected] of reference.doms.entries()) {
    if (doms[step] !== expected) return { mode, step, expected, actual: doms[step] }
    if (states && states[step] !== reference.states[step]) {
      return { mode, step, expected: reference.states[step], actual: states[step] }
    }
  }
}

/** Gives the `doms` of development, and the first departure of each of the `modes` that has one. */
export async function compare(page, app, options = {}, modes = Object.keys(MODES)) {
  const [reference] = await runAll(page, [await job(app, 'development', options)])
  const { doms, problems } = reference
  if (problems.length) return { doms, departures: [{ mode: 'development', problem: problems[0] }] }
  const states = reference.states.map((state) => JSON.parse(state))
  const others = modes.filter((mode) => mode !== 'development')
  const jobs = []
  for (const mode of others) jobs.push(await job(app, mode, options, states))
  const results = await runAll(page, jobs)
  return { doms, departures: others.flatMap((mode, at) => departure(mode, results[at], reference) ?? []) }
}

/** Takes parts away from `app` for as long as it departs in the same way. */
export async function shrink(page, app, found, options) {
  const kind = ({ mode, problem }) => mode + problem?.slice(0, 30)
  // After a part has gone, the search goes on from the same place, and starts again only at the end.
  for (let skipped = 0, hasShrunk = false; ;) {
    const [candidate] = [...smallerApplications(app)].slice(skipped)
    if (!candidate && !hasShrunk) return { app, found }
    if (!candidate) {
      ;[skipped, hasShrunk] = [0, false]
      continue
    }
    const [again] = (await compare(page, candidate, options, [found.mode])).departures
    if (again && kind(again) === kind(found)) [app, found, hasShrunk] = [candidate, again, true]
    else skipped++
  }
}

export function report(seed, { app, found }) {
  const { mode, problem, step, expected, actual } = found
  return [
    `SEED=${seed}: ${mode} ${problem ? `reports: ${problem}` : `differs after ${step} steps.`}`,
    ...(problem ? [] : [`Expected: ${expected}`, `Actual:   ${actual}`]),
    ...Object.entries(sources(app)).map(([name, source]) => `-- ${name}.vue --\n${source}`),
    `State: ${JSON.stringify(app.state)}`,
    `Steps: ${JSON.stringify(app.steps)}`,
  ].join('\n')
}
