// Enter completes a name and moves on to the next seat. In an empty seat, it opens the table.
const seats = [...document.querySelectorAll("input[list=players]")];
const options = [...document.querySelectorAll("#players option")];
const names = options.map((option) => option.value);
const unaccented = new Map(options.map((option) => [option.value, option.dataset.plain])); // "Løkke" has no accent to take off
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const spellings = (name) => [plain(name), unaccented.get(name)];

function complete(seat) {
  const typed = plain(seat.value);
  const free = names.filter((name) => !seats.some((other) => other !== seat && other.value === name));
  const starting = free.filter((name) => spellings(name).some((each) => each.startsWith(typed)));
  const found = starting.length ? starting : free.filter((name) => spellings(name).some((each) => each.includes(typed)));
  if (typed && found.length === 1 && !names.includes(seat.value)) seat.value = found[0];
}

seats.forEach((seat, index) => {
  seat.addEventListener("change", () => complete(seat));
  seat.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !seat.value.trim()) return;
    event.preventDefault();
    complete(seat);
    (seats[index + 1] ?? seat.form.querySelector("button")).focus();
  });
});

// The forecast is for the seats that are filled.
const { form } = seats[0];
function countSeats() {
  const { table_size: size, bots } = form.elements;
  if (size) size.value = seats.filter((seat) => seat.value.trim()).length + Number(bots.value);
}
form.addEventListener("input", countSeats);
countSeats();
