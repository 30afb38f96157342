// A finding's sentence, the reason for each of its links, and its likeliest cause.
import { DEFAULT_TYPE } from '#shared/events.ts'
import { counted } from '#shared/format.ts'
import { inTimeOrder } from './breaks.ts'
import { jointOf } from './grouping.ts'
import { isNotable, type EvidenceKind, type ScoredBreak, type Step } from './scoring.ts'
import { nounOf, others, verbOf, type Namer } from './wording.ts'

const TOLD_STEPS = 3
interface Cast {
  actor: string
  target: string
  actorNoun: string
  targetNoun: string
}

/** In the order of telling, each with the bits that it must weigh for its sentence to be true. */
const REASONS: [kind: EvidenceKind, leastBits: number, tell: (cast: Cast) => string][] = [
  ['new-actor', 0, ({ actor }) => `The baseline does not know ${actor}.`],
  ['new-target', 0, ({ target }) => `The baseline does not know ${target}.`],
  ['new-for-actor', 1, ({ actor }) => `It shows little or no activity of this kind by ${actor}.`],
  ['new-for-target', 1, ({ target }) => `It shows little or no activity of this kind on ${target}.`],
  ['rare-for-type', 2, ({ actorNoun }) => `It is a rare thing for any ${actorNoun} to do.`],
  ['steady-habit', 3, () => 'New links of this kind are rare here.'],
  ['peer', 0.5, ({ actorNoun }) => `However, a similar ${actorNoun} does the same.`],
  ['sister', 0.5, ({ actor, targetNoun }) => `However, ${actor} does the same to a similar ${targetNoun}.`]
]

export function reasonFor(broken: ScoredBreak, nameOf: Namer): string {
  if (broken.held) return 'The source has this link, but nobody has approved it for this site.'
  const { ends, evidence } = broken
  const cast: Cast = {
    actor: nameOf(ends.sourceType, ends.source),
    target: nameOf(ends.targetType, ends.target),
    actorNoun: nounOf(ends.sourceType),
    targetNoun: nounOf(ends.targetType)
  }
  const told = REASONS.filter(([kind, leastBits]) => Math.abs(evidence[kind] ?? 0) > leastBits)
  const sentences = ['The baseline does not hold this link.', ...told.map(([, , tell]) => tell(cast))]
  if (!isNotable(broken)) sentences.push('It is little more than routine novelty.')
  return sentences.join(' ')
}

/** The steps that the sentence tells, in time order: the one that began the chain, and the worst. */
function storyOf(steps: Step[]): Step[] {
  const began = (a: Step, b: Step): number => inTimeOrder(a.breaks[0], b.breaks[0])
  const opening = steps.filter(({ worst }, place) => !place || isNotable(worst)).sort(began)[0]
  return [...new Set([opening, ...steps])].slice(0, TOLD_STEPS).sort(began)
}

/** The link that stands for a step. That a program loads itself tells nothing. */
function exampleOf({ worst, breaks }: Step): ScoredBreak {
  const telling = ({ actor, ends }: ScoredBreak): boolean => actor === worst.actor && ends.source !== ends.target
  return telling(worst) ? worst : (breaks.find(telling) ?? worst)
}

/** ` and 3 other hosts`, or nothing. */
function andOthers(breaks: ScoredBreak[], end: 'actor' | 'target'): string {
  const count = new Set(breaks.map((broken) => broken[end])).size - 1
  const types = new Set(breaks.map(({ ends }) => (end === 'actor' ? ends.sourceType : ends.targetType)))
  return count ? ` and ${others(count, types.size === 1 ? [...types][0] : DEFAULT_TYPE)}` : ''
}

function endingOf(steps: Step[], story: Step[]): string {
  const all = steps.flatMap(({ breaks }) => breaks)
  const held = all.filter((broken) => broken.held).length
  const untold = all.length - story.reduce((sum, { breaks }) => sum + breaks.length, 0)
  const more = untold ? `, with ${counted(untold, 'more new link')}` : ''
  if (held === all.length) return `${more}, which the source has but nobody has approved`
  if (held) return `${more}, including ${counted(held, 'link')} that the source has but nobody has approved`
  return more || (all.length > 1 ? ', none of which is in the baseline' : ', which is not in the baseline')
}

export function summaryOf(steps: Step[], nameOf: Namer): string {
  const story = storyOf(steps)
  const introduced = new Set<string>()
  const named = (type: string, name: string, isNew: boolean): string => {
    const joint = jointOf(type, name)
    const mark = isNew && !introduced.has(joint) ? ' (new)' : ''
    introduced.add(joint)
    return nameOf(type, name) + mark
  }
  let lastActors = ''
  const clauses = story.map((step) => {
    const { ends, newActor, newTarget } = exampleOf(step)
    const actors = [...new Set(step.breaks.map((broken) => broken.actor))].sort((a, b) => a - b).join()
    const subject =
      actors === lastActors ? '' : `${named(ends.sourceType, ends.source, newActor)}${andOthers(step.breaks, 'actor')} `
    lastActors = actors
    const object = named(ends.targetType, ends.target, newTarget) + andOthers(step.breaks, 'target')
    return `${subject}${verbOf(ends.relation)} ${object}`
  })
  return `${clauses.join(', then ')}${endingOf(steps, story)}.`
}

/** Those of the story first, then the other actors, then the other targets. */
export function entitiesOf(steps: Step[], worstFirst: ScoredBreak[]): string[] {
  const story = storyOf(steps).map((step) => exampleOf(step).ends)
  return [
    ...new Set([
      ...story.flatMap(({ source, target }) => [source, target]),
      ...worstFirst.map(({ ends }) => ends.source),
      ...worstFirst.map(({ ends }) => ends.target)
    ])
  ]
}
