export default {
    // Every address is relative, so the page works from any folder of a host.
    base: './',
    build: { outDir: '../../build-playground', emptyOutDir: true, chunkSizeWarningLimit: 1000 },
};
