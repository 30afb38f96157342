import type { MatchRow } from '#shared/matches.ts'
import type { Entity } from '#shared/network.ts'
import { SIGNAL } from '#shared/signals.ts'
import type { Match } from '#shared/transfer.ts'
import type { Network } from '../../network/network.ts'
import { ownBehaviour } from '../../network/subset.ts'
import { withoutSignals } from '../../signals/as-network.ts'
import { matchSignals } from '../../signals/matching.ts'
import type { SignalFacts } from '../../signals/model.ts'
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

/** Those on one side that can be matched, each with what it does. */
type Side = Map<string, Entity & { does: string }>

const figure = (value: number): number => Number(value.toPrecision(3))

function sideOf(network: Network, identities: Identities, signals: SignalFacts[]): Side {
  const phrases = describeIdentities(network, identities)
  const all = [
    ...identities.list.map(({ type, name }, i) => ({ type, name, does: phrases[i] })),
    ...signals.map(({ name, unit, least, most }) => ({
      type: SIGNAL,
      name,
      does: `${least === most ? 'Stays at' : `Runs from ${figure(least)} to`} ${figure(most)}${unit && ` ${unit}`}.`
    }))
  ]
  return new Map(all.map((one) => [keyOf(one), one]))
}

/** Every match, the least certain first, and then those on either side that have no counterpart. */
export function matchRows(
  { network, rules = [] }: NamedSource,
  target: Network,
  signals = target.signals?.signals ?? []
): MatchRow[] {
  const [source, shown] = [ownBehaviour(withoutSignals(network)), ownBehaviour(withoutSignals(target))]
  const theirSignals = network.signals?.signals ?? []
  const matching = matchEntities(
    source,
    shown,
    rules.filter(({ type }) => type !== SIGNAL)
  )
  const matches = [
    ...matching.matches,
    ...(theirSignals.length ? matchSignals(theirSignals, signals, rules).matches : [])
  ]
  const sides = {
    source: sideOf(source, matching.identities, theirSignals),
    target: sideOf(shown, matching.own, signals)
  }
  const keyIn = (match: Match, side: keyof typeof sides): string => keyOf({ type: match.type, name: match[side] })
  const doing = (match: Match, side: keyof typeof sides): string =>
    sides[side].get(keyIn(match, side))?.does ?? 'Not seen in this period.'
  const unmatched = (side: keyof typeof sides): MatchRow[] => {
    const taken = new Set(matches.filter(({ verdict }) => verdict !== 'rejected').map((match) => keyIn(match, side)))
    return [...sides[side].values()]
      .filter((entity) => !taken.has(keyOf(entity)))
      .map(({ type, name, does }) => ({ ...UNMATCHED, type, [side]: name, [`${side}Does`]: does }))
  }
  return [
    ...matches
      .toSorted((a, b) => a.confidence - b.confidence)
      .map((match) => ({ ...match, sourceDoes: doing(match, 'source'), targetDoes: doing(match, 'target') })),
    ...unmatched('target'),
    ...unmatched('source')
  ]
}
