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
  readonly #path: string

  constructor(path: string, shelf: Shelf) {
    this.whole = new Learner(shelf)
    this.#path = path
  }

  sinkFor(file: DataFile): Sink {
    const { whole } = this
    if (file.path === this.#path) return whole
    const part = new Set<number>()
    this.parts.set(file, part)
    return {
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
    const receipt = receiptOfAll(read, refused, taker.whole.finish())
    if (!taker.parts.size) return receipt
    const files = read.map(({ file, reading }) => ({
      file: file.name,
      ...sizedReceipt(reading, taker.whole.sizeOf(taker.parts.get(file)!))
    }))
    return { ...receipt, files }
  })
}
