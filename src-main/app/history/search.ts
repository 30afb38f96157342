// What an entity did in a past period, from the stored hours. It needs no kept input.
import type { LinkEnds, Period } from '#shared/events.ts'
import type { PastLink } from '#shared/history.ts'
import { HOUR } from '../../network/buckets.ts'
import { storedHour } from '../../store/learning.ts'
import { searchFor } from '../handlers/paging.ts'
import type { Task } from '../tasks/task.ts'

/** Every hour that meets the period counts whole. The busiest link comes first. */
export function searchPast(
  { entity, period }: { entity: string; period: Period },
  { workspace }: Task
): { links: PastLink[]; activity: { start: number; events: number }[] } {
  const matches = searchFor(entity)
  return workspace.read(() => {
    const wanted = new Map<number, PastLink>()
    for (const { id, ...ends } of workspace.each<LinkEnds & { id: number }>('SELECT * FROM link_ends'))
      if (matches(ends.source) || matches(ends.target))
        wanted.set(id, { ...ends, count: 0, first: Infinity, last: -Infinity, hours: 0 })

    const activity = new Map<number, number>()
    const hours = 'SELECT import AS id, hour FROM import_hours WHERE events AND hour + 1 > ? AND hour < ? ORDER BY hour'
    for (const { id, hour } of workspace.all<{ id: number; hour: number }>(
      hours,
      period.from / HOUR,
      period.until / HOUR
    )) {
      const start = hour * HOUR
      const eachBucket = storedHour(workspace, id, hour)
      eachBucket((link, count, first, last) => {
        const past = wanted.get(link)
        if (!past) return
        if (past.last < start) past.hours++
        past.count += count
        past.first = Math.min(past.first, start + first)
        past.last = Math.max(past.last, start + last)
        activity.set(start, (activity.get(start) ?? 0) + count)
      })
    }
    return {
      links: [...wanted.values()].filter(({ count }) => count).sort((a, b) => b.count - a.count),
      activity: Array.from(activity, ([start, events]) => ({ start, events }))
    }
  })
}
