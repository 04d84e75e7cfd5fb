const ENTRY = "total_tokens";

function evaluate({ metadata }) {
  const value = metadata[ENTRY] ?? ENTRY.split(".").reduce((part, name) => part?.[name], metadata);
  if ((value ?? "") === "") return [null, `The metadata has no ${ENTRY}.`];
  return [Number(value), ""];
}
