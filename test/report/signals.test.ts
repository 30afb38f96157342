import { extractText, getDocumentProxy, getResolvedPDFJS } from 'unpdf'
import { describe, expect, it } from 'vitest'
import type { StoredFinding } from '#shared/findings.ts'
import { linesOf } from '#shared/plot-lines.ts'
import { plotInWords } from '#shared/signal-wording.ts'
import type { Plot } from '#shared/signals.ts'
import { renderReport } from '../../src-main/report/report.ts'
import { detectSignals } from '../../src-main/signals/detect.ts'
import { learnSignals } from '../../src-main/signals/learn.ts'
import { exampleContent, exampleFinding, KEY } from './example.ts'
import { faults, TAGS, tankRows } from './tank.ts'

const seriesIn = (rows: ReturnType<typeof tankRows>) =>
  TAGS.map((name, signal) => ({
    name,
    unit: name.endsWith('FLOW') ? 'm³/h' : '',
    times: Float64Array.from(rows, ({ time }) => time),
    values: Float64Array.from(rows, ({ values }) => values[signal])
  }))

const model = await learnSignals(seriesIn(tankRows(1440)))
const findings = detectSignals(model, seriesIn(tankRows(720, 1440, faults))).findings.map((finding, place) =>
  exampleFinding(place + 1, { ...finding, id: place + 1 })
)

async function reportOf(findings: StoredFinding[]) {
  const files = await renderReport(exampleContent({ findings }), KEY)
  const pdf = await getDocumentProxy(new Uint8Array(files[0].bytes))
  const text = (await extractText(pdf, { mergePages: true })).text.replace(/\s+/g, ' ')
  const list = (name: string) => new TextDecoder().decode(files.find((file) => file.name === name)!.bytes)
  return { pdf, text, list }
}

const plotOf = (measured: Plot['measured'], changes: Partial<Plot> = {}): Plot => ({
  signal: 'Level',
  unit: 'm',
  inputs: [],
  band: 1,
  times: measured.map((_, row) => row * 1000),
  measured,
  expected: measured.map((value) => (value === null ? null : 5)),
  ...changes
})

describe('a report with signal findings', () => {
  it('names the fault, the causes and the broken invariants, and describes each plot', async () => {
    const { text } = await reportOf(findings)
    expect(text).toMatch(/Process fault Open.*Likeliest causes 1\. FT101_FLOW/)
    expect(text).toMatch(
      /FT101_FLOW in finding \d, in m³\/h.*farthest outside its normal band at 2026-03-03 0[45]:\S+ Europe\/Oslo/
    )
    expect(text).toMatch(/Broken invariants of finding \d Rows.*→ explains → FT101_FLOW/)
    expect(text).toMatch(/Frozen sensor Open.*Signals affected 1\. TT101_TEMPERATURE/)
    expect(text).not.toMatch(/Records of finding|undefined|NaN/)
  })

  it('draws every row of a plot as a vector line', async () => {
    const { OPS } = await getResolvedPDFJS()
    const { pdf } = await reportOf(findings.slice(0, 1))
    const pages = await Promise.all(
      Array.from({ length: pdf.numPages }, async (_, page) => (await pdf.getPage(page + 1)).getOperatorList())
    )
    const fnArray = pages.flatMap((page) => page.fnArray)
    const argsArray = pages.flatMap((page) => page.argsArray)
    const strokes = argsArray.filter((args, at) => fnArray[at] === OPS.constructPath && args[0] === OPS.stroke)
    // Each step of a path is an operation and a point, and a line starts with its first point twice.
    expect(strokes.map(([, [path]]) => path.length / 3 - 1)).toContain(findings[0].evidence.plots![0].times.length)
    expect(fnArray).not.toContain(OPS.paintImageXObject)
  })

  it('lists the fault, and the rows of the plots with ISO times', async () => {
    const { list } = await reportOf(findings)
    expect(list('findings.csv')).toMatch(/,signal,process,[^]*,signal,frozen,/)
    expect(JSON.parse(list('findings.json'))[0].evidence.plots[0].times[0]).toMatch(/^2026-03-03T\S+Z$/)
  })

  it('draws a signal that is missing, constant or seen once', async () => {
    const plots = [plotOf([null, null]), plotOf([5, 5], { band: 0 }), plotOf([9])]
    const { text } = await reportOf([
      { ...findings[0], first: 0, last: 0, evidence: { ...findings[0].evidence, plots } }
    ])
    expect(text).toContain('Level has no good value in this stretch.')
    expect(text).toContain('Level reads 5 m and stays inside its normal band.')
    expect(text).toContain('9 m, where 5 m was expected.')
  })
})

describe('a plot', () => {
  it('marks what lies outside the band in an episode, and draws no line across a gap', () => {
    const times = [0, 1, 2, 3, 4, 500]
    expect(linesOf(plotOf([5, 6, 7, null, 3, 5], { times }), { from: 0, until: 3 })).toMatchObject({
      times: [0, 1, 2, 3, 4, 5, 500],
      measured: [5, 6, 7, null, 3, null, 5],
      high: [6, 6, 6, null, 6, null, 6],
      outside: [null, null, 7, null, null, null, null]
    })
  })

  it('is described by the rows in view alone', () => {
    expect(plotInWords(plotOf([5, 5.5, 90]), { from: 0, until: 1000 }, 'UTC')).toBe(
      'Level reads 5 to 5.5 m and stays inside its normal band.'
    )
  })
})
