// Keeps a Cytoscape drawing in step with its element's width and the colour scheme.
import cytoscape, { type Core, type ElementDefinition, type Position } from 'cytoscape'
import { onMounted, onUnmounted, type Ref } from 'vue'
import { stylesOf } from './graph-drawing.ts'

export interface Drawing {
  elements: ElementDefinition[]
  positions: Record<string, Position>
  height: number
}

/** Gives the function that draws afresh. `onDrawn` hears of each new graph. */
export function useGraphCanvas(
  canvas: Readonly<Ref<HTMLElement | null>>,
  drawingFor: (width: number) => Drawing,
  onDrawn?: (graph: Core) => void
): () => void {
  const darkScheme = matchMedia('(prefers-color-scheme: dark)')
  let graph: Core | undefined
  let drawnWidth = 0

  function restyle(): void {
    if (canvas.value?.isConnected) graph?.style(stylesOf(canvas.value))
  }

  function draw(): void {
    const container = canvas.value
    drawnWidth = container?.clientWidth ?? 0
    graph?.destroy()
    graph = undefined
    if (!container || !drawnWidth) return
    const { elements, positions, height } = drawingFor(drawnWidth)
    container.style.height = `${height}px`
    graph = cytoscape({
      container,
      elements,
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
    onDrawn?.(graph)
  }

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

  return draw
}
