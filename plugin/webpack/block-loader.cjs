// A loader that is named by its path has to be a CommonJS module.
const { blockLoader, pitch } = require('./block-loader.js')

module.exports = Object.assign(blockLoader, { pitch })
