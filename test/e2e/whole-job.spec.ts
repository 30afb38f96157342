import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { eventTable, expect, routine, test, textOf } from './operator.ts'

test('the whole job on the simulated plant ends in a PDF', async ({ operator, window }) => {
  await operator.press('Open the simulated plant')
  await operator.propose('Everything', 'Run the transfer')
  await expect(window.getByRole('table', { name: 'Links' }).getByText('Transferred').first()).toBeVisible()
  await operator.approve()

  await operator.goTo('Data')
  await operator.press('Import the next day')
  await operator.goTo('Findings')
  await expect(operator.findings.first()).toContainText(/critical|high/i)
  await expect(window.getByRole('img', { name: 'neighbourhood' }).locator('canvas').first()).toBeVisible()
  await operator.sees("What the vendor's network says")
  await window.getByRole('button', { name: 'Show context' }).first().click()
  await operator.sees(/model scores this link \d+ of 100/)
  await expect(window.getByRole('img', { name: "link's context" }).locator('canvas').first()).toBeVisible()
  await operator.choose(/^Records/)
  await expect(window.getByRole('table', { name: 'Records' })).toContainText(/\.csv, record \d/)

  await operator.findings.first().click()
  await window.keyboard.press('ArrowDown')
  await expect(operator.findings.nth(1)).toHaveAttribute('aria-selected', 'true')
  const open = Number(await operator.findings.first().getAttribute('aria-setsize'))
  await operator.decide('Incident', 'Nobody had a work order')
  await expect(operator.findings.first()).toHaveAttribute('aria-setsize', `${open - 1}`)

  await operator.choose(/^Under the threshold/)
  await expect(window.getByRole('article')).toContainText('Under the threshold')

  const report = await textOf(await operator.createReport())
  expect(report).toMatch(/simulated/i)
  expect(report).toContain('Plumbline demo')
  expect(report).toContain('Nobody had a work order')

  for (const screen of ['Overview', 'Data', 'Sources', 'Baseline', 'Findings', 'Reports', 'Audit log', 'Settings']) {
    await operator.goTo(screen)
    await operator.sees('Simulated plant.')
    await operator.findsItAccessible(screen)
  }
})

test('the whole job in a new workspace survives reopening', async ({ operator, window }) => {
  const intrusion = '2026-06-01T10:15:00Z,/usr/bin/scada,process,spawn,/tmp/dropper,process'
  const site = eventTable([...routine('2026-03-01T23:00Z', 3), ...routine('2026-06-01T00:00Z', 1), intrusion])
  await operator.createWorkspace()
  await operator.importFiles(operator.file('site.csv', site))
  await operator.sees('385 of 385 records used')

  await operator.goTo('Sources')
  await operator.press('Add a source')
  await operator.press('Choose a file', operator.file('vendor.csv', eventTable(routine('2025-01-01', 20))))
  await expect(window.getByRole('region', { name: 'Fit' })).toContainText(/would not help.*80% of this site's links/)
  await operator.press('Continue')
  await window.getByLabel('Source name').fill('Reference plant')
  await window.getByText('Accept it as unsigned').click()
  await operator.press('Add the source')
  await expect(window.getByRole('cell', { name: 'Reference plant' })).toBeVisible()

  await operator.propose('First 3 days with data', 'Learn without a source')
  await operator.reopenWorkspace()
  await operator.goTo('Baseline')
  await operator.sees('2026-03-02 00:00:00 Europe/Oslo to 2026-03-05 00:00:00 Europe/Oslo')
  await operator.approve()

  await window.getByLabel('Search links').fill('scada.conf')
  await expect(window.getByRole('table', { name: 'Links' }).locator('tbody tr')).toHaveCount(1)
  const exported = join(operator.folder('exports'), 'baseline.csv')
  await operator.press('Export', exported)
  await operator.sees('Exported to')
  expect(readFileSync(exported, 'utf8')).toContain('/etc/scada.conf')
  expect(readFileSync(exported, 'utf8')).not.toContain('dropper')

  await operator.goTo('Findings')
  await expect(operator.findings).toHaveText([/dropper/, /Nothing was logged for 88 days/])
  await operator.choose(/^Records/)
  await operator.sees('site.csv, record 385')
  await operator.decide('Incident', 'Unknown program')
  await expect(window.getByRole('article')).toContainText('Gap in the logs')
  await operator.decide('Dismiss', 'Logs of those months were not kept')
  await operator.sees('No open findings')

  await operator.reopenWorkspace()
  await operator.goTo('Findings')
  await operator.choose(/^Decided/)
  await expect(window.getByRole('form', { name: 'Decision' })).toContainText(/Incident.*Operator A.*Unknown program/)
  const report = await textOf(await operator.createReport())
  expect(report).toContain('North Works')
  expect(report).toContain('dropper')

  await operator.goTo('Findings')
  await operator.press('Reopen')
  await operator.choose(/^Open/)
  await expect(operator.findings).toHaveCount(1)
  await operator.goTo('Audit log')
  await expect(window.getByRole('table', { name: 'Audit log' })).toContainText('Operator A')
})
