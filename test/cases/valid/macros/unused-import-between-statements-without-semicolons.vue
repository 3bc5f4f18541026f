<script lang="ts">
const names = load()
import { Unused } from './types'
;[names].forEach(register)
export default {}
</script>
