// Small ways to make and compare networks, for tests and benchmarks.
import { Learner } from '../../src-main/network/learner.ts'
import { linkAt } from '../../src-main/network/describe.ts'
import { linkCount } from '../../src-main/network/network.ts'

export function learnFrom(events) {
  const learner = new Learner()
  for (const event of events) learner.event(event)
  return learner.finish()
}

export function networkOf(links) {
  const learner = new Learner()
  for (const link of links) learner.link(link)
  return learner.finish()
}

/** From `type:name relation type:name`. */
export function ends(text) {
  const [, sourceType, source, relation, targetType, target] = /^(\w+):(\S+) (\S+) (\w+):(\S+)$/.exec(text)
  return { sourceType, source, relation, targetType, target }
}

export const textOf = (link) => `${link.sourceType}:${link.source} ${link.relation} ${link.targetType}:${link.target}`
export const linksOf = (network) => Array.from({ length: linkCount(network) }, (_, link) => linkAt(network, link))

/** The measure of TINET's paper: the mean of entity F1 and link F1. */
export function f1Against(truth) {
  const setsOf = (network) => {
    const links = linksOf(network)
    const entities = links.flatMap((link) => [`${link.sourceType}:${link.source}`, `${link.targetType}:${link.target}`])
    return [new Set(entities), new Set(links.map(textOf))]
  }
  const wanted = setsOf(truth)
  return (network) =>
    setsOf(network).reduce((total, got, i) => total + got.intersection(wanted[i]).size / (got.size + wanted[i].size), 0)
}
