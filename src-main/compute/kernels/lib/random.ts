// Seeded random numbers: SplitMix64 (Steele, Lea and Flood). Each thread has its own state.

let state: u64 = 0

export function randomBits(): u32 {
  state += 0x9e3779b97f4a7c15
  let mixed = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb
  return u32(mixed >> 32)
}

/** What follows depends on these two alone, not on the thread or on what it did before. */
export function startStream(seed: u32, stream: u32): void {
  state = (u64(seed) << 32) | u64(stream)
}

export function randomBelow(limit: i32): i32 {
  return i32((u64(inline.always(randomBits())) * u64(limit)) >> 32)
}

/** From 0 up to but not including 1. */
export function randomFraction(): f32 {
  return f32(i32(inline.always(randomBits()) >> 8)) * (f32(1) / 16777216)
}
