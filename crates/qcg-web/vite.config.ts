import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  // Relative addresses let the site stand in any folder of any host.
  base: "./",
  build: { emptyOutDir: false, assetsInlineLimit: 0, modulePreload: false },
});
