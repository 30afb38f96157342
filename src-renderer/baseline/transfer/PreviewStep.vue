<script setup lang="ts">
import { ElButton } from 'element-plus'
import { shallowRef } from 'vue'
import type { Proposal } from '#shared/workspace.ts'
import FigureRow from '../../components/FigureRow.vue'
import { useQuery } from '../../state/use-query.ts'
import BaselineFacts from '../BaselineFacts.vue'
import { firstLinks } from '../link-filter.ts'
import LinkBrowser from '../LinkBrowser.vue'

const props = defineProps<{ proposal: Proposal }>()
defineEmits<{ discard: []; next: [] }>()

const filter = shallowRef(firstLinks(props.proposal.transfer.addedLinks ? 'transferred' : undefined))
const links = useQuery('proposal.links', () => filter.value)
</script>

<template>
  <div class="row">
    <div class="grow">
      <h2>What the baseline would hold</h2>
      <BaselineFacts :of="proposal" />
    </div>
    <ElButton @click="$emit('discard')">Discard and start again</ElButton>
    <ElButton type="primary" @click="$emit('next')">Continue</ElButton>
  </div>
  <FigureRow
    :figures="{
      'Links observed here': proposal.transfer.observedLinks,
      'Links added from sources': proposal.transfer.addedLinks,
      'Entities added from sources': proposal.transfer.addedEntities,
      'Source links left behind': proposal.transfer.leftBehind
    }"
  />
  <LinkBrowser v-model="filter" :network="proposal.network" :links="links" />
</template>
