// Seeded random numbers: Mulberry32 (Tommy Ettinger), a 32-bit counter through a mixing function.

/** Gives a number from 0 up to but not including 1. */
export type Random = () => number

export const DEFAULT_SEED = 1

export function seededRandom(seed: number): Random {
  let state = seed | 0
  return () => {
    state = (state + 0x6d2b79f5) | 0
    let mixed = Math.imul(state ^ (state >>> 15), state | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
}

export const randomBelow = (random: Random, limit: number): number => Math.floor(random() * limit)

export const randomNormal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random())

export function shuffle<List extends { length: number; [index: number]: unknown }>(list: List, random: Random): List {
  for (let i = list.length - 1; i > 0; i--) {
    const j = randomBelow(random, i + 1)
    const held = list[i]
    list[i] = list[j]
    list[j] = held
  }
  return list
}
