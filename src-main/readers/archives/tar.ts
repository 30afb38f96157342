import { setImmediate as settled } from 'node:timers/promises'
import type { Input } from '../input.ts'
import { CUT_OFF, DAMAGED, type Member, type Members } from './archive.ts'

const BLOCK = 512
/** The library's types lack this option. */
const OLD_TARS_TOO: object = { allowUnknownFormat: true }

/** By the header's checksum, which the oldest kind of tar has too. It counts its own eight bytes as spaces. */
export function isTar(head: Buffer): boolean {
  if (head.length < BLOCK || (!head.subarray(0, 100).includes(0) && head.toString('latin1', 257, 262) !== 'ustar'))
    return false
  const sum = head.subarray(0, BLOCK).reduce((total, byte, at) => total + (at >= 148 && at < 156 ? 32 : byte), 0)
  return parseInt(head.toString('latin1', 148, 156), 8) === sum
}

/** Fed by hand: a pipeline would drop what a cut-off member holds. */
export async function unpackTar(input: Input, members: Members): Promise<void> {
  const tar = (await import('tar-stream')).extract(OLD_TARS_TOO)
  const state: { member: Member | null; isDamaged: boolean; thrown?: unknown } = { member: null, isDamaged: false }
  const guarded = (step: () => void): void => {
    try {
      if (!state.thrown) step()
    } catch (error) {
      state.thrown = error
    }
  }
  tar.on('error', () => (state.isDamaged = true))
  tar.on('entry', ({ type, name }, content, next) => {
    guarded(() => (state.member = type === 'file' || type === 'contiguous-file' ? members.begin(name) : null))
    content.on('error', () => undefined)
    content.on('data', (chunk) => guarded(() => state.member?.write(chunk as Buffer)))
    content.on('end', () => {
      state.member?.end('whole')
      state.member = null
      next()
    })
  })

  let bytes = 0
  try {
    for await (const chunk of input.bytes({ showsProgress: true })) {
      bytes += chunk.length
      tar.write(chunk)
      await settled()
      if (state.thrown) throw state.thrown as Error
      if (state.isDamaged) return members.refuse(DAMAGED)
    }
    if (state.member || input.isCutOff || bytes % BLOCK) members.refuse(CUT_OFF)
  } finally {
    state.member?.end('cut off')
    tar.destroy()
  }
}
