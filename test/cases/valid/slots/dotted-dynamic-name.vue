<template>
  <Card><template #[names].first>1</template></Card>
</template>
