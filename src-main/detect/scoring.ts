// How surprising a broken link is, and how grave a group of them. Scores are in bits: one more is half as likely.
import type { Severity } from '#shared/findings.ts'
import { MINUTE } from '../network/buckets.ts'
import { compareEnds, inTimeOrder, type Break } from './breaks.ts'
import type { Habits } from './habits.ts'

/** An event on a link of the baseline scores below this, and every broken link at least this. */
const FLOOR = 1

/** A link below this is routine novelty: it may join a chain, but holds none together. */
const NOTABLE = 4

const LOWEST_SCORE: Record<Exclude<Severity, 'low'>, number> = { critical: 24, high: 14, medium: 8 }

/** For a relation that is new to the actor, or to the target. */
const FIRST_USE_BITS = 2
/** The share of its surprise that a link loses when an exact peer has it too. */
const PEER_RELIEF = 0.6
/** A finding is as grave as its worst few steps, so that length alone does not rank it. */
const COUNTED_STEPS = 6
const BURST = 5 * MINUTE

export type EvidenceKind =
  | 'held'
  | 'steady-habit'
  | 'new-actor'
  | 'new-target'
  | 'new-for-actor'
  | 'new-for-target'
  | 'rare-for-type'
  | 'peer'
  | 'sister'

/** Bits by kind of evidence. What speaks for the link is negative. */
export type Evidence = Partial<Record<EvidenceKind, number>>

export interface ScoredBreak extends Break {
  score: number
  evidence: Evidence
  newActor: boolean
  newTarget: boolean
}

const bits = (chance: number): number => -Math.log2(chance)
const total = (evidence: Evidence): number => Object.values(evidence).reduce((sum, part) => sum + part, 0)
const lack = (amount: number): number => Math.max(0, 1 - amount)

function noveltyEvidence({ actor, relation, target, ends }: Break, habits: Habits): Evidence {
  const type = ends.sourceType
  const habit = bits(habits.novelty(actor, type, relation))
  const firstUse = lack(habits.targetsOf(actor, relation))
  const rarity = firstUse * bits(habits.userShare(type, relation))
  // All that a newcomer does is new, so half of its surprise is in its coming and half in the kind of deed.
  const evidence: Evidence = habits.knows(actor)
    ? { 'steady-habit': habit, 'rare-for-type': rarity, 'new-for-actor': FIRST_USE_BITS * firstUse }
    : { 'steady-habit': habit / 2, 'rare-for-type': rarity / 2, 'new-actor': bits(habits.newcomerShare(type)) / 2 }
  if (habits.knows(target)) {
    evidence['new-for-target'] = FIRST_USE_BITS * lack(habits.actorsOn(target, relation))
  } else {
    // Two estimates of one chance: from the links of this kind, and from the entities of that type.
    const estimates = [habits.newTargetShare(type, relation), habits.newcomerShare(ends.targetType)]
    evidence['new-target'] = (bits(estimates[0]) + bits(estimates[1])) / 2
  }
  return evidence
}

/** A first use gets no relief: a host that only read is like one that writes in all else. */
function likenessEvidence({ actor, relation, target }: Break, habits: Habits, surprise: number): Evidence {
  const peer = habits.peerSupport(actor, relation, target)
  const sister = habits.sisterSupport(actor, relation, target)
  const support = Math.max(peer, sister) * Math.min(1, habits.targetsOf(actor, relation))
  return { [peer >= sister ? 'peer' : 'sister']: -PEER_RELIEF * support * surprise }
}

/** Adds the score to the object that it is given. */
export function scoreBreak(broken: Break, habits: Habits): ScoredBreak {
  const evidence = noveltyEvidence(broken, habits)
  Object.assign(evidence, likenessEvidence(broken, habits, total(evidence)))
  if (broken.held) evidence.held = Math.max(0, LOWEST_SCORE.high - FLOOR - total(evidence))
  return Object.assign(broken, {
    evidence,
    score: Math.max(FLOOR + total(evidence), broken.held ? LOWEST_SCORE.high : FLOOR),
    newActor: !habits.knows(broken.actor),
    newTarget: !habits.knows(broken.target)
  })
}

/** For an event on a link of the baseline. */
export const doubtScore = (trust: number): number => FLOOR * (1 - trust)

export const isNotable = ({ score }: ScoredBreak): boolean => score >= NOTABLE

export const worstFirst = (a: ScoredBreak, b: ScoredBreak): number =>
  b.score - a.score || a.first - b.first || compareEnds(a.ends, b.ends)

/** One actor using one relation on any number of targets, or several actors all doing just the same. */
export interface Step {
  /** In time order. */
  breaks: ScoredBreak[]
  worst: ScoredBreak
  score: number
}

function largestBurst(breaks: ScoredBreak[]): number {
  let largest = 0
  let from = 0
  breaks.forEach(({ first }, to) => {
    while (first - breaks[from].first > BURST) from++
    largest = Math.max(largest, to - from + 1)
  })
  return largest
}

/** The same for two lists of links that differ only in who acts. */
export const deedsOf = (breaks: ScoredBreak[]): string =>
  breaks
    .map(({ relation, target }) => `${relation} ${target}`)
    .sort()
    .join()

/** A step gains a bit each time that its targets in one burst double what is usual. */
function stepOf(breaks: ScoredBreak[], habits: Habits): Step {
  const worst = breaks.reduce((a, b) => (worstFirst(a, b) <= 0 ? a : b))
  const { actor, relation, ends } = worst
  const usual = Math.max(1, habits.targetsOf(actor, relation), habits.usualTargets(ends.sourceType, relation))
  return { breaks, worst, score: worst.score + Math.log2(Math.max(1, largestBurst(breaks) / usual)) }
}

/** Worst first. */
export function stepsOf(group: ScoredBreak[], habits: Habits): Step[] {
  const byActor = Map.groupBy(group.toSorted(inTimeOrder), ({ actor, relation }) => `${actor} ${relation}`)
  const steps = Array.from(byActor.values(), (breaks) => stepOf(breaks, habits))
  steps.sort((a, b) => b.score - a.score || worstFirst(a.worst, b.worst))
  return Array.from(Map.groupBy(steps, ({ breaks }) => deedsOf(breaks)).values(), (alike) =>
    alike.length > 1 ? { ...alike[0], breaks: alike.flatMap(({ breaks }) => breaks).sort(inTimeOrder) } : alike[0]
  )
}

/** The second step counts a half, the third a third, and so on. Routine ones add nothing. */
export const findingScore = (steps: Step[]): number =>
  steps
    .slice(0, COUNTED_STEPS)
    .reduce((sum, { score }, place) => (place && score < NOTABLE ? sum : sum + score / (place + 1)), 0)

export const severityOf = (score: number): Severity =>
  (['critical', 'high', 'medium'] as const).find((severity) => score >= LOWEST_SCORE[severity]) ?? 'low'

/** A record is judged by its link and by the company that it keeps. */
export const recordScore = (ofLink: number, ofFinding: number): number => Math.sqrt(ofLink * ofFinding)
