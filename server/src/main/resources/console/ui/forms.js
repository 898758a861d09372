// Labelled controls, forms whose state is the URL, and asking before what cannot be undone.
import { h } from "../core/dom.js";
import { go, here } from "../core/urls.js";

export const field = (label, control, look) =>
  h("label.field", { class: look }, h("span", label), control);

/** The id lets focus stay on a control when its view is shown again. */
export const input = (name, value, attributes) =>
  h("input", {
    name,
    value,
    id: `field-${name}`,
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    ...attributes,
  });

/**
 * Takes `[value, label]` pairs, or values that are their own label.
 * A chosen value that is not among them is added.
 */
export function select(name, chosen, choices) {
  const options = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const known = !chosen || options.some(([value]) => value === chosen);
  return h(
    "select",
    { name, id: `field-${name}` },
    (known ? options : [...options, [chosen, chosen]]).map(([value, label]) =>
      h("option", { value, selected: value === chosen }, label),
    ),
  );
}

export const valuesOf = (form) => Object.fromEntries(new FormData(form));

/** A form that puts its values in the URL when it is submitted or a choice changes. */
export function queryForm(...controls) {
  const form = h("form.query", controls);
  form.onsubmit = (event) => {
    event.preventDefault();
    go(here(valuesOf(form)));
  };
  form.onchange = ({ target }) => {
    if (target.matches("select")) form.requestSubmit();
  };
  return form;
}

/** Resolves to whether the user agreed. */
export function confirmed(question, consequence, verb) {
  const dialog = h(
    "dialog",
    { "aria-label": question },
    h(
      "form.stack",
      { method: "dialog" },
      h("h2", question),
      h("p.muted", consequence),
      h("div.row.end", h("button", "Cancel"), h("button.danger", { value: "yes" }, verb)),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
