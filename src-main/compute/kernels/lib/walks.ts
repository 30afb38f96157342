// node2vec's second-order walks, by rejection sampling (Yang and others, KnightKing, 2019): no table an edge.
import { intAt, put } from './arrays'
import { randomBelow, randomFraction, startStream } from './random'

export let seed: u32 = 0
export let neighbourStart: usize = 0
export let neighbours: usize = 0
/** The entities that have a neighbour, in the order in which walks start from them. */
export let origins: usize = 0
export let originCount: i32 = 0
export let walkLength: i32 = 0
/** 1/p and 1/q. A step to a neighbour of the previous entity weighs 1. */
export let returnWeight: f32 = 1
export let outwardWeight: f32 = 1

const MOST_TRIES = 64

function weightOf(previous: i32, next: i32): f32 {
  if (next === previous) return returnWeight
  let low = intAt(neighbourStart, previous)
  let high = intAt(neighbourStart, previous + 1)
  while (low < high) {
    const middle = (low + high) >>> 1
    const found = intAt(neighbours, middle)
    if (found === next) return 1
    if (found < next) low = middle + 1
    else high = middle
  }
  return outwardWeight
}

function biasedStep(previous: i32, first: i32, degree: i32): i32 {
  const ceiling = max<f32>(1, outwardWeight)
  // What the way back weighs above the ceiling is drawn apart, or a small p would have nearly every try rejected.
  const excess = max<f32>(0, returnWeight - ceiling)
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    if (excess > 0 && randomFraction() * (ceiling * f32(degree) + excess) < excess) return previous
    const next = intAt(neighbours, first + randomBelow(degree))
    if (randomFraction() * ceiling < weightOf(previous, next)) return next
  }
  // Every way on is light, so weigh them all.
  let chosen = previous
  let total: f32 = 0
  for (let i = first; i < first + degree; i++) {
    const weight = weightOf(previous, intAt(neighbours, i))
    total += weight
    if (randomFraction() * total < weight) chosen = intAt(neighbours, i)
  }
  return chosen
}

/** Writes the walk of that number, which also picks the random stream. */
export function writeWalk(walk: i32, into: usize): void {
  startStream(seed, walk)
  const biased = returnWeight !== 1 || outwardWeight !== 1
  let entity = intAt(origins, walk % originCount)
  put<i32>(into, 0, entity)
  for (let step = 1; step < walkLength; step++) {
    const first = intAt(neighbourStart, entity)
    const degree = intAt(neighbourStart, entity + 1) - first
    entity =
      biased && step > 1 && degree > 1
        ? biasedStep(intAt(into, step - 2), first, degree)
        : intAt(neighbours, first + randomBelow(degree))
    put<i32>(into, step, entity)
  }
}
