// Lets the keyboard do what the mouse does.
function makeButton(mark, label, act) {
  mark.setAttribute("role", "button");
  mark.setAttribute("aria-label", label);
  mark.classList.add("clickable");
  mark.tabIndex = 0;
  mark.onclick = act;
  mark.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  };
}

// Many buttons are one Tab stop, and the arrow keys move among them.
function oneTabStop(buttons, first = buttons[0]) {
  let stop = first;
  buttons.forEach((button, place) => {
    const targets = { ArrowDown: place + 1, ArrowRight: place + 1, ArrowUp: place - 1, ArrowLeft: place - 1, Home: 0, End: -1 };
    button.tabIndex = button === stop ? 0 : -1;
    button.addEventListener("keydown", (event) => {
      if (!(event.key in targets) || event.altKey || event.metaKey) return;
      event.preventDefault();
      (event.key === "End" ? buttons.at(-1) : buttons[targets[event.key]])?.focus();
    });
    button.addEventListener("focus", () => {
      stop.tabIndex = -1;
      stop = button;
      stop.tabIndex = 0;
    });
  });
}
