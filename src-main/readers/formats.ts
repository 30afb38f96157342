import { csvReader } from './csv.ts'
import { jsonLinesReader } from './json-lines.ts'
import type { Reader } from './reader.ts'

/** The first reader that recognises a file reads it. CSV takes any text, so it stays last. */
export const FORMATS: Reader[] = [jsonLinesReader, csvReader]
