<script setup lang="ts">
import cytoscape, { type Core, type EventObjectNode } from 'cytoscape'
import { onMounted, onUnmounted, ref, useTemplateRef } from 'vue'
import { counted } from '#shared/format.ts'
import type { Neighbourhood } from '#shared/network.ts'
import { arrange, elementsOf, heightFor, stylesOf } from './graph-drawing.ts'

const props = defineProps<{ neighbourhood: Neighbourhood }>()

/** With more broken links than this, their relations show only when pointed at. */
const MOST_NAMED_LINKS = 14

const canvas = useTemplateRef('canvas')
const pointedAt = ref('')
const darkScheme = matchMedia('(prefers-color-scheme: dark)')
let graph: Core | undefined
let drawnWidth = 0

function restyle(): void {
  if (canvas.value?.isConnected) graph?.style(stylesOf(canvas.value))
}

function highlight(node?: EventObjectNode['target']): void {
  if (!graph) return
  graph.elements().removeClass('faded named')
  pointedAt.value = node ? String(node.data('detail')) : ''
  if (node) {
    graph.elements().difference(node.closedNeighborhood()).addClass('faded')
    node.connectedEdges().addClass('named')
  } else if (graph.edges('.broken').length <= MOST_NAMED_LINKS) graph.edges('.broken').addClass('named')
}

function draw(): void {
  const container = canvas.value
  const width = container?.clientWidth ?? 0
  if (!container || width === drawnWidth) return
  drawnWidth = width
  graph?.destroy()
  graph = undefined
  if (!width) return
  const height = heightFor(props.neighbourhood.entities.length, width)
  container.style.height = `${height}px`
  graph = cytoscape({
    container,
    elements: elementsOf(props.neighbourhood),
    style: stylesOf(container),
    layout: { name: 'preset' },
    // Labels are drawn at reading size, so the wheel is left to scroll the page.
    userZoomingEnabled: false,
    userPanningEnabled: false,
    boxSelectionEnabled: false,
    autounselectify: true
  })
  arrange(graph, width, height)
  highlight()
  graph.on('mouseover', 'node', ({ target }: EventObjectNode) => highlight(target))
  graph.on('mouseout', 'node', () => highlight())
}

const resizing = new ResizeObserver(() => requestAnimationFrame(draw))

onMounted(() => {
  draw()
  if (canvas.value) resizing.observe(canvas.value)
  darkScheme.addEventListener('change', restyle)
})

onUnmounted(() => {
  resizing.disconnect()
  darkScheme.removeEventListener('change', restyle)
  graph?.destroy()
})
</script>

<template>
  <figure>
    <div
      ref="canvas"
      class="canvas"
      role="img"
      :aria-label="`The finding's neighbourhood: ${counted(neighbourhood.entities.length, 'entity', 'entities')}`"
    />
    <figcaption class="muted">
      <ul class="row">
        <li><i class="line broken" />Breaks the baseline</li>
        <li><i class="line" />Normal here</li>
        <li><i class="line transferred" />Transferred</li>
        <li><i class="dot new" />New entity</li>
        <li><i class="dot" />Known entity</li>
        <li v-if="neighbourhood.omitted">{{ counted(neighbourhood.omitted, 'entity', 'entities') }} not drawn</li>
      </ul>
      <p class="name detail">{{ pointedAt || 'Point at an entity for its full name and its links.' }}</p>
    </figcaption>
  </figure>
</template>

<style scoped>
figure {
  border-radius: 8px;
  background: var(--shade);
}
.canvas {
  position: relative;
  overflow: hidden;
}
figcaption {
  padding: 0 12px 8px;
  font-size: 11.5px;
}
ul.row {
  flex-wrap: wrap;
  gap: 0 16px;
}
i {
  display: inline-block;
  margin-right: 6px;
  vertical-align: middle;
}
.line {
  width: 20px;
  border-top: 1px solid var(--edge);
}
.broken {
  border-top: 3px solid var(--critical);
}
.transferred {
  border-top-style: dashed;
}
.dot {
  width: 11px;
  height: 11px;
  border-radius: 50%;
  background: var(--edge);
}
.new {
  border: 2px solid var(--critical);
  background: none;
}
</style>
