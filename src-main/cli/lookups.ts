// From what was typed on the command line to what the workspace holds.
import type { Page } from '#shared/api.ts'
import { InputError } from '#shared/errors.ts'
import type { Period } from '#shared/events.ts'
import type { Call } from './door.ts'
import type { PeriodOptions } from './options.ts'

const PAGE = 500

export async function allOf<Item>(
  pageAt: (range: { offset: number; limit: number }) => Promise<Page<Item>>
): Promise<Item[]> {
  const all: Item[] = []
  for (;;) {
    const { items } = await pageAt({ offset: all.length, limit: PAGE })
    all.push(...items)
    if (items.length < PAGE) return all
  }
}

export async function sourceId(call: Call, typed: string): Promise<number> {
  const sources = await call('sources.list', {})
  const source = sources.find(({ name }) => name === typed) ?? sources.find(({ id }) => String(id) === typed)
  if (source) return source.id
  throw new InputError({
    cause: `There is no source "${typed}".`,
    remedy: 'Give a name or an id from: plumbline source list'
  })
}

export async function chosenPeriod(call: Call, options: PeriodOptions, timeZone: string): Promise<Period> {
  const { typedPeriod } = await import('../app/typed-time.ts')
  const { suggested } = await call('imports.activity', {})
  if (!suggested)
    throw new InputError({ cause: 'Nothing is imported yet.', remedy: 'Begin with: plumbline import FILE' })
  return typedPeriod(options, { timeZone }, suggested)
}
