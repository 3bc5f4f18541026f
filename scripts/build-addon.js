// Builds the addon. Usage: node scripts/build-addon.js [cargo profile]
import { buildAddon, executionProfile } from './cargo.js'

// The second flag orders each function's blocks by the profile, so that fewer branches are taken.
const GUIDED = [`-Cprofile-use=${executionProfile}`, '-Cllvm-args=-enable-ext-tsp-block-placement']

const profile = process.argv[2] ?? 'release'
buildAddon(['--profile', profile], profile === 'release' ? GUIDED : [])
