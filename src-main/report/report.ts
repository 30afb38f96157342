// A report is a folder: the PDF, the lists, and a manifest of their hashes.
import { createHash } from 'node:crypto'
import { isoTime } from '../exchange/csv.ts'
import type { ReportContent, ReportFile } from './content.ts'
import { drawDetection } from './detection.ts'
import { drawFindings } from './findings.ts'
import { approvalsCsv, findingsCsv, findingsJson, inputsCsv, mutesCsv } from './lists.ts'
import { Pages } from './pages.ts'
import { drawProvenance } from './provenance.ts'
import { drawSummary } from './summary.ts'

const MANIFEST_FORMAT = 'plumbline-report'
const MANIFEST_VERSION = 1
const SIMULATED =
  'SIMULATED PLANT · Everything in this report comes from a simulation. It is not evidence about any real site.'

function renderPdf(content: ReportContent): Promise<Uint8Array> {
  const { site, createdBy, createdAt, version } = content
  const pages = new Pages({
    Title: `Audit report: ${site.name}`,
    Author: createdBy,
    Creator: `Plumbline ${version}`,
    CreationDate: new Date(createdAt)
  })
  drawSummary(pages, content)
  pages.newPage()
  drawProvenance(pages, content)
  drawDetection(pages, content)
  drawFindings(pages, content)
  return pages.finish(`Plumbline ${version} · ${site.name}`, site.simulated ? SIMULATED : null)
}

function manifestOf({ site, createdBy, createdAt, version }: ReportContent, files: ReportFile[]): string {
  const manifest = {
    format: MANIFEST_FORMAT,
    version: MANIFEST_VERSION,
    plumbline: version,
    site,
    createdBy,
    createdAt: isoTime(createdAt),
    files: files.map(({ name, bytes }) => ({
      name,
      bytes: bytes.length,
      sha256: createHash('sha256').update(bytes).digest('hex')
    }))
  }
  return `${JSON.stringify(manifest, null, 2)}\n`
}

const textFile = (name: string, text: string): ReportFile => ({ name, bytes: new TextEncoder().encode(text) })

/** The PDF comes first and the manifest last. */
export async function renderReport(content: ReportContent): Promise<ReportFile[]> {
  const files = [
    { name: 'report.pdf', bytes: await renderPdf(content) },
    textFile('findings.csv', findingsCsv(content.findings)),
    textFile('findings.json', findingsJson(content.findings)),
    textFile('under-threshold.csv', findingsCsv(content.under)),
    textFile('mutes.csv', mutesCsv(content.mutes)),
    textFile('inputs.csv', inputsCsv(content.imports)),
    textFile('approved-links.csv', approvalsCsv(content.baselines))
  ]
  return [...files, textFile('manifest.json', manifestOf(content, files))]
}
