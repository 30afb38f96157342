import { zipOf } from '../readers/archives.ts'
import { eventTable, expect, routine, test } from './operator.ts'

test('a folder gives a receipt a file, and a feed corrects its clock', async ({ operator, window }, { outputDir }) => {
  await operator.createWorkspace()
  const broken = [
    ...routine('2026-03-03', 2),
    ...routine('2026-03-06', 1),
    '1970-01-01T00:00:07Z,hmi-1,host,connect,plc-1,host'
  ]
  operator.file('hmi-09.csv', eventTable(routine('2026-03-02', 2)))
  operator.file('week.zip', zipOf({ 'hmi-10.csv': eventTable(broken), 'notes.txt': 'Hello', 'Thumbs.db': 'x' }))
  await operator.goTo('Data')
  await operator.press('Choose a folder', operator.folder('files'))
  await operator.sees('385 of 481 records used, 96 duplicates, 2 files read, 1 not read')
  await expect(window.getByRole('alert')).toHaveText([/week\.zip\/notes\.txt/])
  await expect(operator.receipts).toHaveText([/hmi-09\.csv/, /week\.zip\/hmi-10\.csv.*Gaps in time.*Outlying times/])
  await window.screenshot({ path: `${outputDir}/receipts.png` })

  await operator.press('Clear')
  await operator.press('Change hmi-*.csv')
  await window.getByLabel('Clock offset').fill('-5m')
  await window.getByRole('button', { name: 'Save' }).scrollIntoViewIfNeeded()
  await window.screenshot({ path: `${outputDir}/feed.png` })
  await operator.press('Save')
  await expect(window.getByRole('region', { name: 'Feeds' })).toContainText('clock offset -5m')
  await expect(operator.receipts).toHaveText([/2026-03-02 00:55:00/, /-5m was added/])
})
