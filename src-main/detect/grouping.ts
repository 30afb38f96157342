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
/** In a busy minute everything touches, so two chains stay apart if they have more actors than this between them. */
const MOST_ACTORS = 12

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

/** Two links that met at an entity, so many milliseconds apart. */
interface Tie {
  a: number
  b: number
  apart: number
  newcomer: boolean
}

/** The chain of each link, by the number of one of its links. The closest ties are made first. */
function chainsOf(breaks: ScoredBreak[], ties: Tie[]): Int32Array {
  const parent = range(breaks.length)
  const rootOf = (index: number): number => {
    while (parent[index] !== index) index = parent[index] = parent[parent[index]]
    return index
  }
  const actors = new Map<number, Set<number>>()
  const actorsOf = (root: number): Set<number> => actors.get(root) ?? new Set([breaks[root].actor])

  ties.sort((x, y) => Number(y.newcomer) - Number(x.newcomer) || x.apart - y.apart)
  for (const { a, b } of ties) {
    const [from, to] = [rootOf(a), rootOf(b)]
    if (from === to) continue
    const [smaller, larger] = [actorsOf(from), actorsOf(to)].sort((x, y) => x.size - y.size)
    if (smaller.size > 1 && smaller.size + larger.size > MOST_ACTORS) continue
    for (const actor of smaller) larger.add(actor)
    parent[from] = to
    actors.delete(from)
    actors.set(to, larger)
  }
  return parent.map((_, index) => rootOf(index))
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
  const slots = new TripleIndex()
  const notableLinks = new Int32Array(breaks.length)
  for (const broken of breaks) if (isNotable(broken)) notableLinks[slots.add(broken.actor, slotOf(broken.first), 0)]++
  const otherEnd = ({ index, acts }: Touch): number => (acts ? breaks[index].target : breaks[index].actor)

  function meetsActor(touch: Touch): boolean {
    const near = (shift: number): number =>
      notableLinks[slots.find(otherEnd(touch), slotOf(touch.time) + shift, 0)] ?? 0
    const thisLink = Number(!touch.acts && isNotable(breaks[touch.index]))
    return near(-1) + near(0) + near(1) > thisLink
  }

  return (touches, newcomer) =>
    (newcomer ? spellsOf(touches) : withoutRestless(spellsOf(touches))).flatMap((spell) => {
      const crowded = spell.length > CROWD && new Set(spell.filter(meetsActor).map(otherEnd)).size > CROWD
      return crowded ? spell.filter((touch) => !meetsActor(touch)) : spell
    })
}

/** Ties what an entity did to what it had just done, and to what had just been done to it. */
function* tiesAt(touches: Touch[], newcomer: boolean): Generator<Tie> {
  const pause = newcomer ? PAUSE.newcomer : PAUSE.known
  let action: Touch | undefined
  let cause: Touch | undefined
  for (const touch of touches) {
    // Two actors that reach the same known entity have nothing else in common.
    const earlier = touch.acts || newcomer ? [action, cause] : []
    for (const other of earlier) {
      if (!other || touch.time - other.time > pause) continue
      yield { a: touch.index, b: other.index, apart: touch.time - other.time, newcomer }
    }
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
  const ties: Tie[] = []
  const notable = breaks.map(isNotable)
  const anchor = range(breaks.length)
  const distance = new Float64Array(breaks.length).fill(Infinity)
  const awayFromHubs = hubFilter(breaks)
  for (const all of touchesByJoint(breaks)) {
    const newcomer = all.every(({ isNew }) => isNew)
    const touches = awayFromHubs(all, newcomer)
    const strong = touches.filter(({ index }) => notable[index])
    for (const tie of tiesAt(strong, newcomer)) ties.push(tie)
    offerAnchors(touches, newcomer, notable, anchor, distance)
  }
  const chains = chainsOf(breaks, ties)
  return [...Map.groupBy(breaks, (_, index) => chains[anchor[index]]).values()]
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
