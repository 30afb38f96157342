// From spells to ranked groups, one a finding: chains are scored, and repeats fold together.
import type { LinkEnds } from '#shared/events.ts'
import { chainsOf, isCulprit, isNotable, type Stay } from './chains.ts'
import { markPatterns } from './patterns.ts'
import {
  appraise,
  inTimeOrder,
  LOWEST_SCORE,
  scoreSpell,
  worstFirst,
  type Appraisal,
  type Grounds,
  type ScoredSpell
} from './scoring.ts'
import type { Spell, Suspect } from './spells.ts'

/**
 * What each of a chain's worst steps counts. An intruder does several kinds of thing, where an installer starts program
 * after program, so a further step counts far more if its relation is a further one.
 */
const STEP_WEIGHTS = { newRelation: [1, 0.6, 0.4], sameRelation: [0.2, 0.1] }

/** One actor using one relation, on any number of targets. */
export interface Step {
  /** In time order. */
  spells: ScoredSpell[]
  worst: ScoredSpell
  /** What it counts in its chain's score. */
  weight: number
}

export interface Chain {
  spells: ScoredSpell[]
  /** Worst first. */
  steps: Step[]
  score: number
}

export interface Ranking {
  chains: Chain[]
  stays: Map<string, Stay[]>
}

function chainFrom(spells: ScoredSpell[]): Chain {
  const steps = Array.from(
    Map.groupBy(spells, ({ suspect }) => `${suspect.actor} ${suspect.relation}`).values(),
    (spells) => ({
      spells,
      worst: spells.reduce((a, b) => (worstFirst(a, b) <= 0 ? a : b)),
      weight: 0
    })
  ).sort((a, b) => worstFirst(a.worst, b.worst))
  const weights = structuredClone(STEP_WEIGHTS)
  const relations = new Set<number>()
  for (const step of steps.filter(({ worst }, place) => !place || isNotable(worst))) {
    const { relation } = step.worst.suspect
    step.weight = (relations.has(relation) ? weights.sameRelation : weights.newRelation).shift() ?? 0
    relations.add(relation)
  }
  return { spells, steps, score: steps.reduce((sum, { worst, weight }) => sum + weight * worst.score, 0) }
}

export function rank(spells: Spell[], grounds: Grounds): Ranking {
  const appraisals = new Map<Suspect, Appraisal>()
  const scored = spells.toSorted(inTimeOrder).map((spell) => {
    if (!appraisals.has(spell.suspect)) appraisals.set(spell.suspect, appraise(spell.suspect, grounds))
    return scoreSpell(spell, appraisals.get(spell.suspect)!, grounds)
  })
  const { chains, stays } = chainsOf(scored, markPatterns(scored, grounds.habits), grounds)
  return { chains: chains.map(chainFrom), stays }
}

const textOf = ({ sourceType, source, relation, targetType, target }: LinkEnds): string =>
  JSON.stringify([sourceType, source, relation, targetType, target])

/** A chain repeats another if one culprit does the same kind of thing in both, or else the same is done to one target. */
export function keyOf({ steps: [{ worst }], score }: Chain): string {
  const { ends, breach } = worst.suspect
  // These ask for one thing: an approval.
  if (breach === 'held' && score < LOWEST_SCORE.high) return 'held'
  if (!isNotable(worst)) return textOf({ ...ends, relation: '', targetType: '', target: '' })
  return textOf(isCulprit(worst) ? { ...ends, targetType: '', target: '' } : { ...ends, source: '' })
}

const gravestFirst = (a: Chain, b: Chain): number => b.score - a.score || worstFirst(a.steps[0].worst, b.steps[0].worst)

/** Gravest first, both the groups and the chains in each. */
export const foldRepeats = (chains: Chain[]): Chain[][] => [
  ...Map.groupBy(chains.toSorted(gravestFirst), keyOf).values()
]
