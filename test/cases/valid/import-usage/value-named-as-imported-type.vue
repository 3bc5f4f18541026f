<script setup lang="ts">
import { Shape } from './ui'

const Shape: Shape = make()
</script>
