import { eventTable, expect, routine, test } from './operator.ts'

test('a chosen back end is stored and audited, and the baseline says what trained it', async ({ operator, window }) => {
  await operator.createWorkspace()
  await operator.goTo('Settings')
  await expect(window.getByRole('row', { name: /^WebAssembly/ })).toContainText('It can be used.')
  await operator.choose('WebAssembly')
  await operator.press('Save')
  await expect(window.getByRole('button', { name: 'Save' })).toBeDisabled()

  await operator.reopenWorkspace()
  await operator.goTo('Settings')
  await expect(window.getByRole('radio', { name: 'WebAssembly' })).toBeChecked()
  await expect(window.getByRole('row', { name: /^WebAssembly/ })).toContainText('In use')
  await operator.goTo('Audit log')
  await operator.sees('Back end: from auto to wasm')

  await operator.importFiles(operator.file('site.csv', eventTable(routine('2026-03-01T23:00Z', 3))))
  await operator.sees('288 of 288 records used')
  await operator.propose('Everything', 'Learn without a source')
  await operator.approve()
  await operator.sees('The model was trained on WebAssembly.')
  await operator.sees('Retraining is not due')
})
