// The bundled fonts, and text made fit for them.
import { fileURLToPath } from 'node:url'
import { spellCodePoint } from '../exchange/code-point.ts'

const FILES = { regular: 'DejaVuSansCondensed', bold: 'DejaVuSansCondensed-Bold', mono: 'DejaVuSansMono' }
export type Face = keyof typeof FILES

export const fontPath = (face: Face): string =>
  fileURLToPath(import.meta.resolve(`dejavu-fonts-ttf/ttf/${FILES[face]}.ttf`))

/** The opened font, which pdfkit keeps but does not declare. */
interface WithFont {
  _font: { font: { hasGlyphForCodePoint(codePoint: number): boolean } }
}

/** Controls and invisible marks, with which one name can pass for another. */
const UNSEEN = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u
const BREAK_AFTER = ' \\/'

export class Typeface {
  readonly #document: PDFKit.PDFDocument
  readonly #path: string
  /** At size 1. Null for a character that must be spelled out. */
  readonly #widths = new Map<string, number | null>()

  constructor(document: PDFKit.PDFDocument, face: Face) {
    this.#document = document
    this.#path = fontPath(face)
  }

  /** By path, as the document's first font is named: under a second name, pdfkit would open the file at every use. */
  use(size: number): PDFKit.PDFDocument {
    return this.#document.font(this.#path, size)
  }

  /** Breaks after a space or a folder's name where it can, and within a name where it must. */
  wrap(text: string, size: number, width: number): string[] {
    const lines: string[] = []
    const room = width / size
    let line = ''
    let word = ''
    let lineWidth = 0
    let wordWidth = 0
    for (const character of this.#printable(text)) {
      const advance = this.#widthOf(character)!
      if (character !== ' ' && lineWidth + wordWidth + advance > room) {
        if (!line) [line, word, wordWidth] = [word, '', 0]
        lines.push(line)
        line = ''
        lineWidth = 0
      }
      word += character
      wordWidth += advance
      if (BREAK_AFTER.includes(character)) {
        line += word
        lineWidth += wordWidth
        word = ''
        wordWidth = 0
      }
    }
    lines.push(line + word)
    return lines
  }

  #printable(text: string): string {
    return text.replace(/[^ -~]/gu, (character) =>
      this.#widthOf(character) === null ? spellCodePoint(character) : character
    )
  }

  #widthOf(character: string): number | null {
    let width = this.#widths.get(character)
    if (width === undefined) {
      const document = this.use(1)
      const { font } = (document as unknown as WithFont)._font
      const shows = !UNSEEN.test(character) && font.hasGlyphForCodePoint(character.codePointAt(0)!)
      this.#widths.set(character, (width = shows ? document.widthOfString(character) : null))
    }
    return width
  }
}
