// Two small sites with different names. The vendor's commissioning laptop acts like this site's HMI, and downloads too.
const DAY = 86_400_000
const START = Date.UTC(2026, 2, 2)
const HEADER = 'time,source,source_type,relation,target,target_type'

export const THEIRS = { hmi: '10.0.0.99', plc: '10.0.0.5', historian: '10.0.0.30' }
export const OURS = { hmi: '192.168.4.10', plc: '192.168.4.20', historian: '192.168.4.30' }

export const days = (from: number, until: number) => ({ from: START + from * DAY, until: START + until * DAY })

const at = (day: number, link: string) => `${new Date(START + day * DAY).toISOString()},${link}`
const download = ({ hmi, plc }: typeof OURS) => `${hmi},host,s7_download,${plc},host`

/** Polling every hour, and twenty jobs that each come round every one to ten days. */
function routineOn(day: number, { hmi, plc, historian }: typeof OURS) {
  const polls = Array.from({ length: 24 }, (_, hour) => [
    at(day + hour / 24, `${hmi},host,s7_read,${plc},host`),
    at(day + hour / 24, `${historian},host,opcua_read,${hmi},host`)
  ]).flat()
  const jobs = [...'abcdefghijklmnopqrst'].flatMap((letter, i) =>
    (day + 1) % (1 + (i >> 1)) ? [] : [at(day + i / 24, `${i % 2 ? hmi : historian},host,run,job-${letter},process`)]
  )
  return [...polls, ...jobs]
}

const logOf = (from: number, until: number, rowsOn: (day: number) => string[]) =>
  [HEADER, ...Array.from({ length: until - from }, (_, i) => rowsOn(from + i)).flat(), ''].join('\n')

export const vendorLog = logOf(0, 40, (day) => [
  ...routineOn(day, THEIRS),
  ...(day % 7 ? [] : [at(day + 0.5, download(THEIRS)), at(day + 0.5, `${THEIRS.hmi},host,run,vendor-only,process`)])
])

export const siteLog = (from: number, until: number) => logOf(from, until, (day) => routineOn(day, OURS))

export const downloadLog = (day: number) => logOf(day, day + 1, () => [at(day + 0.5, download(OURS))])
