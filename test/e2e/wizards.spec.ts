import { eventTable, expect, routine, test } from './operator.ts'

test('a dropped file is imported', async ({ operator, window }) => {
  await operator.createWorkspace()
  await operator.goTo('Data')
  // Only a file that came through an input has a real path, as a dropped one does.
  await window.evaluateHandle(
    "Object.assign(document.body.appendChild(document.createElement('input')), { type: 'file', hidden: true })"
  )
  await window
    .locator('input[type=file]')
    .setInputFiles(operator.file('site.csv', eventTable(routine('2026-03-02', 1))))
  const dataTransfer = await window.evaluateHandle(
    "(() => { const held = new DataTransfer(); held.items.add(document.querySelector('input[type=file]').files[0]); return held })()"
  )
  await window.getByText(/^Drop .* here/).dispatchEvent('drop', { dataTransfer })
  await expect(operator.receipts).toHaveText([/site\.csv/])
})

test('a period is dragged across a gap of months, and its proposal can be discarded', async ({ operator, window }) => {
  await operator.createWorkspace()
  await operator.importFiles(
    operator.file('site.csv', eventTable([...routine('2026-01-05', 1), ...routine('2026-09-07', 1)]))
  )
  await expect(operator.receipts).toHaveCount(1)
  await operator.goTo('Baseline')
  await operator.press('Build the baseline')

  const chart = window.getByRole('img', { name: 'Events in each hour' })
  const { width } = (await chart.boundingBox())!
  await chart.dragTo(chart, { sourcePosition: { x: width * 0.25, y: 50 }, targetPosition: { x: width - 2, y: 50 } })
  await operator.sees('144 events will be learned. The 48 events outside')
  await operator.press('Continue')
  await operator.press('Learn without a source')
  await operator.sees('2026-01-05 13:00:00 Europe/Oslo to 2026-09-08 02:00:00 Europe/Oslo')

  await operator.press('Discard and start again')
  await operator.sees('144 events will be learned')
  await operator.reopenWorkspace()
  await operator.goTo('Baseline')
  await expect(window.getByRole('button', { name: 'Build the baseline' })).toBeVisible()
})

test('a source is removed only when that is confirmed', async ({ operator }) => {
  await operator.press('Open the simulated plant')
  await operator.goTo('Sources')
  await operator.press('Remove')
  await operator.press('Keep')
  await operator.press('Remove')
  await operator.press('Remove this source')
  await operator.sees('No source yet')
})
