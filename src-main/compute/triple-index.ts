import { withRoom } from './arrays.ts'

/** Numbers distinct triples of integers from 0, in order of arrival: a hash table on typed arrays. */
export class TripleIndex {
  size = 0
  a: Int32Array = new Int32Array(16)
  b: Int32Array = new Int32Array(16)
  c: Int32Array = new Int32Array(16)
  /** Each slot holds a triple's number plus 1, or 0 if free. */
  #slots = new Int32Array(64)

  /** The triple's number, or -1. */
  find(a: number, b: number, c: number): number {
    return this.#slots[this.#slotOf(a, b, c)] - 1
  }

  /** The triple's number, which is the former `size` if it is new. */
  add(a: number, b: number, c: number): number {
    const slot = this.#slotOf(a, b, c)
    if (this.#slots[slot]) return this.#slots[slot] - 1
    const index = this.size++
    if (index === this.a.length) {
      this.a = withRoom(this.a, index)
      this.b = withRoom(this.b, index)
      this.c = withRoom(this.c, index)
    }
    this.a[index] = a
    this.b[index] = b
    this.c[index] = c
    this.#slots[slot] = index + 1
    if (this.size * 2 > this.#slots.length) this.#spread()
    return index
  }

  #slotOf(a: number, b: number, c: number): number {
    const slots = this.#slots
    const mask = slots.length - 1
    let hash = Math.imul(a, 0x9e3779b1) ^ Math.imul(b, 0x85ebca77) ^ Math.imul(c, 0xc2b2ae3d)
    hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d)
    for (let slot = (hash ^ (hash >>> 13)) & mask; ; slot = (slot + 1) & mask) {
      const index = slots[slot] - 1
      if (index < 0 || (this.a[index] === a && this.b[index] === b && this.c[index] === c)) return slot
    }
  }

  #spread(): void {
    this.#slots = new Int32Array(this.#slots.length * 2)
    for (let i = 0; i < this.size; i++) this.#slots[this.#slotOf(this.a[i], this.b[i], this.c[i])] = i + 1
  }
}
