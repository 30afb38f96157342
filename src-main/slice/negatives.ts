// Made-up links to tell the real ones from.
import type { SliceSettings } from '#shared/slice.ts'
import { groupByKey, groupOf } from '../compute/arrays.ts'
import { randomBelow, type Random } from '../compute/random.ts'
import { entityCount } from '../network/network.ts'
import { emptyPairs, type Graph, type Pairs } from './graph.ts'

const TRIES = 6

/** Among hard negatives, these easier ones teach that a link of the wrong relation or kind is unexpected too. */
const ANY_RELATION = 0.2
const ANY_ENTITY = 0.04

/** The real pairs, and then a negative for each. Hard ones take their ends from `real`, so that no degree gives them away. */
export function withNegatives(graph: Graph, real: Pairs, kind: SliceSettings['negatives'], random: Random): Pairs {
  const count = real.source.length
  const pairs = emptyPairs(2 * count)
  for (const column of ['source', 'relation', 'target'] as const) {
    pairs[column].set(real[column])
    pairs[column].set(real[column], count)
  }
  const byRelation = groupByKey(real.relation, graph.relationCount)
  const anyEntity = (): number => randomBelow(random, entityCount(graph.network))
  for (let i = 0; i < count; i++) {
    const relation = real.relation[i]
    const peers = groupOf(byRelation, relation)
    let source: number
    let target: number
    let tries = 0
    do {
      const ease = random()
      const side = random()
      if (kind === 'uniform' || ease < ANY_ENTITY || tries >= TRIES) {
        source = side < 0.6 ? real.source[i] : anyEntity()
        target = side > 0.9 ? real.target[i] : anyEntity()
      } else {
        const [first, second] = [0, 1].map(() =>
          ease < ANY_RELATION ? randomBelow(random, count) : peers[randomBelow(random, peers.length)]
        )
        source = real.source[first]
        target = real.target[second]
      }
    } while ((source === target || graph.index.find(source, relation, target) >= 0) && ++tries < 2 * TRIES)
    pairs.source[count + i] = source
    pairs.target[count + i] = target
  }
  return pairs
}
