// The form that starts a club: it suggests an address from the club's name, and tells the phone's time zone.

const { club, address, time_zone: zone } = document.querySelector("#start").elements;

zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

function addressFor(name) {
  const plain = name.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f'’]/g, "");
  const words = plain.replace(/^the /, "").match(/[a-z0-9]+/g) ?? [];
  return words.join("-").slice(0, address.maxLength).replace(/-$/, "");
}

let suggested = addressFor(club.value);
club.addEventListener("input", () => {
  const isUntouched = address.value === suggested || !address.value;
  suggested = addressFor(club.value);
  if (isUntouched) address.value = suggested;
});
