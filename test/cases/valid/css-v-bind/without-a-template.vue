<script>
import { h } from 'vue'

export default {
  data: () => ({ color: 'teal' }),
  render: () => h('p'),
}
</script>

<style>
p { color: v-bind(color) }
</style>
