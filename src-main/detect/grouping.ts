// From broken links to groups, one a finding. A link is placed by its first event, and its repeats follow it.
import { range } from '../compute/arrays.ts'
import { TripleIndex } from '../compute/triple-index.ts'
import { splitSocket } from '../network/addresses.ts'
import { HOUR, MINUTE } from '../network/buckets.ts'
import { inTimeOrder } from './breaks.ts'
import type { Habits } from './habits.ts'
import { deedsOf, findingScore, isNotable, severityOf, stepsOf, type ScoredBreak } from './scoring.ts'

/** How long a chain may pause at an entity. A newcomer has no ordinary work that its links could be part of. */
const PAUSE = { known: 5 * MINUTE, newcomer: 30 * MINUTE }
/** Logs give cause and effect in either order when they are this close. */
const CLOCK_SLACK = 2000
/** What meets at a hub meets by chance. One is a known entity with more spells of new links than this, close by. */
const RESTLESS = { spells: 8, within: 2 * HOUR }
/** Another is any entity that in one spell meets more others than this, each with notable links of its own. */
const CROWD = 8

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

/** Runs of touches, none longer than a pause. */
function spellsOf(touches: Touch[]): Touch[][] {
  const spells: Touch[][] = []
  for (const touch of touches) {
    const spell = spells.at(-1)
    if (spell && touch.time - spell[0].time <= PAUSE.known) spell.push(touch)
    else spells.push([touch])
  }
  return spells
}

function withoutRestless(spells: Touch[][]): Touch[][] {
  return spells.filter(([{ time }], place) => {
    const nearby = spells.slice(Math.max(0, place - RESTLESS.spells), place + RESTLESS.spells + 1)
    return nearby.filter(([other]) => Math.abs(other.time - time) <= RESTLESS.within).length <= RESTLESS.spells
  })
}

/** Gives a filter that leaves out the touches at which a joint is a hub. */
function hubFilter(breaks: ScoredBreak[]): (touches: Touch[], newcomer: boolean) => Touch[] {
  const slotOf = (time: number): number => Math.floor(time / PAUSE.known)
  const astir = new TripleIndex()
  for (const broken of breaks) if (isNotable(broken)) astir.add(broken.actor, slotOf(broken.first), 0)
  const otherEnd = ({ index, acts }: Touch): number => (acts ? breaks[index].target : breaks[index].actor)
  const meetsActor = (touch: Touch): boolean =>
    [-1, 0, 1].some((shift) => astir.find(otherEnd(touch), slotOf(touch.time) + shift, 0) >= 0)

  return (touches, newcomer) =>
    (newcomer ? spellsOf(touches) : withoutRestless(spellsOf(touches))).flatMap((spell) => {
      const crowded = spell.length > CROWD && new Set(spell.filter(meetsActor).map(otherEnd)).size > CROWD
      return crowded ? spell.filter((touch) => !meetsActor(touch)) : spell
    })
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
function offerAnchors(
  touches: Touch[],
  newcomer: boolean,
  notable: boolean[],
  anchor: Int32Array,
  distance: Float64Array
): void {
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
  const awayFromHubs = hubFilter(breaks)
  for (const all of touchesByJoint(breaks)) {
    const newcomer = all.every(({ isNew }) => isNew)
    const touches = awayFromHubs(all, newcomer)
    const strong = touches.filter(({ index }) => notable[index])
    chainAt(strong, newcomer, chains)
    offerAnchors(touches, newcomer, notable, anchor, distance)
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

/** Joins the groups in which different actors do just the same: a roll-out, or a flood from many addresses. */
function foldAlike(groups: ScoredBreak[][]): ScoredBreak[][] {
  return Array.from(Map.groupBy(groups, deedsOf).values(), (alike) => alike.flat())
}

/** Joins all the weak groups of one actor, however far apart. */
function foldRoutine(groups: ScoredBreak[][], habits: Habits): ScoredBreak[][] {
  const byActor = Map.groupBy(groups, (group) => {
    const steps = stepsOf(group, habits)
    return severityOf(findingScore(steps)) === 'low' ? steps[0].worst.actor : group
  })
  return [...byActor.values()].map((parts) => parts.flat())
}

/** Every link ends up in exactly one group, and each group is in time order. */
export function groupBreaks(breaks: ScoredBreak[], habits: Habits): ScoredBreak[][] {
  const chained = chainInTime(breaks.toSorted(inTimeOrder))
  return foldAlike(foldRoutine(foldRuns(chained), habits)).map((group) => group.sort(inTimeOrder))
}
