<script setup lang="ts">
import type { Flight } from '../flights'

defineProps<Flight & { followed?: boolean }>()
defineEmits<{ toggle: [code: string] }>()
</script>

<template>
  <li>
    <time>{{ time }}</time>
    <span>
      <strong>{{ city }}</strong>
      <small>{{ code }} · gate {{ gate }}</small>
    </span>
    <span class="status" :data-status="status">{{ status }}</span>
    <button :aria-pressed="followed" :aria-label="`Follow ${code}`" @click="$emit('toggle', code)">★</button>
  </li>
</template>

<style scoped>
li {
  display: grid;
  grid-template-columns: 4rem 1fr auto auto;
  align-items: center;
  gap: 0.75rem;
  padding: 0.6rem 0;
  border-top: 1px solid var(--line);
}

time {
  font: 1.1rem ui-monospace, monospace;
}

small {
  display: block;
  color: var(--muted);
}

.status {
  padding: 0.1rem 0.7rem;
  border-radius: 1rem;
  background: color-mix(in srgb, currentColor 14%, transparent);
  color: var(--muted);
  font-size: 0.85rem;
}

[data-status='boarding'] {
  color: var(--accent);
}

[data-status='delayed'] {
  color: #ffb454;
}

button {
  border: 0;
  background: none;
  color: #4b5a75;
  font-size: 1.4rem;
  cursor: pointer;
  transition: color 0.15s;
}

button:hover,
button[aria-pressed='true'] {
  color: var(--accent);
}
</style>
