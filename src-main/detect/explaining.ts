// A finding's sentence and story, the reason for each of its links, and what is normal for its entities.
import { DEFAULT_TYPE } from '#shared/events.ts'
import { PATTERNS, type Breach, type Finding } from '#shared/findings.ts'
import { counted, formatCount, formatShare } from '#shared/format.ts'
import { endsOf, type Network } from '../network/network.ts'
import { isStart, jointOf } from './acts.ts'
import { isNotable } from './chains.ts'
import type { Habits } from './habits.ts'
import type { Chain, Step } from './ranking.ts'
import { inTimeOrder, type NoveltyKind, type ScoredSpell } from './scoring.ts'
import type { Suspect } from './spells.ts'
import { namerFor, nounOf, others, verbOf, type Namer } from './wording.ts'

const TOLD = { inSentence: 3, inStory: 12, actors: 3, relations: 4 }

interface Cast {
  actor: string
  target: string
  actorNoun: string
  targetNoun: string
}

/** In the order of telling, each with the bits that it must weigh for its sentence to be true. */
const REASONS: [kind: NoveltyKind, leastBits: number, tell: (cast: Cast) => string][] = [
  ['new-actor', 0, ({ actor }) => `The baseline does not know ${actor}.`],
  ['new-target', 0, ({ target }) => `The baseline does not know ${target}.`],
  ['new-for-actor', 1, ({ actor }) => `It shows little or no activity of this kind by ${actor}.`],
  ['new-for-target', 1, ({ target }) => `It shows little or no activity of this kind on ${target}.`],
  ['only-served', 0, ({ actor }) => `In the baseline, ${actor} only answers others.`],
  ['new-service', 0, () => 'A known device answered on a new port.'],
  ['rare-for-type', 2, ({ actorNoun }) => `It is a rare thing for any ${actorNoun} to do.`],
  ['steady-habit', 3, () => 'New links of this kind are rare here.'],
  ['peer', 0.5, ({ actorNoun }) => `However, a similar ${actorNoun} does the same.`],
  ['sister', 0.5, ({ actor, targetNoun }) => `However, ${actor} does the same to a similar ${targetNoun}.`]
]

const ENDINGS: Record<Breach, string> = {
  new: 'which is not in the baseline',
  held: 'which the source has but nobody has approved',
  doubtful: 'which the source has but this site has not shown',
  grave: 'which is always reported',
  rate: 'far more often than usual',
  time: 'at an unusual time of day',
  vanished: 'until it stopped',
  invariant: 'against its normal relation'
}

const began = (a: Step, b: Step): number => inTimeOrder(a.spells[0], b.spells[0])

/** The steps that the sentence tells, in time order: the one that began the chain, and the worst. */
function gistOf(steps: Step[]): Step[] {
  const notable = steps.filter(({ worst }, place) => !place || isNotable(worst))
  return [...new Set([notable.toSorted(began)[0], ...notable])].slice(0, TOLD.inSentence).sort(began)
}

/** The spell that stands for a step. That a program loads itself tells nothing. */
function exampleOf({ worst, spells }: Step): ScoredSpell {
  const telling = ({ suspect: { ends } }: ScoredSpell): boolean => ends.source !== ends.target
  return telling(worst) ? worst : (spells.find(telling) ?? worst)
}

/** ` and 3 other hosts`, or nothing. */
function andOthers(suspects: Pick<Suspect, 'target' | 'ends'>[]): string {
  const count = new Set(suspects.map(({ target }) => target)).size - 1
  const types = new Set(suspects.map(({ ends }) => ends.targetType))
  return count ? ` and ${others(count, types.size === 1 ? [...types][0] : DEFAULT_TYPE)}` : ''
}

/** Those of the gist first, then the other actors, then the other targets. */
export function entitiesOf({ steps }: Chain, worstFirst: ScoredSpell[]): string[] {
  const all = worstFirst.map(({ suspect }) => suspect.ends)
  const gist = gistOf(steps).map((step) => exampleOf(step).suspect.ends)
  return [
    ...new Set([
      ...gist.flatMap(({ source, target }) => [source, target]),
      ...all.map(({ source }) => source),
      ...all.map(({ target }) => target)
    ])
  ]
}

export class Teller {
  readonly nameOf: Namer
  readonly #baseline: Network
  readonly #habits: Habits
  readonly #isRehearsal: boolean

  /** `isRehearsal`: the baseline is the network in which the findings lie, so it says nothing of what is normal. */
  constructor(baseline: Network, habits: Habits, isRehearsal = false) {
    this.#isRehearsal = isRehearsal
    this.nameOf = namerFor(baseline)
    this.#baseline = baseline
    this.#habits = habits
  }

  reasonFor(spell: ScoredSpell): string {
    const { suspect, appraisal, evidence, patterns } = spell
    const { ends } = suspect
    const cast: Cast = {
      actor: this.nameOf(ends.sourceType, ends.source),
      target: this.nameOf(ends.targetType, ends.target),
      actorNoun: nounOf(ends.sourceType),
      targetNoun: nounOf(ends.targetType)
    }
    const context = evidence.context ?? 0
    const sentences = [
      this.#breachOf(spell),
      ...REASONS.filter(([kind, leastBits]) => Math.abs(appraisal.novelty[kind] ?? 0) > leastBits).map(([, , tell]) =>
        tell(cast)
      ),
      context > 1 ? 'It does not fit its surroundings.' : context < -1 ? 'It fits its surroundings.' : '',
      ...patterns.map((pattern) => `It is part of this pattern: ${PATTERNS[pattern].toLowerCase()}.`),
      ...appraisal.rules.map(({ says }) => says),
      appraisal.demand ?? (isNotable(spell) ? '' : 'It is little more than routine novelty.')
    ]
    return [...new Set(sentences)].filter(Boolean).join(' ')
  }

  summaryOf([{ steps, spells }, ...repeats]: Chain[]): string {
    const gist = gistOf(steps)
    const introduced = new Set<string>()
    const clauses = gist.map((step, i) =>
      this.#clauseOf(step, introduced, step.worst.suspect.actor !== gist[i - 1]?.worst.suspect.actor)
    )
    const linksIn = (spells: ScoredSpell[]): number =>
      new Set(spells.filter(({ suspect }) => suspect.breach).map(({ suspect }) => suspect.link)).size
    const untold = linksIn(spells) - linksIn(gist.flatMap(({ spells }) => spells))
    const { suspect, patterns } = steps[0].worst
    return (
      (patterns.length ? `${PATTERNS[patterns[0]]}: ` : '') +
      `${clauses.join(', then ')}, ${this.#isRehearsal ? 'which is in no other part of the learning period' : ENDINGS[suspect.breach!]}` +
      (untold ? `, with ${counted(untold, 'more link')}` : '') +
      (repeats.length ? `; the like happened ${counted(repeats.length, 'more time')}.` : '.')
    )
  }

  /** Starts of programs are told even where they are normal, since they show how it came about. */
  storyOf({ steps }: Chain): Finding['evidence']['story'] {
    const introduced = new Set<string>()
    const actors = new Set(steps.map(({ worst }) => worst.suspect.ends.source))
    const isCause = ({ suspect: { ends } }: ScoredSpell): boolean =>
      isStart(ends) || (ends.relation === 'create' && actors.has(ends.target))
    const telling = steps.filter(
      ({ worst, spells }, place) => !place || isNotable(worst) || spells.some(isCause) || worst.appraisal.demand
    )
    return [...new Set([steps.toSorted(began)[0], ...telling])]
      .slice(0, TOLD.inStory)
      .sort(began)
      .map((step) => {
        const { host, suspect } = step.worst
        const remark = (host ? ` on ${host}` : '') + (suspect.breach ? '' : ', as it normally does')
        return { time: step.spells[0].first, text: `${this.#clauseOf(step, introduced, true)}${remark}.` }
      })
  }

  normalFor({ steps }: Chain): string[] {
    if (this.#isRehearsal) return []
    const byActor = Map.groupBy(gistOf(steps), ({ worst }) => worst.suspect.actor)
    return Array.from(byActor.values(), ([{ worst }]) => this.#habitsOf(worst.suspect)).slice(0, TOLD.actors)
  }

  #habitsOf({ actor, relation, ends }: Suspect): string {
    const { links } = this.#baseline
    const name = this.nameOf(ends.sourceType, ends.source)
    const byRelation = Map.groupBy(this.#habits.linksOf(actor), (link) => links.relation[link])
    if (!byRelation.size) return `The baseline shows nothing that ${name} does.`
    const deeds = [...byRelation]
      .sort(
        ([a, first], [b, second]) => Number(b === relation) - Number(a === relation) || second.length - first.length
      )
      .slice(0, TOLD.relations)
      .map(([, list]) => {
        const usual = endsOf(
          this.#baseline,
          list.reduce((a, b) => (links.count[b] > links.count[a] ? b : a))
        )
        const rest = list.length > 1 ? ` and ${others(list.length - 1, usual.targetType)}` : ''
        return `${verbOf(usual.relation)} ${this.nameOf(usual.targetType, usual.target)}${rest}`
      })
    const never = byRelation.has(relation) ? '' : ` It never ${verbOf(ends.relation)} any ${nounOf(ends.targetType)}.`
    return `In the baseline, ${name} ${deeds.join('; ')}.${never}`
  }

  #breachOf({ suspect: { breach, link }, evidence }: ScoredSpell): string {
    const { links, notes } = this.#baseline
    if (breach === 'new') return 'The baseline does not hold this link.'
    if (breach === 'doubtful')
      return `This site has not shown this link. It came from ${notes[links.from[link]] || 'a source'}, with a confidence of ${formatShare(links.confidence[link])}.`
    if (breach === 'rate')
      return `Its busiest hour in the baseline had ${counted(links.peak[link], 'event')}; this one had about ${formatCount(Math.round(2 ** evidence.rate!))} times the usual most.`
    return breach === 'time'
      ? `On the ${links.days[link]} days that the baseline saw it, it never came near this hour.`
      : ''
  }

  #clauseOf(step: Step, introduced: Set<string>, withSubject: boolean): string {
    const { suspect, appraisal } = exampleOf(step)
    const { ends } = suspect
    const named = (type: string, name: string, isNew: boolean): string => {
      const joint = jointOf(type, name)
      const mark = isNew && !introduced.has(joint) ? ' (new)' : ''
      introduced.add(joint)
      return this.nameOf(type, name) + mark
    }
    const subject = withSubject ? `${named(ends.sourceType, ends.source, appraisal.newActor)} ` : ''
    const object =
      named(ends.targetType, ends.target, appraisal.newTarget) + andOthers(step.spells.map(({ suspect }) => suspect))
    return `${subject}${verbOf(ends.relation)} ${object}`
  }
}
