// A loader that is named by its path has to be a CommonJS module.
module.exports = require('./style-loader.js').styleLoader
