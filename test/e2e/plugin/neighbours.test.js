// Plugins that read what the Vue plugin emits, or reach into its options.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import tailwind from '@tailwindcss/vite'
import autoImport from 'unplugin-auto-import/vite'
import components from 'unplugin-vue-components/vite'
import devtools from 'vite-plugin-vue-devtools'
import vuetify, { transformAssetUrls } from 'vite-plugin-vuetify'
import router from 'vue-router/vite'
import { hasStyle, open, openBuilt, showsText } from '../../plugin/support/browser.js'
import { hotPage, SCRIPT, TEMPLATE } from '../../plugin/support/hot.js'
import { natively, project, renderBuilt, serve, vue } from '../../plugin/support/project.js'

test('unplugin-vue-components imports components and directives', async (t) => {
  const root = project({
    'App.vue':
      '<script setup lang="ts">const n: number = 1</script><template><p v-shout><HelloWorld /> <hello-world /></p></template>',
    'src/components/HelloWorld.vue': '<template><b>hello</b></template>',
    'shout.js': 'export default (element) => element.append("!")',
  })
  const resolvers = [{ type: 'directive', resolve: () => ({ name: 'default', from: `${root}/shout.js` }) }]
  const page = await openBuilt(t, root, { plugins: [vue(), components({ dts: false, resolvers })] })
  await showsText(page, 'p', 'hello hello!')
})

test('unplugin-auto-import imports into scripts and templates', async () => {
  const root = project({
    'App.vue': '<script setup lang="ts">const n = ref<number>(2)</script><template><p>{{ double(n) }}</p></template>',
    'double.js': 'export const double = (n) => n * 2',
  })
  const imports = ['vue', { [`${root}/double.js`]: ['double'] }]
  assert.equal(
    await renderBuilt(root, { plugins: [vue(), autoImport({ imports, vueTemplate: true, dts: false })] }),
    '<p>4</p>',
  )
})

test("vue-router's file routes, with definePage and a <route> block", async (t) => {
  const root = project({
    'main.js': `import { createApp } from 'vue'
      import { createRouter, createWebHashHistory } from 'vue-router'
      import { routes } from 'vue-router/auto-routes'
      import App from './App.vue'
      createApp(App).use(createRouter({ history: createWebHashHistory(), routes })).mount('#app')`,
    'App.vue': '<template><h1>{{ $route.meta.title }}</h1><RouterView /></template>',
    'src/pages/index.vue': `<script setup lang="ts">definePage({ meta: { title: 'Home' as string } })</script>
      <template><RouterLink to="/users/7">go</RouterLink></template>`,
    'src/pages/users/[id].vue': `<template><p>user {{ $route.params.id }}</p></template>
      <route lang="json">{ "meta": { "title": "User" } }</route>`,
  })
  const page = await openBuilt(t, root, { plugins: [router({ root, dts: false }), vue()] })
  await showsText(page, 'h1', 'Home')
  await page.click('a')
  await showsText(page, 'h1, p', ['User', 'user 7'])
})

const TAILWIND = '@import "tailwindcss" source(none);\n@source "./*.vue";'

test('Tailwind 4 finds classes, and runs @apply before scoping', async (t) => {
  const root = project({
    'app.css': TAILWIND,
    'App.vue': `<script setup>import './app.css'</script><template><p class="order-3" /><i /></template>
      <style scoped>@reference "./app.css";\ni, div { @apply order-5; }</style>`,
  })
  const page = await openBuilt(t, root, { plugins: [vue(), tailwind()] })
  await hasStyle(page, 'p', 'order', '3')
  await hasStyle(page, 'i', 'order', '5')
  await hasStyle(page, '#app', 'order', '0')
})

test('Tailwind 4 follows a template edit', async (t) => {
  const script = SCRIPT.replace('const count', "import './app.css'\nconst count")
  const hot = await hotPage(
    t,
    { 'Child.vue': script + TEMPLATE, 'app.css': TAILWIND },
    { plugins: [vue(), tailwind()] },
  )
  await hot.edit('<p>', '<p class="order-7">')
  await hasStyle(hot.page, 'p', 'order', '7')
  await hot.keptState()
})

test('vite-plugin-vuetify imports components and directives', async (t) => {
  const root = project({
    'main.js': `import { createApp } from 'vue'\nimport { createVuetify } from 'vuetify'\nimport App from './App.vue'
      createApp(App).use(createVuetify()).mount('#app')`,
    'App.vue': `<script setup lang="ts">import { ref } from 'vue'\nconst n = ref<number>(0)</script>
      <template><v-btn @click="n++">{{ n }}</v-btn><p v-click-outside="() => (n += 10)">x</p><v-img src="./a.svg" eager /></template>`,
    'a.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
  })
  const page = await openBuilt(t, root, { plugins: [vue({ template: { transformAssetUrls } }), vuetify()] })
  await page.click('button.v-btn')
  await showsText(page, '.v-btn__content', '11')
  assert.match(await page.getAttribute('img', 'src'), /^data:image\/svg/)
})

test('vite-plugin-vue-devtools traces elements to their source', async (t) => {
  const root = project({ 'App.vue': `${SCRIPT}\n${TEMPLATE}` })
  const server = await serve(t, root, { plugins: [vue(), devtools()] })
  const page = await natively(() => open(t, server.url))
  await page.locator('#__vue-devtools-container__').waitFor({ state: 'attached' })
  await showsText(page, '#app p', 'first one')
  assert.match(await page.$eval('#app p', (element) => element.__vnode.props.__v_inspector), /App.vue:8:1$/)
})
