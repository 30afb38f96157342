// Event Viewer's CSV export. It has no column for the computer, and its times are local and in the locale's spelling.
import { HOUR } from '../calendar.ts'
import { surveyed } from '../logs/log-times.ts'
import type { Reader } from '../reader.ts'
import type { Row, Table } from '../table.ts'
import { TimeColumn } from '../time-column.ts'
import { spellingOf } from '../time-spelling.ts'
import { EventMaker } from './events.ts'
import { messageFields } from './message.ts'
import { providerKey, utcTime, wholeNumber, zoneAhead, type Fields } from './record.ts'
import { mayLag } from './sysmon.ts'
import { EVENT_ID, shapeOf, SOURCE, TIME, viewerRows } from './viewer-rows.ts'

/** More than the change to or from summer time, which may lie between two rows. */
const CLOCK_CHANGE = 1.5 * HOUR
const ROWS_SEARCHED = 20_000

const fieldsOf = ({ cells }: Row): Fields =>
  messageFields(cells[SOURCE], Number(cells[EVENT_ID]), cells[cells.length - 1])

/** The system's own session acts under the computer's name and a dollar sign. */
function computerIn(field: Fields): string | undefined {
  const name = field('SubjectUserName')
  return name.endsWith('$') && Number(field('SubjectLogonId')) === 0x3e7 ? name.slice(0, -1) : undefined
}

async function firstComputer(table: Table): Promise<string> {
  let searched = 0
  for await (const rows of table.rows()) {
    for (const row of rows) {
      const computer = row.fault ? undefined : computerIn(fieldsOf(row))
      if (computer) return computer
    }
    if ((searched += rows.length) > ROWS_SEARCHED) break
  }
  return ''
}

/** Korean and Chinese put their word for the half of the day before the clock. */
const withHalfLast = (text: string): string =>
  text.replace(/(?:오전|上午|午前) ?([\d:]+)$/, '$1 AM').replace(/(?:오후|下午|午後) ?([\d:]+)$/, '$1 PM')

function readingsOf(text: string): number[] {
  const spelling = spellingOf(text)
  if (spelling?.kind === 'either order') return [spelling.dmy, spelling.mdy]
  return spelling?.kind === 'certain' ? [spelling.shown] : []
}

/** A Sysmon row shows both its local time and UTC, which settles the zone and date order of the row after it. */
function timeBeside(text: string, known: { text: string; time: number } | undefined): number {
  if (!known) return NaN
  const aheads = readingsOf(known.text).map((shown) => zoneAhead(shown, known.time))
  const order = aheads.findIndex((ahead) => !Number.isNaN(ahead))
  return order < 0 ? NaN : readingsOf(text)[order] - aheads[order]
}

export const viewerCsvReader: Reader = {
  recognises: (head) => shapeOf(head) !== undefined,

  async read(job) {
    const shape = shapeOf(job.input.head)
    if (!shape) throw new Error('The file is not an export of Event Viewer.')
    const table: Table = {
      header: ['level', 'time', 'source', 'id', 'category', 'message'],
      headerLine: 1,
      async *rows(showsProgress) {
        for await (const rows of viewerRows(job.input, shape, showsProgress)) {
          for (const row of rows) if (!row.fault) row.cells[TIME] = withHalfLast(row.cells[TIME])
          yield rows
        }
      }
    }
    const events = new EventMaker(job, 'line')
    const times = new TimeColumn(table, TIME, job)
    let computer = await firstComputer(table)
    let known: { text: string; time: number } | undefined
    for await (const rows of table.rows(true)) {
      for (const row of rows) {
        if (row.fault) {
          events.skip(row.fault, row.line)
          continue
        }
        const [text, provider, field] = [row.cells[TIME], row.cells[SOURCE].trim(), fieldsOf(row)]
        const id = wholeNumber(row.cells[EVENT_ID].trim())
        const own = providerKey(provider) === 'sysmon' ? utcTime(field('UtcTime').trim()) : NaN
        if (!Number.isNaN(own) && !mayLag(id)) known = { text, time: own }
        let time = known?.time === own ? own : timeBeside(text, known)
        if (!Number.isNaN(own) && !(Math.abs(time - own) > CLOCK_CHANGE)) time = own
        if (Number.isNaN(time)) time = times.read(text)
        if (times.needsSurvey) time = await surveyed(times, text)
        computer = computerIn(field) ?? computer
        events.take({ provider, id, time: () => time, computer, channel: '', number: NaN, field }, row.line)
      }
    }
    return { format: 'windows-csv', kind: 'events' }
  }
}
