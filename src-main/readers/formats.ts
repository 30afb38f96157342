import { captureReader } from './capture/capture.ts'
import { csvReader } from './csv.ts'
import { jsonLinesReader } from './json-lines.ts'
import type { Reader } from './reader.ts'
import { eventXmlReader } from './windows/event-xml.ts'
import { evtxReader } from './windows/evtx.ts'
import { viewerCsvReader } from './windows/viewer-csv.ts'

/** The first reader that recognises a file reads it. CSV takes any text, so it stays last. */
export const FORMATS: Reader[] = [
  captureReader,
  evtxReader,
  eventXmlReader,
  viewerCsvReader,
  jsonLinesReader,
  csvReader
]
