// Decides whether a component's instances may keep their state through an update.
import { createHash } from 'node:crypto'

/** @import { Job } from '../core/compile.js' */
/** @import { Project } from '../core/project.js' */
/** @import { LoaderHost } from './host.js' */
/** @typedef {Map<string, { version: string, source: string }>} Versions The last that was built of each component. */

/**
 * @param {LoaderHost} host
 * @param {Project} project
 * @param {Versions} versions
 * @param {Job} job
 */
export function hotVersions({ context, settings }, project, versions, { filename, source }) {
  const version = createHash('sha256').update(source).digest('hex').slice(0, 16)
  const before = versions.get(context.resource)
  // Any other file may be one that the script imports. A watcher reports folders too.
  const isAlone = [...(context._compiler?.modifiedFiles ?? [])].every((path) => filename.startsWith(path))
  const changes =
    before && before.version !== version && isAlone && project.changes(settings, filename, before.source, source)
  return { version, keepsStateOf: before && changes && !changes.remount ? before.version : null }
}
