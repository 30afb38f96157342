import { writeFileSync } from 'node:fs'
import { parse, View } from 'vega'
import { compile } from 'vega-lite'

/** Writes docs/images/NAME.svg: line charts side by side, each of `points` with `x`, `y` and `line`. */
export async function plot(name, panels, lines) {
  const scale = { domain: lines }
  const hconcat = panels.map(({ title, x, y, points }) => ({
    title,
    width: 210,
    height: 170,
    data: { values: points },
    mark: { type: 'line', point: { size: 45 }, strokeWidth: 1.5 },
    encoding: {
      x: { field: 'x', type: 'quantitative', title: x, scale: { zero: false, nice: false }, axis: { tickCount: 5 } },
      y: { field: 'y', type: 'quantitative', title: y, scale: { zero: false } },
      color: { field: 'line', title: null, scale },
      shape: { field: 'line', title: null, scale }
    }
  }))
  const view = new View(parse(compile({ hconcat, background: 'white' }).spec), { renderer: 'none' })
  writeFileSync(new URL(`../../docs/images/${name}.svg`, import.meta.url), await view.toSVG())
}
