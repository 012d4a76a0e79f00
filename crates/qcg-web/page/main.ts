import { App } from "./app";
import { byId, notify, onClick } from "./dom";
import { loadModule } from "./engine";
import { reason } from "./words";

onClick("dismiss", () => notify());
loadModule()
  .then((module) => new App(module).start())
  .catch((error: unknown) => {
    byId("loading").textContent =
      `The games could not be loaded: ${reason(error)}. The page needs a current browser and a web server.`;
  });
