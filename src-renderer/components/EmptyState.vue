<script setup lang="ts">
defineProps<{ title: string; advice: string }>()
</script>

<template>
  <section class="panel empty">
    <h2>{{ title }}</h2>
    <p class="muted">{{ advice }}</p>
    <div class="row"><slot /></div>
  </section>
</template>

<style scoped>
.empty {
  display: grid;
  justify-items: center;
  gap: 8px;
  padding: 56px 24px;
  text-align: center;
}
p {
  max-width: 520px;
  margin-bottom: 8px;
}
</style>
