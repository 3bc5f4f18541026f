// One `nuxt build` of an application whose pages use auto-imported components, with Nuxt's defaults.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { modules } from '../../test/slow/frameworks/install.js'

const PER_PAGE = 10

/** @param {number} index */
const component = (index) => `<script setup lang="ts">
interface Row { id: number, name: string, price: number, tags: string[] }
const { title = 'Panel ${index}', limit = 10 } = defineProps<{ title?: string, limit?: number }>()
const emit = defineEmits<{ choose: [row: Row] }>()
const rows = useState<Row[]>('rows-${index}', () => [])
const query = ref('')
const shown = computed(() => rows.value.filter((row) => row.name.includes(query.value)).slice(0, limit))
</script>

<template>
  <section class="panel" :class="{ empty: !shown.length }">
    <header>
      <h2>{{ title }}</h2>
      <input v-model.trim="query" type="search" placeholder="Filter" @keydown.esc="query = ''" />
      <slot name="actions" :count="shown.length" />
    </header>
    <table v-if="shown.length">
      <thead><tr><th>Name</th><th>Price</th><th>Tags</th><th /></tr></thead>
      <tbody>
        <tr v-for="row in shown" :key="row.id" @click="emit('choose', row)">
          <td><NuxtLink :to="\`/?row=\${row.id}\`">{{ row.name }}</NuxtLink></td>
          <td :style="{ color: row.price > ${index} ? 'red' : undefined }">{{ row.price.toFixed(2) }}</td>
          <td><span v-for="tag in row.tags" :key="tag" class="tag">{{ tag }}</span></td>
          <td><button type="button" @click.stop="rows = rows.filter(({ id }) => id !== row.id)">Remove</button></td>
        </tr>
      </tbody>
    </table>
    <p v-else>Nothing matches “{{ query }}”.</p>
  </section>
</template>

<style scoped>
.panel { padding: ${index}px }
.empty p, .tag:hover { opacity: 0.6 }
</style>
`

/** @param {{ contender: string, scale: number }} job `scale` is the number of components. */
export function measure({ contender, scale }) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'vuelo-nuxt-')))
  /** @type {(name: string, text: string) => void} */
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true })
    fs.writeFileSync(path.join(root, name), text)
  }
  const config = {
    compatibilityDate: '2026-01-01',
    buildDir: '.nuxt',
    modules: contender === 'vuelo' ? ['vuelo/nuxt'] : [],
  }
  write('package.json', '{"type":"module"}')
  write('nuxt.config.js', `export default ${JSON.stringify(config)}`)
  write('app/app.vue', '<template><NuxtPage /></template>')
  for (let index = 0; index < scale; index++) write(`app/components/Panel${index}.vue`, component(index))
  for (let first = 0; first < scale; first += PER_PAGE) {
    const tags = Array.from(
      { length: Math.min(PER_PAGE, scale - first) },
      (_, at) => `<${at % 5 ? '' : 'Lazy'}Panel${first + at} />`,
    )
    write(`app/pages/${first ? `page-${first}` : 'index'}.vue`, `<template><main>${tags.join('')}</main></template>`)
  }
  fs.symlinkSync(modules, path.join(root, 'node_modules'), 'junction')
  try {
    const start = performance.now()
    const env = { ...process.env, NUXT_TELEMETRY_DISABLED: '1' }
    execFileSync(process.execPath, [path.join(modules, 'nuxt/bin/nuxt.mjs'), 'build'], {
      cwd: root,
      env,
      stdio: 'pipe',
    })
    return { milliseconds: performance.now() - start }
  } finally {
    fs.rmSync(root, { recursive: true, force: true })
  }
}
