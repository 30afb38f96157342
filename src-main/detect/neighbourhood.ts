// A finding's broken links, drawn among what the baseline holds for the same entities.
import type { LinkEnds } from '#shared/events.ts'
import type { Finding } from '#shared/findings.ts'
import { ORIGINS, type Neighbourhood } from '#shared/network.ts'
import { groupOf } from '../compute/arrays.ts'
import { endsOf, findEntity, type Network } from '../network/network.ts'
import { approvedLinks } from './habits.ts'

export const MOST_OF_FINDING = 24
export const MOST_ENTITIES = 40
/** A few of an entity's ordinary links show its ways. More would bury the finding. */
const CONTEXT_PER_ENTITY = 6

type End = [type: string, name: string]

const bothEnds = (ends: LinkEnds): End[] => [
  [ends.sourceType, ends.source],
  [ends.targetType, ends.target]
]
const keyOf = (end: End): string => JSON.stringify(end)

/** The first link of each actor and relation, then the second, and so on, so that a flood crowds out no step. */
function stepByStep(links: LinkEnds[]): LinkEnds[] {
  const steps = Map.groupBy(links, ({ sourceType, source, relation }) => JSON.stringify([sourceType, source, relation]))
  return [...steps.values()]
    .flatMap((step) => step.map((link, turn) => ({ link, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ link }) => link)
}

/** `omitted` counts the entities of the listed links, and their neighbours in the baseline, that are not drawn. */
export function neighbourhoodOf(finding: Finding, baseline: Network): Neighbourhood {
  const { outgoing, incoming } = approvedLinks(baseline)
  const linksAt = (end: End): number[] => {
    const entity = findEntity(baseline, ...end)
    return entity < 0 ? [] : [...groupOf(outgoing, entity), ...groupOf(incoming, entity)]
  }
  const inFinding = new Set(finding.evidence.links.flatMap(bothEnds).map(keyOf))
  const met = new Set(inFinding)
  const drawn = new Map<string, Neighbourhood['entities'][number]>()
  const links: Neighbourhood['links'] = []

  /** Draws the link if the entities that it adds fit under the limit. */
  function draw(ends: LinkEnds, origin: Neighbourhood['links'][number]['origin'], limit: number): void {
    const missing = new Map(bothEnds(ends).map((end) => [keyOf(end), end]))
    for (const key of missing.keys()) if (drawn.has(key)) missing.delete(key)
    if (missing.size && drawn.size + missing.size > limit) return
    for (const [key, end] of missing) {
      const [type, name] = end
      const id = `e${drawn.size}`
      drawn.set(key, { id, type, name, inFinding: inFinding.has(key), inBaseline: linksAt(end).length > 0 })
    }
    const [source, target] = bothEnds(ends).map((end) => drawn.get(keyOf(end))!.id)
    links.push({ source, relation: ends.relation, target, origin })
  }

  for (const link of stepByStep(finding.evidence.links)) draw(link, 'broken', MOST_OF_FINDING)

  // Ordinary links of the same relations come first, since they are what the broken ones depart from.
  const { relation, minutes, confidence, origin } = baseline.links
  const relations = new Set(finding.evidence.links.map((link) => link.relation))
  const telling = (link: number): number => Number(relations.has(baseline.relations[relation[link]]))
  const context = [...drawn.values()]
    .flatMap(({ type, name }) =>
      linksAt([type, name])
        .sort((a, b) => telling(b) - telling(a) || minutes[b] - minutes[a] || confidence[b] - confidence[a])
        .map((link, turn) => ({ link, turn }))
    )
    .sort((a, b) => a.turn - b.turn)
  const core = new Set(drawn.keys())
  const done = new Set<number>()
  for (const { link, turn } of context) {
    if (done.has(link)) continue
    done.add(link)
    const ends = endsOf(baseline, link)
    const keys = bothEnds(ends).map(keyOf)
    for (const key of keys) met.add(key)
    if (turn < CONTEXT_PER_ENTITY || keys.every((key) => core.has(key)))
      draw(ends, ORIGINS[origin[link]], MOST_ENTITIES)
  }
  return { entities: [...drawn.values()], links, omitted: met.size - drawn.size }
}
