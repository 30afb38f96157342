// Finds, for each of this site's hosts and people, its counterpart at the source: by a person's word, then by name,
// then by behaviour and neighbourhood. Several of ours may share one of theirs.
import type { Match, MatchRule } from '#shared/transfer.ts'
import { groupByKey, groupOf } from '../../compute/arrays.ts'
import { compareText, type Network } from '../../network/network.ts'
import { chancesByNow } from '../recurrence.ts'
import { identitiesOf, keyOf, type Identities } from './identities.ts'
import { Likeness, profilesOf, Vocabulary, type Profiles } from './profiles.ts'

export const MATCH_DEFAULTS = {
  /** Below this likeness, an entity has no counterpart. */
  leastLikeness: 0.4,
  /** Private addresses recur from site to site, so a name loses to a candidate that is this much more alike. */
  nameMargin: 0.25,
  /** Candidates this close to the best are of one role, and the neighbourhood chooses among them. */
  roleMargin: 0.12,
  neighbourhoodWeight: 0.3,
  /** For each other entity that has taken the candidate, so that equals are matched one to one where they can be. */
  sharingCost: 0.02,
  sweeps: 4
}

interface Option {
  theirs: number
  likeness: number
}

/** Picks among each identity's options so that linked identities have linked counterparts. Gives -1 for none. */
function assign(options: Option[][], source: Profiles, target: Profiles): Int32Array {
  const { neighbourhoodWeight, sharingCost, sweeps } = MATCH_DEFAULTS
  const { ties } = target
  const tiesOf = groupByKey(ties.a.subarray(0, ties.size), options.length)
  const chosen = new Int32Array(options.length).fill(-1)
  const takers = new Int32Array(source.byIdentity.start.length)
  const agreement = (ours: number, theirs: number): number => {
    const own = groupOf(tiesOf, ours)
    let agreeing = 0
    for (const tie of own) if (source.ties.find(theirs, ties.b[tie], chosen[ties.c[tie]]) >= 0) agreeing++
    return agreeing / (own.length || 1)
  }
  // The surest go first, and the rest follow their lead.
  const order = Array.from(options.keys()).sort((a, b) => options[a].length - options[b].length || a - b)
  for (let sweep = 0; sweep < sweeps; sweep++) {
    for (const ours of order) {
      if (chosen[ours] >= 0 && options[ours].length === 1) continue
      if (chosen[ours] >= 0) takers[chosen[ours]]--
      let best = -Infinity
      for (const { theirs, likeness } of options[ours]) {
        const worth =
          likeness + neighbourhoodWeight * agreement(ours, theirs) - sharingCost * Math.min(3, takers[theirs])
        if (worth > best) [best, chosen[ours]] = [worth, theirs]
      }
      if (chosen[ours] >= 0) takers[chosen[ours]]++
    }
  }
  return chosen
}

export interface Matching {
  /** The source's own names. */
  identities: Identities
  /** This site's own. */
  own: Identities
  /** Those in force, and the rejected ones. */
  matches: Match[]
}

export function matchEntities(source: Network, target: Network, rules: MatchRule[] = []): Matching {
  const { leastLikeness, nameMargin, roleMargin } = MATCH_DEFAULTS
  const confirmed = rules.filter((rule) => rule.verdict === 'confirmed')
  const identities = identitiesOf(source, new Set(confirmed.map(({ type, source }) => keyOf({ type, name: source }))))
  const numberOf = new Map(identities.list.map((entity, i) => [keyOf(entity), i]))
  const own = identitiesOf(target, new Set(numberOf.keys()))
  const counterpartOf = (rule: MatchRule): number => numberOf.get(keyOf({ type: rule.type, name: rule.source })) ?? -1
  const known = rules.filter((rule) => counterpartOf(rule) >= 0)
  const rulesFor = Map.groupBy(known, ({ type, target }) => keyOf({ type, name: target }))

  const vocabulary = new Vocabulary()
  const theirProfiles = profilesOf(source, identities, vocabulary, chancesByNow(source, target))
  const ourProfiles = profilesOf(target, own, vocabulary)
  const likeness = new Likeness(theirProfiles, ourProfiles, vocabulary)

  const options = own.list.map((entity, ours): Option[] => {
    const ruled = rulesFor.get(keyOf(entity)) ?? []
    const given = ruled.find((rule) => rule.verdict === 'confirmed')
    if (given) return [{ theirs: counterpartOf(given), likeness: 1 }]
    const allowed = (theirs: number): boolean =>
      identities.list[theirs].type === entity.type && !ruled.some((rule) => counterpartOf(rule) === theirs)
    const optionOf = (theirs: number): Option => ({ theirs, likeness: likeness.between(ours, theirs) })
    const namesake = numberOf.get(keyOf(entity))
    const byName = namesake !== undefined && allowed(namesake) ? optionOf(namesake) : null
    if (byName && byName.likeness + nameMargin >= 1) return [byName]
    const candidates = likeness.candidatesFor(ours).filter(allowed).map(optionOf)
    const best = Math.max(0, ...candidates.map((option) => option.likeness))
    if (byName && byName.likeness > 0 && (best < leastLikeness || byName.likeness + nameMargin >= best)) return [byName]
    return candidates.filter((option) => option.likeness >= Math.max(leastLikeness, best - roleMargin))
  })

  const matches = known.map((rule): Match => ({
    ...rule,
    basis: 'person',
    confidence: Number(rule.verdict === 'confirmed')
  }))
  assign(options, theirProfiles, ourProfiles).forEach((theirs, ours) => {
    const { type, name } = own.list[ours]
    if (theirs < 0 || rulesFor.get(keyOf(own.list[ours]))?.some((rule) => rule.verdict === 'confirmed')) return
    const alike = options[ours].find((option) => option.theirs === theirs)!.likeness
    const sameName = identities.list[theirs].name === name
    matches.push({
      type,
      source: identities.list[theirs].name,
      target: name,
      verdict: 'proposed',
      basis: sameName ? 'name' : 'behaviour',
      confidence: sameName ? (1 + alike) / 2 : alike
    })
  })
  matches.sort(
    (a, b) => compareText(a.type, b.type) || compareText(a.target, b.target) || compareText(a.source, b.source)
  )
  return { identities, own, matches }
}
