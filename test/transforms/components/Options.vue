<template>
  <Transition name="fade">
    <section v-if="open" v-show="shown" class="a">
      <KeepAlive><component :is="view" v-bind="$attrs" /></KeepAlive>
      <Teleport to="body"><div v-once class="once"><span>{{ Math.max(a, b) }}</span></div></Teleport>
      <Suspense><Async v-slot="{ data }">{{ data.x }}<Options /></Async></Suspense>
      <TransitionGroup tag="ul" v-ripple><li v-for="x in xs" :key="x.id" v-memo="[x]"><span /></li></TransitionGroup>
      <div><p>a</p><p class="b">b</p><p id="c">c</p><p title="d">d</p><p style="top: 0">e</p><p lang="f">f</p></div>
      <tr is="vue:my-row" v-loading:big.now="busy" />
      <pre v-pre>{{ raw }} <b :a="b" /></pre>
      <p v-html="html" />
    </section>
    <div v-else><!-- empty --></div>
  </Transition>
</template>

<script>
export default { props: ['open'], data: () => ({ shown: true, a: 1 }), methods: { busy() {} } }
</script>
