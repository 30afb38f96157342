import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { renderReport } from '../../src-main/report/report.ts'
import { exampleContent, KEY } from '../report/example.ts'
import { test } from './operator.ts'

test('an auditor with no workspace verifies a report', async ({ operator }) => {
  const folder = operator.folder('report')
  for (const { name, bytes } of await renderReport(exampleContent(), KEY)) writeFileSync(join(folder, name), bytes)
  await operator.press('Verify a report')
  await operator.press('Verify a folder', folder)
  await operator.sees('The report is intact, signer unknown.')
  writeFileSync(join(folder, 'findings.csv'), '')
  await operator.press('Verify a folder', folder)
  await operator.sees('findings.csv has been changed.')
  await operator.findsItAccessible('Verify')
})
