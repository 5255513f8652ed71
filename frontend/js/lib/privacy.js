// The switches for what a player shares with friends. The server keeps each choice.

import { $$ } from "./dom.js";
import { post } from "./requests.js";
import { toast } from "./toast.js";

export function bindPrivacy() {
  for (const control of /** @type {HTMLInputElement[]} */ ($$("[data-shares]"))) {
    let saving = false;
    control.addEventListener("click", async (event) => {
      if (saving) return event.preventDefault(); // or the two choices could arrive in the wrong order
      saving = true;
      const reply = await post("/privacy", {
        subject: control.dataset.shares ?? "",
        private: String(!control.checked),
      });
      saving = false;
      if (!reply.code) return;
      control.checked = !control.checked;
      toast(reply.message);
    });
  }
}
