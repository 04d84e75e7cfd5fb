import "@fontsource-variable/inter";
import "./ui/theme.css";
import "./ui/layout.css";
import "./ui/controls.css";
import "./ui/overlays.css";
import "./ui/table.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { invite } from "./api/client";
import { queryClient } from "./api/queries";
import { GuestApp } from "./app/GuestApp";
import { router } from "./app/router";

createRoot(document.getElementById("root") ?? document.body).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      {invite === null ? <RouterProvider router={router} /> : <GuestApp />}
    </QueryClientProvider>
  </StrictMode>,
);
