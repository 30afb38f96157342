// Which feed a file belongs to, if nobody says.
import type { Signs } from '../../store/feeds.ts'
import type { ReadFile } from '../files/together.ts'

const MONTH = /(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)(?![a-z])/g

/** What stays of a file's name from one export to the next: `fw-2026-03-02 (1).log.2.gz` gives `fw-*.log`. */
export const patternOf = (name: string): string =>
  name
    .slice(name.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/\.gz$| ?\(\d+\)|[ -]+copy\b/g, '')
    .replace(/[.-]\d+$/, '')
    .replace(MONTH, '0')
    .replace(/\d(?:[\d_.: t-]*\d)?/g, '*')

export const signsOf = ({ file, reading, extent }: ReadFile): Required<Signs> => {
  const hosts = extent.hosts?.filter(Boolean) ?? []
  return { pattern: patternOf(file.name), format: reading.format, host: hosts.length === 1 ? hosts[0] : '' }
}

export const suggestedName = ({ pattern, format, host }: Required<Signs>): string =>
  `${pattern} (${format}${host && ` from ${host}`})`
