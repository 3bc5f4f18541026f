<script setup lang="ts">
const items = load() as Array<string>
defineOptions({ inheritAttrs: false })
;(async () => await items)()
</script>
