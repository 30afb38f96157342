// The software of the simulated plants, spelled as untidily as logs spell it. The control software is invented.

export const system = (name: string): string => `C:\\Windows\\System32\\${name}`
export const suite = (name: string): string => `C:\\Program Files\\SimWater\\{version}\\${name}`
export const installed = (path: string): string => `C:\\Program Files\\${path}`
export const data = (path: string): string => `D:\\PlantData\\${path}`
export const home = (path: string): string => `C:\\Users\\{user}\\${path}`

export const SERVICES = system('services.exe')
export const SVCHOST = 'C:\\WINDOWS\\system32\\svchost.exe'
export const LSASS = system('lsass.exe')
export const EXPLORER = 'C:\\Windows\\Explorer.EXE'
export const CMD = system('cmd.exe')
export const POWERSHELL = system('WindowsPowerShell\\v1.0\\powershell.exe')
export const SPOOLER = system('spoolsv.exe')
export const REMOTE_DESKTOP = system('mstsc.exe')
export const SSH = system('OpenSSH\\ssh.exe')
export const INSTALLER = system('msiexec.exe')
export const ANTIVIRUS = 'C:\\ProgramData\\Microsoft\\Windows Defender\\Platform\\4.18.{number}.7\\MsMpEng.exe'
export const ANTIVIRUS_TOOL = 'C:\\ProgramData\\Microsoft\\Windows Defender\\Platform\\4.18.{number}.7\\MpCmdRun.exe'
export const BROWSER = 'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe'

export const SCADA = suite('ScadaServer.exe')
export const TELEMETRY = suite('TelemetryMaster.exe')
export const ALARMS = suite('AlarmService.exe')
export const PANEL = suite('OperatorPanel.exe')
export const TRENDS = suite('TrendViewer.exe')
export const COLLECTOR = suite('HistoryCollector.exe')
export const REPORTER = suite('ReportBuilder.exe')
export const STUDIO = suite('LogicStudio.exe')
export const ARCHIVER = suite('LogicArchiver.exe')
export const CALIBRATOR = installed('SimField\\Calibrator.exe')
export const DRIVE_TOOL = installed('SimField\\DriveTool.exe')
export const BACKUP = installed('SimBackup\\BackupServer.exe')
export const BACKUP_AGENT = installed('SimBackup\\BackupAgent.exe')
export const PATCHER = installed('SimPatch\\PatchServer.exe')
export const INVENTORY = installed('SimPatch\\Inventory.exe')
