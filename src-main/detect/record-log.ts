// The events that each record of one file gave. It grows with the file, so it is kept only when asked for.
import { withRoom } from '../compute/arrays.ts'
import { Texts } from '../network/builder.ts'

export interface Logged {
  link: number
  time: number
  /** A place among the spells, or -1. */
  spell: number
  host: string
  process: string
}

export class RecordLog {
  /** Entries are numbered from 1. Each record has its latest entry, and each entry the one before it, or 0. */
  #latest: Int32Array = new Int32Array(16)
  /** For each entry: the one before, link, spell, host and process. */
  #entries: Int32Array = new Int32Array(16)
  #times: Float64Array = new Float64Array(16)
  readonly #texts = new Texts()
  #size = 0

  add(record: number, { link, time, spell, host, process }: Logged): void {
    const entry = ++this.#size
    this.#latest = withRoom(this.#latest, record)
    this.#entries = withRoom(this.#entries, 5 * entry + 4)
    this.#times = withRoom(this.#times, entry)
    this.#entries.set([this.#latest[record], link, spell, this.#texts.add(host), this.#texts.add(process)], 5 * entry)
    this.#times[entry] = time
    this.#latest[record] = entry
  }

  *eventsOf(record: number): Generator<Logged> {
    const [entries, texts] = [this.#entries, this.#texts.list]
    for (let at = 5 * this.#latest[record]; at; at = 5 * entries[at])
      yield {
        link: entries[at + 1],
        spell: entries[at + 2],
        host: texts[entries[at + 3]],
        process: texts[entries[at + 4]],
        time: this.#times[at / 5]
      }
  }
}
