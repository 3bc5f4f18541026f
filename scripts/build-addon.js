// Builds the addon. Usage: node scripts/build-addon.js [cargo profile]
import { buildAddon, executionProfile } from './cargo.js'

const GUIDED = [
  `-Cprofile-use=${executionProfile}`,
  // Orders each function's blocks by the profile, so that fewer branches are taken.
  '-Cllvm-args=-enable-ext-tsp-block-placement',
  // A function that has changed since the training is compiled as usual, which is nothing to warn of.
  '-Cllvm-args=-no-pgo-warn-mismatch',
]

const profile = process.argv[2] ?? 'release'
buildAddon(['--profile', profile], profile === 'release' ? GUIDED : [])
