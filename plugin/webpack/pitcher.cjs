// A loader that is named by its path has to be a CommonJS module.
exports.pitch = require('./pitcher.js').pitch
