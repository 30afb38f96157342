// What a receipt has to say of a file's times and record numbers, the same in the window, the terminal and the report.
import type { Receipt } from './events.ts'
import { formatOffset } from './feeds.ts'
import { counted, formatCount, formatTime } from './format.ts'

const MOST_NAMED = 3

type Facts = Pick<Receipt, 'gaps' | 'numberGaps' | 'outlying' | 'clockOffset'>

const firstFew = (texts: string[], count: number): string =>
  texts.slice(0, MOST_NAMED).join('; ') + (count > MOST_NAMED ? `; and ${formatCount(count - MOST_NAMED)} more` : '')

export function contentsInWords({ entities, links, signals, kind }: Receipt): string {
  const network = `${counted(entities, 'entity', 'entities')} and ${counted(links, 'link')}`
  if (kind === 'signals') return counted(signals, 'signal')
  return signals ? `${network}, with ${counted(signals, 'signal')}` : network
}

export function remarksOn({ gaps, numberGaps, outlying, clockOffset }: Facts, zone: string): [string, string][] {
  const shown = (time: string): string => formatTime(Date.parse(time), zone)
  const remarks: [string, string][] = []
  if (clockOffset) remarks.push(['Clock offset', `${formatOffset(clockOffset)} was added to every time`])
  if (gaps) {
    const spans = gaps.longest.map(({ from, until }) => `${shown(from)} until ${shown(until)}`)
    remarks.push(['Gaps in time', firstFew(spans, gaps.count)])
  }
  if (numberGaps) {
    const runs = numberGaps.longest.map(({ series, from, to }) => `${series} ${from}${to > from ? ` to ${to}` : ''}`)
    remarks.push([
      'Gaps in numbers',
      `${counted(numberGaps.missing, 'record')} missing: ${firstFew(runs, numberGaps.count)}`
    ])
  }
  if (outlying)
    remarks.push([
      'Outlying times',
      `${counted(outlying.records, 'record')}, such as ${shown(outlying.example)}. Check the clock`
    ])
  return remarks
}
