<template>
  <Outer><Inner>{{ year.toString() }}</Inner><Inner :format="valueOf" /></Outer>
</template>
