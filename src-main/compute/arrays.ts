export type NumberArray = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array

const sameKind = <Kind extends NumberArray>(array: Kind, length: number): Kind =>
  new (array.constructor as new (length: number) => Kind)(length)

/** The array itself if it has a place `index`, or else a larger copy. */
export function withRoom<Kind extends NumberArray>(array: Kind, index: number): Kind {
  if (index < array.length) return array
  const larger = sameKind(array, Math.max(16, 2 * index))
  larger.set(array)
  return larger
}

export function gather<Kind extends NumberArray>(array: Kind, indices: ArrayLike<number>): Kind {
  const picked = sameKind(array, indices.length)
  for (let i = 0; i < indices.length; i++) picked[i] = array[indices[i]]
  return picked
}

export function range(length: number): Int32Array {
  const indices = new Int32Array(length)
  for (let i = 0; i < length; i++) indices[i] = i
  return indices
}

export function indicesWhere(length: number, test: (index: number) => boolean): Int32Array {
  const indices = new Int32Array(length)
  let count = 0
  for (let i = 0; i < length; i++) if (test(i)) indices[count++] = i
  return indices.slice(0, count)
}

/** For each index below `length`, its place in `picked`, or -1. */
export function placesIn(picked: ArrayLike<number>, length = picked.length): Int32Array {
  const places = new Int32Array(length).fill(-1)
  for (let i = 0; i < picked.length; i++) places[picked[i]] = i
  return places
}

/** How many indices from 0 pass the test, by bisection. All that pass must come before all that fail. */
export function countLeading(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (passes(middle)) low = middle + 1
    else high = middle
  }
  return low
}

export function sum(values: ArrayLike<number>): number {
  let total = 0
  for (let i = 0; i < values.length; i++) total += values[i]
  return total
}

export function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555)
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

/** Items by key: those with key k are `items[start[k]]` up to `items[start[k + 1]]`. */
export interface Groups {
  start: Int32Array
  items: Int32Array
}

/** A stable counting sort of `items` by `keys[item]`. */
export function groupByKey(keys: Int32Array, keyCount: number, items: Int32Array = range(keys.length)): Groups {
  const start = new Int32Array(keyCount + 1)
  for (let i = 0; i < items.length; i++) start[keys[items[i]] + 1]++
  for (let key = 0; key < keyCount; key++) start[key + 1] += start[key]
  const next = start.slice()
  const sorted = new Int32Array(items.length)
  for (let i = 0; i < items.length; i++) sorted[next[keys[items[i]]]++] = items[i]
  return { start, items: sorted }
}

export const groupOf = ({ start, items }: Groups, key: number): Int32Array => items.subarray(start[key], start[key + 1])
