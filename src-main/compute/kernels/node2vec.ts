// Trains on walks in lanes. In a round, each lane works on its own copies of the rows that it touches, and then the
// lanes' changes are merged in a fixed order. No result depends on which thread did what.
import { addScaled, address, floatAt, intAt, put } from './lib/arrays'
import { randomBelow, randomFraction, startStream } from './lib/random'
import { BLOCK, trainWindow } from './lib/skip-gram'
import { originCount, origins, seed, walkLength, writeWalk } from './lib/walks'

export * from './lib/walks'
export { trainWindow }

export let entityCount: i32 = 0
export let rowBytes: usize = 0
export let window: i32 = 0
export let negatives: i32 = 0
export let laneCount: i32 = 0
/** The most rows that a lane can touch in a round. */
export let laneRoom: i32 = 0

/** A row an entity as a context, which is the result, then a row an entity as a target. */
export let model: usize = 0
export let visits: usize = 0
/** The chance that a visit to each entity is trained on. */
export let keep: usize = 0
/** Entities, each as often as it is to be drawn as a negative. */
export let noise: usize = 0
export let noiseCount: i32 = 0

// A part a lane. A slot is the place of a row's copy, counted from 1.
export let slotOfRow: usize = 0
export let rowOfSlot: usize = 0
export let effortOfSlot: usize = 0
export let copies: usize = 0
export let slotCounts: usize = 0
export let scratch: usize = 0
export let scratchBytes: usize = 0
/** For each row while merging: the lanes' effort, and their progress. */
export let totals: usize = 0

/** The effort that takes a row half way. At 100 times this, hubs overshoot. */
const HALF_WAY: f32 = 0.3

// The lane that this thread is on.
let lane = 0
let slotCount = 0

export function randomStart(dimensions: i32): void {
  startStream(~seed, 0)
  for (let i = 0; i < originCount; i++) {
    const row = model + intAt(origins, i) * rowBytes
    for (let k = 0; k < dimensions; k++) put<f32>(row, k, (2 * randomFraction() - 1) / f32(dimensions))
  }
}

export function countVisits(walkCount: i32): void {
  for (let walk = 0; walk < walkCount; walk++) {
    writeWalk(walk, scratch)
    for (let step = 0; step < walkLength; step++) {
      const entity = intAt(scratch, step)
      put<i32>(visits, entity, intAt(visits, entity) + 1)
    }
  }
}

/** The address at which this lane trains the row. `effort` is the learning rate times the pairs that it is for. */
function rowToTrain(row: i32, effort: f32): usize {
  const original = model + row * rowBytes
  if (laneCount === 1) return original
  const slotAt = address(slotOfRow, lane * 2 * entityCount + row)
  const slot = load<i32>(slotAt)
  const index = lane * laneRoom + (slot ? slot - 1 : slotCount)
  const copy = copies + index * rowBytes
  if (slot) put<f32>(effortOfSlot, index, floatAt(effortOfSlot, index) + effort)
  else {
    store<i32>(slotAt, ++slotCount)
    put<i32>(rowOfSlot, index, row)
    put<f32>(effortOfSlot, index, effort)
    const bytes = rowBytes
    for (let at: usize = 0; at < bytes; at += 16) v128.store(copy + at, v128.load(original + at))
  }
  return copy
}

function trainWalk(walk: i32, rate: f32): void {
  const rates = scratch + lane * scratchBytes
  const targets = address(rates, 8)
  const padding = address(targets, 8)
  const errors = padding + rowBytes
  const entities = address(errors, 8 * walkLength)
  const rows = address(entities, walkLength)
  const contexts = address(rows, walkLength)

  writeWalk(walk, entities)
  let length = 0
  for (let step = 0; step < walkLength; step++) {
    const entity = intAt(entities, step)
    if (floatAt(keep, entity) >= 1 || randomFraction() < floatAt(keep, entity)) put<i32>(entities, length++, entity)
  }
  if (length < 2) return
  const effort = rate * f32(min(window + 1, length - 1))
  for (let i = 0; i < length; i++) put<usize>(rows, i, rowToTrain(intAt(entities, i), effort))

  for (let centre = 0; centre < length; centre++) {
    // A random reach makes near entities count for more.
    const reach = 1 + randomBelow(window)
    let contextCount = 0
    for (let i = max(0, centre - reach), last = min(length - 1, centre + reach); i <= last; i++) {
      if (i !== centre) put<i32>(contexts, contextCount++, intAt(rows, i))
    }
    const positive = intAt(entities, centre)
    for (let first = 0; first <= negatives; first += BLOCK) {
      for (let i = 0; i < BLOCK; i++) {
        const target = first + i ? intAt(noise, randomBelow(noiseCount)) : positive
        const used = first + i === 0 || (first + i <= negatives && target !== positive)
        put<usize>(targets, i, used ? rowToTrain(entityCount + target, effort) : padding)
        put<f32>(rates, i, used ? rate : 0)
      }
      trainWindow(contexts, contextCount, targets, first ? 0 : 1, rates, errors, rowBytes)
    }
  }
}

/** Trains on the lane's share of these walks, and leaves in each copy its change. */
export function trainLane(task: i32, firstWalk: i32, endWalk: i32, rate: f32): void {
  lane = task
  slotCount = 0
  for (let walk = firstWalk + lane; walk < endWalk; walk += laneCount) trainWalk(walk, rate)
  for (let index = lane * laneRoom, end = index + slotCount; index < end; index++) {
    const row = intAt(rowOfSlot, index)
    put<i32>(slotOfRow, lane * 2 * entityCount + row, 0)
    addScaled(copies + index * rowBytes, -1, model + row * rowBytes, rowBytes)
  }
  put<i32>(slotCounts, lane, slotCount)
}

/** How much of the way to its best place a row comes with this effort. */
function progress(effort: f32): f32 {
  return effort / (effort + HALF_WAY)
}

/**
 * Adds the lanes' changes to one part of the rows, scaled to the progress that a single lane would have made with all
 * their effort. That is their sum for a rare entity, and their mean for a hub, which the sum would throw far off.
 */
export function mergePart(part: i32, partCount: i32): void {
  const partSize = (entityCount + partCount - 1) / partCount
  const first = min(entityCount, part * partSize)
  const size = min(partSize, entityCount - first)
  memory.fill(address(totals, 2 * first), 0, 8 * size)
  memory.fill(address(totals, 2 * (entityCount + first)), 0, 8 * size)
  for (let adding = 0; adding < 2; adding++) {
    for (let from = 0; from < laneCount; from++) {
      for (let index = from * laneRoom, end = index + intAt(slotCounts, from); index < end; index++) {
        const row = intAt(rowOfSlot, index)
        if (u32(select(row, row - entityCount, row < entityCount) - first) >= u32(size)) continue
        const allEffort = floatAt(totals, 2 * row)
        const allProgress = floatAt(totals, 2 * row + 1)
        if (adding) {
          addScaled(model + row * rowBytes, progress(allEffort) / allProgress, copies + index * rowBytes, rowBytes)
        } else {
          put<f32>(totals, 2 * row, allEffort + floatAt(effortOfSlot, index))
          put<f32>(totals, 2 * row + 1, allProgress + progress(floatAt(effortOfSlot, index)))
        }
      }
    }
  }
}
