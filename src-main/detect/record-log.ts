// Which links each record of one file gave. It grows with the file, so it is kept only when asked for.
import { withRoom } from '../compute/arrays.ts'

export class RecordLog {
  /** Entries are numbered from 1. Each record has its latest entry, and each entry the one before it, or 0. */
  #latest: Int32Array = new Int32Array(16)
  #before: Int32Array = new Int32Array(16)
  #link: Int32Array = new Int32Array(16)
  #size = 0

  add(record: number, link: number): void {
    const entry = ++this.#size
    this.#latest = withRoom(this.#latest, record)
    this.#before = withRoom(this.#before, entry)
    this.#link = withRoom(this.#link, entry)
    this.#before[entry] = this.#latest[record]
    this.#link[entry] = link
    this.#latest[record] = entry
  }

  *linksOf(record: number): Generator<number> {
    for (let entry = this.#latest[record]; entry; entry = this.#before[entry]) yield this.#link[entry]
  }
}
