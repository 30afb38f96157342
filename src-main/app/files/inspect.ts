import type { Receipt } from '#shared/events.ts'
import type { Shelf } from '../../network/buckets.ts'
import { Learner } from '../../network/learner.ts'
import type { Sink } from '../../readers/reader.ts'
import { withScratch } from './gather.ts'
import { openInput } from './open.ts'
import { networkFrom, readInputs, type ReadContext } from './read.ts'
import { receiptOfAll, sizedReceipt } from './receipts.ts'
import { shelfIn } from './shelf.ts'
import type { DataFile, Taker } from './together.ts'

/** Learns the whole, and notes the links of each file of a folder or an archive. */
class Inspection implements Taker {
  readonly whole: Learner
  readonly parts = new Map<DataFile, Set<number>>()
  /** The names of each file's signals. */
  readonly signals = new Map<DataFile, string[]>()
  readonly #path: string

  constructor(path: string, shelf: Shelf) {
    this.whole = new Learner(shelf)
    this.#path = path
  }

  sinkFor(file: DataFile): Sink {
    const { whole } = this
    const signals: Sink['signals'] = (traces) =>
      void this.signals.set(
        file,
        traces.map(({ name }) => name)
      )
    if (file.path === this.#path) return { event: whole.event.bind(whole), link: whole.link.bind(whole), signals }
    const part = new Set<number>()
    this.parts.set(file, part)
    return {
      signals,
      event(event, repeat) {
        whole.event(event, repeat)
        part.add(whole.numberOf(event, repeat))
      },
      link(ends, details) {
        whole.link(ends, details)
        part.add(whole.numberOf(ends))
      }
    }
  }
}

export async function inspectFile(path: string, context: ReadContext): Promise<Receipt> {
  const input = await openInput(path)
  if (input.isPlnet) return (await networkFrom(input, context)).receipt
  return withScratch(context.scratch, async (scratch) => {
    const newTaker = (): Inspection => new Inspection(path, shelfIn(scratch))
    const { taker, read, refused } = await readInputs([input], newTaker, { ...context, scratch })
    const events = receiptOfAll(read, refused, taker.whole.finish())
    const signals = new Set([...taker.signals.values()].flat()).size
    const receipt = { ...events, entities: events.entities + signals, signals }
    if (!taker.parts.size) return receipt
    const files = read.map(({ file, reading }) => ({
      file: file.name,
      ...sizedReceipt(reading, taker.whole.sizeOf(taker.parts.get(file)!), taker.signals.get(file)?.length)
    }))
    return { ...receipt, files }
  })
}
