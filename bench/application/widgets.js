// The application's components. Each is a card of some 80 lines, around two of the parts below.

const ICONS = (
  'account alarm archive bank bell book briefcase calendar camera cart chart-bar check clock cloud cog cube delete ' +
  'download email eye file filter flag folder heart home key link lock magnify map pencil phone plus printer star tag'
).split(' ')

const PARTS = [
  {
    name: 'Table',
    script: `const selected = shallowRef<Row[]>([])
const current = ref(1)
const visible = computed(() => matches.value.slice((current.value - 1) * limit, current.value * limit))
watch(query, () => (current.value = 1))`,
    template: `<el-table :data="visible" row-key="id" @selection-change="selected = $event">
  <el-table-column type="selection" width="48" />
  <el-table-column prop="name" label="Name" sortable />
  <el-table-column label="Amount" align="right">
    <template #default="{ row }">{{ formatMoney(row.amount) }}</template>
  </el-table-column>
  <el-table-column width="100">
    <template #default="{ row }">
      <el-button link type="danger" @click.stop="store.remove(row.id)">Remove</el-button>
    </template>
  </el-table-column>
</el-table>
<el-pagination v-model:current-page="current" :page-size="limit" :total="matches.length" layout="prev, pager, next" />`,
  },
  {
    name: 'Form',
    script: `const draft = reactive({ name: '', amount: 1, owner: 1, due: '', isOpen: true })
const rules = { name: [{ required: true, message: 'A name is needed' }] }
async function submit() {
  await nextTick()
  emit('changed', draft.amount)
  ElMessage({ message: \`Saved \${draft.name}\`, type: 'success' })
}`,
    template: `<el-form :model="draft" :rules="rules" label-width="80px" @submit.prevent="submit">
  <el-form-item label="Name" prop="name"><el-input v-model.trim="draft.name" /></el-form-item>
  <el-form-item label="Amount"><el-input-number v-model="draft.amount" :min="0" :max="limit" /></el-form-item>
  <el-form-item label="Owner">
    <el-select v-model="draft.owner">
      <el-option v-for="row in matches" :key="row.id" :label="row.name" :value="row.id" />
    </el-select>
  </el-form-item>
  <el-form-item label="Open"><el-switch v-model="draft.isOpen" /></el-form-item>
  <el-button type="primary" native-type="submit" :disabled="!draft.name">Save</el-button>
</el-form>`,
  },
  {
    name: 'Summary',
    script: `const open = computed(() => matches.value.filter((row: Row) => row.isOpen))
const share = computed(() => Math.round((100 * open.value.length) / Math.max(1, matches.value.length)))`,
    template: `<el-descriptions :column="2" border>
  <el-descriptions-item label="Total">{{ total }}</el-descriptions-item>
  <el-descriptions-item label="Open">
    <el-tag :type="share > 50 ? 'warning' : 'success'">{{ open.length }} of {{ matches.length }}</el-tag>
  </el-descriptions-item>
</el-descriptions>
<el-progress :percentage="share" :stroke-width="dense ? 4 : 8" />
<el-alert v-if="share > 90" title="Nearly all are open" type="warning" show-icon />`,
  },
  {
    name: 'List',
    script: `const pinned = useLocalStorage<number[]>(\`pinned-\${title}\`, [])
const router = useRouter()
const show = (row: Row) => router.push({ query: { row: row.id } })`,
    template: `<el-checkbox-group v-if="matches.length" v-model="pinned">
  <ul>
    <li v-for="row in matches" :key="row.id" :class="{ open: row.isOpen }" class="line">
      <el-checkbox :value="row.id">{{ row.name }}</el-checkbox>
      <el-badge :value="row.amount" :hidden="!row.isOpen"><el-avatar :size="24">{{ row.id }}</el-avatar></el-badge>
      <el-link type="primary" @click="show(row)">Details</el-link>
    </li>
  </ul>
</el-checkbox-group>
<el-empty v-else description="Nothing matches" />`,
  },
  {
    name: 'Dialog',
    script: `const [isShown, toggleShown] = useToggle(false)
const { count, inc } = useCounter(0)
const note = ref('')
function confirm() {
  emit('changed', inc())
  toggleShown(false)
}`,
    template: `<el-button @click="toggleShown()">Add a note ({{ count }})</el-button>
<el-dialog v-model="isShown" :title="\`A note on \${title}\`" width="480px">
  <p class="hint">Notes are seen by <strong>everyone</strong> in the team.</p>
  <el-input v-model="note" type="textarea" :rows="4" @keydown.ctrl.enter="confirm" />
  <template #footer>
    <el-button @click="toggleShown(false)">Cancel</el-button>
    <el-button type="primary" @click="confirm">Add</el-button>
  </template>
</el-dialog>`,
  },
  {
    name: 'History',
    script: `const tab = ref('recent')
const order = ref<'up' | 'down'>('up')
const sorted = useSorted(matches, (a: Row, b: Row) => (order.value === 'up' ? a.id - b.id : b.id - a.id))`,
    template: `<el-tabs v-model="tab">
  <el-tab-pane label="Recent" name="recent">
    <el-timeline>
      <el-timeline-item v-for="{ id, name } in sorted" :key="id" :timestamp="\`Day \${id}\`">{{ name }}</el-timeline-item>
    </el-timeline>
  </el-tab-pane>
  <el-tab-pane label="Order" name="order" lazy>
    <el-radio-group v-model="order">
      <el-radio value="up">Oldest first</el-radio>
      <el-radio value="down">Newest first</el-radio>
    </el-radio-group>
  </el-tab-pane>
</el-tabs>`,
  },
]

/**
 * Half of the components have Sass, a quarter plain CSS and a quarter no style.
 * @param {number} n
 */
function style(n) {
  if (n % 4 === 3) return ''
  if (n % 4 === 1) {
    return `<style scoped>
.heading { display: flex; gap: ${4 + (n % 9)}px; }
.hint { color: #6b7280; }
.line.open { font-weight: 600; }
</style>`
  }
  return `<style scoped lang="scss">
@use '../../styles/tokens' as *;

.widget {
  margin-bottom: $gap * ${1 + (n % 3)};
  .heading { @include row(${4 + (n % 9)}px); }
  .hint { color: $muted; }
  .line {
    @include row;
    &.open { color: $accent; }
  }
  :deep(.el-card__header) { padding: $gap; }
}
</style>`
}

/**
 * @param {string} area
 * @param {number} n Its number in the application.
 */
export function widget(area, n) {
  const first = n % PARTS.length
  const parts = [first, (first + 1 + (n % 5)) % PARTS.length].map((index) => PARTS[index])
  const takesImportedProps = n % 3 === 0
  const props = takesImportedProps ? 'WidgetProps' : '{ title: string, limit?: number, dense?: boolean }'
  const source = `<script setup lang="ts">
import type { Row${takesImportedProps ? ', WidgetProps' : ''} } from '../../types'

const { title, limit = ${5 + (n % 20)}, dense } = defineProps<${props}>()
const emit = defineEmits<{ changed: [value: number] }>()

const store = use${area}Store()
const { rows, total } = storeToRefs(store)
const { query, matches } = useSearch(() => rows.value)
const isLoading = ref(true)
onMounted(() => (isLoading.value = false))

${parts.map(({ script }) => script).join('\n\n')}
</script>

<template>
  <el-card v-loading="isLoading" class="widget" :class="{ dense }" shadow="never">
    <template #header>
      <div class="heading">
        <el-icon><i-mdi-${ICONS[n % ICONS.length]} /></el-icon>
        <h2>{{ title }}</h2>
        <el-input v-model="query" size="small" placeholder="Search" clearable />
      </div>
    </template>
${parts.map(({ template }) => template.replace(/^/gm, '    ')).join('\n    <el-divider />\n')}
    <template v-if="$slots.footer" #footer><slot name="footer" :total="total" /></template>
  </el-card>
</template>

${style(n)}
`
  return { name: `${area}${parts[0].name}${n}`, source }
}
