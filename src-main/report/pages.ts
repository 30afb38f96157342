// A4 pages filled from the top with rows of text. Lengths are in points.
import { buffer } from 'node:stream/consumers'
import PDFDocument from 'pdfkit'
import { fontPath, Typeface, type Face } from './typeface.ts'

export const GREY = {
  ink: '#22262a',
  soft: '#5b636b',
  line: '#d5d9dd',
  wash: '#f1f3f4',
  paper: '#ffffff'
}

export interface Style {
  face: Face
  size: number
  colour: string
}

export const STYLE = {
  title: { face: 'bold', size: 21, colour: GREY.ink },
  heading: { face: 'bold', size: 12.5, colour: GREY.ink },
  body: { face: 'regular', size: 9.5, colour: GREY.ink },
  strong: { face: 'bold', size: 9.5, colour: GREY.ink },
  label: { face: 'regular', size: 9.5, colour: GREY.soft },
  small: { face: 'regular', size: 8, colour: GREY.ink },
  note: { face: 'regular', size: 8, colour: GREY.soft },
  column: { face: 'bold', size: 8, colour: GREY.soft },
  code: { face: 'mono', size: 8, colour: GREY.ink }
} satisfies Record<string, Style>

export interface Cell {
  text: string
  style: Style
  /** Cells without one share what is left of the row. */
  width?: number
  align?: 'right'
  /** Longer text ends in an ellipsis. */
  mostLines?: number
}

export interface RowLook {
  padding?: number
  fill?: string
  ruled?: boolean
}

const PAGE = { width: 595.28, height: 841.89 }
export const LEFT = 50
export const WIDTH = PAGE.width - 2 * LEFT
const TOP = 58
const BOTTOM = PAGE.height - 60
const GUTTER = 8
const LEADING = 1.35
/** The share of a line's height that lies above its letters' feet. */
const ASCENT = 0.76
const BANNER_PADDING = 8
/** A heading needs this much of its section under it. */
const HEADING_ROOM = 110

interface SetCell extends Cell {
  x: number
  width: number
  lines: string[]
}

/** A row whose text is wrapped, so that its height is known before it is drawn. */
export interface Row extends RowLook {
  cells: SetCell[]
  lineCount: number
  lineHeight: number
  padding: number
  height: number
}

export const heightOf = (rows: Row[]): number => rows.reduce((total, row) => total + row.height, 0)

const rounded = (length: number): number => Math.round(length * 100) / 100

/** The operator that sets a fill colour written as #rrggbb. */
function fillOf(colour: string): string {
  const rgb = Number.parseInt(colour.slice(1), 16)
  return `${[16, 8, 0].map((shift) => rounded(((rgb >> shift) & 255) / 255)).join(' ')} rg`
}

export class Pages {
  y = TOP
  readonly #document: PDFKit.PDFDocument
  readonly #faces: Record<Face, Typeface>
  /** PDF operators for this page. Handed to pdfkit one by one, each would cost a buffer until the last page is numbered. */
  #pending: string[] = []

  constructor(info: PDFKit.DocumentInfo) {
    const document = new PDFDocument({
      size: 'A4',
      margin: 0,
      bufferPages: true,
      font: fontPath('regular'),
      lang: 'en',
      displayTitle: true,
      info
    })
    this.#document = document
    this.#faces = {
      regular: new Typeface(document, 'regular'),
      bold: new Typeface(document, 'bold'),
      mono: new Typeface(document, 'mono')
    }
  }

  get room(): number {
    return BOTTOM - this.y
  }

  newPage(): void {
    this.#flush().addPage()
    this.y = TOP
  }

  /** Turns the page unless this much fits on it, or would fit on none. */
  keepTogether(height: number): void {
    if (height > this.room && height <= BOTTOM - TOP) this.newPage()
  }

  set(cells: Cell[], { padding = 2, ...look }: RowLook = {}): Row {
    const inset = look.fill ? GUTTER : 0
    const fixed = cells.reduce((total, cell) => total + (cell.width ?? 0), 0)
    const share = (WIDTH - 2 * inset - GUTTER * (cells.length - 1) - fixed) / cells.filter((cell) => !cell.width).length
    let x = LEFT + inset
    const set = cells.map((cell) => {
      const { text, style, width = share, mostLines = Infinity } = cell
      let lines = this.#faces[style.face].wrap(text, style.size, width)
      if (lines.length > mostLines)
        lines = [...lines.slice(0, mostLines - 1), `${lines[mostLines - 1].replace(/.$/u, '')}…`]
      const placed = { ...cell, x, width, lines }
      x += width + GUTTER
      return placed
    })
    const lineCount = Math.max(...set.map((cell) => cell.lines.length))
    const lineHeight = LEADING * Math.max(...cells.map((cell) => cell.style.size))
    return { ...look, cells: set, lineCount, lineHeight, padding, height: lineCount * lineHeight + 2 * padding }
  }

  /** Keeps the rows on one page if they fit on one. A row taller than a page runs on. */
  draw(...rows: Row[]): void {
    this.keepTogether(heightOf(rows))
    for (const row of rows) {
      this.keepTogether(row.height)
      const padding = 2 * row.padding
      for (let from = 0; from < row.lineCount;) {
        this.keepTogether(row.lineHeight + padding)
        const fitting = Math.max(1, Math.floor((this.room - padding) / row.lineHeight))
        const count = Math.min(fitting, row.lineCount - from)
        const height = count * row.lineHeight + padding
        if (row.fill) this.box(LEFT, this.y, WIDTH, height, row.fill)
        this.#write(row, this.y + row.padding, from, from + count)
        this.y += height
        from += count
      }
      if (row.ruled) this.box(LEFT, this.y, WIDTH, 0.5, GREY.line)
    }
  }

  paragraph(text: string, style: Style = STYLE.body): void {
    this.draw(this.set([{ text, style }]))
  }

  heading(text: string): void {
    if (this.y > TOP) this.y += 18
    this.keepTogether(HEADING_ROOM)
    this.#document.outline.addItem(text)
    this.draw(this.set([{ text, style: STYLE.heading }], { padding: 4 }))
  }

  box(x: number, y: number, width: number, height: number, colour: string): void {
    this.#pending.push(`${fillOf(colour)} ${[x, y, width, height].map(rounded).join(' ')} re f`)
  }

  /** `path` is as in SVG, here and in `line`. */
  area(path: string, colour: string): void {
    if (path) this.#flush().path(path).fill(colour)
  }

  line(path: string, colour: string, width: number, dash?: number): void {
    if (!path) return
    const document = this.#flush().save().lineWidth(width).lineCap('round').lineJoin('round')
    if (dash) document.dash(dash, { space: dash })
    document.path(path).stroke(colour).restore()
  }

  /** One line of text at a place of its own, as in a drawing. */
  label(cell: Cell, x: number, top: number, width: number): void {
    const row = this.set([cell])
    this.#write({ ...row, cells: [{ ...cell, x, width, lines: [cell.text] }] }, top)
  }

  /** Puts the footer and the banners on every page. */
  finish(footer: string, banners: string[]): Promise<Uint8Array> {
    const { count } = this.#flush().bufferedPageRange()
    const style = { ...STYLE.column, colour: GREY.paper }
    const rows = banners.map((text) => this.set([{ text, style, mostLines: 2 }], { padding: 0 }))
    for (let page = 0; page < count; page++) {
      this.#document.switchToPage(page)
      this.box(0, 0, PAGE.width, heightOf(rows) + 2 * BANNER_PADDING, GREY.soft)
      rows.forEach((row, i) => this.#write(row, BANNER_PADDING + heightOf(rows.slice(0, i))))
      this.box(LEFT, BOTTOM + 16, WIDTH, 0.5, GREY.line)
      const cells: Cell[] = [
        { text: footer, style: STYLE.note, mostLines: 1 },
        { text: `Page ${page + 1} of ${count}`, style: STYLE.note, width: 90, align: 'right' }
      ]
      this.#write(this.set(cells), BOTTOM + 22)
      this.#flush()
    }
    this.#document.end()
    return buffer(this.#document)
  }

  /** A cell at a time, so that a wrapped name is copied and read aloud in one piece. */
  #write({ cells, lineHeight }: Row, top: number, from = 0, until = Infinity): void {
    for (const { lines, style, x, width, align } of cells) {
      lines.slice(from, until).forEach((text, i) => {
        if (!text) return
        const runs = this.#faces[style.face].runs(text)
        const left = align ? x + width - style.size * runs.reduce((total, run) => total + run.width, 0) : x
        const shown = runs.map(({ font, codes }) => {
          ;(this.#document.page.fonts as Record<string, unknown>)[font.id] ??= font.ref()
          return `/${font.id} ${style.size} Tf <${codes}> Tj`
        })
        // pdfkit counts down from the page's top, so letters are turned upright again.
        const place = `1 0 0 -1 ${rounded(left)} ${rounded(top + (i + ASCENT) * lineHeight)} Tm`
        this.#pending.push(`BT ${fillOf(style.colour)} ${place} ${shown.join(' ')} ET`)
      })
    }
  }

  #flush(): PDFKit.PDFDocument {
    if (this.#pending.length) this.#document.addContent(this.#pending.join('\n'))
    this.#pending = []
    return this.#document
  }
}
