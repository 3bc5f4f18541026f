// Takes one measurement in a fresh process, and sends back its figures and the peak memory.
process.once('message', async (/** @type {{ kind: string }} */ job) => {
  const { measure } = await import(`./${job.kind}.js`)
  const figures = await measure(job)
  process.send?.({ megabytes: process.resourceUsage().maxRSS / 1024, ...figures }, () => process.exit())
})
