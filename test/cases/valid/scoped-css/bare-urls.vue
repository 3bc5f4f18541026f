<template><p /></template>
<style scoped>
a { background: url(a.png),url(//x/*/b.png) }
b { background: url( it's.png ) }
i { top: 0 }
u { background: URL(it's.png) }
</style>
