import type { Receipt } from '#shared/events.ts'
import { networkFrom, openInput, type ReadContext } from './read.ts'

export const inspectFile = async (file: string, context: ReadContext): Promise<Receipt> =>
  (await networkFrom(await openInput(file), context)).receipt
