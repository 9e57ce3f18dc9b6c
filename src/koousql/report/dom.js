// Makes elements. Corpus text enters the page only as text nodes.
const byId = (id) => document.getElementById(id);
const japanese = (text) => element("span", { lang: "ja" }, text);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function press(buttons, isChosen) {
  for (const button of buttons) button.setAttribute("aria-pressed", isChosen(button));
}

// A row of buttons of which one is pressed. They stay when one is picked, and so does the focus.
function offer(container, items, chosen, labelOf, pick) {
  const buttons = items.map((item) => {
    const button = element("button", {}, ...[labelOf(item)].flat());
    button.setAttribute("aria-pressed", item === chosen);
    button.onclick = () => {
      press(buttons, (each) => each === button);
      pick(item);
    };
    return button;
  });
  container.replaceChildren(...buttons);
}
