import fc from 'fast-check'
import { expect, it } from 'vitest'
import { InputError } from '#shared/errors.ts'
import { GRAPHS } from '../graphs/samples.ts'
import { read } from '../harness.ts'
import { ARGUS, AUDITD, NFDUMP, SURICATA, SYSLOG, ZEEK } from './samples.ts'

const INSERTS = [
  '',
  '"',
  '=',
  ' ',
  '\t',
  '\n',
  '\\',
  '|',
  ',',
  ':',
  '<',
  '{',
  '[',
  '\0',
  '-1',
  '9'.repeat(30),
  'null',
  '__proto__'
]
const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...INSERTS), fc.constantFrom(1, 1, 1, 2000))

it.each(Object.entries({ AUDITD, ZEEK, SURICATA, NFDUMP, ARGUS, SYSLOG, ...GRAPHS }))(
  'reads or clearly refuses mutated %s',
  async (_, sample) => {
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 6 }), async (edits) => {
      const text = edits.reduce((whole, [place, length, insert, times]) => {
        const at = place % whole.length
        return whole.slice(0, at) + insert.repeat(times) + whole.slice(at + length)
      }, sample)
      const log = await read(text, {}, true).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error
      })
      if (!log) return
      expect(Object.values(log.skipped).reduce((sum, count) => sum + count, log.used)).toBe(log.records)
      for (const { source, target } of [...log.events, ...log.links]) expect(source && target).toBeTruthy()
      for (const { time } of log.events) expect(Number.isInteger(time)).toBe(true)
    })
    await fc.assert(property, { seed: 5, numRuns: 60 })
  }
)
