<script setup lang="ts">
defineProps<{ title: string }>()
</script>

<template>
  <section>
    <header>
      <h2>{{ title }}</h2>
      <slot name="actions" />
    </header>
    <slot />
    <footer v-if="$slots.footer"><slot name="footer" /></footer>
  </section>
</template>

<style scoped>
section {
  padding: 1.25rem;
  border: 1px solid var(--line);
  border-radius: 1rem;
  background: #131c2e;
  box-shadow: 0 1rem 2rem #0004;
}

header {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 1rem;
  margin-bottom: 0.75rem;
}

h2 {
  margin: 0;
  color: var(--muted);
  font-size: 0.8rem;
  letter-spacing: 0.1em;
  text-transform: uppercase;
}

footer {
  padding-top: 0.9rem;
  border-top: 1px solid var(--line);
  color: var(--muted);
  font-size: 0.9rem;
}
</style>
