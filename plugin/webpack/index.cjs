// `vuelo/webpack`: the loader, with the plugin as its property. Bundlers and configs load both with `require`.
const { loader } = require('./loader.js')
const { VueLoaderPlugin } = require('./plugin.js')

module.exports = loader
module.exports.default = loader
module.exports.VueLoaderPlugin = VueLoaderPlugin
