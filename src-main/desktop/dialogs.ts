import { dialog, type BrowserWindow, type OpenDialogOptions, type SaveDialogOptions } from 'electron'
import type { Purpose } from '#shared/api.ts'

// Inputs have no filter by ending: a file's format is told from its content.
const OPEN: Record<Exclude<Purpose, 'network-export'>, OpenDialogOptions> = {
  events: { title: "Import this site's events", buttonLabel: 'Import', properties: ['openFile', 'multiSelections'] },
  'events-folder': { title: 'Import every file in a folder', buttonLabel: 'Import', properties: ['openDirectory'] },
  source: { title: 'Choose a source network', buttonLabel: 'Choose', properties: ['openFile'] },
  'asset-list': { title: 'Choose an asset list', buttonLabel: 'Load', properties: ['openFile'] },
  'new-workspace': {
    title: 'Choose a folder for the new workspace',
    buttonLabel: 'Use this folder',
    properties: ['openDirectory', 'createDirectory']
  },
  workspace: { title: 'Open a workspace', buttonLabel: 'Open', properties: ['openDirectory'] },
  'report-folder': {
    title: 'Choose where to save the report',
    buttonLabel: 'Save here',
    properties: ['openDirectory', 'createDirectory']
  }
}

const EXPORT: SaveDialogOptions = {
  title: 'Export the baseline',
  buttonLabel: 'Export',
  defaultPath: 'baseline.plnet',
  properties: ['createDirectory', 'showOverwriteConfirmation'],
  filters: [
    { name: 'Plumbline network', extensions: ['plnet'] },
    { name: 'Link table', extensions: ['csv'] },
    { name: 'GraphML', extensions: ['graphml'] },
    { name: 'GEXF', extensions: ['gexf'] },
    { name: 'Cytoscape JSON', extensions: ['cyjs'] },
    { name: 'JSON', extensions: ['json'] }
  ]
}

/** Gives no path if the person cancels. */
export async function choosePaths(window: BrowserWindow, purpose: Purpose): Promise<string[]> {
  if (purpose === 'network-export') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, EXPORT)
    return canceled ? [] : [filePath]
  }
  const { canceled, filePaths } = await dialog.showOpenDialog(window, OPEN[purpose])
  return canceled ? [] : filePaths
}
