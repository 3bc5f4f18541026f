// The release as users meet it: published to a registry on loopback, and installed from there without Rust.
import assert from 'node:assert/strict'
import { fork } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { after, before, test } from 'node:test'
import { buildsAndRuns, manifest, newApp, shell, stagedRelease, withoutRust } from '../../plugin/support/install.js'
import { emptyFolder, repository, write } from '../../plugin/support/project.js'

const SOURCE = 'https://example.com/someone/vuelo'
const pnpm = `node "${repository}/node_modules/pnpm/bin/pnpm.cjs"`
const yarn = `node "${repository}/node_modules/@yarnpkg/cli-dist/bin/yarn.js"`

let server, registry, env, release, addonPackage

before(async () => {
  shell('npm ci --ignore-scripts --no-audit', import.meta.dirname)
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

  release = stagedRelease(SOURCE)
  addonPackage = `vuelo-${release.own[0]}`
  shell('mkdir packages && npm pack --pack-destination packages ./npm/* .', release.checkout, env)
  publish()

  const types = emptyFolder()
  write(types, {
    'package.json': JSON.stringify({ name: 'vuelo-test-props', version: '1.0.0', types: 'index.d.ts' }),
    'index.d.ts': `export * from './props'`,
    'props.d.ts': 'export interface Props { loud?: boolean }',
  })
  shell(`npm publish --registry ${registry}`, types, env)
})

after(() => server?.kill())

const publish = () => shell(`node scripts/publish.js packages --registry ${registry}`, release.checkout, env)

/** An app whose one prop is `false`, not `undefined`, only if its type is read from a package. */
function appWithPackagedType() {
  const root = newApp()
  write(root, { 'types.ts': `export type { Props } from 'vuelo-test-props'` })
  return root
}

const addonsIn = (folder) => fs.readdirSync(folder).filter((name) => /^vuelo-(linux|darwin|win32)-/.test(name))

test('all the packages are published, at one version and with their repository', async () => {
  for (const name of ['vuelo', ...release.platforms.map((platform) => `vuelo-${platform}`)]) {
    const { 'dist-tags': tags, versions } = await (await fetch(registry + name)).json()
    assert.deepEqual(tags, { latest: manifest.version })
    assert.equal(versions[manifest.version].repository.url, `git+${SOURCE}.git`)
    assert.equal(versions[manifest.version].scripts, undefined)
  }
})

test('publishing again skips what is there', () => {
  assert.equal(publish().match(/is already published/g).length, release.platforms.length + 1)
})

test("npm installs this platform's addon alone, with its notices", async (t) => {
  const app = appWithPackagedType()
  shell('npm install vuelo vuelo-test-props', app, env)
  assert.deepEqual(addonsIn(`${app}/node_modules`), [addonPackage])
  assert.deepEqual(fs.readdirSync(`${app}/node_modules/${addonPackage}`).sort(), [
    'LICENSE',
    'THIRD-PARTY-NOTICES.txt',
    'package.json',
    `vuelo.${release.own[0]}.node`,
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
