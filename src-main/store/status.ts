import type { WorkspaceStatus } from '#shared/workspace.ts'
import { baselineInForce } from './baselines.ts'
import { countUncheckedImports } from './checks.ts'
import { countFindings } from './findings.ts'
import { signedIn } from './people.ts'
import type { Workspace } from './workspace.ts'

/** The events and the signals of the simulated plant's first days, and of its next day. */
const SIMULATED_IMPORTS = 4

export function statusOf(workspace: Workspace): WorkspaceStatus {
  const count = (rows: string): number => workspace.value(`SELECT count(*) FROM ${rows}`)!
  const { site } = workspace
  return workspace.read(() => ({
    path: workspace.folder,
    site,
    person: signedIn(workspace),
    imports: count('imports_in_force'),
    sources: count('sources'),
    baseline: baselineInForce(workspace),
    hasProposal: count('proposals') > 0,
    uncheckedImports: countUncheckedImports(workspace),
    findings: countFindings(workspace, 'all'),
    openFindings: countFindings(workspace, 'open'),
    underFindings: countFindings(workspace, 'under'),
    reports: count('reports'),
    simulatedDayWaiting: site.simulated && count('imports_in_force WHERE simulated') < SIMULATED_IMPORTS
  }))
}
