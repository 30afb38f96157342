// Checking, deciding and reporting.
import { Argument, Option, type Command } from 'commander'
import type { Replies, Request } from '#shared/api.ts'
import { VERDICTS, type StoredFinding, type Verdict } from '#shared/findings.ts'
import { counted, formatTime } from '#shared/format.ts'
import { allOf } from './lookups.ts'
import { once, wholeNumber } from './options.ts'
import { print, printJson, printTable, warn } from './terminal.ts'
import { inWorkspace, PERSON, workspaceCommand, type InWorkspace } from './workspace-command.ts'

type Show = Request<'findings.list'>['show']
type Headlines = Replies['findings.list']['items']

function printHeadlines(findings: Headlines, timeZone: string): void {
  const rows = findings.map(({ id, severity, first, decision, summary }) => [
    id,
    severity,
    formatTime(first, timeZone),
    decision?.verdict ?? 'open',
    summary
  ])
  printTable([['Id', 'Severity', 'First', 'Decision', 'Summary'], ...rows])
}

function printEvidence({ links, linkCount, records, recordCount }: StoredFinding['evidence'], timeZone: string): void {
  print('', `${links.length} of ${counted(linkCount, 'link')}:`)
  printTable(links.map(({ source, relation, target, reason }) => ['', source, relation, target, reason]))
  print('', `${records.length} of ${counted(recordCount, 'record')}:`)
  printTable(
    records.map(({ file, record, time, source, relation, target }) => [
      '',
      `${file} #${record}`,
      formatTime(time, timeZone),
      source,
      relation,
      target
    ])
  )
}

export function addReviewCommands(program: Command): void {
  workspaceCommand(program, 'check', 'check new events against the baseline').action((options: InWorkspace) =>
    inWorkspace(options, async (call) => {
      const { events, newFindings } = await call('findings.check', {})
      print(
        events
          ? `Checked ${counted(events, 'event')}: ${counted(newFindings, 'new finding')}.`
          : 'No event is waiting to be checked.'
      )
    })
  )

  workspaceCommand(program, 'findings', 'list the findings, worst first, or show one')
    .argument('[id]', 'a finding to show with its evidence', wholeNumber)
    .addOption(new Option('--show <which>', 'which to list').choices(['open', 'decided', 'all']).default('open'))
    .option('--json', 'print JSON')
    .action((id: number | undefined, options: InWorkspace & { show: Show; json?: boolean }) =>
      inWorkspace(options, async (call, { site: { timeZone }, uncheckedImports }) => {
        if (uncheckedImports)
          warn(`Events of ${counted(uncheckedImports, 'import')} are not checked yet. Run: plumbline check`)
        const finding = id === undefined ? null : await call('findings.get', { id })
        const findings = finding
          ? [finding]
          : await allOf((range) => call('findings.list', { show: options.show, ...range }))
        if (options.json) return printJson(finding ?? findings)
        if (!findings.length) return print(options.show === 'all' ? 'No findings.' : `No ${options.show} findings.`)
        printHeadlines(findings, timeZone)
        if (finding) printEvidence(finding.evidence, timeZone)
      })
    )

  workspaceCommand(program, 'decide', 'decide on a finding, or reopen it')
    .argument('<id>', 'the finding', wholeNumber)
    .addArgument(
      new Argument('<verdict>', 'accept takes its links into the next proposal').choices([...VERDICTS, 'reopen'])
    )
    .requiredOption(PERSON, 'who decides')
    .option('--reason <text>', 'why', '')
    .action(
      (
        id: number,
        verdict: Verdict | 'reopen',
        { person, reason, ...options }: InWorkspace & { person: string; reason: string }
      ) =>
        inWorkspace(options, async (call) => {
          const { decision } = await (verdict === 'reopen'
            ? call('findings.reopen', { id, person })
            : call('findings.decide', { id, verdict, person, reason }))
          print(`Finding ${id}: ${decision?.verdict ?? 'open'}.`)
        })
    )

  workspaceCommand(program, 'report', 'write the audit report')
    .requiredOption('--out <folder>', "where to make the report's own folder", once)
    .requiredOption(PERSON, 'who reports')
    .action((options: InWorkspace & { out: string; person: string }) =>
      inWorkspace(options, async (call) => {
        const { pdf } = await call('reports.create', { path: options.out, person: options.person })
        print(`Report: ${pdf}`)
      })
    )
}
