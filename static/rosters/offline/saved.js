// What a saved page does for itself, having no server to ask.

const theme = document.cookie.match(/(?:^|; )theme=(dark|light)/)?.[1];
if (theme) document.documentElement.dataset.theme = theme;

for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = new Date(time.dateTime).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}
document.getElementById("try-again").addEventListener("click", () => location.reload());
