<script setup lang="ts">
import type { Finding } from '#shared/findings.ts'
import TimeText from '../components/TimeText.vue'

defineProps<{ story: Finding['evidence']['story'] }>()
</script>

<template>
  <ol aria-label="What happened">
    <li v-for="({ time, text }, index) in story" :key="index">
      <TimeText class="muted" :time="time" />
      <p class="name">{{ text }}</p>
    </li>
  </ol>
</template>

<style scoped>
li {
  position: relative;
  margin-left: 4px;
  padding: 0 0 8px 14px;
  border-left: 1px solid var(--edge);
}
li:last-child {
  padding-bottom: 0;
  border-left-color: transparent;
}
li::before {
  content: '';
  position: absolute;
  top: 0;
  left: -5px;
  width: 9px;
  height: 9px;
  border-radius: 50%;
  background: var(--strong);
}
time {
  display: block;
  font-size: 11px;
  line-height: 10px;
  margin-bottom: 3px;
}
</style>
