// From broken links to groups, one a finding. A link is placed by its first event, and its repeats follow it.
import { range } from '../compute/arrays.ts'
import { splitSocket } from '../network/addresses.ts'
import { MINUTE } from '../network/buckets.ts'
import { compareEnds } from './breaks.ts'
import type { Habits } from './habits.ts'
import { findingScore, isNotable, severityOf, stepsOf, type ScoredBreak } from './scoring.ts'

/** How long a chain may pause at an entity. A newcomer has no ordinary work that its links could be part of. */
const PAUSE = { known: 5 * MINUTE, newcomer: 30 * MINUTE }
/** Logs give cause and effect in either order when they are this close. */
const CLOCK_SLACK = 2000
/** A known entity with new links in more separate spells than this is a hub: what meets there meets by chance. */
const MOST_SPELLS = 8
/** So is one that this many different actors newly reach. */
const MOST_CALLERS = 8

/** A broken link's place at one of its ends. */
interface Touch {
  index: number
  time: number
  acts: boolean
  isNew: boolean
}

/** What ties links together: a program is the file that it was started from, and a socket is its host. */
export function jointOf(type: string, name: string): string {
  if (type === 'socket') return `host ${splitSocket(name)?.host ?? name}`
  return `${type === 'process' || type === 'dll' ? 'file' : type} ${name}`
}

class Chains {
  readonly #parent: Int32Array

  constructor(size: number) {
    this.#parent = range(size)
  }

  rootOf(index: number): number {
    const parent = this.#parent
    while (parent[index] !== index) index = parent[index] = parent[parent[index]]
    return index
  }

  join(a: number, b: number): void {
    this.#parent[this.rootOf(a)] = this.rootOf(b)
  }
}

/** The touches at each joint, in time order. A link with only a wild time is placed beside one that it touches. */
function touchesByJoint(breaks: ScoredBreak[]): Touch[][] {
  const joints = new Map<string, Touch[]>()
  const jointsOf = ({ ends }: ScoredBreak): string[] => [
    jointOf(ends.sourceType, ends.source),
    jointOf(ends.targetType, ends.target)
  ]
  for (const undated of [false, true]) {
    breaks.forEach((broken, index) => {
      if (broken.undated !== undated) return
      const [from, to] = jointsOf(broken)
      const time = (undated ? (joints.get(to) ?? joints.get(from))?.[0].time : undefined) ?? broken.first
      for (const joint of [from, to]) if (!joints.has(joint)) joints.set(joint, [])
      joints.get(from)!.push({ index, time, acts: true, isNew: broken.newActor })
      joints.get(to)!.push({ index, time: time - CLOCK_SLACK, acts: false, isNew: broken.newTarget })
    })
  }
  return [...joints.values()]
    .filter((touches) => touches.length > 1)
    .map((touches) => touches.sort((a, b) => a.time - b.time || a.index - b.index))
}

const isNewcomer = (touches: Touch[]): boolean => touches.every(({ isNew }) => isNew)

function isHub(touches: Touch[], breaks: ScoredBreak[]): boolean {
  let spells = 0
  let start = -Infinity
  for (const { time } of touches) {
    if (time - start <= PAUSE.known) continue
    start = time
    spells++
  }
  const callers = new Set(touches.filter(({ acts }) => !acts).map(({ index }) => breaks[index].actor))
  return spells > MOST_SPELLS || callers.size > MOST_CALLERS
}

/** Joins what an entity did to what it had just done, and to what had just been done to it. */
function chainAt(touches: Touch[], newcomer: boolean, chains: Chains): void {
  const pause = newcomer ? PAUSE.newcomer : PAUSE.known
  let action: Touch | undefined
  let cause: Touch | undefined
  for (const touch of touches) {
    // Two actors that reach the same known entity have nothing else in common.
    const earlier = touch.acts || newcomer ? [action, cause] : []
    for (const other of earlier) if (other && touch.time - other.time <= pause) chains.join(touch.index, other.index)
    if (touch.acts) action = touch
    else cause = touch
  }
}

/** Offers each routine link the nearest notable one at this joint, and keeps the best offer. */
function offerAnchors(touches: Touch[], notable: boolean[], anchor: Int32Array, distance: Float64Array): void {
  const newcomer = isNewcomer(touches)
  for (const order of [touches, touches.toReversed()]) {
    let action: Touch | undefined
    let any: Touch | undefined
    for (const touch of order) {
      if (notable[touch.index]) {
        any = touch
        if (touch.acts) action = touch
        continue
      }
      const near = touch.acts || newcomer ? any : action
      const apart = near ? Math.abs(near.time - touch.time) : Infinity
      if (!near || apart > (newcomer ? PAUSE.newcomer : PAUSE.known)) continue
      if (apart < distance[touch.index] || (apart === distance[touch.index] && near.index < anchor[touch.index])) {
        distance[touch.index] = apart
        anchor[touch.index] = near.index
      }
    }
  }
}

function chainInTime(breaks: ScoredBreak[]): ScoredBreak[][] {
  const chains = new Chains(breaks.length)
  const notable = breaks.map(isNotable)
  const anchor = range(breaks.length)
  const distance = new Float64Array(breaks.length).fill(Infinity)
  for (const touches of touchesByJoint(breaks)) {
    const newcomer = isNewcomer(touches)
    if (!newcomer && isHub(touches, breaks)) continue
    const strong = touches.filter(({ index }) => notable[index])
    chainAt(strong, newcomer, chains)
    offerAnchors(touches, notable, anchor, distance)
  }
  anchor.forEach((other, index) => chains.join(index, other))
  return [...Map.groupBy(breaks, (_, index) => chains.rootOf(index)).values()]
}

/** Joins the groups in which one actor does one thing, while it keeps doing so: a scan, or a hub's burst. */
function foldRuns(groups: ScoredBreak[][]): ScoredBreak[][] {
  const folded: ScoredBreak[][] = []
  const runs = new Map<string, ScoredBreak[]>()
  for (const group of groups) {
    const { actor, relation, first } = group[0]
    if (group.some((other) => other.actor !== actor || other.relation !== relation)) {
      folded.push(group)
      continue
    }
    const key = `${actor} ${relation} ${group.some(isNotable)}`
    const run = runs.get(key)
    if (run && first - run.at(-1)!.first <= PAUSE.newcomer) {
      for (const broken of group) run.push(broken)
    } else {
      runs.set(key, group)
      folded.push(group)
    }
  }
  return folded
}

/** Joins all the weak groups of one actor, however far apart. */
function foldRoutine(groups: ScoredBreak[][], habits: Habits): ScoredBreak[][] {
  const byActor = Map.groupBy(groups, (group) => {
    const steps = stepsOf(group, habits)
    return severityOf(findingScore(steps)) === 'low' ? steps[0].worst.actor : group
  })
  return [...byActor.values()].map((parts) => parts.flat())
}

export const inTimeOrder = (a: ScoredBreak, b: ScoredBreak): number =>
  Number(a.undated) - Number(b.undated) || a.first - b.first || compareEnds(a.ends, b.ends)

/** Every link ends up in exactly one group, and each group is in time order. */
export function groupBreaks(breaks: ScoredBreak[], habits: Habits): ScoredBreak[][] {
  const chained = chainInTime(breaks.toSorted(inTimeOrder))
  return foldRoutine(foldRuns(chained), habits).map((group) => group.sort(inTimeOrder))
}
