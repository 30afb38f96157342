// Reads what strace wrote.

const isDisplay = (line: string) => /sun_path=@?"\/tmp\/\.X11-unix\/X\d+"/.test(line)

/** Every call that names an address to connect, send or listen to, whether or not it succeeded. */
export const attemptsIn = (trace: string) =>
  trace
    .split('\n')
    .filter((line) => /\b(connect|bind|sendto|sendmsg|sendmmsg)\(/.test(line))
    .filter((line) =>
      /\bconnect\(/.test(line) ? !isDisplay(line) : /sa_family=AF_(?!UNIX|NETLINK)|\bsend.*sun_path=/.test(line)
    )

export const programsIn = (trace: string) => [...trace.matchAll(/execve\("([^"]+)"/g)].map(([, path]) => path)
