<script setup lang="ts">
import { computed, ref } from 'vue'
import FlightRow from './components/FlightRow.vue'
import PanelCard from './components/PanelCard.vue'
import SearchField from './components/SearchField.vue'
import { flights } from './flights'

const msg = ref('Hello, Vuelo!')
const accent = ref('#42d392')
const search = ref('')
const followed = ref<string[]>([])

const shown = computed(() => flights.filter(({ city }) => city.toLowerCase().includes(search.value.toLowerCase())))

function toggle(code: string) {
  const others = followed.value.filter((other) => other !== code)
  followed.value = others.length < followed.value.length ? others : [...others, code]
}
</script>

<template>
  <main>
    <header>
      <img src="./plane.svg" alt="" width="52" height="52" />
      <h1>{{ msg }}</h1>
    </header>

    <PanelCard title="Greeting">
      <div class="fields">
        <input v-model="msg" aria-label="Greeting" />
        <input v-model="accent" type="color" aria-label="Accent colour" />
      </div>
    </PanelCard>

    <PanelCard title="Departures">
      <template #actions>
        <SearchField v-model.trim="search" label="Find a city" />
      </template>

      <ul v-if="shown.length">
        <FlightRow
          v-for="flight in shown"
          :key="flight.code"
          v-bind="flight"
          :followed="followed.includes(flight.code)"
          @toggle="toggle"
        />
      </ul>
      <p v-else class="empty">Nothing flies to “{{ search }}” today.</p>

      <template #footer>Following {{ followed.length }} of {{ flights.length }} flights</template>
    </PanelCard>

    <p class="tip">Edit <code>src/App.vue</code> and save: the page updates and keeps what you typed.</p>
  </main>
</template>

<style>
:root {
  --line: #273246;
  --muted: #93a1b8;
  color-scheme: dark;
}

body {
  min-height: 100vh;
  margin: 0;
  background: radial-gradient(60rem 30rem at 50% 0, #1b2b47, transparent) #0b1120;
  color: #e8edf6;
  font: 1rem/1.5 system-ui, sans-serif;
}

input {
  min-width: 0;
  padding: 0.5rem 0.75rem;
  border: 1px solid var(--line);
  border-radius: 0.5rem;
  background: #0b1120;
  font: inherit;
}

:focus-visible {
  outline: 2px solid var(--accent);
}
</style>

<style scoped>
main {
  --accent: v-bind(accent);
  display: grid;
  grid-template-columns: minmax(0, 42rem);
  justify-content: center;
  gap: 1.25rem;
  padding: 3rem 1rem;
}

header {
  display: flex;
  align-items: center;
  gap: 1rem;
}

h1 {
  margin: 0;
  color: var(--accent);
  font-size: 2.5rem;
  letter-spacing: -0.02em;
  overflow-wrap: anywhere;
}

.fields {
  display: grid;
  grid-template-columns: 1fr 3rem;
  gap: 0.75rem;
}

[type='color'] {
  width: 100%;
  height: 100%;
  padding: 0.3rem;
}

ul {
  margin: 0;
  padding: 0;
}

.empty,
.tip {
  color: var(--muted);
  text-align: center;
}
</style>
