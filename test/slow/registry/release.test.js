// The release as users meet it: published to a registry on loopback, and installed from there without Rust.
import assert from 'node:assert/strict'
import { fork } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { after, before, test } from 'node:test'
import { buildsAndRuns, manifest, newApp, shell, withoutRust } from '../../plugin/support/install.js'
import { emptyFolder, repository, write } from '../../plugin/support/project.js'

const SOURCE = 'https://example.com/someone/vuelo'
const pnpm = `node "${repository}/node_modules/pnpm/bin/pnpm.cjs"`
const yarn = `node "${repository}/node_modules/@yarnpkg/cli-dist/bin/yarn.js"`

const PLATFORMS = ['x64', 'arm64'].flatMap((cpu) => [
  `linux-${cpu}-gnu`,
  `linux-${cpu}-musl`,
  `darwin-${cpu}`,
  `win32-${cpu}-msvc`,
])
const packageFor = (platform) => `@vuelo/binding-${platform}`
const own = PLATFORMS.find((platform) => platform.startsWith(`${process.platform}-${process.arch}`))
const addonPackage = packageFor(own)

let server, registry, env, checkout

/** A copy of the checkout as the release workflow stages it. Only this machine's addon is real. */
function staged(platforms) {
  const [folder, addons] = [emptyFolder(), emptyFolder()]
  for (const name of [...manifest.files, 'package.json', 'LICENSE', 'scripts', 'npm/package.json']) {
    fs.cpSync(`${repository}/${name}`, `${folder}/${name}`, { recursive: true })
  }
  fs.symlinkSync(`${repository}/npm/node_modules`, `${folder}/npm/node_modules`)
  for (const platform of platforms) fs.writeFileSync(`${addons}/vuelo.${platform}.node`, 'for another machine')
  fs.copyFileSync(`${repository}/vuelo.node`, `${addons}/vuelo.${own}.node`)
  shell(`node scripts/stage-release.js "${addons}" ${SOURCE}`, folder, env)
  return folder
}

before(async () => {
  shell('npm ci --ignore-scripts --no-audit', import.meta.dirname)
  shell('npm ci --prefix npm --ignore-scripts --no-audit', repository)
  const home = emptyFolder()
  const upstream = shell('npm config get registry', home).trim()
  server = fork(`${import.meta.dirname}/server.js`, [home, upstream], { execArgv: [] })
  const ended = once(server, 'exit').then(() => assert.fail('the registry did not start'))
  const [port] = await Promise.race([once(server, 'message'), ended])
  registry = `http://127.0.0.1:${port}/`

  // Every cache is new, so that nothing comes from an earlier run's package of the same version.
  write(home, { npmrc: `//127.0.0.1:${port}/:_authToken=anyone` })
  env = {
    ...withoutRust,
    npm_config_userconfig: `${home}/npmrc`,
    npm_config_registry: registry,
    npm_config_cache: `${home}/npm`,
    npm_config_audit: 'false',
    YARN_NPM_REGISTRY_SERVER: registry,
    YARN_UNSAFE_HTTP_WHITELIST: '127.0.0.1',
    YARN_GLOBAL_FOLDER: `${home}/yarn`,
    YARN_ENABLE_TELEMETRY: 'false',
    // Yarn otherwise waits until a version is some days old.
    YARN_NPM_MINIMAL_AGE_GATE: '0',
  }

  checkout = staged(PLATFORMS)
  // A run that stopped after one package, and then the workflow's commands, which have to finish it.
  // Before npm 11 it is the registry that refuses a second upload, and napi knows only npmjs's words for that.
  if (parseInt(shell('npm --version', checkout, env)) >= 11) {
    shell('npm publish', `${checkout}/npm/${PLATFORMS.at(-1)}`, env)
  }
  shell('npm/node_modules/.bin/napi pre-publish --no-gh-release && npm publish', checkout, env)

  const types = emptyFolder()
  write(types, {
    'package.json': JSON.stringify({ name: 'vuelo-test-props', version: '1.0.0', types: 'index.d.ts' }),
    'index.d.ts': `export * from './props'`,
    'props.d.ts': 'export interface Props { loud?: boolean }',
  })
  shell(`npm publish --registry ${registry}`, types, env)
})

after(() => server?.kill())

/** An app whose one prop is `false`, not `undefined`, only if its type is read from a package. */
function appWithPackagedType() {
  const root = newApp()
  write(root, { 'types.ts': `export type { Props } from 'vuelo-test-props'` })
  return root
}

test('all the packages are published, at one version and with their repository', async () => {
  for (const name of ['vuelo', ...PLATFORMS.map(packageFor)]) {
    const { 'dist-tags': tags, versions } = await (await fetch(registry + name)).json()
    assert.deepEqual(tags, { latest: manifest.version })
    assert.equal(versions[manifest.version].repository.url, `git+${SOURCE}.git`)
    assert.equal(versions[manifest.version].scripts, undefined)
    assert.equal(versions[manifest.version].publishConfig.access, 'public')
  }
})

test('the main package depends on every platform, at its own version', async () => {
  const { optionalDependencies } = await (await fetch(`${registry}vuelo/latest`)).json()
  const expected = PLATFORMS.map((platform) => [packageFor(platform), manifest.version])
  assert.deepEqual(optionalDependencies, Object.fromEntries(expected))
})

test('a release that lacks an addon is not staged', () => {
  const platforms = PLATFORMS.filter((platform) => platform !== 'win32-arm64-msvc')
  assert.throws(() => staged(platforms), /vuelo\.win32-arm64-msvc\.node/)
})

test("npm installs this platform's addon alone, with its notices", async (t) => {
  const app = appWithPackagedType()
  shell('npm install vuelo vuelo-test-props', app, env)
  assert.deepEqual(fs.readdirSync(`${app}/node_modules/@vuelo`), [`binding-${own}`])
  assert.ok(!fs.readdirSync(`${app}/node_modules/vuelo`).some((name) => name.endsWith('.node')))
  assert.deepEqual(fs.readdirSync(`${app}/node_modules/${addonPackage}`).sort(), [
    'LICENSE',
    'README.md',
    'THIRD-PARTY-NOTICES.txt',
    'package.json',
    `vuelo.${own}.node`,
  ])
  await buildsAndRuns(t, app, 'npx vite', env)
})

test('pnpm installs it', async (t) => {
  const app = appWithPackagedType()
  const folders = `--store-dir "${emptyFolder()}" --cache-dir "${emptyFolder()}"`
  shell(`${pnpm} add ${folders} --config.hoist=false vuelo vuelo-test-props`, app, env)
  await buildsAndRuns(t, app, `${pnpm} exec vite`, env)
})

for (const linker of ['node-modules', 'pnp']) {
  test(`Yarn installs it with the ${linker} linker`, async (t) => {
    const app = appWithPackagedType()
    write(app, { 'yarn.lock': '', '.yarnrc.yml': `nodeLinker: ${linker}` })
    shell(`${yarn} add vuelo vuelo-test-props`, app, env)
    const types = shell(`${yarn} node -p "require.resolve('vuelo-test-props/package.json')"`, app, env)
    assert.equal(types.includes('.zip'), linker === 'pnp')
    // Node 20 cannot require an ES module that lies in one of Yarn's archives.
    assert.equal(shell(`${yarn} node -p "require('vuelo')().name"`, app, env).trim(), 'vite:vue')
    await buildsAndRuns(t, app, `${yarn} vite`, env)
  })
}

test('a missing platform package is named, and installing it as told is the cure', () => {
  const app = emptyFolder()
  write(app, { 'package.json': '{}' })
  shell('npm install --omit=optional vuelo', app, env)
  const compile = () => shell(`node -p "require('vuelo').compile('<template>hola</template>').code"`, app, env)
  const advice = `${addonPackage}@${manifest.version}`
  assert.throws(compile, new RegExp(`The package ${addonPackage} is not installed\\..*add ${advice} yourself`, 's'))
  shell(`npm install ${advice}`, app, env)
  assert.match(compile(), /"hola"/)
})
