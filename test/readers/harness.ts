import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { InputError, type Problem } from '#shared/errors.ts'
import type { LinkEnds, PlantEvent } from '#shared/events.ts'
import { readFile } from '../../src-main/readers/read-file.ts'
import type { LinkDetails, ReadOptions } from '../../src-main/readers/reader.ts'

export const folder = mkdtempSync(join(tmpdir(), 'plumbline-readers-'))
afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))

export const HEADER = 'time,source,source_type,relation,target,target_type'
export const ROWS = [
  '2026-03-02T08:05:09Z,hmi-01,host,talks,plc-07,host',
  '2026-03-14T00:30:59Z,Müller,user,logon,hmi-01,host',
  '2026-03-25T23:59:01Z,view.exe,process,write,shift report.txt,file'
]

export const lines = (...texts: string[]) => `${texts.join('\n')}\n`

export async function readPath(path: string, options: Partial<ReadOptions> = {}, wantsDetails = false) {
  const events: PlantEvent[] = []
  const links: (LinkEnds & LinkDetails)[] = []
  const reading = await readFile(
    path,
    {
      wantsDetails,
      event: (event) => events.push(event),
      link: (ends, details) => links.push({ ...ends, ...details })
    },
    { timeZone: 'UTC', ...options }
  )
  return { ...reading, events, links }
}

let files = 0

/** The file's name says nothing of its format. */
export function read(content: string | Uint8Array, options: Partial<ReadOptions> = {}, wantsDetails = false) {
  const path = join(folder, `${++files}.dat`)
  writeFileSync(path, content)
  return readPath(path, options, wantsDetails)
}

export async function problemOf(reading: Promise<unknown>): Promise<Problem> {
  const outcome = await reading.catch((error: unknown) => error)
  if (outcome instanceof InputError) return outcome.problem
  throw new Error('The file was not refused.', { cause: outcome })
}
