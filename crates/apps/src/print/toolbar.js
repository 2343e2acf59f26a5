const [menu, pageRule] = [document.querySelector("select"), document.getElementById("paper")];
menu?.addEventListener("change", () => pageRule?.replaceChildren(`@page { size: ${menu.value} }`));
document.querySelector("button")?.addEventListener("click", () => print());
