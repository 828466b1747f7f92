// Loaded with --import: prints the process's peak memory, in bytes, as the last line of its standard error.
process.on('exit', () => console.error(process.resourceUsage().maxRSS * 1024));
