// The whole job as steps, and which of them to do next.
import { counted, formatCount } from '#shared/format.ts'
import type { WorkspaceStatus } from '#shared/workspace.ts'
import type { Screen } from '../state/navigation.ts'

export interface Step {
  title: string
  screen: Screen
  state: string
  done: boolean
}

export interface NextStep {
  title: string
  advice: string
  screen: Screen
}

export function stepsOf(status: WorkspaceStatus): Step[] {
  const { imports, sources, baseline, findings, openFindings, underFindings, reports } = status
  return [
    { title: "This site's data", screen: 'Data', state: `${counted(imports, 'file')} imported`, done: imports > 0 },
    {
      title: "A vendor's source",
      screen: 'Sources',
      state: sources ? `${counted(sources, 'source')} added` : 'None added (optional)',
      done: sources > 0
    },
    {
      title: 'The baseline',
      screen: 'Baseline',
      state: baseline ? `Baseline ${baseline} is in force` : 'None approved',
      done: baseline !== null
    },
    {
      title: 'Findings',
      screen: 'Findings',
      state: findings
        ? `${formatCount(openFindings)} open, ${formatCount(findings - openFindings - underFindings)} decided, ${formatCount(underFindings)} under the threshold`
        : 'None',
      done: findings > 0 && openFindings === 0
    },
    { title: 'Reports', screen: 'Reports', state: `${counted(reports, 'report')} made`, done: reports > 0 }
  ]
}

export function nextStepOf(status: WorkspaceStatus): NextStep {
  const step = (screen: Screen, title: string, advice: string): NextStep => ({ screen, title, advice })
  if (!status.imports)
    return step(
      'Data',
      "Import this site's data",
      'A few days of logs or signals from normal running are enough to start.'
    )
  if (status.hasProposal)
    return step('Baseline', 'Review the proposed baseline', 'It takes effect only when a named person approves it.')
  if (!status.baseline && !status.sources)
    return step(
      'Sources',
      "Add a vendor's source",
      'It supplies the weekly and rare routines that this site has not shown yet. If you have none, go on to Baseline.'
    )
  if (!status.baseline)
    return step(
      'Baseline',
      'Build the baseline',
      'Choose the days to learn from, see what the source adds, and approve.'
    )
  if (status.openFindings)
    return step('Findings', `Review ${counted(status.openFindings, 'open finding')}`, 'The worst comes first.')
  if (status.simulatedDayWaiting)
    return step('Data', "Import the simulated plant's next day", 'It holds several attacks among the normal work.')
  if (status.findings && !status.reports)
    return step('Reports', 'Create a report', 'No finding awaits a decision. A report records that for the auditor.')
  return step('Data', 'Import new data', 'Each file is checked against the baseline as soon as it is imported.')
}
