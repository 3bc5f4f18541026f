<template>
  <div>
    <p :style="[{ margin: null, marginTop: '1px' }, { margin: 0 }]" :title="2 ** 10" />
    <p :style="[{ margin: null, marginTop: '1px' }, { margin: 0 }]" :title="2 ** 10" />
    <p :style="[{ margin: null, marginTop: '1px' }, { margin: 0 }]" :title="2 ** 10" />
    <p :style="[{ margin: null, marginTop: '1px' }, { margin: 0 }]" :title="2 ** 10" />
    <p :style="[{ margin: null, marginTop: '1px' }, { margin: 0 }]" :title="2 ** 10" />
    <p :style="[{ margin: null, marginTop: '1px' }, { margin: 0 }]" :title="2 ** 10" />
  </div>
</template>
