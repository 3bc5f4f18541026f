// Builds the addon. Usage: node scripts/build-addon.js [cargo profile]
import { buildAddon, executionProfile } from './cargo.js'

const profile = process.argv[2] ?? 'release'
buildAddon(['--profile', profile], profile === 'release' ? [`-Cprofile-use=${executionProfile}`] : [])
