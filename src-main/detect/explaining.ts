// A finding's sentence, the reason for each of its links, and its likeliest cause.
import { counted } from '#shared/format.ts'
import { jointOf } from './grouping.ts'
import { isNotable, type EvidenceKind, type ScoredBreak, type Step } from './scoring.ts'
import { nounOf, others, shortName, verbOf } from './wording.ts'

const TOLD_STEPS = 3
/** Evidence that weighs less than this many bits is not worth a sentence. */
const WORTH_TELLING = 0.75
/** A habit of this many bits: something new in one active slice of eight, at most. */
const STEADY = 3

const actorOf = ({ ends }: ScoredBreak): string => shortName(ends.sourceType, ends.source)
const targetOf = ({ ends }: ScoredBreak): string => shortName(ends.targetType, ends.target)

const REASONS: Record<Exclude<EvidenceKind, 'held'>, (broken: ScoredBreak) => string> = {
  'new-actor': (broken) => `The baseline does not know ${actorOf(broken)}.`,
  'new-target': (broken) => `The baseline does not know ${targetOf(broken)}.`,
  'new-for-type': ({ ends }) => `No ${nounOf(ends.sourceType)} in the baseline does this to anything.`,
  'new-for-actor': (broken) => `This kind of activity is not established for ${actorOf(broken)}.`,
  'new-for-target': (broken) => `It is not usual for anything to do this to ${targetOf(broken)}.`,
  'steady-habit': ({ evidence }) =>
    evidence['steady-habit']! >= STEADY ? 'New links of this kind are rare here.' : '',
  peer: ({ ends }) => `However, a similar ${nounOf(ends.sourceType)} does the same.`,
  sister: (broken) => `However, ${actorOf(broken)} does the same to a similar ${nounOf(broken.ends.targetType)}.`
}

export function reasonFor(broken: ScoredBreak): string {
  if (broken.held) return 'The source has this link, but nobody has approved it for this site.'
  const told = (Object.keys(REASONS) as (keyof typeof REASONS)[])
    .filter((kind) => Math.abs(broken.evidence[kind] ?? 0) >= WORTH_TELLING)
    .map((kind) => REASONS[kind](broken))
  const routine = isNotable(broken) ? '' : 'New links like it are common here.'
  return ['The baseline does not hold this link.', ...told, routine].filter(Boolean).join(' ')
}

/** The steps that the sentence tells, in time order: the one that began the chain, and the worst. */
export function storyOf(steps: Step[]): Step[] {
  const began = (a: Step, b: Step): number =>
    Number(a.breaks[0].undated) - Number(b.breaks[0].undated) || a.breaks[0].first - b.breaks[0].first
  const opening = steps.filter(({ worst }, place) => !place || isNotable(worst)).sort(began)[0]
  return [...new Set([opening, ...steps])].slice(0, TOLD_STEPS).sort(began)
}

export function summaryOf(steps: Step[], linkCount: number): string {
  const story = storyOf(steps)
  const introduced = new Set<string>()
  const named = (type: string, name: string, isNew: boolean): string => {
    const joint = jointOf(type, name)
    const mark = isNew && !introduced.has(joint) ? ' (new)' : ''
    introduced.add(joint)
    return shortName(type, name) + mark
  }
  const clauses = story.map(({ worst, breaks }, place) => {
    const { ends } = worst
    const sameActor = story[place - 1]?.worst.actor === worst.actor
    const subject = sameActor ? '' : `${named(ends.sourceType, ends.source, worst.newActor)} `
    const alike = breaks.every((other) => other.ends.targetType === ends.targetType)
    const rest = breaks.length > 1 ? ` and ${others(breaks.length - 1, alike ? ends.targetType : 'entity')}` : ''
    return `${subject}${verbOf(ends.relation)} ${named(ends.targetType, ends.target, worst.newTarget)}${rest}`
  })
  const untold = linkCount - story.reduce((sum, { breaks }) => sum + breaks.length, 0)
  const held = steps.some(({ breaks }) => breaks.some((broken) => broken.held))
  const ending = untold ? `, with ${counted(untold, 'more new link')}` : held ? '' : ', for the first time'
  const approval = linkCount === 1 ? ', which nobody has approved' : ', not all of it approved'
  return `${clauses.join(', then ')}${ending}${held ? approval : ''}.`
}

/** Those of the story first, then the other actors, then the other targets. */
export function entitiesOf(steps: Step[], worstFirst: ScoredBreak[]): string[] {
  const story = storyOf(steps).map(({ worst }) => worst.ends)
  return [
    ...new Set([
      ...story.flatMap(({ source, target }) => [source, target]),
      ...worstFirst.map(({ ends }) => ends.source),
      ...worstFirst.map(({ ends }) => ends.target)
    ])
  ]
}
