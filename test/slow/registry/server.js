// Verdaccio on a free port of loopback. It has a process of its own, because the test blocks while npm runs.
import { runServer } from 'verdaccio'

const [folder, upstream] = process.argv.slice(2)
const server = await runServer({
  self_path: folder,
  storage: `${folder}/storage`,
  max_body_size: '200mb',
  web: { enable: false },
  log: { type: 'stdout', level: 'fatal' },
  uplinks: { upstream: { url: upstream, timeout: '5m', max_fails: 100 } },
  packages: {
    // These names are never looked up elsewhere.
    'vuelo*': { access: '$all', publish: '$all' },
    '@vuelo/*': { access: '$all', publish: '$all' },
    '**': { access: '$all', proxy: 'upstream' },
  },
})
server.listen(0, '127.0.0.1', () => process.send(server.address().port))
process.on('disconnect', () => process.exit())
