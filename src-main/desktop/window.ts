import { fileURLToPath } from 'node:url'
import { BrowserWindow, Menu, nativeTheme, screen, type MenuItemConstructorOptions } from 'electron'

/** The default menu links to web sites and opens the developer tools. */
const MENU: MenuItemConstructorOptions[] = [
  { role: process.platform === 'darwin' ? 'appMenu' : 'fileMenu' },
  { role: 'editMenu' },
  {
    label: 'View',
    submenu: [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }]
  }
]

const SIZE = { width: 1366, height: 768 }

export function createWindow(): BrowserWindow {
  Menu.setApplicationMenu(Menu.buildFromTemplate(MENU))
  const window = new BrowserWindow({
    ...SIZE,
    useContentSize: true,
    minWidth: 960,
    minHeight: 600,
    title: 'Plumbline',
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#191c20' : '#eef0f2',
    webPreferences: {
      preload: fileURLToPath(new URL('../preload/preload.cjs', import.meta.url)),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      devTools: false
    }
  })
  const room = screen.getPrimaryDisplay().workAreaSize
  if (room.width <= SIZE.width || room.height <= SIZE.height) window.maximize()
  return window
}
