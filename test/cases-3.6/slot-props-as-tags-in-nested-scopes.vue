<template>
  <Outer v-slot="{ Row, KeepAlive, component }">
    <Row v-slot="{ Row }"><Row /></Row>
    <Inner>
      <template v-for="Row in rows" #[Row.name]="{ Cell }"><Row /><cell.head /></template>
    </Inner>
    <tr is="vue:row" />
    <KeepAlive><Row /></KeepAlive>
    <component :is="Row" />
  </Outer>
  <Row />
</template>
