// Writes an admin application that leans on auto-imports: no file imports Vue, a library's component or a composable.
import fs from 'node:fs'
import path from 'node:path'
import { widget } from './widgets.js'

export const applicationFolder = path.join(import.meta.dirname, '../.application')

export const AREAS =
  'Orders Invoices Customers Products Stock Shipping Returns Staff Leads Tickets Reports Audits'.split(' ')
/** As in a real application, some later pages use a part of the library that no earlier one has. */
const EXTRAS = /** @type {Record<string, string>} */ ({
  Customers: '<el-result icon="success" title="All paid" />',
  Shipping: '<el-breadcrumb><el-breadcrumb-item>Shipping</el-breadcrumb-item></el-breadcrumb>',
  Leads: '<el-skeleton :rows="2" />',
  Audits: '<el-page-header content="Audits" />',
})
const WIDGETS_PER_PAGE = 24
export const COMPONENT_COUNT = AREAS.length * (WIDGETS_PER_PAGE + 1) + 1

const SHARED = {
  'package.json': '{ "private": true, "type": "module" }',
  'tsconfig.json': JSON.stringify({
    compilerOptions: { target: 'esnext', module: 'esnext', moduleResolution: 'bundler', strict: true },
    include: ['*.d.ts', 'src/**/*.ts', 'src/**/*.vue'],
  }),
  'index.html': `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<div id="app"></div><script type="module" src="/src/main.ts"></script>`,
  'src/main.ts': `import App from './App.vue'
import { router } from './router'

createApp(App).use(createPinia()).use(router).mount('#app')
`,
  'src/router.ts': `import { createRouter, createWebHashHistory } from 'vue-router'

export const router = createRouter({
  history: createWebHashHistory(),
  routes: [
    { path: '/', redirect: '/${AREAS[0]}' },
${AREAS.map((area) => `    { path: '/${area}', name: '${area}', component: () => import('./pages/${area}Page.vue') },`).join('\n')}
  ],
})
`,
  'src/App.vue': `<script setup lang="ts">
const route = useRoute()
const links = useRouter().getRoutes().filter((link) => link.name)
useTitle(() => String(route.name))
</script>

<template>
  <el-container>
    <el-aside width="200px">
      <el-menu :default-active="route.path" router>
        <el-menu-item v-for="link in links" :key="link.path" :index="link.path">{{ link.name }}</el-menu-item>
      </el-menu>
    </el-aside>
    <el-main><RouterView /></el-main>
  </el-container>
</template>
`,
  'src/types.ts': `export interface Row { id: number, name: string, amount: number, isOpen: boolean }
export interface WidgetProps { title: string, limit?: number, dense?: boolean }
`,
  'src/styles/_tokens.scss': `$gap: 8px;
$accent: #3a6ee8;
$muted: #6b7280;

@mixin row($space: $gap) {
  display: flex;
  align-items: center;
  gap: $space;
}
`,
  'src/composables/format.ts': `export const formatMoney = (amount: number) => \`$\${amount.toFixed(2)}\`
export const formatCount = (count: number) => (count === 1 ? 'one row' : \`\${count} rows\`)
`,
  'src/composables/search.ts': `import type { Row } from '../types'

export function useSearch(rows: () => Row[]) {
  const query = ref('')
  const settled = refDebounced(query, 100)
  return { query, matches: computed(() => rows().filter((row) => row.name.includes(settled.value))) }
}
`,
}

/** @param {string} area */
const store = (area) => `import type { Row } from '../types'

export const use${area}Store = defineStore('${area}', () => {
  const rows = ref<Row[]>([1, 2, 3].map((id) => ({ id, name: \`${area} \${id}\`, amount: id * 12.5, isOpen: id > 1 })))
  const total = computed(() => rows.value.reduce((sum, row) => sum + row.amount, 0))
  function remove(id: number) {
    rows.value = rows.value.filter((row) => row.id !== id)
    ElMessage.success('Removed')
  }
  return { rows, total, remove }
})
`

/**
 * @param {string} area
 * @param {string[]} names
 */
const page = (area, names) => `<script setup lang="ts">
const store = use${area}Store()
</script>

<template>
  <h1 id="${area}">${area}: {{ formatCount(store.rows.length) }}</h1>
  ${EXTRAS[area] ?? ''}
  <el-row :gutter="16">
${names.map((name) => `    <el-col :span="12"><${name} title="${name}" /></el-col>`).join('\n')}
  </el-row>
</template>
`

export function generateApplication() {
  /** @type {Record<string, string>} */
  const files = { ...SHARED }
  for (const [index, area] of AREAS.entries()) {
    const widgets = Array.from({ length: WIDGETS_PER_PAGE }, (_, n) => widget(area, index * WIDGETS_PER_PAGE + n))
    for (const { name, source } of widgets) files[`src/components/${area.toLowerCase()}/${name}.vue`] = source
    files[`src/stores/${area.toLowerCase()}.ts`] = store(area)
    files[`src/pages/${area}Page.vue`] = page(
      area,
      widgets.map(({ name }) => name),
    )
  }
  fs.rmSync(applicationFolder, { recursive: true, force: true })
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(applicationFolder, name)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, text)
  }
}
