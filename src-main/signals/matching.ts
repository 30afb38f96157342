// Finds, for each of this site's signals, its counterpart at the source: by a person's word, then by name, then by how
// alike the two names and behaviours are. One of theirs serves one of ours, since a formula needs each input once.
import { SIGNAL } from '#shared/signals.ts'
import type { Match, MatchRule } from '#shared/transfer.ts'
import type { SignalFacts } from './model.ts'

const LEAST_LIKENESS = 0.5
/** Many signals behave alike, and a wrong match is worse than none, so the best must lead the next by this much. */
const LEAST_LEAD = 0.04

const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/** Runs of letters and of digits, split at humps too. Those that most of a site's tags have, such as its own prefix, count for little. */
function wordsOf(signals: SignalFacts[]): Map<string, number>[] {
  const lists = signals.map(
    ({ name }) =>
      new Set(
        name
          .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
          .toLowerCase()
          .match(/\p{L}+|[1-9]\d*/gu)
      )
  )
  const holders = Map.groupBy(
    lists.flatMap((words) => [...words]),
    (word) => word
  )
  return lists.map(
    (words) => new Map(Array.from(words, (word) => [word, Math.log((signals.length + 1) / holders.get(word)!.length)]))
  )
}

function nameLikeness(ours: Map<string, number>, theirs: Map<string, number>): number {
  let [shared, all] = [0, 0]
  for (const weight of theirs.values()) all += weight
  for (const [word, weight] of ours) {
    all += weight
    if (theirs.has(word)) shared += weight + theirs.get(word)!
  }
  return all && shared / all
}

/** By level and by noise, which even a few rows show. */
function behaviourLikeness(ours: SignalFacts, theirs: SignalFacts): number {
  const size = Math.abs(ours.mean) + Math.abs(theirs.mean) + ours.spread + theirs.spread
  const level = Math.abs(ours.mean - theirs.mean) / size
  const noise = Math.abs(Math.log((ours.roughness + 1e-5 * size) / (theirs.roughness + 1e-5 * size)))
  const units = ours.unit && theirs.unit && plain(ours.unit) !== plain(theirs.unit) ? 1 : 0
  return Math.exp(-2 * level - noise / 2 - units)
}

export interface SignalMatching {
  /** For each of the source's signals, ours, or -1. */
  ours: Int32Array
  /** Those in force, and the rejected ones. */
  matches: Match[]
}

export function matchSignals(source: SignalFacts[], target: SignalFacts[], allRules: MatchRule[] = []): SignalMatching {
  const rules = allRules.filter(({ type }) => type === SIGNAL)
  const verdicts = new Map(rules.map((rule) => [JSON.stringify([rule.source, rule.target]), rule.verdict]))
  const [theirWords, ourWords] = [source, target].map(wordsOf)
  const theirNames = source.map(({ name }) => plain(name))
  const offers = target.flatMap((facts, our) => {
    const name = plain(facts.name)
    const hasRule = rules.some(({ target }) => target === facts.name)
    const options = source.map((theirFacts, their) => {
      const verdict = hasRule ? verdicts.get(JSON.stringify([theirFacts.name, facts.name])) : undefined
      const behaviour = behaviourLikeness(facts, theirFacts)
      const basis: Match['basis'] = verdict ? 'person' : theirNames[their] === name ? 'name' : 'behaviour'
      const confidence = verdict
        ? Number(verdict === 'confirmed')
        : 1 -
          (1 - 0.9 * behaviour) * (basis === 'name' ? 0.1 : 1 - 0.8 * nameLikeness(ourWords[our], theirWords[their]))
      return {
        our,
        their,
        basis,
        confidence,
        rank: confidence + (basis === 'behaviour' ? 0 : basis === 'name' ? 1 : 2)
      }
    })
    const [best, second] = options.sort((a, b) => b.rank - a.rank)
    return best.confidence >= LEAST_LIKENESS && best.rank - (second?.rank ?? 0) >= LEAST_LEAD ? [best] : []
  })

  const ours = new Int32Array(source.length).fill(-1)
  const taken = new Set<number>()
  const matches: Match[] = []
  for (const { our, their, basis, confidence } of offers.sort((a, b) => b.rank - a.rank || a.our - b.our)) {
    if (ours[their] >= 0 || taken.has(our)) continue
    taken.add((ours[their] = our))
    matches.push({
      type: SIGNAL,
      source: source[their].name,
      target: target[our].name,
      verdict: basis === 'person' ? 'confirmed' : 'proposed',
      basis,
      confidence
    })
  }
  const rejected = rules
    .filter(({ verdict }) => verdict === 'rejected')
    .map((rule): Match => ({ ...rule, basis: 'person', confidence: 0 }))
  return { ours, matches: [...matches, ...rejected] }
}
