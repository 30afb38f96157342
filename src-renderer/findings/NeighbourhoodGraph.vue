<script setup lang="ts">
import cytoscape, { type Core, type EventObjectNode } from 'cytoscape'
import { ElCheckbox } from 'element-plus'
import { computed, onMounted, onUnmounted, ref, useTemplateRef, watch } from 'vue'
import { counted } from '#shared/format.ts'
import type { Neighbourhood } from '#shared/network.ts'
import { elementsOf, stylesOf } from './graph-drawing.ts'
import { layOut } from './graph-layout.ts'

const props = defineProps<{ neighbourhood: Neighbourhood }>()

/** With more broken links than this, their relations show only when pointed at. */
const MOST_NAMED_LINKS = 14

/** A larger neighbourhood opens on the finding's own links. */
const MOST_ENTITIES_AT_FIRST = 20

const withNormal = ref(props.neighbourhood.entities.length <= MOST_ENTITIES_AT_FIRST)
const drawn = computed<Neighbourhood>(() => {
  const { entities, links, omitted } = props.neighbourhood
  if (withNormal.value) return props.neighbourhood
  const broken = links.filter(({ origin }) => origin === 'broken')
  const ends = entities.filter(({ id }) => broken.some(({ source, target }) => source === id || target === id))
  return { entities: ends, links: broken, omitted: omitted + entities.length - ends.length }
})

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
  drawnWidth = container?.clientWidth ?? 0
  graph?.destroy()
  graph = undefined
  if (!container || !drawnWidth) return
  const { positions, height } = layOut(drawn.value, drawnWidth)
  container.style.height = `${height}px`
  graph = cytoscape({
    container,
    elements: elementsOf(drawn.value),
    style: stylesOf(container),
    layout: { name: 'preset', positions, fit: false },
    // At one pixel a point, labels that fall between pixels are blurred.
    pixelRatio: Math.max(2, devicePixelRatio),
    // Labels are drawn at reading size, so the wheel is left to scroll the page.
    userZoomingEnabled: false,
    userPanningEnabled: false,
    boxSelectionEnabled: false,
    autounselectify: true
  })
  graph.center()
  highlight()
  graph.on('mouseover', 'node', ({ target }: EventObjectNode) => highlight(target))
  graph.on('mouseout', 'node', () => highlight())
}

watch(withNormal, draw)

// Drawing sets the height, which must not happen inside the observer's own turn.
const resizing = new ResizeObserver(() =>
  requestAnimationFrame(() => {
    if (canvas.value?.clientWidth !== drawnWidth) draw()
  })
)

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
      :aria-label="`The finding's neighbourhood: ${counted(drawn.entities.length, 'entity', 'entities')}`"
    />
    <figcaption class="muted">
      <ul class="row">
        <li><i class="line broken" />Breaks the baseline</li>
        <li><i class="line" />Normal here</li>
        <li><i class="line transferred" />Transferred</li>
        <li><i class="dot new" />New entity</li>
        <li><i class="dot" />Known entity</li>
      </ul>
      <div class="row">
        <p v-if="pointedAt" class="grow name">{{ pointedAt }}</p>
        <p v-else class="grow">
          Point at an entity for its full name and its links.
          <template v-if="drawn.omitted"
            >{{ counted(drawn.omitted, 'more entity', 'more entities') }} not drawn.</template
          >
        </p>
        <ElCheckbox v-model="withNormal" size="small">Show normal links too</ElCheckbox>
      </div>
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
  padding: 0 12px 4px;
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
