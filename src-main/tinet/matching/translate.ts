// Rewrites a source in this site's names. What has no counterpart here is left out, with its links.
import { NetworkBuilder } from '../../network/builder.ts'
import { linkCount, typeOf, type Network } from '../../network/network.ts'
import { keyOf, renamed } from './identities.ts'
import type { Matching } from './match.ts'

/** Where both ends stand for many of ours, nothing tells which pairs belong, and their number is quadratic. */
const MOST_PAIRS = 1024

export interface Translation {
  network: Network
  /** The source's links that were left out. */
  unmatchedLinks: number
}

export function translate(
  source: Network,
  { identities, matches }: Matching,
  carries: (link: number) => boolean
): Translation {
  const inForce = matches.filter((match) => match.verdict !== 'rejected')
  const matchesOf = Map.groupBy(inForce, ({ type, source }) => keyOf({ type, name: source }))
  const builder = new NetworkBuilder()
  const namesOf = source.entities.name.map((name, entity) => {
    const identity = identities.ofEntity[entity]
    if (identity < 0) return [name]
    return (matchesOf.get(keyOf(identities.list[identity])) ?? []).map((match) =>
      renamed(typeOf(source, entity), name, match.target)
    )
  })
  const numbers: number[][] = []
  const numbersOf = (entity: number): number[] =>
    (numbers[entity] ??= namesOf[entity].map((name) => builder.entity(typeOf(source, entity), name)))

  const { links } = source
  let unmatchedLinks = 0
  for (let link = 0; link < linkCount(source); link++) {
    const [from, to] = [links.source[link], links.target[link]]
    const [starts, ends] = [namesOf[from].length, namesOf[to].length]
    if (!carries(link)) continue
    if (!starts || !ends) unmatchedLinks++
    if (!starts || !ends || (starts > 1 && ends > 1 && starts * ends > MOST_PAIRS)) continue
    const relation = builder.relation(source.relations[links.relation[link]])
    for (const start of numbersOf(from)) {
      for (const end of numbersOf(to)) {
        if ((from === to) !== (start === end)) continue
        const copy = builder.link(start, relation, end)
        const { facts } = builder
        facts.count[copy] += links.count[link]
        facts.days[copy] = Math.max(facts.days[copy], links.days[link])
        facts.minutes[copy] = Math.max(facts.minutes[copy], links.minutes[link])
        facts.slices[copy] |= links.slices[link]
      }
    }
  }
  return { network: builder.build(source.exposure), unmatchedLinks }
}
