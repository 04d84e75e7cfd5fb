import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  // The content policy takes no inlined fonts, and the bundle comes from the binary, not over a network.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 2000 },
});
