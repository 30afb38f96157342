// A neighbourhood as Cytoscape's elements, styles and positions.
import type { Core, Css, ElementDefinition, StylesheetJson } from 'cytoscape'
import type { Neighbourhood } from '#shared/network.ts'
import { inWords, lastPart } from '../components/names.ts'

const LABEL_LENGTH = 20
/** The room that one entity and its label take, in pixels. */
const CELL = { width: 132, height: 62 }
const FEWEST_ROWS = 4

const SHAPES = new Map<string, Css.NodeShape>([
  ['host', 'round-rectangle'],
  ['process', 'ellipse'],
  ['file', 'barrel'],
  ['socket', 'diamond'],
  ['user', 'round-pentagon']
])

/** The end of a path says the most; what is still too long loses its middle. */
function shortLabel(name: string): string {
  const part = /^[\d.]+\/\d+/.test(name) ? name : lastPart(name)
  const letters = [...part]
  if (letters.length <= LABEL_LENGTH) return part
  return `${letters.slice(0, LABEL_LENGTH - 9).join('')}…${letters.slice(-8).join('')}`
}

export function elementsOf({ entities, links }: Neighbourhood): ElementDefinition[] {
  return [
    ...entities.map(({ id, name, type, inFinding, inBaseline }) => ({
      data: {
        id,
        label: shortLabel(name),
        detail: `${name} (${inWords(type)}${inBaseline ? '' : ', not in the baseline'})`,
        shape: SHAPES.get(type) ?? 'hexagon'
      },
      classes: [...(inFinding ? ['involved'] : []), ...(inBaseline ? [] : ['new'])]
    })),
    ...links.map(({ source, target, relation, origin }) => ({
      data: { source, target, label: inWords(relation) },
      classes: [origin]
    }))
  ]
}

/** The canvas cannot use CSS variables, so they are read from the page. */
export function stylesOf(container: Element): StylesheetJson {
  const page = getComputedStyle(container)
  const [text, muted, edge, ground, alarm, strong] = ['text', 'muted', 'edge', 'shade', 'critical', 'strong'].map(
    (name) => page.getPropertyValue(`--${name}`)
  )
  const lettering = {
    'font-family': page.fontFamily,
    'text-background-color': ground,
    'text-background-opacity': 0.9,
    'text-background-padding': '1px'
  }
  return [
    {
      selector: 'node',
      style: {
        ...lettering,
        label: 'data(label)',
        shape: (node) => node.data('shape') as Css.NodeShape,
        width: 14,
        height: 14,
        'background-color': edge,
        color: muted,
        'font-size': 11,
        'text-valign': 'bottom',
        'text-margin-y': 4
      }
    },
    {
      selector: '.involved',
      style: { width: 20, height: 20, 'background-color': strong, color: text, 'font-weight': 600 }
    },
    { selector: '.new', style: { 'background-color': ground, 'border-width': 3, 'border-color': alarm } },
    {
      selector: 'edge',
      style: {
        ...lettering,
        width: 1,
        'curve-style': 'bezier',
        'control-point-step-size': 26,
        'line-color': edge,
        'line-opacity': 0.6,
        'target-arrow-color': edge,
        'target-arrow-shape': 'triangle',
        'arrow-scale': 0.8,
        color: muted,
        'font-size': 10,
        'text-rotation': 'autorotate'
      }
    },
    { selector: '.transferred', style: { 'line-style': 'dashed' } },
    {
      selector: '.broken',
      style: {
        width: 2.2,
        'line-color': alarm,
        'line-opacity': 1,
        'target-arrow-color': alarm,
        color: alarm,
        'z-index': 1
      }
    },
    { selector: 'edge.named', style: { label: 'data(label)' } },
    { selector: '.faded', style: { opacity: 0.2 } }
  ]
}

const columnsIn = (width: number): number => Math.max(2, Math.floor(width / CELL.width - 0.5))

/** Tall enough to leave a third of the cells free. */
export const heightFor = (entities: number, width: number): number =>
  Math.max(FEWEST_ROWS + 1, Math.ceil((1.5 * entities) / columnsIn(width))) * CELL.height

/**
 * Gives each entity a cell of a brick pattern, so that no two labels overlap, and then moves entities between cells
 * while that shortens their links. The same finding is always drawn the same way.
 */
export function arrange(graph: Core, width: number, height: number): void {
  const columns = columnsIn(width)
  const step = width / (columns + 0.5)
  const cells = Array.from({ length: columns * Math.round(height / CELL.height) }, (_, index) => {
    const row = Math.floor(index / columns)
    return { x: ((index % columns) + 0.5 + (row % 2) / 2) * step, y: (row + 0.4) * CELL.height, holder: -1 }
  })
  const offCentre = ({ x, y }: { x: number; y: number }): number => Math.hypot(x - width / 2, y - height / 2)
  cells.sort((a, b) => offCentre(a) - offCentre(b))

  const nodes = graph
    .nodes()
    .toArray()
    .sort((a, b) => b.degree(false) - a.degree(false))
  const places = new Map(nodes.map((node, place) => [node.id(), place]))
  const neighbours = nodes.map((node) => node.openNeighborhood('node').map((other) => places.get(other.id()) ?? 0))
  const homes = cells.slice(0, nodes.length)
  homes.forEach((cell, place) => (cell.holder = place))

  const strain = (place: number): number =>
    place < 0 ? 0 : neighbours[place].reduce((sum, other) => sum + linkStrain(homes[place], homes[other], step), 0)
  const swap = (a: (typeof cells)[number], b: (typeof cells)[number]): void => {
    ;[a.holder, b.holder] = [b.holder, a.holder]
    for (const cell of [a, b]) if (cell.holder >= 0) homes[cell.holder] = cell
  }

  for (let round = 0, moved = true; moved && round < 12; round++) {
    moved = false
    for (const place of places.values())
      for (const cell of cells) {
        const home = homes[place]
        const before = strain(place) + strain(cell.holder)
        swap(home, cell)
        if (strain(place) + strain(home.holder) < before - 1) moved = true
        else swap(home, cell)
      }
  }
  nodes.forEach((node, place) => node.position({ x: homes[place].x, y: homes[place].y }))
  graph.zoom(1)
  graph.center()
}

/** A link wants room for its label, and one that runs straight through another cell seems to end there. */
function linkStrain(a: { x: number; y: number }, b: { x: number; y: number }, step: number): number {
  const across = Math.round(Math.abs(a.x - b.x) / (step / 2))
  const down = Math.round(Math.abs(a.y - b.y) / CELL.height)
  const crossesCell = [2, 3].some((n) => across % n === 0 && down % n === 0 && ((across + down) / n) % 2 === 0)
  return (Math.hypot(a.x - b.x, a.y - b.y) - 1.3 * CELL.width) ** 2 + (crossesCell ? 4 * CELL.width ** 2 : 0)
}
