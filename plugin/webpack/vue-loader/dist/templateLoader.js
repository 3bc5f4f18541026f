// Other plugins find the rule for templates by the end of this path. webpack-plugin-vuetify adds to its options.
module.exports = require('../../template-loader.js').templateLoader
