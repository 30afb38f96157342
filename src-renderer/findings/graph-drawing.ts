// A neighbourhood as Cytoscape's elements and styles.
import type { Css, ElementDefinition, StylesheetJson } from 'cytoscape'
import type { Neighbourhood } from '#shared/network.ts'
import { inWords, lastPart } from '../components/names.ts'

const LABEL_LENGTH = 19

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
    { selector: '.unlinked', style: { 'line-style': 'dotted', 'line-opacity': 0.4, 'target-arrow-shape': 'none' } },
    { selector: 'edge[thickness]', style: { width: 'data(thickness)', 'arrow-scale': 0.7 } },
    { selector: 'edge.named', style: { label: 'data(label)' } },
    { selector: '.faded', style: { opacity: 0.2 } }
  ]
}
