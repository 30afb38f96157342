// JSON lines, or an array of objects: the log of a known tool, or else a table.
import { JSON_KINDS, type JsonObject } from './json-kinds.ts'
import { isJson, jsonRecordsOf } from './json-records.ts'
import type { Input } from './input.ts'
import type { Reader } from './reader.ts'

const RECORDS_SAMPLED = 200

async function firstObjects(input: Input): Promise<JsonObject[]> {
  const objects: JsonObject[] = []
  let seen = 0
  for await (const records of jsonRecordsOf(input)) {
    for (const { value } of records) {
      if (value) objects.push(value)
      if (++seen === RECORDS_SAMPLED) return objects
    }
  }
  return objects
}

export const jsonLinesReader: Reader = {
  recognises: isJson,

  async read(job) {
    const { input, tally } = job
    const sample = await firstObjects(input)
    const fits = JSON_KINDS.map((kind) => sample.filter((record) => kind.fits(record)).length)
    const best = Math.max(0, ...fits)
    if (best === 0) throw input.refusal({ cause: 'The JSON is of no known kind.', remedy: 'Export it as a table.' })
    const kind = JSON_KINDS[fits.indexOf(best)]
    const reader = kind.open(job)
    for await (const records of jsonRecordsOf(input, true)) {
      for (const record of records) {
        if (record.value) reader.take(record.value, record.line)
        else tally.skip(record.fault, `line ${record.line}`)
      }
    }
    reader.finish?.()
    return { format: kind.format, kind: 'events' }
  }
}
