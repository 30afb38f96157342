// Words that tell nothing of whose plant it is. Where people choose names freely, only these may leave.
const PROCESS = `acid active actual aeration agitator air alarm alkalinity ammonia amp analog analyser analyzer angle apparent
  auto average avg axial backwash bar basin batch battery bearing belt bias blower boiler bottom breaker burner bus bypass
  calibration capacity caustic cell chamber channel charge chemical chiller chlorine circuit clarifier clearwell close closed
  cmd coagulant coil cold column command compressor concentration condensate condenser conductivity control controller conveyor
  coolant cooler cooling count counter current cycle damper demand density diff differential digester digital discharge
  dissolved distribution dose dosing drain drive drum dryer duty effluent emergency enable energy engine evaporator exchanger
  exhaust factor fail fan fault feed feedback feeder filter flow fluoride flue freq frequency fuel furnace gas gate gauge
  gearbox generator grid head header heat heater heating high hopper hot humidity hydraulic indicator influent inlet input
  intake interlock inverter level limit line liquid load loop loss low lube main manual mass max mean membrane meter min mixer
  mode moisture motor nitrogen oil open orp outlet output oxygen ozone permeate phase pipe plant position power press pressure
  primary process product production pump purge quality rate ratio raw reactive reactor ready recipe recycle reflux relay
  reservoir residual return rotor rpm run running sample secondary sensor separator setpoint shaft sludge speed stage standby
  start state station stator status steam stop storage stripper stroke suction sump supply switch tank temp temperature
  thermal torque total tower train transformer transmitter treated trip turbidity turbine unit vacuum value valve vent vessel
  vibration volt voltage volume waste water weight well winding zone`

const COMPUTING = `admin agent app appdata application archive audit backup bak bat bin block build cab cache cal catalog catalogue
  cfg client cmd code common conf config csv daily dat data database default desktop dev device dll doc document docx domain
  download driver dump engineering error etc event exe export file firmware folder gif group history historian hmi home host
  htm html image import index info ini install installer inventory ipc jpeg jpg journal json key lab lib library lnk local lock
  log logic mail media message microsoft mnt module monthly msi netlogon network new old operator opt package patch pdf php
  picture pid plc png policy policies print printer profile program project public queue record recycle remote report result
  roaming root rtu scada schedule script server service session setting setup share shared site sock socket software spool sql
  sqlite srv svg sys system sysvol table tag tar task template test time tmp tool trace trend txt update upload user usr var
  view web weekly windows work www xls xlsx xml yaml yml zip`

const WORDS = new Set(`${PROCESS} ${COMPUTING}`.split(/\s+/))

/** ISA 5.1's letters for an instrument, such as FIT or PDT: what is measured, then what is done with it. */
const INSTRUMENT = /^[adefjlpstvwz]d?(?:i[ct]|c?v|[ict]|[as][hl]{1,2})$/
const ENDING = /(?:e?s|data|logs?|files?)$/

/** `word` is letters alone, in lower case. */
export const isPlainWord = (word: string): boolean =>
  /^[a-z]{1,2}$/.test(word) ||
  INSTRUMENT.test(word) ||
  [word, word.replace(/s$/, ''), word.replace(ENDING, '')].some((form) => WORDS.has(form))

/** Accounts that systems and their services bring along. */
export const STOCK_ACCOUNTS = new Set(
  `root daemon bin sys sync man lp mail news nobody www-data apache nginx mysql postgres redis git sshd syslog messagebus ntp chrony
  _chrony _apt polkitd postfix fwupd-refresh systemd-network systemd-resolve systemd-timesync system administrator guest`.split(
    /\s+/
  )
)
