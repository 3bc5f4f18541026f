import assert from 'node:assert/strict'
import fs from 'node:fs'
import { before, describe, test } from 'node:test'
import { publint } from 'publint'
import { buildsAndRuns, newApp, shell, withoutRust } from '../../plugin/support/install.js'
import { emptyFolder, repository, write } from '../../plugin/support/project.js'

function pack(folder) {
  const destination = emptyFolder()
  shell(`npm pack --ignore-scripts --pack-destination "${destination}"`, folder)
  return `${destination}/${fs.readdirSync(destination)[0]}`
}

const node = (root, script) => shell(`node -e "${script}"`, root).trim()

describe('the tarball', () => {
  let tarball
  let app
  before(() => {
    tarball = pack(repository)
    app = newApp()
    shell(`npm install --prefer-offline "${tarball}"`, app, withoutRust)
  })

  test('builds an app, with neither Rust nor TypeScript', async (t) => {
    assert.ok(!fs.existsSync(`${app}/node_modules/typescript`))
    await buildsAndRuns(t, app)
  })

  test('has the licence notices of its addon', () => {
    assert.match(fs.readFileSync(`${app}/node_modules/vuelo/THIRD-PARTY-NOTICES.txt`, 'utf8'), /^oxc_parser /m)
  })

  test('can be required', () => {
    const script = `const vue = require('vuelo'); console.log(vue().name, vue.default().name, vue.parseVueRequest('a?vue').query.vue, vue.compile('<template>a</template>').errors.length)`
    assert.equal(node(app, script), 'vite:vue vite:vue true 0')
  })

  test('passes publint', async () => {
    const { buffer } = new Uint8Array(fs.readFileSync(tarball))
    const { messages } = await publint({ pack: { tarball: buffer }, level: 'warning' })
    assert.deepEqual(messages, [])
  })

  test("works in pnpm's strict layout, with types for a strict vite.config.ts", async (t) => {
    const root = newApp('@types/node')
    const pnpm = `node "${repository}/node_modules/pnpm/bin/pnpm.cjs"`
    shell(`${pnpm} add --prefer-offline --config.hoist=false "${tarball}"`, root, withoutRust)
    await buildsAndRuns(t, root)

    write(root, {
      'vite.config.ts': `import { defineConfig } from 'vite'
        import vue, { compile, type Options } from 'vuelo'
        const options: Options = { components: { dts: true }, template: { compilerOptions: { isCustomElement: (tag) => tag.includes('-') } } }
        export const line: number | undefined = compile('', { ssr: true }).errors[0]?.line
        // @ts-expect-error
        vue({ features: { optionsAPI: 'no' } })
        // @ts-expect-error
        compile('', { ssr: 'yes' })
        export default defineConfig({ plugins: [vue(options)] })`,
    })
    const tsc = `node "${repository}/node_modules/typescript/bin/tsc"`
    shell(`${tsc} --strict --noEmit --skipLibCheck --module nodenext vite.config.ts`, root)
  })

  test("has types that need no Vite, for a Rollup project's config", () => {
    const root = emptyFolder()
    fs.cpSync(`${app}/node_modules/vuelo`, `${root}/node_modules/vuelo`, { recursive: true })
    fs.symlinkSync(`${repository}/node_modules/rollup`, `${root}/node_modules/rollup`, 'junction')
    write(root, {
      'rollup.config.mts': `import type { RollupOptions } from 'rollup'
        import vue from 'vuelo'
        // @ts-expect-error
        vue({ isProduction: 'yes' })
        export default { plugins: [vue({ isProduction: true })] } satisfies RollupOptions`,
    })
    shell(
      `node "${repository}/node_modules/typescript/bin/tsc" --strict --noEmit --module nodenext rollup.config.mts`,
      root,
    )
  })

  test('with a missing or broken addon gives one message that says what to do', (t) => {
    const addon = `${app}/node_modules/vuelo/vuelo.node`
    const attempt = `import('vuelo').then(({ compile }) => compile('')).catch((error) => console.log(error.message))`
    fs.renameSync(addon, `${addon}.kept`)
    t.after(() => fs.renameSync(`${addon}.kept`, addon))
    assert.match(node(app, attempt), /^Vuelo has no native addon for \S+\..*npm run build/s)
    fs.writeFileSync(addon, 'made for some other machine')
    assert.match(node(app, attempt), /^Vuelo cannot load its native addon on \S+:.*vuelo\.node.*npm run build/s)
  })

  test('takes the addon that VUELO_ADDON names, and no other', () => {
    const script = `node -p "require('vuelo').compile('<template>hola</template>').code"`
    assert.match(shell(script, app, { VUELO_ADDON: `${repository}/vuelo.node` }), /"hola"/)
    assert.throws(() => shell(script, app, { VUELO_ADDON: 'gone.node' }), /gone\.node.*Correct VUELO_ADDON/s)
  })
})
