// What ties the report to the audit log, to its predecessor and to its signer.
import { formatFingerprint } from '#shared/fingerprint.ts'
import { counted, formatTime } from '#shared/format.ts'
import type { ReportContent } from './content.ts'
import { STYLE, type Pages } from './pages.ts'
import { fact } from './rows.ts'

export function drawRecord(pages: Pages, { log, predecessor, key, site }: ReportContent): void {
  const zone = site.timeZone
  const failed = log.filter(({ result }) => result === 'failed').length
  pages.heading('Audit log and signature')
  pages.paragraph(
    "Each entry's hash covers the one before it, so the head hash stands for the whole log. That shows tampering; it cannot stop a local administrator. " +
      'To check this report, run plumbline verify on its folder and compare the fingerprint with one that you got from the site another way.',
    STYLE.label
  )
  pages.draw(
    fact(
      pages,
      'Audit log',
      `${counted(log.length, 'entry', 'entries')}, with ${counted(failed, 'failed attempt')}, all in audit-log.csv`
    ),
    fact(pages, 'Head hash', log.at(-1)!.hash, STYLE.code),
    fact(pages, 'Site key', `Made by ${key.createdBy}, ${formatTime(key.createdAt, zone)}`),
    fact(pages, 'Fingerprint', formatFingerprint(key.fingerprint), STYLE.code),
    ...(predecessor
      ? [
          fact(
            pages,
            'Predecessor',
            `Report ${predecessor.id}, by ${predecessor.createdBy}, ${formatTime(predecessor.createdAt, zone)}`
          ),
          fact(pages, 'Its manifest', predecessor.sha256, STYLE.code)
        ]
      : [fact(pages, 'Predecessor', "None: this is the site's first report")]),
    ...(predecessor && predecessor.fingerprint !== key.fingerprint
      ? [
          fact(pages, 'Caution', 'The site key has been replaced since that report', STYLE.strong),
          fact(pages, 'Earlier key', formatFingerprint(predecessor.fingerprint), STYLE.code)
        ]
      : [])
  )
}
