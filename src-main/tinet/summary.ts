// The figures by which an approver judges a transfer.
import type { Maturity, Prospect, SourceFit, TransferSummary } from '#shared/transfer.ts'
import { linkCount, type Network } from '../network/network.ts'
import { growthCurve, maturingFactor, ownGrowth } from './growth.ts'
import type { Result } from './method.ts'
import { dynamicFactor, linkDifference, sharedPart, type Pair } from './pair.ts'

export function likenessFigures(pair: Pair): Pick<SourceFit, 'overlap' | 'dynamicFactor' | 'difference'> {
  const part = sharedPart(pair)
  return {
    overlap: part.commonLinks && part.commonLinks / linkCount(pair.target),
    dynamicFactor: dynamicFactor(part),
    difference: linkDifference(part)
  }
}

type Addition = Omit<Prospect, 'coverage'>

export function outlookFigures(
  target: Network,
  forecast: Result['forecast'],
  transfer: Addition,
  directCopy: Addition
): Pick<TransferSummary, 'maturity' | 'prospects'> {
  const observed = linkCount(target)
  const growth = forecast?.growth ?? ownGrowth(target)
  const matureLinks = Math.round(observed + Math.max(growth, transfer.expectedRight, directCopy.expectedRight))
  const shareOf = (links: number): number => Math.min(1, links && links / matureLinks)
  const prospect = (addition: Addition): Prospect => ({
    ...addition,
    coverage: shareOf(observed + addition.expectedRight)
  })
  const maturity: Maturity = {
    curve: growthCurve(target),
    matureMinutes: Math.round(target.exposure.minutes * maturingFactor(target.exposure)),
    matureLinks,
    seen: shareOf(observed),
    transferred: shareOf(transfer.expectedRight)
  }
  return {
    maturity: target.exposure.slices ? maturity : null,
    prospects: forecast
      ? {
          gain: forecast.gain,
          noTransfer: prospect({ addedLinks: 0, expectedRight: 0 }),
          directCopy: prospect(directCopy),
          transfer: prospect(transfer)
        }
      : null
  }
}
