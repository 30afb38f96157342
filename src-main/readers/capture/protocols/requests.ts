// The latest requests of a flow, so that a reply can give its request's operation.
import type { Operations } from './operation.ts'

const REMEMBERED = 64

export class Requests {
  readonly #ids: number[] = []
  readonly #operations: Operations[] = []
  #next = 0

  note(id: number, operations: Operations): Operations {
    this.#ids[this.#next] = id
    this.#operations[this.#next] = operations
    this.#next = (this.#next + 1) % REMEMBERED
    return operations
  }

  answered(id: number): Operations | undefined {
    for (let age = 1; age <= this.#ids.length; age++) {
      const slot = (this.#next - age + REMEMBERED) % REMEMBERED
      if (this.#ids[slot] === id) return this.#operations[slot]
    }
    return undefined
  }
}
