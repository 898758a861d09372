// Every delivery, each in a card of its own.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { pageHead } from "../ui/layout.js";
import { empty } from "../ui/states.js";
import { deliveryCard } from "./delivery.js";

export async function deliveriesView({ signal }) {
  const { deliveries } = await get("/api/deliveries", {}, signal);
  const how = [
    "Add one under ",
    h("code", "deliveries"),
    " in ",
    h("a", { href: "/pipeline" }, "the pipeline"),
    ".",
  ];
  return [
    pageHead({
      title: "Deliveries",
      about: "A lone record goes in a call of its own, and a backlog goes in bulk.",
    }),
    deliveries.length === 0 && empty("No deliveries yet", how, "send"),
    deliveries.map((delivery) => deliveryCard(delivery, signal)),
  ];
}
