// The filters of a list of findings, as SQL.
import type { Request } from '#shared/api.ts'

export type FindingFilter = Pick<Request<'findings.list'>, 'search' | 'severity' | 'kind' | 'order'>

/** Matches whatever holds the text, in either case. LIKE would fold the case of ASCII letters alone. */
function globFor(text: string): string {
  const letters = [...text].map((letter) => {
    const cases = new Set([letter, letter.toLowerCase(), letter.toUpperCase()].filter((form) => [...form].length === 1))
    return cases.size > 1 || '*?['.includes(letter) ? `[${[...cases].join('')}]` : letter
  })
  return `*${letters.join('')}*`
}

export function conditionOf({ search = '', severity, kind }: FindingFilter): { where: string; values: string[] } {
  const wanted = search.trim().normalize()
  const tests: [sql: string, ...values: string[]][] = [['TRUE']]
  if (severity) tests.push(['severity = ?', severity])
  if (kind) tests.push(["headline ->> 'kind' = ?", kind])
  if (wanted)
    tests.push([
      "(headline ->> 'summary' GLOB ? OR headline -> 'entities' GLOB ?)",
      globFor(wanted),
      globFor(JSON.stringify(wanted).slice(1, -1))
    ])
  return { where: tests.map(([sql]) => sql).join(' AND '), values: tests.flatMap(([, ...values]) => values) }
}
