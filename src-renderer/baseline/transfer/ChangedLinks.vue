<script setup lang="ts">
import { ref } from 'vue'
import { counted } from '#shared/format.ts'
import type { Change } from '#shared/workspace.ts'
import PageTurner from '../../components/PageTurner.vue'
import { useQuery } from '../../state/use-query.ts'
import LinkTable from '../LinkTable.vue'

const props = defineProps<{ change: Change }>()

const PAGE = 10
const offset = ref(0)
const links = useQuery('proposal.changes', () => ({ show: props.change, offset: offset.value, limit: PAGE }))
</script>

<template>
  <details v-if="links?.total">
    <summary>
      It {{ change === 'retired' ? 'retires' : 'confirms' }} {{ counted(links.total, 'transferred link') }} of the
      baseline in force, which this site {{ change === 'retired' ? 'should have shown by now' : 'has now shown' }}.
    </summary>
    <LinkTable :links="links.items" :label="`Links ${change}`" />
    <PageTurner v-model="offset" :total="links.total" :size="PAGE" />
  </details>
</template>

<style scoped>
summary {
  cursor: pointer;
}
</style>
