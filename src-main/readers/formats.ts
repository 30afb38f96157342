import { captureReader } from './capture/capture.ts'
import { csvReader } from './csv.ts'
import { jsonGraphReader } from './graphs/json-graph.ts'
import { xmlGraphReader } from './graphs/xml-graph.ts'
import { jsonLinesReader } from './json-lines.ts'
import { auditdReader } from './logs/auditd.ts'
import { syslogReader } from './logs/syslog.ts'
import { zeekReader } from './logs/zeek.ts'
import type { Reader } from './reader.ts'
import { xlsxReader } from './xlsx/xlsx.ts'
import { eventXmlReader } from './windows/event-xml.ts'
import { evtxReader } from './windows/evtx.ts'
import { viewerCsvReader } from './windows/viewer-csv.ts'

/** The first reader that recognises a file reads it. CSV takes any text, so it stays last. */
export const FORMATS: Reader[] = [
  captureReader,
  evtxReader,
  eventXmlReader,
  viewerCsvReader,
  xmlGraphReader,
  jsonGraphReader,
  xlsxReader,
  jsonLinesReader,
  zeekReader,
  auditdReader,
  syslogReader,
  csvReader
]
