// A list of any length, of which only the stretch around the rows in view is loaded.
import { computed, ref, shallowRef, watch, type Ref } from 'vue'
import type { Replies, Request } from '#shared/api.ts'
import { useQuery } from '../state/use-query.ts'

export type FindingFilter = Omit<Request<'findings.list'>, 'offset' | 'limit'>
export type Headline = Replies['findings.list']['items'][number]

const STRETCH = 100

export interface LoadedList {
  page: Ref<Replies['findings.list'] | undefined>
  firstInView: Ref<number>
  /** The place and the id of the finding that is shown beside the list. */
  place: Ref<number>
  chosen: Ref<number | undefined>
  at: (place: number) => Headline | undefined
  moveTo: (place: number) => void
}

export function useFindingList(filter: Ref<FindingFilter>): LoadedList {
  const firstInView = ref(0)
  const place = ref(0)
  const chosen = ref<number>()
  const offset = computed(() => Math.floor(firstInView.value / STRETCH) * STRETCH)
  const page = useQuery('findings.list', () => ({ ...filter.value, offset: offset.value, limit: 2 * STRETCH }))
  const loaded = shallowRef({ offset: 0, filter: filter.value, items: [] as Headline[] })
  const at: LoadedList['at'] = (wanted) => loaded.value.items[wanted - loaded.value.offset]

  function moveTo(wanted: number): void {
    place.value = Math.max(0, Math.min(wanted, (page.value?.total ?? 0) - 1))
    chosen.value = at(place.value)?.id
  }

  watch(
    page,
    (now) => {
      if (!now) return
      const isAnotherList = loaded.value.filter !== filter.value
      loaded.value = { offset: offset.value, filter: filter.value, items: now.items }
      const found = now.items.findIndex(({ id }) => id === chosen.value)
      if (isAnotherList) moveTo(0)
      else if (found >= 0) place.value = offset.value + found
      // When a decided finding leaves the list, the one that takes its place comes up.
      else if (at(place.value) || place.value >= now.total) moveTo(place.value)
    },
    { flush: 'sync' }
  )
  watch(filter, () => (firstInView.value = 0))

  return { page, firstInView, place, chosen, at, moveTo }
}
