import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  build: { outDir: '../dist/ui', emptyOutDir: true, chunkSizeWarningLimit: 2000 },
  server: {
    proxy: { '/api/': { target: `http://127.0.0.1:${process.env.API_PORT ?? 3000}`, changeOrigin: false } },
    // The default is the whole project, which holds the data folder.
    fs: { allow: ['.', '../src/evaluation', '../node_modules'] },
  },
});
