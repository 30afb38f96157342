// One network in each format. Two of its nodes have the same label.
export const GRAPHML = `<?xml version="1.0"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">
<key id="d0" for="node" attr.name="Label"/><key id="d1" for="node" attr.name="type"><default>host</default></key>
<key id="d2" for="edge" attr.name="weight"/><key id="d3" for="edge" attr.name="interaction"/><key id="d4" for="node"/>
<graph edgedefault="undirected">
<edge source="a" target="b"><data key="d2">3.0</data><data key="d3">polls</data></edge>
<node id="a"><data key="d4"><y:ShapeNode><y:NodeLabel>hmi &amp; co</y:NodeLabel></y:ShapeNode></data></node>
<node id="b"><data key="d0">plc</data></node><node id="c"><data key="d0">plc</data></node>
<edge source="b" target="c"/>
</graph></graphml>
`

export const GEXF = `<gexf version="1.2"><graph>
<attributes class="node"><attribute id="0" title="Type"><default>host</default></attribute></attributes>
<attributes class="edge"><attribute id="0" title="relation"/></attributes>
<nodes><node id="a" label="hmi &amp; co"/><node id="b" label="plc"/><node id="c" label="plc"/></nodes>
<edges><edge source="a" target="b" weight="3"><attvalues><attvalue for="0" value="polls"/></attvalues></edge>
<edge source="b" target="c" type="directed"/></edges></graph></gexf>
`

const nodes = Object.entries({ a: 'hmi & co', b: 'plc', c: 'plc' }).map(([id, label]) => ({ id, label, type: 'host' }))
const edges = [
  { source: 'a', target: 'b', weight: 3, interaction: 'polls' },
  { source: 'b', target: 'c', origin: 'Oslo', confidence: 700 }
]
const wrapped = (elements: object[]) => elements.map((data) => ({ data }))
const byPlace = edges.map((edge, index) => ({ ...edge, source: index, target: index + 1 }))

export const GRAPHS = {
  GraphML: GRAPHML,
  GEXF,
  'node-link with links': JSON.stringify({ directed: false, nodes, links: edges }),
  'node-link with edges and NaN': JSON.stringify({ graph: { x: 0 }, nodes, edges }, null, 1).replace('0', 'NaN'),
  'node-link by place': JSON.stringify({ nodes, links: byPlace }),
  'Cytoscape Desktop': JSON.stringify({ data: {}, elements: { nodes: wrapped(nodes), edges: wrapped(edges) } }),
  'cytoscape.js': JSON.stringify({ elements: wrapped([...edges, ...nodes]) }),
  'a list of elements': JSON.stringify(wrapped([...nodes, ...edges]), null, 1)
}
