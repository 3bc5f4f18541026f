// A loader that notes what it is given. It removes only the types that vue-loader puts into a render function.
module.exports = function (text, map) {
  const { name, notes } = this.getOptions()
  notes.add({ name, text, file: this.resourcePath, query: this.resourceQuery, folder: this.context })
  this.callback(null, text.replaceAll(': any', ''), map)
}
