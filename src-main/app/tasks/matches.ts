import { basename } from 'node:path'
import type { Replies, Request } from '#shared/api.ts'
import type { MatchRow } from '#shared/matches.ts'
import { setMatchRule, undoMatchRule } from '../../store/match-rules.ts'
import { factsOfLesson } from '../signals/lesson.ts'
import { matchRows } from '../transfer/match-rows.ts'
import { pairingsFor, rulesFromAssetList, unknownName } from '../transfer/match-rules.ts'
import { loadSource, readTarget } from './groundwork.ts'
import { readRulings } from './rulings.ts'
import { store, type Task } from './task.ts'

export function listMatches(
  { source, period }: Pick<Request<'matches.list'>, 'source' | 'period'>,
  { workspace }: Task
): MatchRow[] {
  const [theirs, { events, lesson }] = workspace.read(
    () => [loadSource(workspace, source), readTarget(workspace, period, readRulings(workspace))] as const
  )
  return matchRows(theirs, events, lesson ? factsOfLesson(lesson) : [])
}

export async function decideMatch({ source, verdict, ...typed }: Request<'matches.decide'>, task: Task): Promise<null> {
  const { workspace } = task
  const pairing = pairingsFor(loadSource(workspace, source).network)(typed)
  if (!pairing) throw unknownName(typed)
  await store(task, () =>
    verdict === 'undone'
      ? undoMatchRule(workspace, source, pairing)
      : setMatchRule(workspace, source, { ...pairing, verdict })
  )
  return null
}

export async function loadMatches(
  { source, path }: Request<'matches.load'>,
  task: Task
): Promise<Replies['matches.load']> {
  const { workspace } = task
  const { rules, incomplete } = await rulesFromAssetList(path, [loadSource(workspace, source)])
  await store(task, () => rules[0].forEach((rule) => setMatchRule(workspace, source, rule, basename(path))))
  return { rules: rules[0].length, incomplete }
}
