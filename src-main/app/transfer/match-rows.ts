import type { MatchRow } from '#shared/matches.ts'
import type { Network } from '../../network/network.ts'
import { ownBehaviour } from '../../network/subset.ts'
import { describeIdentities } from '../../tinet/matching/describe.ts'
import { keyOf, type Identities } from '../../tinet/matching/identities.ts'
import { matchEntities } from '../../tinet/matching/match.ts'
import type { NamedSource } from '../../tinet/transfer.ts'

const UNMATCHED = {
  source: '',
  target: '',
  sourceDoes: '',
  targetDoes: '',
  verdict: 'unmatched',
  basis: null,
  confidence: null
} as const

function phrasesOf(network: Network, identities: Identities): (type: string, name: string) => string {
  const phrases = describeIdentities(network, identities)
  const byKey = new Map(identities.list.map((entity, i) => [keyOf(entity), phrases[i]]))
  return (type, name) => byKey.get(keyOf({ type, name })) ?? 'Not seen in this period.'
}

/** Every match, the least certain first, and then those on either side that have no counterpart. */
export function matchRows({ network, rules }: NamedSource, target: Network): MatchRow[] {
  const [source, shown] = [ownBehaviour(network), ownBehaviour(target)]
  const { identities, own, matches } = matchEntities(source, shown, rules)
  const [theirs, ours] = [phrasesOf(source, identities), phrasesOf(shown, own)]
  const without = ({ list }: Identities, side: 'source' | 'target'): Identities['list'] => {
    const taken = new Set(
      matches
        .filter(({ verdict }) => verdict !== 'rejected')
        .map((match) => keyOf({ type: match.type, name: match[side] }))
    )
    return list.filter((entity) => !taken.has(keyOf(entity)))
  }
  return [
    ...matches
      .toSorted((a, b) => a.confidence - b.confidence)
      .map((match) => ({
        ...match,
        sourceDoes: theirs(match.type, match.source),
        targetDoes: ours(match.type, match.target)
      })),
    ...without(own, 'target').map(({ type, name }) => ({
      ...UNMATCHED,
      type,
      target: name,
      targetDoes: ours(type, name)
    })),
    ...without(identities, 'source').map(({ type, name }) => ({
      ...UNMATCHED,
      type,
      source: name,
      sourceDoes: theirs(type, name)
    }))
  ]
}
