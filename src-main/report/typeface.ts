// The bundled fonts, and text made fit for them.
import { fileURLToPath } from 'node:url'
import { spellCodePoint } from '../exchange/code-point.ts'

const FILES = {
  regular: 'dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf',
  bold: 'dejavu-fonts-ttf/ttf/DejaVuSansCondensed-Bold.ttf',
  mono: 'dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf',
  // Plain to look at, but it has nearly every living script.
  fallback: '@fontsource/unifontex/files/unifontex-latin-400-normal.woff'
}
export type Face = Exclude<keyof typeof FILES, 'fallback'>

export const fontPath = (face: keyof typeof FILES): string => fileURLToPath(import.meta.resolve(FILES[face]))

/** An opened font, which pdfkit keeps but does not declare. Lengths are thousandths of its size. */
export interface Font {
  id: string
  font: { hasGlyphForCodePoint(codePoint: number): boolean }
  ref(): unknown
  /** With `features`, the text is shaped whole and not word by word. */
  encode(text: string, features?: string[]): [string[], { advanceWidth: number }[]]
}

/** Glyphs of one font: their codes in hex, and their width at size 1. */
export interface Run {
  font: Font
  codes: string
  width: number
}

/** Controls and invisible marks, with which one name can pass for another. */
const UNSEEN = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u
const RIGHT_TO_LEFT =
  /((?:(?=\p{L})[\p{scx=Arabic}\p{scx=Hebrew}]\p{M}*(?: +(?=\p{L})(?=[\p{scx=Arabic}\p{scx=Hebrew}]))?)+)/u
const BEYOND_ASCII = /[^ -~]/gu
const BREAK_AFTER = ' \\/'

function runOf(font: Font, text: string): Run {
  const [codes, positions] = font.encode(text, [])
  return {
    font,
    codes: codes.join(''),
    width: positions.reduce((sum, { advanceWidth }) => sum + advanceWidth, 0) / 1000
  }
}

export class Typeface {
  readonly #document: PDFKit.PDFDocument
  readonly #face: Face
  /** Null for a character that must be spelled out. */
  readonly #glyphs = new Map<string, Run | null>()

  constructor(document: PDFKit.PDFDocument, face: Face) {
    this.#document = document
    this.#face = face
  }

  /** Breaks after a space or a folder's name where it can, and within a name where it must. */
  wrap(text: string, size: number, width: number): string[] {
    const printable = this.#printable(text)
    const lines: string[] = []
    const room = width / size
    let [lineStart, wordStart, at, lineWidth, wordWidth] = [0, 0, 0, 0, 0]
    for (const character of printable) {
      const advance = this.#glyphOf(character)!.width
      if (character !== ' ' && lineWidth + wordWidth + advance > room) {
        if (wordStart === lineStart) [wordStart, wordWidth] = [at, 0]
        lines.push(printable.slice(lineStart, wordStart))
        lineStart = wordStart
        lineWidth = 0
      }
      at += character.length
      wordWidth += advance
      if (BREAK_AFTER.includes(character)) {
        lineWidth += wordWidth
        wordStart = at
        wordWidth = 0
      }
    }
    lines.push(printable.slice(lineStart))
    return lines
  }

  /** A line, from left to right. Only Arabic and Hebrew are shaped: shaping all text would take most of a report's time. */
  runs(line: string): Run[] {
    const runs: Run[] = []
    const printable = this.#printable(line)
    const parts = printable.search(BEYOND_ASCII) < 0 ? [printable] : printable.split(RIGHT_TO_LEFT)
    parts.forEach((part, i) => {
      if (i % 2) {
        const own = this.#open(this.#face)
        const isOwn = [...part].every((character) => this.#glyphOf(character)!.font === own)
        runs.push(runOf(isOwn ? own : this.#open('fallback'), part))
        return
      }
      for (const character of part) {
        const glyph = this.#glyphOf(character)!
        const last = runs.at(-1)
        if (last?.font === glyph.font) {
          last.codes += glyph.codes
          last.width += glyph.width
        } else runs.push({ ...glyph })
      }
    })
    return runs
  }

  #printable(text: string): string {
    return text.replace(BEYOND_ASCII, (character) => (this.#glyphOf(character) ? character : spellCodePoint(character)))
  }

  /** By path, as the document's first font is named: under a second name, pdfkit would open the file at every use. */
  #open(face: keyof typeof FILES): Font {
    return (this.#document.font(fontPath(face)) as unknown as { _font: Font })._font
  }

  #glyphOf(character: string): Run | null {
    let glyph = this.#glyphs.get(character)
    if (glyph === undefined) {
      const has = (face: keyof typeof FILES): boolean =>
        this.#open(face).font.hasGlyphForCodePoint(character.codePointAt(0)!)
      const face = UNSEEN.test(character) ? undefined : ([this.#face, 'fallback'] as const).find(has)
      this.#glyphs.set(character, (glyph = face ? runOf(this.#open(face), character) : null))
    }
    return glyph
  }
}
