<script lang="ts">
export default abstract class Base {
  abstract title(): string
}
</script>
